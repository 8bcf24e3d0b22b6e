"""Which respondents are fitted, with what weights, and how their answers are stored."""

import numpy as np
import pandas as pd
import pytest
from irt_support import (
    binary,
    has_note,
    ratings,
)

from irtbook.analysis.heldout import cross_validate
from irtbook.core.responses import Responses
from irtbook.core.trees import linear
from irtbook.errors import DataError
from irtbook.models import Model, fit
from irtbook.models.likelihood.answer_sums import AnswerList


def test_respondents_with_no_answers_keep_their_place_and_count_for_nothing():
    responses = ratings(3)
    responses.codes[[0, 17]] = -1
    responses.covariates.iloc[17, 0] = np.nan
    model = Model(formula="age")
    result, without = (
        fit(responses, model),
        fit(responses.take(responses.answered.any(axis=1)), model),
    )
    assert has_note(result, "Respondents with no answers: 2")
    assert (result.respondents, result.bic) == (398, pytest.approx(without.bic))
    assert result.scores.mean.index.equals(responses.ids)
    pd.testing.assert_frame_equal(result.scores.mean.drop([1, 18]), without.scores.mean, atol=1e-5)
    np.testing.assert_allclose(result.scores.mean.loc[18], 0, atol=1e-6)
    np.testing.assert_allclose(result.scores.sd.loc[18], result.sd, rtol=1e-4)


@pytest.mark.parametrize("weight", [-1, np.nan, "heavy"])
def test_a_bad_weight_names_its_respondent(weight):
    responses = ratings(12, 50)
    responses.covariates["w"] = [1] * 49 + [weight]
    with pytest.raises(DataError, match="weight of id 50"):
        fit(responses, Model(weights="w"))


@pytest.mark.parametrize(
    "model",
    [Model("2pl"), Model("rasch", formula="age"), Model("graded", weights="age"), Model()],
    ids=lambda model: model.family,
)
def test_sparse_storage_of_answers_changes_no_result(model, monkeypatch):
    responses = ratings(2, 700, 30, missing=0.7)
    responses.codes[5] = -1
    responses = binary(responses) if model.family in ("2pl", "rasch") else responses

    def results():
        result = fit(responses, model)
        tables = result.estimates()[["estimate", "se"]], result.scores.to_frame()
        return result, *tables, result.weighted_likelihood(), result.predict(responses)

    monkeypatch.setattr("irtbook.models.uncertainty.information._AFFORDABLE", 0)
    tabled, *expected = results()
    monkeypatch.setattr("irtbook.models.likelihood.answer_sums._SPARSE_FROM", 0)
    monkeypatch.setattr("irtbook.models.likelihood.answer_sums._SPARSE_SHARE", 1)
    listed, *found = results()
    assert isinstance(listed.sample.strata[0].patterns.answers[0], AnswerList)
    assert listed.loglik == pytest.approx(tabled.loglik, abs=1e-4)
    for ours, theirs in zip(found, expected, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=3e-3, rtol=1e-3)


def test_a_table_of_counts_fits_like_one_row_for_each_person():
    codes = binary(ratings(3, 900, 4)).codes
    codes[:7] = -1
    patterns, counts = np.unique(codes, axis=0, return_counts=True)
    table = Responses(patterns, None, "ABCD", binary(ratings(3)).scale, {"n": counts})
    people = table.take(np.arange(len(counts)).repeat(counts))
    table = table.weighted("n", "frequency")
    ours, theirs = fit(table, "rasch"), fit(people, "rasch")
    assert (ours.respondents, ours.bic) == (893, pytest.approx(theirs.bic))
    assert ours.notes[0] == theirs.notes[0]
    assert "Respondents with no answers: 7" in ours.notes[0]
    held_out = [cross_validate(each, "rasch", folds=3).log_score for each in (table, people)]
    assert held_out[0] == held_out[1]


def test_those_without_a_group_are_left_out_and_counted():
    responses = ratings(9)
    responses.covariates.loc[[2, 3], "group"] = None
    result = fit(responses, "pcm", groups="group")
    known = fit(responses.take(responses.covariates["group"].notna().to_numpy()), result.model)
    assert (result.respondents, result.loglik) == (398, pytest.approx(known.loglik))
    assert "Respondents with no group: 2" in repr(result)
    assert result.scores.mean["theta"].isna().tolist() == [False, True, True] + [False] * 397
    assert result.digest != fit(responses, "pcm").digest
    np.testing.assert_allclose(result.reliability, known.reliability, atol=1e-4)
    with pytest.raises(DataError, match=r"group 'd' .* not among the groups fitted"):
        result.score(responses.replace(covariates=responses.covariates.assign(group="d")))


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


def test_pseudo_items_bring_their_tree_unless_the_model_has_one():
    pseudo = linear(5).recode(ratings(2, 200))
    assert fit(pseudo, Model(thetas="one")).model.tree == linear(5)
    assert fit(pseudo, Model(tree="bockenholt")).loglik == fit(pseudo.responses).loglik
    assert fit(pseudo, Model("graded")).digest == pseudo.responses.digest
