"""Items on several scales, item banks, tables of counts, older files, and NumPy alone."""

import json
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from irt_support import CORRELATION, SD, binary, difficulties, ratings, tree_loglik

from irtbook.analysis.heldout import HeldOut, cross_validate
from irtbook.core.responses import Responses
from irtbook.core.trees import bockenholt, recode
from irtbook.models import Fit, Model, fit
from irtbook.models.likelihood.answer_sums import AnswerList
from irtbook.simulate.responses import draw_thetas, tree_responses
from support import REFERENCE

OLD = REFERENCE / "format1"


def mixed():
    """Q7 and Q8 have four points, and no midpoint."""
    rng = np.random.default_rng(1)
    theta, difficulty = draw_thetas(rng, 500, SD, CORRELATION), difficulties(8)
    five = tree_responses(rng, bockenholt(5), theta, difficulty[:6])
    four = tree_responses(rng, bockenholt(4), theta[:, 1:], difficulty[6:, 1:])
    values = np.hstack([five.values, four.values])
    return Responses.from_array(values, {f"Q{n}": (1, 5 if n < 7 else 4) for n in range(1, 9)})


def test_items_have_their_own_trees():
    result = fit(mixed())
    assert result.parameters == 22 + 6
    assert not result.notes
    assert result.loglik == pytest.approx(tree_loglik(result, mixed(), 51), abs=0.01)
    table = result.estimates().query("kind == 'difficulty'")
    truth = np.r_[difficulties(8)[:6, 0], difficulties(8)[:, 1:].T.ravel()]
    assert (np.abs(table["estimate"] - truth) < 4 * table["se"]).all()
    assert fit(recode(mixed())).loglik == result.loglik


@pytest.mark.parametrize("family", ["tree", "graded", "rsm", "gpcm_extreme"])
def test_a_shorter_scale_stays_shorter(family, tmp_path):
    responses = mixed()
    fit(responses, family).save(tmp_path / "fit.npz")
    result = Fit.load(tmp_path / "fit.npz")
    drawn = result.simulate(4000, np.random.default_rng(1))
    assert drawn.scales == responses.scales
    for probabilities in (result.category_probabilities(np.zeros(1)), result.predict(drawn)):
        np.testing.assert_allclose(probabilities.sum(axis=2), 1)
        assert not probabilities[:, 6:, 4].any()
    shares = (drawn.codes[..., None] == np.arange(5)).mean(axis=0)
    np.testing.assert_allclose(probabilities.mean(axis=0), shares, atol=0.025)
    assert (
        not cross_validate(responses, family, folds=2).from_shares().probabilities[:, 6:, 4].any()
    )


def test_the_top_of_a_shorter_scale_is_extreme():
    result = fit(mixed(), "gpcm_extreme")
    calm, wild = (result.along(extreme=e).category_probabilities(np.zeros(1))[0, 7] for e in (0, 1))
    assert wild[3] / wild[0] == pytest.approx(calm[3] / calm[0])
    assert wild[3] > calm[3]


@pytest.mark.parametrize(
    "model",
    [Model("2pl"), Model("rasch", formula="age"), Model("graded", weights="age"), Model()],
    ids=lambda model: model.family,
)
def test_listing_an_item_banks_answers_changes_no_result(model, monkeypatch):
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


def test_a_table_of_counts_is_its_people():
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


def test_equal_sampling_weights_have_no_design_effect():
    result = fit(ratings(4, 2000).replace(covariates={"w": np.full(2000, 0.5)}), weights="w")
    assert result.effective_parameters == pytest.approx(result.parameters, rel=0.03)
    uneven = ratings(4, 2000).replace(covariates={"w": np.resize([0.5, 4.5], 2000)})
    assert fit(uneven, weights="w").effective_parameters == pytest.approx(1.64 * 30, rel=0.05)


@pytest.mark.parametrize("name", ["tree", "nagq0", "graded"])
def test_fits_of_format_1_open_whole(name, tmp_path):
    responses = ratings(4, 80, 4, missing=0.1)
    responses.codes[responses.codes[:, 0] == 1, 0] = 2
    old, expected = Fit.load(OLD / f"{name}.npz"), json.loads((OLD / "expected.json").read_text())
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
        HeldOut.load(OLD / "heldout.npz"),
        json.loads((OLD / "expected.json").read_text()),
    )
    scores = {"log_score": old.log_score, "shares": old.from_shares().log_score}
    assert scores == pytest.approx(expected["heldout"])


ALONE = """
import json
import numpy as np
from irtbook.core.trees import bockenholt
from irtbook.models import fit
from irtbook.simulate.responses import draw_thetas, tree_responses

rng = np.random.default_rng(0)
tree = bockenholt().with_skip()
responses = tree_responses(rng, tree, draw_thetas(rng, 200, [1] * 4), rng.normal(-1, 0.5, (8, 4)))
fits = [fit(responses, tree=tree, thetas={"side": "extreme"}, progress=True)]
fits += [fit(responses, family) for family in ("graded", "rsm")]
for each in fits:
    found = [each.scores.arrays[kind][0].tolist() for kind in ("mean", "mode")]
    drawn = int(each.simulate(50, rng).codes.sum())
    print(each, each.summary(), np.round(each.arrays.difficulty, 4), np.round(found[1], 4), drawn)
    json.dumps(each.to_dict())
"""
BLOCK = """
import sys, threading
threading.Thread.start = None
for name in "pandas scipy threadpoolctl tqdm yaml formulaic statsmodels matplotlib pyarrow".split():
    sys.modules[name] = None
"""


def test_simulating_fitting_and_scoring_need_only_numpy(capsys):
    alone = subprocess.run(
        [sys.executable, "-c", BLOCK + ALONE], capture_output=True, encoding="utf-8", check=False
    )
    exec(ALONE, {})
    assert (alone.stderr, alone.stdout) == ("", capsys.readouterr().out)
