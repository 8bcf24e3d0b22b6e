"""Saved fits open with nothing lost, including those that earlier releases wrote."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from irt_support import (
    CONSTRAINED_MODELS,
    HALVES,
    model_id,
    ratings,
    ratings_for,
)
from scipy.special import logsumexp

from irtbook.analysis.heldout import HeldOut
from irtbook.errors import DataError
from irtbook.models import CrossedFit, Fit, Model, fit
from support import REFERENCE

FORMAT_1 = REFERENCE / "format1"
FORMAT_2 = Path(__file__).parent / "format2"


def probabilities_on_a_grid(result, responses):
    """Return each respondent's marginal likelihood and predictions, by sums on a fixed grid."""
    size = len(result.dimensions)
    axis = np.linspace(-6, 6, 61 if size == 1 else 37)
    z = np.stack(np.meshgrid(*[axis] * size), axis=-1).reshape(-1, size)
    factors = np.array([np.linalg.cholesky(g.arrays.covariance) for g in result.by_group])
    factors, means = factors[result.membership(responses)], result.prior_means(responses)
    tables = np.array([result.probabilities(means + factors @ point, responses) for point in z])
    chosen = result.outcomes(responses).T
    given = np.take_along_axis(tables, chosen[None, ..., None], axis=3)[..., 0]
    given = np.where(chosen < 0, 1, given)
    prior = np.exp(-(z**2).sum(axis=1) / 2 - logsumexp(-(z**2).sum(axis=1) / 2))
    joint = prior[:, None] * given.prod(axis=2)
    others = np.einsum("qnj,qnjk->njk", joint[..., None] / given, tables)
    return joint.sum(axis=0), others / others.sum(axis=2, keepdims=True) * (chosen >= 0)[..., None]


@pytest.mark.parametrize("name", ["tree", "nagq0", "graded"])
def test_fits_of_format_1_open_whole(name, tmp_path):
    responses = ratings(4, 80, 4, missing=0.1)
    responses.codes[responses.codes[:, 0] == 1, 0] = 2
    old, expected = (
        Fit.load(FORMAT_1 / f"{name}.npz"),
        json.loads((FORMAT_1 / "expected.json").read_text()),
    )
    for column in ("estimate", "se"):
        np.testing.assert_allclose(old.estimates()[column], expected[name][column], 1e-4, 1e-5)
    pd.testing.assert_frame_equal(old.score(responses).to_frame(), old.scores.to_frame(), atol=1e-5)
    new = fit(responses, old.model)
    assert (new.digest, new.respondents) == (expected[name]["digest"], old.respondents)
    assert new.loglik == pytest.approx(old.loglik, abs=1e-3)
    old.save(tmp_path / "again.npz")
    assert Fit.load(tmp_path / "again.npz").summary() == old.summary()


def test_held_out_predictions_of_format_1_open():
    old, expected = (
        HeldOut.load(FORMAT_1 / "heldout.npz"),
        json.loads((FORMAT_1 / "expected.json").read_text()),
    )
    scores = {"log_score": old.log_score, "shares": old.from_shares().log_score}
    assert scores == pytest.approx(expected["heldout"])


@pytest.mark.parametrize("model", CONSTRAINED_MODELS, ids=model_id)
def test_what_is_reported_gives_the_likelihood_and_survives_saving(model, tmp_path):
    responses = ratings_for(model)
    result = fit(responses, model)
    some = responses.take(slice(0, None, 1 if len(result.dimensions) == 1 else 30))
    likelihoods, probabilities = probabilities_on_a_grid(result, some)
    np.testing.assert_allclose(result.predict(some), probabilities, atol=1e-3)
    if len(some) == len(responses):
        plain = result.weights(responses) @ np.log(likelihoods)
        assert result.loglik == pytest.approx(plain, abs=0.02)

    result.save(tmp_path / "fit.npz")
    loaded = Fit.load(tmp_path / "fit.npz")
    assert loaded.summary() == result.summary()
    assert "nan" not in result.summary().lower()
    pd.testing.assert_frame_equal(loaded.estimates(), result.estimates())
    pd.testing.assert_frame_equal(
        loaded.weighted_likelihood(responses), result.weighted_likelihood()
    )
    expected = result.scores.to_frame().loc[some.ids]
    pd.testing.assert_frame_equal(loaded.score(some).to_frame(), expected, atol=1e-4)


@pytest.mark.parametrize(
    "model",
    [
        Model(
            formula="group + center(age)", contrasts="sum", weights="count", weighting="frequency"
        ),
        Model(method="nagq0", tree={"skip": True}),
        Model("gpcm_extreme"),
        Model(scales=HALVES, slopes=["direction"]),
    ],
)
def test_a_saved_fit_comes_back_whole(model, tmp_path):
    responses = ratings(4, 200, missing=0.1)
    responses = replace(responses, ids=pd.Index([f"é{n}" for n in range(200)], name="id"))
    result = fit(responses, model)
    result.save(tmp_path / "fit.npz")
    loaded = Fit.load(tmp_path / "fit.npz")
    assert json.dumps(loaded.to_dict()) == json.dumps(result.to_dict())
    assert (loaded.summary(), loaded.digest) == (result.summary(), result.digest)
    pd.testing.assert_frame_equal(loaded.scores.to_frame(), result.scores.to_frame())
    pd.testing.assert_frame_equal(loaded.score(responses).to_frame(), result.scores.to_frame())
    loaded.save(tmp_path / "again.npz")
    assert (tmp_path / "again.npz").read_bytes() == (tmp_path / "fit.npz").read_bytes()


def test_a_damaged_or_newer_file_is_refused(tmp_path, monkeypatch):
    path, result = tmp_path / "fit.npz", fit(ratings(5, 100), Model("pcm"))
    result.save(path)
    whole = path.read_bytes()
    for damaged in (b"", b"text", whole[:-200], whole[:900] + b"\xff" + whole[901:]):
        path.write_bytes(damaged)
        with pytest.raises(DataError, match=r"fit.npz is damaged"):
            Fit.load(path)
    with monkeypatch.context() as patch:
        patch.setattr("irtbook.models.results.archive.FORMAT", 99)
        result.save(path)
    with pytest.raises(DataError, match="newer irtbook"):
        Fit.load(path)


@pytest.mark.parametrize("name", ["plain", "grouped", "formulas", "nagq0", "crossed"])
def test_fits_of_format_2_open_whole(name, tmp_path):
    """Commit 28a2b0d wrote these fits to simulated data, and the values expected of them."""
    path = FORMAT_2 / f"{name}.npz"
    old, expected = Fit.load(path), json.loads((FORMAT_2 / "expected.json").read_text())[name]
    assert type(old) is (CrossedFit if name == "crossed" else Fit)
    assert old.loglik == expected["loglik"]
    assert old.reliability.tolist() == expected["reliability"]
    assert old.scores.to_frame().iloc[0].tolist() == expected["first_scores"]
    table = old.estimates()[["estimate", "se", "lower", "upper"]]
    np.testing.assert_allclose(table, expected["estimates"], 1e-4, 1e-5)
    old.save(tmp_path / "again.npz")
    assert Fit.load(tmp_path / "again.npz").summary() == old.summary()
