"""Comparing fits by AIC, BIC and likelihood ratios."""

import numpy as np
import pytest
from irt_support import ratings
from scipy.stats import kstest

from irtbook.analysis.compare import compare, likelihood_ratio
from irtbook.errors import ModelError
from irtbook.models import Model, fit
from irtbook.simulate.responses import partial_credit_responses

RESPONSES = ratings(1, 300, missing=0.05)


def test_the_model_that_made_the_data_has_the_lowest_aic():
    fits = {"graded": fit(RESPONSES, Model("graded")), "tree": fit(RESPONSES)}
    table = compare(fits)
    assert table["delta_aic"].to_dict() == {
        "graded": fits["graded"].aic - fits["tree"].aic,
        "tree": 0,
    }
    assert table.loc["tree", "bic"] == pytest.approx(30 * np.log(300) - 2 * fits["tree"].loglik)


@pytest.mark.parametrize(
    ("responses", "model", "reason"),
    [
        (RESPONSES, Model(method="nagq0"), "Refit both by one method"),
        (RESPONSES.take(slice(299)), Model(), "not models of the same responses"),
        (RESPONSES, Model(tree={"skip": True}), "not models of the same responses"),
        (RESPONSES, Model(tree={"map": {"agree": [0, 0, 0, 1, 1]}}), "merges categories"),
        (RESPONSES, Model(weights="count", weighting="frequency"), "weights differ"),
    ],
)
def test_aics_that_do_not_compare_are_refused(responses, model, reason):
    with pytest.raises(ModelError, match=reason):
        compare({"first": fit(RESPONSES), "second": fit(responses, model)})


@pytest.mark.slow
def test_likelihood_ratios_are_uniform_when_the_smaller_model_is_true():
    rng, p_values = np.random.default_rng(2), []
    for _ in range(100):
        responses = partial_credit_responses(
            rng, rng.normal(size=400), np.tile([0, 0.5, 0], (5, 1))
        )
        test = likelihood_ratio(fit(responses, Model("pcm")), fit(responses, Model("gpcm")))
        p_values.append(test.p_value)
    assert (test.df, test.conservative) == (4, False)
    assert kstest(p_values, "uniform").pvalue > 0.01


def test_a_test_of_fewer_thetas_is_marked_conservative():
    test = likelihood_ratio(fit(RESPONSES, Model(thetas="one")), fit(RESPONSES))
    assert (test.df, test.conservative) == (5, True)
    assert test.p_value < 1e-6


@pytest.mark.parametrize(
    ("smaller", "larger", "reason"),
    [
        (Model(), Model(thetas="one"), "smaller one first"),
        (Model("pcm"), Model("graded"), "different ways"),
        (Model(), Model(tree="linear", thetas="one"), "different ways"),
        (Model(), Model(thetas="one", slopes=True), "joins θs"),
        (Model(slopes=["side"]), Model(slopes=["direction", "extreme"]), "ties slopes"),
        (Model("pcm", formula="age"), Model("gpcm"), "the term age"),
    ],
)
def test_models_that_are_not_nested_get_no_test(smaller, larger, reason):
    with pytest.raises(ModelError, match=reason):
        likelihood_ratio(fit(RESPONSES, smaller), fit(RESPONSES, larger))
