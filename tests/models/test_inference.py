"""Standard errors, latent regression, weights and scores."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from irt_support import (
    CORRELATION,
    SD,
    assert_covers,
    binary,
    difficulties,
    ratings,
    tree_posterior,
)
from scipy.optimize import minimize
from scipy.special import log_expit
from scipy.stats import multivariate_normal

from irtbook.core.responses import Responses
from irtbook.core.trees import bockenholt
from irtbook.errors import DataError
from irtbook.models import Model, fit
from irtbook.models.uncertainty import information
from irtbook.simulate.responses import (
    draw_thetas,
    graded_responses,
    partial_credit_responses,
    tree_responses,
)


@pytest.mark.slow
def test_intervals_cover_in_a_tree():
    tables = [fit(ratings(seed, 300, 6)).estimates() for seed in range(120)]
    correlations = CORRELATION[np.triu_indices(3, 1)]
    assert_covers(tables, {"sd": SD, "correlation": correlations, "difficulty": difficulties(6).T})


@pytest.mark.slow
def test_intervals_cover_in_a_graded_model_with_a_covariate():
    rng, slopes = np.random.default_rng(1), np.linspace(1, 2, 5)
    easiness = np.linspace(-0.5, 0.5, 5)[:, None] + [1.5, 0, -1.5]
    people = pd.DataFrame({"x": np.tile([-1.0, 1.0], 200)}, index=range(1, 401))
    tables = []
    for _ in range(80):
        drawn = graded_responses(rng, rng.normal(0.4 * people["x"]), easiness, slopes)
        table = fit(replace(drawn, covariates=people), Model("graded", formula="x")).estimates()
        tables.append(table[table["term"] != "Intercept"])
    assert_covers(tables, {"slope": slopes, "easiness": easiness, "coefficient": [0.4]})


@pytest.mark.slow
def test_sampling_weights_give_the_populations_values_and_honest_intervals():
    rng, tables = np.random.default_rng(2), []
    easiness = np.column_stack([np.zeros(6), np.linspace(-1, 1, 6)])
    for _ in range(150):
        theta = rng.normal(0, 1.3, 1200)
        chance = np.where(theta > 0, 0.8, 0.16)
        drawn = partial_credit_responses(rng, theta, easiness)
        drawn.covariates["weight"] = 1000 / chance
        sample = drawn.take(rng.random(1200) < chance)
        tables.append(
            fit(sample, Model("rasch", weights="weight", weighting="sampling")).estimates()
        )
    assert_covers(tables, {"sd": [1.3], "easiness": easiness[:, 1]})


@pytest.mark.parametrize("model", [Model(formula="age"), Model(method="nagq0"), Model("graded")])
def test_frequency_weights_are_repeated_respondents(model):
    responses = ratings(3, 200)
    rows = np.repeat(np.arange(200), responses.covariates["count"])
    weighted, repeated = (
        fit(responses, model, weights="count", weighting="frequency"),
        fit(responses.take(rows), model),
    )
    assert weighted.respondents == repeated.respondents == len(rows)
    assert f"{len(rows)} respondents" in repr(weighted)
    assert (weighted.loglik, weighted.bic) == pytest.approx(
        (repeated.loglik, repeated.bic), abs=1e-3
    )
    for column in ("estimate", "se"):
        np.testing.assert_allclose(
            weighted.estimates()[column], repeated.estimates()[column], atol=2e-3
        )
    np.testing.assert_allclose(weighted.reliability, repeated.reliability, atol=1e-3)


def test_nagq0_has_nearly_the_standard_errors_of_the_exact_method():
    responses = ratings(4, 500, 20)
    exact, approximate = (fit(responses, Model(method=m)).estimates() for m in ("mml", "nagq0"))
    np.testing.assert_allclose(approximate["se"], exact["se"], rtol=0.1)


def test_a_large_trees_quicker_standard_errors_are_those_of_the_grid(monkeypatch):
    responses = ratings(4, 300, 20)
    on_grid = fit(responses).estimates()
    monkeypatch.setattr("irtbook.models.uncertainty.information._AFFORDABLE", 0)
    np.testing.assert_allclose(fit(responses).estimates()["se"], on_grid["se"], rtol=0.005)


def test_groups_are_compared_net_of_style():
    rng = np.random.default_rng(5)
    country = rng.choice(["GB", "NA", "US"], 3000)
    effects = {"GB": [0, 0, 0], "NA": [0.4, 0, 1.2], "US": [0, 0.6, 0]}
    theta = draw_thetas(rng, 3000, SD, CORRELATION) + [effects[name] for name in country]
    responses = tree_responses(rng, bockenholt(), theta, difficulties(10, (-1.2, -2, 0.5)))
    responses.covariates["country"] = country
    sums = responses.to_frame().sum(axis=1).groupby(country).mean()
    assert sums["NA"] - sums["GB"] > 1  # though they have the same content θ

    result = fit(responses, Model(formula="country"))
    assert result.parameters == 36 + 6
    table = result.estimates().query("kind == 'coefficient' and term != 'Intercept'")
    truth = np.array([effects["NA"], effects["US"]]).T.ravel()
    assert (np.abs(table["estimate"] - truth) < 3.5 * table["se"]).all()
    summed = fit(responses, Model(formula="country", contrasts="sum"))
    assert summed.loglik == pytest.approx(result.loglik, abs=1e-3)
    gap = summed.coefficients.loc["country[S.NA]"] - summed.coefficients.loc["country[S.GB]"]
    np.testing.assert_allclose(gap, result.coefficients.loc["country[T.NA]"], atol=1e-3)


def test_rasch_difficulties_agree_with_statsmodels_conditional_likelihood():
    from statsmodels.discrete.conditional_models import ConditionalLogit

    rng = np.random.default_rng(6)
    easiness = np.column_stack([np.zeros(5), np.linspace(-1.5, 1.5, 5)])
    responses = partial_credit_responses(rng, rng.normal(size=300), easiness)
    varied = responses.codes[np.ptp(responses.codes, axis=1) > 0]
    items, people = np.tile(np.eye(5)[:, 1:], (len(varied), 1)), np.arange(len(varied)).repeat(5)
    conditional = ConditionalLogit(varied.ravel().astype(int), items, groups=people).fit(disp=False)
    ours = fit(responses, Model("rasch")).item_parameters["easiness"].to_numpy()
    assert (np.abs(ours[1:] - ours[0] - conditional.params) < 0.15 * conditional.bse).all()


def test_with_no_variance_a_rasch_model_is_statsmodels_logistic_regression():
    from statsmodels.discrete.discrete_model import Logit

    # Totals that vary less than chance allows put the variance at 0.
    codes = np.random.default_rng(7).permuted(np.tile([1, 1, 0, 0, 0], (200, 1)), axis=1)
    result = fit(Responses.from_frame(pd.DataFrame(codes), (0, 1)), Model("rasch"))
    logit = Logit(codes.ravel(), np.tile(np.eye(5), (200, 1))).fit(disp=False)
    assert result.loglik == pytest.approx(logit.llf, abs=1e-3)
    easiness = result.estimates().query("kind == 'easiness'")
    np.testing.assert_allclose(easiness["estimate"], logit.params, atol=1e-3)
    np.testing.assert_allclose(easiness["se"], logit.bse, rtol=1e-3)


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


def test_thetas_that_nearly_coincide_stay_on_the_grid_past_its_usual_cost(monkeypatch):
    rng = np.random.default_rng(0)
    theta = draw_thetas(rng, 1500, SD, [[1, 0.97, 0.3], [0.97, 1, 0.3], [0.3, 0.3, 1]])
    result = fit(tree_responses(rng, bockenholt(), theta, difficulties(10)))
    assert result.correlation.iloc[0, 1] > 0.9
    monkeypatch.setattr(information, "_AFFORDABLE", np.inf)
    on_the_grid = replace(result).estimates()["se"].to_numpy()
    monkeypatch.setattr(information, "_AFFORDABLE", 1)
    monkeypatch.setattr(information, "_PATIENCE", np.inf)
    assert replace(result).estimates()["se"].to_numpy() == pytest.approx(on_the_grid, rel=1e-9)
