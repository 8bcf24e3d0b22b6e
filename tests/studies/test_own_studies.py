"""Simulation studies whose function a user has written."""

import sys
from pathlib import Path
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from irtbook.course.definition.config import checked_config
from irtbook.errors import ConfigError
from irtbook.studies import Simulation

STUDY = "studies/mine.py:replicate"
POWER = """
    def replicate(rng, n, shift=0.5):
        mean = rng.normal(shift, 1, n).mean()
        return {"mean": mean, "found": mean * n**0.5 > 1.645}

    def truth(shift):
        return {"mean": shift}
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("studies").mkdir()


def run(code, replicates=range(4), **settings):
    Path("studies/mine.py").write_text(dedent(code).lstrip())
    return Simulation.run({"study": STUDY, **settings}, 3, replicates)


def test_power_is_what_theory_gives_within_its_monte_carlo_error():
    summary = run(POWER, range(1000), n=16).summary()
    power = stats.norm.sf(1.645 - 0.5 * 4)
    assert summary.loc["found", "mean"] == pytest.approx(power, abs=3 * summary["mcse"]["found"])
    assert summary.loc["found", "mcse"] == pytest.approx((power * (1 - power) / 1000) ** 0.5, 0.05)
    assert summary["true"].dropna().to_dict() == {"mean": 0.5}


def test_batches_join_and_open_without_the_code():
    whole = run(POWER, n=9)
    run(POWER, [3, 1], n=9).save("a.parquet")
    run(POWER, [0, 2], n=9).save("b.parquet")
    joined = Simulation.load(["a.parquet", "b.parquet"])
    assert joined.draw(2) == whole.results.loc[2].to_dict()
    Path("studies/mine.py").unlink()
    joined = Simulation.load(["a.parquet", "b.parquet"])
    pd.testing.assert_frame_equal(joined.summary(), whole.summary(), check_exact=True)
    assert (joined.design.n, joined.design.shift) == (9, 0.5)


def test_replicates_are_independent_despite_global_generators_and_mutated_settings():
    code = """
        import random
        import numpy as np

        def replicate(rng, sizes):
            sizes.append(1)
            return {"numpy": np.random.rand(), "python": random.random(), "size": len(sizes)}
    """
    before = np.random.get_state()[1].copy()  # noqa: NPY002
    whole, later = run(code, sizes=[]).results, run(code, [2, 3], sizes=[]).results
    pd.testing.assert_frame_equal(whole.loc[[2, 3]], later, check_exact=True)
    assert whole.nunique().tolist() == [4, 4, 1]
    assert (np.random.get_state()[1] == before).all()  # noqa: NPY002


@pytest.mark.parametrize(
    "returned",
    [
        '{"a": {"x": 1}, "b": {"x": np.array(2.0)}}',
        '{("a", "x"): np.True_, ("b", "x"): np.int8(2)}',
        '{"a": pd.Series({"x": 1}), "b": pd.Series({"x": 2})}',
    ],
)
def test_measures_can_be_grouped_by_model(returned):
    code = f"import numpy as np, pandas as pd\ndef replicate(rng): return {returned}"
    assert run(code).summary()["mean"].to_dict() == {("a", "x"): 1, ("b", "x"): 2}


def test_failures_are_counted_with_their_reasons():
    code = """
        import numpy as np
        from irtbook.errors import ConvergenceError

        turns = iter(range(9))

        def replicate(rng):
            turn = next(turns)
            if turn == 0:
                raise ConvergenceError("Too steep.")
            np.linalg.inv([[turn - 1]])
            return {"failed": np.nan if turn == 2 else turn}
    """
    simulation = run(code, range(5))
    assert list(simulation.failures["reason"]) == [
        "Too steep.",
        "Singular matrix",
        "'failed' is nan.",
    ]
    assert (simulation.replicates, simulation.summary().loc["failed", "mean"]) == (5, 3.5)


def test_a_study_imports_its_neighbours_and_follows_an_edit_at_once():
    Path("studies/own_neighbour.py").write_text("A = 1")
    Path("own_top_level.py").write_text("B = 2")
    code = "from own_neighbour import A\nfrom own_top_level import B\n"
    for sign, result in (("+", 3), ("-", -1)):
        assert run(f"{code}def replicate(rng): return {{'x': A {sign} B}}").draw() == {"x": result}


def test_from_python_the_study_may_be_the_function():
    def replicate(rng, sizes):
        return {"x": rng.random(sizes).sum()}

    simulation = Simulation.run({"study": replicate, "sizes": np.array([2, 2])}, 1, range(3))
    simulation.save("a.parquet")
    assert Simulation.load("a.parquet").results.loc[1, "x"] == simulation.draw(1)["x"]


@pytest.mark.parametrize(
    ("code", "settings", "message"),
    [
        (POWER, {"n": 4, "shfit": 1}, "no setting 'shfit'. Did you mean 'shift'"),
        (POWER, {}, "needs the setting 'n'"),
        ("def replicate(n): pass", {"n": 4}, "must take 1 argument before its settings"),
        ("def replicates(rng): pass", {}, "Did you mean 'replicates'"),
        ("def replicate(rng):\n  return 1 / 0", {}, "mine.py:2, in replicate 0: ZeroDivisionError"),
        ("x = 1\ndef replicate(rng:", {}, "mine.py:2: SyntaxError"),
        ("import no_such_library", {}, "mine.py:1: ModuleNotFoundError"),
        ("def replicate(rng): raise SystemExit", {}, "mine.py:1, in replicate 0: SystemExit"),
        ("def replicate(rng): pass", {}, "returned None. Return named numbers"),
        ("def replicate(rng): return {}", {}, "Return named numbers"),
        ("def replicate(rng): return {'x': rng.random(9)}", {}, "type ndarray for 'x'"),
        ("def replicate(rng): return {'x': '1'}", {}, "returned '1' for 'x'"),
        ("def replicate(rng): pass\ndef truth(n): pass", {}, "`truth` .* needs the setting 'n'"),
    ],
)
def test_a_mistake_is_one_message_and_never_a_failed_fit(code, settings, message):
    with pytest.raises(ConfigError, match=message):
        run(code, **settings)


def test_a_mistake_in_another_module_of_the_course_is_named_at_its_own_line():
    Path("shared_ratios.py").write_text("import json\n\ndef ratio():\n    return json.loads('')")
    with pytest.raises(ConfigError, match=r"^shared_ratios.py:4, in replicate 0: JSONDecodeError"):
        run("from shared_ratios import ratio\ndef replicate(rng): return ratio()")


def test_a_missing_file_is_named():
    with pytest.raises(ConfigError, match=r"no file studies/other\.py"):
        Simulation.run({"study": "studies/other.py:replicate"}, 1, [0])


def test_the_schema_takes_any_settings_for_a_study_of_ones_own():
    entry = {"study": STUDY, "sd": 2, "items": ["a", "b"], "replicates": 10}
    assert checked_config({"simulations": {"mine": entry}})["simulations"]["mine"] == entry
