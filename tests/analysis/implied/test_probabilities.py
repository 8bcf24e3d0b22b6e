"""The probabilities that a fit implies, against slower and simpler calculations."""

from functools import reduce
from itertools import product

import numpy as np
import pytest
from analysis.example_ratings import MIXED
from scipy.special import expit
from scipy.stats import norm

from irtbook import fit
from irtbook.analysis.implied import leave_one_out, margins
from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.implied.given_total import GivenTotal
from irtbook.numerics.workers import Workers


@pytest.fixture(scope="module")
def every_pattern():
    """A tree on three items, with each pattern of answers and its probability."""
    implied = Implied(fit(MIXED.select(["Q1", "Q3", "Q4"]), thetas="one", slopes=True), None)
    (population,) = implied.populations
    part = margins.SubpopulationPoints(population, *population.points())
    patterns = np.array(list(product(range(4), range(5), range(5))))
    return (
        implied,
        part,
        patterns,
        part.weights @ part.probabilities[:, range(3), patterns].prod(axis=2),
    )


@pytest.mark.parametrize("by_score", [True, False])
def test_the_margins_covariance_is_a_sum_over_every_pattern(every_pattern, by_score):
    implied, part, patterns, probabilities = every_pattern
    ours = margins.Margins(implied, [part], by_score)
    terms = ours.table[np.arange(len(ours.table)), patterns[:, ours.item_of]]
    of_one = np.cov(
        (terms[:, ours.first] * terms[:, ours.second]).T, aweights=probabilities, ddof=0
    )
    adds = 1.0 * (implied.answered[:, ours.needs[0]] & implied.answered[:, ours.needs[1]])
    np.testing.assert_allclose(ours.covariance(), adds.T @ adds * of_one, atol=1e-8)


def test_the_probabilities_given_a_sum_are_a_sum_over_every_pattern(every_pattern):
    implied, part, patterns, probabilities = every_pattern
    asked = np.array([[True, True, True], [True, False, True]])
    joint = GivenTotal(part.probabilities, part.weights, implied.scores).joint(
        asked, np.array([0, 1]), np.array([6, 2])
    )
    for ours, items, total in zip(joint, asked, (6, 2), strict=True):
        with_total = probabilities * (patterns @ items == total)
        expected = [np.bincount(column, with_total, 5) for column in patterns.T] * items[:, None]
        np.testing.assert_allclose(ours, expected, atol=1e-12)


@pytest.mark.parametrize("totals", [[150], [3, 150, 290]])
def test_the_probabilities_given_a_long_sum_are_those_of_lord_and_wingerskys_recursion(totals):
    theta = np.linspace(-6, 6, 121)
    prior, right = norm.pdf(theta) / 10, expit(1.5 * theta[:, None] + np.linspace(-2, 2, 300))
    given = GivenTotal(np.stack([1 - right, right], 2), prior, np.tile([0, 1], (300, 1)))
    joint = given.joint(np.ones((1, 300), bool), np.zeros(len(totals), int), np.array(totals))
    rest = np.array([reduce(np.convolve, np.c_[1 - row, row][1:]) for row in right])
    expected = prior * right[:, 0] @ rest[:, np.array(totals) - 1]
    np.testing.assert_allclose(joint[:, 0, 1], expected, rtol=1e-7, atol=1e-14)


@pytest.mark.parametrize(("on_grid", "within"), [(True, 2e-4), (False, 0.03)])
def test_each_answer_is_predicted_from_the_others_alone(monkeypatch, on_grid, within):
    monkeypatch.setattr(leave_one_out, "is_grid", lambda _: on_grid)
    result = fit(MIXED, groups="group")
    ours = np.concatenate(leave_one_out.leave_one_out(Implied(result, None), Workers()))
    gaps = ours - result.predict(MIXED).swapaxes(0, 1)[MIXED.answered.T]
    assert np.abs(gaps).max() < within
    assert np.abs(gaps.mean(axis=0)).max() < 2e-4
