"""The built-in studies, and running, saving and summarising their replicates."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit

from irtbook.course.definition.config import checked_config, read_config
from irtbook.errors import ConfigError, ConvergenceError, DataError, ModelError
from irtbook.studies import Simulation
from irtbook.studies import draw as draw_module
from support import ROOT

COURSE = read_config(ROOT / "config/config.yaml")["simulations"]
RECOVERY = COURSE["recovery"] | {"respondents": 150, "items": 6}
SKIPS = COURSE["skips"] | {"respondents": 150}


@pytest.fixture(scope="module")
def whole():
    return Simulation.run(SKIPS, 7, range(4))


@settings(max_examples=4, derandomize=True, deadline=None)
@given(order=st.permutations(range(4)), cut=st.integers(1, 3))
def test_results_depend_on_neither_batches_nor_order(whole, tmp_path_factory, order, cut):
    paths = [tmp_path_factory.mktemp("batch") / "part.parquet" for _ in range(2)]
    for path, numbers in zip(paths, (order[:cut], order[cut:]), strict=True):
        Simulation.run(SKIPS, 7, numbers).save(path)
    joined = Simulation.load(paths)
    pd.testing.assert_frame_equal(joined.records, whole.records, check_exact=True)
    assert (joined.design, joined.seed) == (whole.design, 7)


def test_a_neighbouring_seed_shares_no_replicate(whole):
    both = pd.concat([whole.results, Simulation.run(SKIPS, 8, range(4)).results])
    assert both["node", "rmse"].is_unique


def test_a_draw_is_the_replicate_that_was_stored(whole):
    assert whole.draw(2).measures == whole.results.loc[2].to_dict()
    assert whole.draw().measures == whole.summary()["first"].to_dict()


def test_the_summary_has_the_mean_and_its_monte_carlo_error(whole):
    values = [whole.draw(n).fits["node"].correlation.iloc[0, 1] for n in range(4)]
    sd = np.std(values, ddof=1)
    row = whole.summary().loc[("node", "r answered:correct")]
    assert list(row) == pytest.approx([0.6, values[0], np.mean(values), sd / 2, sd])


def test_recovery_finds_the_design_whatever_the_order_of_its_keys():
    entry = RECOVERY | {"respondents": 8000, "items": 10}
    entry["sd"] = dict(reversed(entry["sd"].items()))
    simulation = Simulation.run(entry, 1, [])
    draw = simulation.draw(0)
    estimates = draw.fits["per_node"].estimates().query("kind in ('sd', 'correlation')")
    truth = [0.8, 1.7, 1.2, 0.6, 0.3, 0.2]
    assert list(simulation.design.truth.values()) == truth
    assert [draw.measures[key] for key in simulation.design.truth] == pytest.approx(
        list(estimates["estimate"])
    )
    errors = (estimates["estimate"] - truth).abs()
    assert (errors < 4 * estimates["se"]).all()
    assert draw.measures["per_node", "largest_error"] == pytest.approx(errors.max())
    assert draw.people["true"].std() == pytest.approx(1.7, abs=0.06)


def test_recovery_takes_any_tree():
    nodes = ["step1", "step2"]
    entry = RECOVERY | {"tree": "linear", "categories": 3, "correlations": {"step1:step2": 0.5}}
    entry |= {"sd": dict.fromkeys(nodes, 1), "difficulty": {n: {"mean": 0, "sd": 1} for n in nodes}}
    summary = Simulation.run(entry, 1, range(2)).summary()
    assert summary["true"].dropna()["per_node"].to_dict() == {
        "sd step1": 1,
        "sd step2": 1,
        "r step1:step2": 0.5,
    }


def test_skips_follow_the_design():
    draw = Simulation.run(SKIPS | {"respondents": 20_000}, 1, []).draw(0)
    tendency, weights = np.polynomial.hermite_e.hermegauss(41)
    probability, weights = expit(1.2 * tendency - 2), weights / weights.sum()
    assert draw.measures["data", "skipped"] == pytest.approx(probability @ weights, abs=0.005)
    people = draw.people
    assert (people["skipped"] / 15).cov(people["true"]) == pytest.approx(
        -0.6 * (probability * tendency) @ weights, abs=0.006
    )
    heavy = people[people["heavy"]]
    assert len(heavy) >= 2000 > (heavy["skipped"] > heavy["skipped"].min()).sum()
    errors = [draw.measures[name, "heavy_error"] for name in ("incorrect", "ignored", "node")]
    assert errors[0] < -0.1 and errors[1] > 0.1 and abs(errors[2]) < 0.06


def test_a_failed_fit_is_counted_and_its_replicate_left_out(whole, monkeypatch, tmp_path):
    fit, unlucky = draw_module.fit, whole.draw(0).responses.digest

    def failing(responses, model, **options):
        if responses.digest == unlucky and model.family == "tree":
            raise ConvergenceError("It did not converge.")
        return fit(responses, model, **options)

    monkeypatch.setattr(draw_module, "fit", failing)
    for numbers in ([0], [1, 2, 3]):
        Simulation.run(SKIPS, 7, numbers).save(tmp_path / f"{numbers[0]}.parquet")
    simulation = Simulation.load(sorted(tmp_path.iterdir()))
    assert simulation.failures.to_numpy().tolist() == [[0, "node", "It did not converge."]]
    assert "4 replicates, 1 failed fits" in str(simulation)
    pd.testing.assert_frame_equal(simulation.results, whole.results.drop(0))
    assert simulation.draw().measures == whole.draw(1).measures
    with pytest.raises(ModelError, match=r"only 0 of 1 replicates.*It did not converge"):
        Simulation.load(tmp_path / "0.parquet").summary()


@pytest.mark.parametrize("entry", [RECOVERY, SKIPS])
@pytest.mark.parametrize("respondents", [2, 5, 20])
def test_tiny_samples_give_results_or_failures_and_never_a_crash(entry, respondents):
    simulation = Simulation.run(entry | {"respondents": respondents, "items": 3}, 1, range(6))
    records = simulation.records
    assert simulation.replicates == 6
    assert (np.isfinite(records["value"]) == (records["reason"] == "")).all()


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (SKIPS | {"study": "skip"}, "not 'skip'. Did you mean 'skips'"),
        (SKIPS | {"correlations": {}}, "Did you mean 'correlation'"),
        (SKIPS | {"respondents": 1}, "2 or more"),
        ({"study": "skips", "respondents": 50, "items": 5}, "needs the setting 'difficulty_range'"),
        (RECOVERY | {"sd": {"side": 1}}, "side, direction, extreme"),
        (RECOVERY | {"correlations": {"extreme:side": 0.5}}, "The pairs are side:direction"),
        (RECOVERY | {"correlations": {"side:direction": 0.9, "side:extreme": 0.9}}, "No 3 θs"),
    ],
)
def test_a_wrong_design_is_an_error_and_not_a_failed_fit(entry, message):
    with pytest.raises(ConfigError, match=message):
        Simulation.run(entry, 1, range(1))


def test_batches_that_do_not_belong_together_are_refused(whole, tmp_path):
    first, second = tmp_path / "a.parquet", tmp_path / "b.parquet"
    whole.save(first)
    for entry, seed, message in [
        (SKIPS, 7, "repeats replicate 3"),
        (SKIPS, 8, "another design or seed"),
        (SKIPS | {"items": 5}, 7, "another design or seed"),
    ]:
        Simulation.run(entry, seed, [3]).save(second)
        with pytest.raises(DataError, match=message):
            Simulation.load([first, second])


def test_a_newer_or_damaged_file_is_refused(whole, tmp_path):
    whole.save(path := tmp_path / "a.parquet")
    frame = pd.read_parquet(path)
    frame.attrs["format"] += 1
    frame.to_parquet(path)
    with pytest.raises(DataError, match="newer irtbook"):
        Simulation.load(path)
    path.write_bytes(path.read_bytes()[:200])
    with pytest.raises(DataError, match="holds no simulation"):
        Simulation.load(path)


@pytest.mark.parametrize("study", ["recovery", "skips"])
def test_a_file_without_its_truth_opens_whole_and_is_what_the_study_gives_today(study):
    stored = Simulation.load(ROOT / f"tests/studies/format-1-{study}.parquet")
    again = Simulation.run(COURSE[study], stored.seed, range(stored.replicates))
    assert stored.design == again.design
    assert stored.summary()["true"].count() == {"recovery": 6, "skips": 2}[study]
    pd.testing.assert_frame_equal(stored.records, again.records, rtol=1e-4)


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (SKIPS | {"replicate": 5}, "Did you mean 'replicates'"),
        (SKIPS | {"replicates": 1}, "minimum of 2"),
        ({"study": "recovery", "respondents": 50, "items": 5}, "is a required property"),
        ({"study": "studies/power.py"}, "studies/power.py:replicate"),
    ],
)
def test_the_schema_catches_mistakes_before_any_job(entry, message):
    with pytest.raises(ConfigError, match=message):
        checked_config({"simulations": {"mine": entry}})
