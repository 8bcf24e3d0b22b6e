"""The tree report's wording follows from its results, whatever the questionnaire."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from courses import built_reports

pytestmark = pytest.mark.slow
HOSTILE = ["<b>bold</b>", "$5 or $6", "=SUM(1)", "{{ gain }}", "_hidden", "a:b"]


def answers(seed, categories, style, items=6):
    """Simulate ratings. With `style=0` they follow a graded model whose slopes differ widely."""
    rng = np.random.default_rng(seed)
    trait, habit = rng.normal(size=(2, 500, 1))
    slopes = np.full(items, 1.5) if style else np.linspace(0.5, 4, items)
    latent = (slopes * trait + rng.logistic(size=(500, items))) * np.exp(style * habit)
    cuts = np.linspace(-2.5, 2.5, categories - 1)
    return pd.DataFrame(np.digitize(latent, cuts) + 1.0).add_prefix("Q")


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    gappy = answers(2, 4, style=0.8)
    tables = {
        "styled": answers(0, 5, style=1.2).set_axis(HOSTILE, axis=1),
        "plain": answers(1, 7, style=0),
        "skips": gappy.mask(np.random.default_rng(3).random(gappy.shape) < 0.2),
        "two": pd.concat([answers(4, 5, 0.8, 4), answers(5, 5, 0.8, 4).add_prefix("R")], axis=1),
    }
    settings = {
        "styled": {"scale": "1-5", "items": HOSTILE, "title": "<i>Mine</i> & $1"},
        "plain": {"scale": "1-7", "items": ["Q*"]},
        "skips": {"scale": "1-4", "items": ["Q*"], "tree": {"name": "bockenholt", "skip": True}},
        "two": {"scale": "1-5", "subscales": {"first": ["Q*"], "second": ["R*"]}},
    }
    datasets = {
        name: {"source": {"file": f"{name}.csv"}, "report": "tree"} | settings[name]
        for name in tables
    }
    return built_reports(tmp_path_factory.mktemp("reports"), datasets, tables)


def article(reports, name):
    found = BeautifulSoup(reports.site()[f"report-{name}.html"], "html.parser").article
    for code in found.select(".code"):
        code.extract()
    return found


@pytest.mark.parametrize(
    ("name", "says", "does_not_say"),
    [
        ("styled", "The tree describes these answers better", "graded response model describes"),
        ("plain", "graded response model describes these answers better", "The tree beats"),
        ("skips", "so the two are not compared", "The graded response model is the usual"),
        ("two", "measures first, with a reliability", "measures the trait"),
    ],
)
def test_the_wording_follows_the_results(reports, name, says, does_not_say):
    text = " ".join(article(reports, name).text.split())
    assert says in text
    assert does_not_say not in text


def test_names_stay_text_in_tables_and_plots(reports):
    page = article(reports, "styled")
    assert page.h1.text == "<i>Mine</i> & $1"
    assert [cell.text for cell in page.select("#tbl-items tbody th")] == HOSTILE
    assert set(HOSTILE) <= {label.text for label in page.select("#fig-difficulties text")}
    assert not page.select("b, i")


def test_respondents_are_in_the_exports_and_not_in_the_site(reports):
    assert "person-499" in reports.read("results/tables/styled/tree/scores.csv")
    assert "'=SUM(1)" in reports.read("results/tables/styled/tree/parameters.csv")
    assert not [name for name, content in reports.site().items() if b"person-4" in content]
