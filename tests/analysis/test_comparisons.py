from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from irt_support import binary, ratings, tree_posterior
from scipy.stats import kstest

from irtbook.analysis.compare import compare, likelihood_ratio
from irtbook.analysis.heldout import HeldOut, assign_folds, compare_heldout, cross_validate
from irtbook.analysis.imv import binary_imv, ordinal_imv
from irtbook.errors import DataError, ModelError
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


def test_the_imvs_worked_examples():
    assert binary_imv([1, 1, 1, 0], 0.75, [0.9, 0.8, 0.7, 0.3]) == pytest.approx(0.23645, abs=1e-5)
    shares = [0.25, 0.5, 0.25]
    model = [[0.6, 0.3, 0.1], [0.2, 0.6, 0.2], [0.1, 0.6, 0.3], [0.1, 0.4, 0.5]]
    imv = ordinal_imv([0, 1, 1, 2], shares, model, shares)
    assert (imv.categories, imv.thresholds) == pytest.approx((0.44357, 0.20821), abs=1e-5)
    assert imv.no_coin == 0


def test_a_prediction_worse_than_a_coin_is_said_to_be():
    with pytest.raises(ModelError, match="model predicts worse than a fair coin"):
        binary_imv([1, 0], 0.5, [0.2, 0.8])
    assert ordinal_imv([1, 0], [0.5, 0.5], [[0.8, 0.2], [0.2, 0.8]], [0.5, 0.5]).no_coin == 2


def test_folds_spread_each_respondents_answers_evenly():
    folds = assign_folds((50, 7), 3, seed=4)
    assert {tuple(sorted(np.bincount(row))) for row in folds} == {(2, 2, 3)}
    assert np.array_equal(folds, assign_folds((50, 7), 3, seed=4))
    assert not np.array_equal(folds, assign_folds((50, 7), 3, seed=5))


@pytest.mark.parametrize("model", [Model(), Model("graded", formula="age")])
def test_no_held_out_answer_reaches_its_own_folds_predictions(model):
    held = (assign_folds(RESPONSES.codes.shape, 3, 0) == 1) & RESPONSES.answered
    changed = held & (np.arange(300) < 60)[:, None]
    codes = np.where(changed, (RESPONSES.codes + 2) % 5, RESPONSES.codes)
    scrambled = replace(RESPONSES, codes=codes)
    first, second = (cross_validate(data, model, folds=3) for data in (RESPONSES, scrambled))
    assert np.array_equal(first.probabilities[held], second.probabilities[held])
    assert np.abs(first.probabilities[~held] - second.probabilities[~held]).max() > 0.1


def test_a_prediction_averages_over_the_posterior_from_the_other_answers():
    result, person = fit(RESPONSES), RESPONSES.take(slice(4, 5))
    axes, masses = [sd * np.linspace(-7, 7, 45) for sd in result.sd], []
    for category in range(5):
        codes = person.codes.copy()
        codes[0, [2, 5]] = category, -1
        masses.append(tree_posterior(result, replace(person, codes=codes), 0, axes)[1].sum())
    predicted = result.predict(person, hidden=np.isin(np.arange(8), [2, 5])[None])
    np.testing.assert_allclose(predicted[0, 2], masses / np.sum(masses), atol=1e-4)
    assert not predicted[0, 0].any()


def test_held_out_comparison(tmp_path):
    results = {
        "graded": cross_validate(RESPONSES, Model("graded")),
        "tree": cross_validate(RESPONSES, threads=2),
    }
    table = compare_heldout(results, baseline="graded")
    assert table.loc["tree", "difference"] > 3 * table.loc["tree", "se"] > 0
    assert table.loc["tree", "imv_categories"] > 0
    assert not table.loc["graded", ["difference", "se", "imv_categories"]].any()

    gaps = results["tree"].by_respondent - results["graded"].by_respondent
    draws = np.random.default_rng(0).integers(300, size=(2000, 300))
    resampled = gaps[draws].sum(axis=1) / results["tree"].answers[draws].sum(axis=1)
    assert table.loc["tree", "se"] == pytest.approx(resampled.std(), rel=0.06)
    scores = compare_heldout(results)["log_score"]
    assert np.log(1 / 5) < scores["category shares"] < scores["graded"]

    results["tree"].save(tmp_path / "tree.npz")
    loaded = results | {"tree": HeldOut.load(tmp_path / "tree.npz")}
    pd.testing.assert_frame_equal(compare_heldout(loaded, "graded"), table)
    fit(RESPONSES, Model("pcm")).save(tmp_path / "fit.npz")
    with pytest.raises(DataError, match="holds a saved fit"):
        HeldOut.load(tmp_path / "fit.npz")
    with pytest.raises(ModelError, match="different folds"):
        compare_heldout(results | {"pcm": cross_validate(RESPONSES, Model("pcm"), seed=1)})
    with pytest.raises(ModelError, match="same responses"):
        compare_heldout(results | {"rasch": cross_validate(binary(RESPONSES), Model("rasch"))})


def test_a_category_chosen_once_has_a_finite_log_score():
    codes = RESPONSES.codes.copy()
    codes[:, 0] = np.minimum(codes[:, 0], 3)
    codes[0, 0] = 4
    result = cross_validate(replace(RESPONSES, codes=codes), Model("graded"))
    assert 1e-3 < result.probabilities[0, 0, 4] < 3e-3
    assert np.isfinite(compare_heldout({"graded": result})).all(axis=None)


def test_a_tree_with_a_skip_node_is_scored_on_its_own_outcomes():
    result = cross_validate(RESPONSES, Model(tree={"skip": True}, thetas="one"), folds=2)
    assert result.probabilities[..., 5].mean() == pytest.approx(0.05, abs=0.02)
    assert list(compare_heldout({"skip": result}).columns) == ["log_score", "difference", "se"]
