"""A Bayesian model's tables can be exported from a minimal dataset entry."""

import pandas as pd
import pytest

from courses import ITEMS, SURVEY, Course, survey_csv

pytestmark = pytest.mark.slow


def test_a_formula_reads_its_columns_and_the_posterior_exports_by_id(tmp_path):
    dataset = SURVEY | {"binary_from": 4, "formula": "group"}
    course = Course.create(tmp_path, {"datasets": {"survey": dataset}})
    header, *rows = survey_csv(respondents=120).splitlines()
    lines = [f"{row},p{number},{'ab'[number % 2]}" for number, row in enumerate(rows)]
    course.write("survey.csv", "\n".join([f"{header},id,group", *lines]))
    course.build(folder := "results/tables/survey/bayes_2pl")

    scores = pd.read_csv(tmp_path / folder / "scores.csv", index_col="id")
    totals = (pd.read_csv(tmp_path / "survey.csv", index_col="id")[ITEMS] >= 4).sum(axis=1)
    assert list(scores.index) == list(totals.index)
    assert scores["mean"].corr(totals) > 0.9
    parameters = pd.read_csv(tmp_path / folder / "parameters.csv", index_col="kind")
    assert list(parameters.loc["difficulty", "item"]) == ITEMS
    assert parameters.loc["coefficient", "term"].tolist() == ["Intercept", "group[T.b]"]
