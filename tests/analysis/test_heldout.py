"""Cross-validation of single answers, and the comparison of its results."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from irt_support import binary, ratings, tree_posterior

from irtbook.analysis.heldout import HeldOut, assign_folds, compare_heldout, cross_validate
from irtbook.errors import DataError, ModelError
from irtbook.models import Model, fit

RESPONSES = ratings(1, 300, missing=0.05)


def test_folds_spread_each_respondents_answers_evenly():
    folds = assign_folds((50, 7), 3, seed=4)
    assert {tuple(sorted(np.bincount(row))) for row in folds} == {(2, 2, 3)}
    assert np.array_equal(folds, assign_folds((50, 7), 3, seed=4))
    assert not np.array_equal(folds, assign_folds((50, 7), 3, seed=5))


@pytest.mark.parametrize("model", [Model(), Model("graded", formula="age")])
def test_a_held_out_answer_does_not_affect_its_own_folds_predictions(model):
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


def test_a_saved_result_keeps_the_released_names_of_its_arrays(tmp_path):
    result = cross_validate(binary(RESPONSES), Model("rasch"), folds=2)
    result.save(tmp_path / "rasch.npz")
    with np.load(tmp_path / "rasch.npz") as stored:
        np.testing.assert_array_equal(stored["chances"], result.probabilities)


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
