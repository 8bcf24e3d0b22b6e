"""The reports' judgements against benchmarks, their choice of model, and their phrases."""

from math import nan

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irtbook.analysis.checks.overall_fit import overall_fit
from irtbook.core.responses import Responses, Scale
from irtbook.core.trees import recode
from irtbook.models import fit
from irtbook.reports import benchmarks, words
from irtbook.reports.candidates import preferred_model
from irtbook.reports.sections.misfit import chance_srmsr


@pytest.mark.parametrize(
    ("interval", "verdict"),
    [
        ((0.01, 0.0504), "close"),
        ((0.04, 0.07), "adequate"),
        ((0, 0.15), "undecided"),
        ((0.0894, 0.12), "undecided"),
        ((0.1, 0.12), "poor"),
        ((nan, nan), "untested"),
    ],
)
def test_rmsea_is_judged_by_its_interval_as_shown(interval, verdict):
    assert benchmarks.judge_rmsea(*interval, people=500) == verdict


def test_the_same_number_means_less_in_a_small_sample():
    assert [benchmarks.judge_srmsr(0.09, chance, 45, 100) for chance in (0.1, 0.005)] == [
        "undecided",
        "poor",
    ]
    assert benchmarks.judge_rmsea(0, 0, 40) == benchmarks.judge_srmsr(0.17, 0.1, 45, 40) == "rough"
    assert [benchmarks.judge_flagged(0.1, n) for n in (40, 4000)] == ["expected", "high"]
    assert benchmarks.judge_flagged(0.06, 20_000) == "raised"
    assert [benchmarks.judge_step(p, 0.09) for p in (0.2, 0.001)] == ["holds", "fails"]
    assert benchmarks.judge_step(1e-9, 0.02) == "nearly"


def test_overall_fit_is_good_only_if_no_index_is_poor_or_undecided():
    judge = benchmarks.judge_fit
    assert (judge("close", "adequate"), judge("untested", "adequate")) == ("good", "good")
    assert (judge("adequate", "poor"), judge("undecided", "poor")) == ("mixed", "poor")
    assert {judge("undecided", "adequate"), judge("untested", "untested")} == {"undecided"}


@pytest.mark.parametrize("family", ["graded", "pcm"])
def test_a_true_model_is_not_called_poor_in_a_small_class(family):
    rng, observed, expected, poor = np.random.default_rng(0), [], [], 0
    for _ in range(20):
        latent = 1.3 * rng.normal(size=(100, 1)) + rng.logistic(size=(100, 8))
        responses = Responses.from_array(np.digitize(latent, [-1.5, 0, 1.5]), (0, 3))
        overall = overall_fit(fit(responses, family))
        chance, pairs = chance_srmsr(overall, responses, slopes=family == "graded")
        observed.append(overall.srmsr)
        expected.append(chance)
        poor += benchmarks.judge_srmsr(overall.srmsr, chance, pairs, 100) == "poor"
    assert np.mean(observed) > benchmarks.ADEQUATE_SRMSR  # so the benchmark alone would reject it
    assert np.mean(expected) == pytest.approx(np.mean(observed), rel=0.25)
    assert poor <= 1


@given(st.lists(st.tuples(st.integers(1, 9), st.integers(0, 40)), min_size=1, max_size=5))
def test_the_preferred_model_is_the_simplest_that_none_beats_clearly(rows):
    table = pd.DataFrame(rows, list("abcde")[: len(rows)], ["parameters", "aic"])
    chosen, limit = table.loc[preferred_model(table)], table["aic"].min() + benchmarks.CLEAR_AIC
    assert chosen["aic"] <= limit
    assert (table.loc[table["parameters"] < chosen["parameters"], "aic"] > limit).all()


def test_nodes_are_explained_by_their_answers():
    ratings = Responses.from_array([[1]], (1, 5))
    assert words.node_meanings(recode(ratings, {"skip": True}).trees, ratings) == {
        "answered": "answering rather than skipping",
        "side": "1, 2, 4 or 5 rather than 3",
        "direction": "4 or 5 rather than 1 or 2",
        "extreme": "1 or 5 rather than 2 or 4",
    }
    worded = Responses.from_array([[1]], Scale(1, 3, ("no", "perhaps", "yes")))
    meanings = words.node_meanings(recode(worded, "linear").trees, worded)
    assert meanings["step1"] == "“perhaps” or “yes” rather than “no”"


def test_lists_p_values_and_correlations_are_put_into_words():
    assert [words.list_in_words("abcdefgh"[:n]) for n in (0, 1, 2, 3, 8)] == [
        "",
        "a",
        "a and b",
        "a, b and c",
        "a, b, c, d, e and 3 more",
    ]
    assert [words.p_text(p) for p in (1e-9, 0.0301, 1.0)] == ["< .001", "= .030", "> .99"]
    assert [words.strength(r) for r in (-0.05, -0.35, 0.497)] == [
        "hardly",
        "moderately and inversely",
        "strongly",
    ]
