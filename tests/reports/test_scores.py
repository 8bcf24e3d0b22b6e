"""The scores that the full report exports."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irtbook.core.responses import Responses
from irtbook.models import fit
from irtbook.reports.scores import backward_items, score_table

SUBSCALES = {"a": ["Q1", "Q2", "Q3", "Q4"], "b": ["Q5", "Q6", "Q7"]}


def in_groups(answers, groups):
    return Responses.from_array(answers, (0, 2), covariates={"g": np.array(groups, object)})


@pytest.fixture(scope="module")
def awkward_fit():
    """The subscales correlate negatively, Q4 runs backwards, and the groups differ."""
    rng, group = np.random.default_rng(0), np.arange(600) % 2
    theta = rng.multivariate_normal([0, 0], [[1, -0.6], [-0.6, 1]], 600) + group[:, None]
    latent = np.repeat(theta, [4, 3], axis=1) * [1, 2, 3, -1, 1, 2, 3] + rng.logistic(size=(600, 7))
    responses = in_groups(np.digitize(latent, [-1, 1]), np.array(["x", "y"])[group])
    return fit(responses, "graded", scales=SUBSCALES, groups="g")


@settings(max_examples=15, deadline=None, derandomize=True)
@given(answers=st.lists(st.sampled_from([0, 1]), min_size=7, max_size=7))
def test_a_higher_answer_never_gives_a_lower_score(awkward_fit, answers):
    rows = np.array(answers) + np.eye(8, 7, k=-1)
    scores = score_table(awkward_fit, in_groups(rows, ["x"] * 8))
    change = (scores - scores.iloc[0]).filter(regex="_(sum|mean|mode|wle)$")
    assert change.shape[1] == 8
    assert (change > -1e-4).all(axis=None)
    assert (change["a_mean"].iloc[1:4] > 0.01).all()


def test_a_backward_item_counts_only_in_the_sum(awkward_fit):
    assert backward_items(awkward_fit) == ["Q4"]
    scores = score_table(awkward_fit, in_groups([[1] * 7, [1, 1, 1, 2, 1, 1, 1]], ["x"] * 2))
    assert (scores["a_sum"].tolist(), scores["a_mean"].nunique()) == ([4, 5], 1)


def test_a_score_does_not_depend_on_the_group(awkward_fit):
    scores = score_table(awkward_fit, in_groups([[2, 1, 2, 0, 1, 0, 1]] * 4, ["x", "y", "z", None]))
    assert scores.notna().all(axis=None)
    assert len(scores.drop_duplicates()) == 1


def test_a_subscale_without_answers_has_no_score(awkward_fit):
    row = score_table(awkward_fit, in_groups([[1] * 4 + [np.nan] * 3], ["x"])).iloc[0]
    assert (row["a_answered"], row["b_answered"]) == (4, 0)
    assert pd.isna(row[["b_sum", "b_mean", "b_wle"]]).all()
