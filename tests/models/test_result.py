"""Settings, summaries, files and threads."""

import json
import subprocess
import sys
from dataclasses import fields, replace

import numpy as np
import pandas as pd
import pytest
import yaml
from irt_support import ratings

from irtbook.core.tree_settings import _SETTINGS
from irtbook.core.trees import bockenholt, linear
from irtbook.errors import DataError, IrtbookError
from irtbook.models import Fit, Model, fit
from irtbook.models.families import FAMILIES
from irtbook.simulate.responses import draw_thetas, tree_responses
from support import ROOT

HALVES = {"a": ["Q1", "Q2", "Q3", "Q4"], "b": ["Q5", "Q6", "Q7", "Q8"]}
SCHEMA = yaml.safe_load((ROOT / "workflow/schemas/model.schema.yaml").read_text("utf-8"))


@pytest.mark.parametrize(
    ("entry", "dimensions", "parameters"),
    [
        ({}, "side direction extreme", 24 + 6),
        ({"thetas": "one"}, "theta", 24 + 1),
        ({"thetas": {"side": "style", "extreme": "style"}}, "style direction", 24 + 3),
        ({"thetas": {"extreme": HALVES}}, "side direction a b", 24 + 10),
        ({"slopes": True}, "side direction extreme", 48 + 3),
        ({"slopes": ["direction"]}, "side direction extreme", 24 + 8 + 2 + 3),
        ({"thetas": "one", "slopes": ["extreme"]}, "theta", 24 + 8 + 1),
        ({"scales": True}, "side a b extreme", 24 + 10),
        ({"tree": "linear", "thetas": "one", "formula": "group"}, "theta", 32 + 1 + 2),
        ({"family": "pcm"}, "theta", 32 + 1),
        ({"family": "graded", "scales": HALVES}, "a b", 40 + 1),
        ({"family": "gpcm_extreme"}, "theta extreme", 48 + 1),
    ],
)
def test_config_entries_give_these_thetas_and_parameters(entry, dimensions, parameters):
    import jsonschema

    jsonschema.validate(entry, SCHEMA)
    result = fit(ratings(1, 300), Model.from_config(entry, bockenholt(), HALVES))
    assert (" ".join(result.dimensions), result.parameters) == (dimensions, parameters)
    free = result.estimates().query("kind != 'difficulty' and term != 'Intercept'")
    assert len(free) == parameters


def test_the_schema_has_every_setting():
    assert list(SCHEMA["properties"]) == [field.name for field in fields(Model)]
    assert SCHEMA["properties"]["family"]["enum"] == list(FAMILIES)
    assert tuple(SCHEMA["$defs"]["tree"]["else"]["properties"]) == (*_SETTINGS, "items")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ({"famly": "tree"}, "Did you mean 'family'"),
        ({"family": "gradded"}, "Did you mean 'graded'"),
        ({"family": "graded", "thetas": "one"}, "`thetas` is for trees"),
        ({"family": "rasch"}, "Use pcm or graded"),
        ({"method": "nagq0", "slopes": True}, "for Rasch nodes"),
        ({"slopes": "direction"}, "a list of nodes"),
        ({"slopes": ["directon"]}, "Did you mean 'direction'"),
        ({"thetas": {"sides": "x"}}, "Did you mean 'side'"),
        ({"scales": {"a": ["Q1"]}}, "Item Q2 is in none of a"),
        ({"scales": {**HALVES, "c": ["Q1"]}}, "in both 'a' and 'c'"),
        ({"scales": {"side": HALVES["a"], "b": HALVES["b"]}}, "both called 'side'"),
        ({"scales": True}, "needs a dataset with subscales"),
        ({"formula": "0 + group"}, "needs its intercept"),
        ({"weights": "counts"}, "Did you mean 'count'"),
    ],
)
def test_a_wrong_setting_is_refused_with_the_remedy(entry, message):
    with pytest.raises(IrtbookError, match=message):
        fit(ratings(1, 50), Model.from_config(entry))


def test_pseudo_items_bring_their_tree_unless_the_model_has_one():
    pseudo = linear(5).recode(ratings(2, 200))
    assert fit(pseudo, Model(thetas="one")).model.tree == linear(5)
    assert fit(pseudo, Model(tree="bockenholt")).loglik == fit(pseudo.responses).loglik
    assert fit(pseudo, Model("graded")).digest == pseudo.responses.digest


@pytest.mark.parametrize(
    "tree",
    [bockenholt(k) for k in (3, 4, 6, 7)] + [linear(3).with_skip(), linear(2).with_speed(2, True)],
    ids=lambda tree: "-".join(tree.nodes),
)
def test_each_built_in_tree_recovers_its_parameters(tree):
    rng, nodes = np.random.default_rng(3), len(tree.nodes)
    sd, difficulty = np.linspace(0.9, 1.5, nodes), rng.normal(-0.4, 0.5, (10, nodes))
    responses = tree_responses(rng, tree, draw_thetas(rng, 1000, sd, 0.4), difficulty)
    table = fit(responses, Model(tree=tree)).estimates().query("kind != 'easiness'")
    truth = np.r_[sd, [0.4] * (nodes * (nodes - 1) // 2), difficulty.T.ravel()]
    assert (np.abs(table["estimate"] - truth) < 4 * table["se"]).all()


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


@pytest.mark.parametrize("model", [Model(), Model(scales=HALVES)])
def test_threads_change_no_bit_of_the_result(model, tmp_path, monkeypatch):
    monkeypatch.setattr("irtbook.models.estimation.mml._AFFORDABLE", 0)
    responses = ratings(6, 2500)
    for threads in (1, 3):
        fit(responses, model, threads=threads).save(tmp_path / f"{threads}.npz")
    assert (tmp_path / "1.npz").read_bytes() == (tmp_path / "3.npz").read_bytes()


def test_progress_goes_to_stderr_only_when_asked_for(capsys, monkeypatch):
    monkeypatch.setattr("irtbook.numerics.workers._QUIET_SECONDS", 0)
    fit(ratings(7, 100))
    assert capsys.readouterr() == ("", "")
    fit(ratings(7, 100), progress=True)
    assert "log-likelihood" in capsys.readouterr().err


def test_the_summary_keeps_names_as_text():
    responses = ratings(8, 200, 4)
    result = fit(replace(responses, items=("<b>bold</b>", "$5 or $10", "a & b", "Q4")))
    assert f"AIC {result.aic:,.2f}" in repr(result)
    for html in (result._repr_html_(), result.summary()._repr_html_()):
        assert "&lt;b&gt;bold&lt;/b&gt;" in html
        assert "<b>" not in html
    error = result.estimates().iloc[0]["se"]
    assert f"{result.sd['side']:.3f} ({error:.3f})" in result.summary()


def test_a_plain_fit_imports_nothing_heavy():
    heavy = "{'scipy', 'statsmodels', 'formulaic', 'matplotlib', 'tqdm'}"
    code = (
        "import sys, numpy as np; from irtbook.models import *;"
        "from irtbook.simulate.responses import *; rng = np.random.default_rng(0);"
        "responses = graded_responses(rng, rng.normal(size=99), [[1, -1]] * 5);"
        f"fit(responses, Model('pcm')).summary(); assert not {heavy} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
