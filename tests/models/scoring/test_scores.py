"""Scores and reliabilities agree with their definitions, for fitted and new respondents."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from irt_support import (
    CORRELATION,
    SD,
    binary,
    difficulties,
    ratings,
    ratings_for,
    tree_posterior,
)
from scipy.optimize import brentq, minimize
from scipy.special import log_expit
from scipy.stats import multivariate_normal

from irtbook.core.responses import Responses
from irtbook.core.trees import bockenholt
from irtbook.errors import DataError
from irtbook.models import Model, fit
from irtbook.simulate.responses import (
    draw_thetas,
    tree_responses,
)


@pytest.mark.parametrize("family", ["graded", "pcm", "gpcm", "tree"])
def test_a_new_respondents_top_answers_never_score_below_the_next_ones_down(family):
    responses = ratings(1)
    responses.codes[responses.codes == 4] = 3
    result = fit(responses, family)
    steady = Responses.from_array(np.arange(1, 6)[:, None].repeat(8, axis=1), (1, 5))
    with pytest.warns(UserWarning, match="chose 5 on Q1 .scored as 4"):
        scores = result.score(steady)
    for kind in (scores.mean, scores.mode):
        *_, second, _, fourth, top = kind[result.content]
        assert second < 0 < fourth <= top


@pytest.mark.parametrize("family", ["graded", "3pl"])
def test_weighted_likelihood_solves_warms_equation(family):
    responses = ratings_for(Model(family))
    responses.codes[:2] = [[0], [responses.scale.size - 1]]
    responses.codes[2] = -1
    result = fit(responses, family)
    found = result.weighted_likelihood()["theta_wle"].to_numpy()
    assert np.isnan(found[2])
    for row in (0, 1, 5):
        (items,) = np.nonzero(responses.codes[row] >= 0)

        def equation(theta, row=row, items=items):
            below, p, above = result.category_probabilities(theta + np.r_[-1e-3, 0, 1e-3])[:, items]
            first, second = (above - below) / 2e-3, (above - 2 * p + below) / 1e-6
            score = (first / p)[np.arange(len(items)), responses.codes[row, items]].sum()
            return score + (first * second / p).sum() / (first**2 / p).sum() / 2

        assert found[row] == pytest.approx(
            brentq(equation, found[row] - 0.3, found[row] + 0.3), abs=1e-4
        )
    assert np.corrcoef(found[3:], result.scores.mean["theta"][3:])[0, 1] > 0.9


@pytest.mark.parametrize("model", [Model(), Model(slopes=True, formula="age + group")])
def test_scores_are_the_posteriors_mean_and_mode(model):
    responses = ratings(8, 400, missing=0.2)
    result = fit(responses, model)
    scores, units = result.scores, result.item_parameters
    wide = bockenholt().recode(responses).wide()[units["item"] + ":" + units["node"]]
    dimension = units["theta"].map(result.dimensions.index)
    centres = np.zeros((400, 3))
    if model.formula:
        centres = (
            result.regression.design.matrix(responses.covariates) @ result.coefficients
        ).values
    for row in (0, 7, int(responses.codes.sum(axis=1).argmax())):
        axes = [sd * np.linspace(-7, 7, 57) for sd in result.sd]
        points, density = tree_posterior(result, responses, row, axes)
        mean = np.tensordot(density, points, 3) / density.sum()
        variance = np.tensordot(density, (points - mean) ** 2, 3) / density.sum()
        np.testing.assert_allclose(scores.mean.iloc[row], mean, atol=1e-4)
        np.testing.assert_allclose(scores.sd.iloc[row], variance**0.5, atol=1e-4)

        signs = 2 * wide.iloc[row].to_numpy(float, na_value=np.nan) - 1
        prior = multivariate_normal(centres[row], result.covariance)

        def depth(theta, signs=signs, prior=prior):
            logits = units["slope"].to_numpy() * theta[dimension] + units["easiness"].to_numpy()
            return -np.nansum(log_expit(signs * logits)) - prior.logpdf(theta)

        mode = minimize(depth, np.zeros(3)).x
        np.testing.assert_allclose(scores.mode.iloc[row], mode, atol=1e-4)
        steps = 1e-3 * np.eye(3)
        curvature = [
            [
                sum(s * t * depth(mode + s * a + t * b) for s in (1, -1) for t in (1, -1))
                for a in steps
            ]
            for b in steps
        ]
        errors = np.sqrt(np.diag(np.linalg.inv(np.array(curvature) / 4e-6)))
        np.testing.assert_allclose(scores.mode_se.iloc[row], errors, atol=1e-3)


@pytest.mark.parametrize("family", ["tree", "graded", "gpcm_extreme"])
def test_new_respondents_are_scored_by_id_and_item_name(family):
    responses = ratings(9, 300)
    result = fit(responses, Model(family, formula="group"))
    some = responses.take(np.array([250, 3, 77])).select(responses.items[::-1])
    expected = result.scores.to_frame().loc[[251, 4, 78]]
    pd.testing.assert_frame_equal(result.score(some).to_frame(), expected, atol=1e-4)

    fewer = replace(responses, codes=np.where(np.arange(8) < 5, responses.codes, -1))
    assert (result.score(fewer).sd.mean() > result.scores.sd.mean()).all()
    with pytest.raises(DataError, match="on the scale 0-1"):
        result.score(binary(responses))
    with pytest.raises(DataError, match=r"lack the item 'Q1'. Did you mean 'q1'"):
        result.score(replace(responses, items=("q1", *responses.items[1:])))


def test_reliability_is_the_squared_correlation_with_the_truth():
    rng = np.random.default_rng(10)
    theta = draw_thetas(rng, 5000, SD, CORRELATION)
    result = fit(tree_responses(rng, bockenholt(), theta, difficulties(10)))
    observed = [
        np.corrcoef(theta[:, d], result.scores.mean.iloc[:, d])[0, 1] ** 2 for d in range(3)
    ]
    np.testing.assert_allclose(result.reliability, observed, atol=0.03)
