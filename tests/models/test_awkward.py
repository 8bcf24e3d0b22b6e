"""Awkward data gives a right, flagged result, or an error that names the cause."""

import json
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from irt_support import binary, edited, ratings, rival_loglik, tree_loglik

from irtbook.core.responses import Responses
from irtbook.core.trees import Tree
from irtbook.errors import ConvergenceError, DataError, IrtbookError, ModelError
from irtbook.models import Model, fit
from irtbook.simulate.responses import graded_responses


def assert_finite(result):
    json.dumps(result.to_dict(), allow_nan=False)
    for table in (result.estimates(), result.scores.to_frame(), result.reliability.to_frame()):
        assert np.isfinite(table.select_dtypes("number")).all(axis=None)
    assert "nan" not in result.summary().lower()


def flagged(result, text):
    return any(text in note for note in result.notes) and text in repr(result)


def recoded(responses, item, changes):
    return edited(responses, lambda frame: frame.update(frame[item].replace(changes)))


@pytest.mark.parametrize("family", ["graded", "pcm", "gpcm", "gpcm_extreme"])
@pytest.mark.parametrize(("unused", "instead"), [(1, 2), (3, 2), (5, 4)])
def test_a_category_that_nobody_chose_shifts_no_other(family, unused, instead):
    responses = recoded(ratings(1), "Q2", {unused: instead})
    result = fit(responses, Model(family))
    assert flagged(result, f"Nobody chose {unused} on Q2")
    assert result.parameters == fit(ratings(1), Model(family)).parameters - 1
    probabilities = result.predict(responses)[:, 1].mean(axis=0)
    shares = np.bincount(responses.codes[:, 1], minlength=5) / len(responses)
    assert probabilities[unused - 1] == 0
    np.testing.assert_allclose(probabilities, shares, atol=0.01)
    assert_finite(result)


def test_an_unused_category_keeps_the_distance_between_its_neighbours():
    responses = recoded(ratings(1), "Q2", {3: 2})
    result = fit(responses, Model("pcm"))
    low, high = result.category_probabilities(np.array([0.0, 1.0]))[:, 1]
    assert np.log(high[3] / high[1] / (low[3] / low[1])) == pytest.approx(2)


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


@pytest.mark.parametrize("method", ["mml", "nagq0"])
def test_constant_and_unreached_nodes_have_no_parameters(method):
    responses = recoded(recoded(ratings(2), "Q1", {1: 3, 2: 3, 4: 3, 5: 3}), "Q4", {1: 2, 5: 4})
    result = fit(responses, Model(method=method))
    assert flagged(result, "Nobody reached Q1:direction, Q1:extreme")
    assert flagged(result, "same answer at Q1:side, Q4:extreme")
    assert result.parameters == 24 - 4 + 6
    probabilities = result.category_probabilities(np.array([0.5]))[0]
    assert probabilities[0].tolist() == [0, 0, 1, 0, 0]
    assert probabilities[3, [0, 4]].tolist() == [0, 0]
    assert_finite(result)
    if method == "mml":
        assert result.loglik == pytest.approx(tree_loglik(result, responses, 51), abs=0.01)


def test_a_constant_item_changes_nothing_else():
    responses = recoded(ratings(2), "Q8", {1: 5, 2: 5, 3: 5, 4: 5})
    result = fit(responses, Model("graded"))
    assert flagged(result, "same answer at Q8")
    assert result.loglik == pytest.approx(rival_loglik(result, responses), abs=0.01)


def test_respondents_with_no_answers_keep_their_place_and_count_for_nothing():
    responses = ratings(3)
    responses.codes[[0, 17]] = -1
    responses.covariates.iloc[17, 0] = np.nan
    model = Model(formula="age")
    result, without = (
        fit(responses, model),
        fit(responses.take(responses.answered.any(axis=1)), model),
    )
    assert flagged(result, "Respondents with no answers: 2")
    assert (result.respondents, result.bic) == (398, pytest.approx(without.bic))
    assert result.scores.mean.index.equals(responses.ids)
    pd.testing.assert_frame_equal(result.scores.mean.drop([1, 18]), without.scores.mean, atol=1e-5)
    np.testing.assert_allclose(result.scores.mean.loc[18], 0, atol=1e-6)
    np.testing.assert_allclose(result.scores.sd.loc[18], result.sd, rtol=1e-4)


def twin_nodes(sign):
    """Two nodes whose totals agree more closely than any correlation short of ±1 would allow."""
    rng = np.random.default_rng(4)
    first = (rng.logistic(size=(300, 6)) < 1.5 * rng.normal(size=(300, 1))).astype(int)
    second = rng.permuted(first if sign > 0 else 1 - first, axis=1)
    responses = Responses.from_frame(pd.DataFrame(2 * first + second), (0, 3))
    responses.covariates["x"] = rng.normal(size=300)
    return responses, Tree.from_map({"first": [0, 0, 1, 1], "second": [0, 1, 0, 1]})


@pytest.mark.parametrize("settings", [{}, {"method": "nagq0"}, {"formula": "x"}])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_correlation_at_one_is_reached_and_flagged(sign, settings):
    responses, tree = twin_nodes(sign)
    result = fit(responses, Model(tree=tree, **settings))
    assert flagged(result, f"first and second is at {'+' if sign > 0 else '−'}1")
    row = result.estimates().query("kind == 'correlation'").iloc[0]
    assert row["estimate"] == pytest.approx(sign, abs=2e-4)
    assert -1 <= row["lower"] < row["upper"] <= 1
    assert 1e-3 < row["upper"] - row["lower"] < 0.1
    assert_finite(result)
    if sign > 0:
        one = fit(responses, Model(tree=tree, thetas="one", **settings))
        assert result.loglik == pytest.approx(one.loglik, abs=0.05)


@pytest.mark.parametrize("method", ["mml", "nagq0"])
def test_a_variance_at_zero_is_reached_and_flagged(method):
    codes = np.random.default_rng(5).permuted(np.tile([1, 1, 0, 0, 0], (200, 1)), axis=1)
    result = fit(Responses.from_frame(pd.DataFrame(codes), (0, 1)), Model("rasch", method=method))
    assert flagged(result, "The SD of theta is at 0")
    assert result.estimates().iloc[0][["kind", "lower"]].tolist() == ["sd", 0]
    assert_finite(result)


@pytest.mark.parametrize("family", ["2pl", "graded", "gpcm"])
def test_a_slope_that_runs_to_infinity_names_its_item(family):
    responses = edited(ratings(6), lambda frame: frame.update({"Q3": frame["Q2"]}))
    with pytest.raises(ConvergenceError, match=r"slope of Q[23] runs to infinity.*Leave the item"):
        fit(binary(responses) if family == "2pl" else responses, Model(family))


def test_items_that_all_copy_one_another_are_refused():
    copies = pd.DataFrame(np.repeat(np.arange(200)[:, None] % 2, 4, axis=1))
    with pytest.raises(ConvergenceError, match="SD of theta runs to infinity"):
        fit(Responses.from_frame(copies, (0, 1)), Model("rasch"))


def test_a_fit_that_runs_out_of_steps_is_an_error(monkeypatch):
    monkeypatch.setattr("irtbook.numerics.optimise.MAX_ITERATIONS", 1)
    with pytest.raises(ConvergenceError, match=r"did not converge in 1 steps: the .* still moving"):
        fit(ratings(7), Model("graded"))


def test_a_reversed_item_gets_a_negative_slope_and_turns_nothing_else():
    rng = np.random.default_rng(8)
    theta, slopes = rng.normal(size=600), [-2, 1.5, 1, 1.5, 1]
    result = fit(graded_responses(rng, theta, np.tile([1, -1], (5, 1)), slopes), Model("graded"))
    assert np.sign(result.item_parameters["slope"][::2]).tolist() == [-1, 1, 1, 1, 1]
    assert np.corrcoef(result.scores.mean["theta"], theta)[0, 1] > 0.7


def test_models_that_the_data_cannot_identify():
    responses = ratings(9)
    with pytest.raises(ModelError, match=r"θ 'side': it needs 2 .* has Q1. Add items"):
        fit(responses.select(["Q1"]))
    with pytest.raises(ModelError, match=r"needs 3 .* has Q1, Q2.*without free slopes"):
        fit(binary(responses).select(["Q1", "Q2"]), Model("2pl"))
    with pytest.raises(ModelError, match=r"θ 'answered'.* has none.*a tree without that node"):
        fit(responses, Model(tree={"skip": True}))
    with pytest.raises(DataError, match="Nobody answered Q5"):
        fit(edited(responses, lambda frame: frame.insert(0, "Q5", frame.pop("Q5") * np.nan)))
    with pytest.raises(DataError, match="Nobody answered any item"):
        fit(responses.take(slice(0)))

    booklets = replace(responses, codes=responses.codes.copy())
    booklets.codes[::2, :4] = booklets.codes[1::2, 4:] = -1
    scales = {"a": responses.items[:4], "b": responses.items[4:]}
    with pytest.raises(ModelError, match="Nobody has answers on both 'a' and 'b'"):
        fit(booklets, Model(scales=scales))


def test_a_group_with_an_infinite_mean_is_named():
    responses = ratings(10)
    responses.codes[5] = [0, 1, 3, 4] * 2  # never the midpoint
    responses.covariates.loc[6, "group"] = "Andorra"
    with pytest.raises(ModelError, match=r"Where group is Andorra.*'side'.*Merge small groups"):
        fit(responses, Model(formula="group"))


@pytest.mark.parametrize("family", ["tree", "graded"])
def test_where_the_scale_starts_changes_only_the_labels(family):
    responses = ratings(11, 200)
    from_one = fit(responses, Model(family))
    from_zero = fit(Responses.from_frame(responses.to_frame() - 1, (0, 4)), Model(family))
    assert from_zero.loglik == from_one.loglik
    if family == "graded":
        assert from_zero.item_parameters["category"][:4].tolist() == [1, 2, 3, 4]
        assert from_one.item_parameters["category"][:4].tolist() == [2, 3, 4, 5]


@pytest.mark.parametrize("weight", [-1, np.nan, "heavy"])
def test_a_bad_weight_names_its_respondent(weight):
    responses = ratings(12, 50)
    responses.covariates["w"] = [1] * 49 + [weight]
    with pytest.raises(DataError, match="weight of id 50"):
        fit(responses, Model(weights="w"))


@pytest.mark.filterwarnings("error")
@settings(max_examples=40)
@given(
    st.integers(0, 10**6),
    st.integers(1, 25),
    st.integers(1, 5),
    st.sampled_from([0, 0.5]),
    st.sampled_from(
        [Model(thetas={"side": "extreme"}), Model(method="nagq0"), Model("graded"), Model("pcm")]
    ),
)
def test_tiny_data_gives_finite_results_or_a_readable_error(seed, people, items, missing, model):
    with suppress(IrtbookError):
        assert_finite(fit(ratings(seed, people, items, missing=missing), model))
