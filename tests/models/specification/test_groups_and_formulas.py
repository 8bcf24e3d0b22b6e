"""Groups, latent regressions and item formulas constrain the parameters as they should."""

import numpy as np
import pytest
from irt_support import (
    CORRELATION,
    PROPERTIES,
    SD,
    binary,
    difficulties,
    ratings,
)

from irtbook.core.trees import bockenholt
from irtbook.models import Model, fit
from irtbook.simulate.responses import (
    draw_thetas,
    tree_responses,
)


@pytest.mark.parametrize("family", ["tree", "graded", "rsm"])
def test_configural_groups_are_separate_fits(family):
    responses = ratings(3, 600)
    groups = responses.covariates["group"].to_numpy()
    responses.codes[(groups == "b") & (responses.codes[:, 0] == 4), 0] = 3
    together = fit(responses, family, groups="group").refit(invariance="configural")
    apart = {name: fit(responses.take(groups == name), family) for name in together.groups}
    assert together.parameters == sum(each.parameters for each in apart.values())
    assert together.loglik == pytest.approx(sum(each.loglik for each in apart.values()), abs=0.01)
    for name, each in apart.items():
        for ours, theirs in zip(together.group(name).arrays, each.arrays, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=0.005)
    assert "Means and scores do not compare" in repr(together)


def test_the_reference_group_changes_only_the_origin_and_the_unit():
    responses = ratings(4, 500)
    first, second = (fit(responses, "gpcm", groups="group", reference=r) for r in ("NA", "c"))
    assert second.groups == ("c", "NA", "b")
    assert first.loglik == pytest.approx(second.loglik, abs=1e-3)
    origin, unit = first.populations.loc[("c", "theta"), ["mean", "sd"]]
    np.testing.assert_allclose(second.scores.mean, (first.scores.mean - origin) / unit, atol=2e-3)


def test_an_item_formula_that_ties_nothing_changes_nothing():
    responses = ratings(5).replace(item_properties=PROPERTIES)
    for family in ("tree", "rsm"):
        saturated = fit(responses, family, item_formula="kind + item")
        assert saturated.parameters == (plain := fit(responses, family)).parameters
        assert saturated.loglik == pytest.approx(plain.loglik, abs=1e-3)
        assert "Dropped from the item formula: item[T.Q8]" in repr(saturated)


def test_with_rasch_items_a_covariate_of_easiness_equals_one_of_theta():
    responses = binary(ratings(5))
    on_items = fit(responses, "rasch", item_formula="item + group")
    on_theta = fit(responses, "rasch", item_formula="item + group", formula="group")
    assert (on_items.parameters, on_items.loglik) == pytest.approx((11, on_theta.loglik), abs=1e-3)
    terms = ["group[T.b]", "group[T.c]"]
    np.testing.assert_allclose(
        on_items.item_effects.loc[terms], on_theta.coefficients.loc[terms], atol=1e-3
    )


def test_an_item_that_one_group_never_saw_adds_nothing_when_freed():
    responses = ratings(13)
    responses.covariates["young"] = young = responses.covariates["age"] < 40
    responses.codes[young, 1] = -1
    equal = fit(responses, "graded", groups="young")
    freed = equal.refit(free=["Q2"])
    assert (freed.parameters, freed.loglik) == pytest.approx((equal.parameters, equal.loglik))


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
