"""DIF and invariance: against mirt, and on answers whose differences are known."""

import numpy as np
import pandas as pd
import pytest
from analysis.hard_cases import case
from irt_support import CORRELATION, SD, difficulties, ratings, verbal_aggression
from scipy.special import expit, logit
from scipy.stats import kstest, norm

from irtbook import Responses, dif, fit, invariance, likelihood_ratio, read
from irtbook.core.trees import bockenholt
from irtbook.errors import ConfigError, ModelError
from irtbook.simulate.responses import draw_thetas, tree_responses

BY_GENDER = "bfi_neuroticism_complete_by_gender_"


def two_groups(rng, people, shifts, **covariates):
    """Simulate Rasch answers. Group b is 0.5 logits abler, and finds items harder by `shifts`."""
    focal = np.arange(people) % 2
    logits = (rng.normal(size=people) + 0.5 * focal)[:, None] - np.outer(focal, shifts)
    logits += np.linspace(-1, 1, len(shifts))
    covariates["g"] = np.where(focal, "b", "a")
    ones = rng.random(logits.shape) < expit(logits)
    return Responses.from_array(ones, (0, 1), covariates=covariates)


@pytest.fixture(scope="module")
def styled():
    """Group b goes to the extremes more on Q2 and Q5, and agrees with Q4 less."""
    rng = np.random.default_rng(0)
    theta, difficulty = draw_thetas(rng, 3000, SD, CORRELATION), np.tile(difficulties(6), (2, 1, 1))
    theta[1500:] += [0, 0.4, 0.5]
    difficulty[1, [1, 4], 2] -= 1
    difficulty[1, 3, 1] += 1
    parts = zip(np.split(theta, 2), difficulty, strict=True)
    values = np.vstack([tree_responses(rng, bockenholt(), *part).values for part in parts])
    return Responses.from_array(values, (1, 5), covariates={"g": np.repeat(["a", "b"], 1500)})


def test_freeing_each_item_matches_mirt(neuroticism, in_r):
    table = dif(neuroticism, "graded", groups="gender", purify=False).table
    expected = in_r[BY_GENDER + "one_item_freed"]["items"]
    assert table["df"].tolist() == expected["df"]
    assert table["chi_squared"].tolist() == pytest.approx(expected["chi2"], rel=0.01, abs=0.01)


def test_the_steps_of_invariance_match_mirt_and_are_nested(neuroticism, in_r):
    result = invariance(neuroticism, "graded", groups="gender")
    for step, row in result.table.iterrows():
        assert row["parameters"] == in_r[BY_GENDER + step]["parameters"]
        assert row["loglik"] == pytest.approx(in_r[BY_GENDER + step]["loglik"], abs=0.05)
    test = likelihood_ratio(result.fits["scalar"], result.fits["metric"])
    assert (test.statistic, test.df) == tuple(result.table.loc["scalar", ["chi_squared", "df"]])
    assert likelihood_ratio(fit(neuroticism, "graded"), result.fits["scalar"]).df == 2
    with pytest.raises(ModelError, match="not nested"):
        likelihood_ratio(result.fits["scalar"].refit(free=["N1"]), result.fits["metric"])


def test_purifying_clears_the_unbiased_items_and_restores_the_groups_mean():
    data = two_groups(np.random.default_rng(1), 8000, [1, 1, 1, *[0] * 7])
    assert len(dif(data, "rasch", groups="g", purify=False).flagged) > 6
    result = dif(fit(data, "rasch", groups="g"))
    assert result.flagged == ["Q1", "Q2", "Q3"] == list(result.table.index[~result.table["anchor"]])
    means = result.means.loc["b", "theta"]
    assert means["equal_items"] < 0.3
    assert means["with_dif"] == pytest.approx(0.5, abs=0.09)
    theta = 0.5 + norm.ppf(np.linspace(0.0005, 0.9995, 1000))
    lost = (expit(theta - 2) - expit(theta - 1)).mean()
    assert result.table.loc["Q1", ["signed", "unsigned"]].tolist() == pytest.approx(
        [lost, -lost], abs=0.03
    )
    anchored = dif(data, "rasch", groups="g", anchors=data.items[3:])
    pd.testing.assert_series_equal(
        anchored.table["signed"][:3], result.table["signed"][:3], atol=1e-3
    )
    assert anchored.table["p_value"][3:].isna().all()


@pytest.mark.slow
def test_a_tree_says_at_which_node_the_groups_differ(styled):
    equal = fit(styled, groups="g")
    result = dif(equal, level=0.01)
    assert sorted(result.flagged) == ["Q2:extreme", "Q4:direction", "Q5:extreme"]
    content, style = result.table.loc["Q4", "direction"], result.table.loc["Q5", "extreme"]
    assert content["signed"] == pytest.approx(-content["unsigned"])
    assert 0 < style["signed"] < style["unsigned"] < content["unsigned"]
    a, b = (line.get_ydata() for line in result.plot("curves", "Q5:extreme").axes[0].lines)
    assert logit(b) - logit(a) == pytest.approx(1, abs=0.35)
    nodes = invariance(equal).nodes.xs("scalar", level="step")
    assert (nodes["p_value"] < 0.001).to_dict() == {
        "side": False,
        "direction": True,
        "extreme": True,
    }
    assert nodes["df"].tolist() == [5, 5, 5]


def test_only_a_node_with_slopes_has_a_metric_step(styled):
    shared = {"side": "style", "extreme": "style"}
    result = invariance(
        styled.take(slice(1000, 2000)), groups="g", slopes=["direction"], thetas=shared
    )
    assert result.nodes.xs("metric", level="step")["df"].to_dict() == {"direction": 5}
    assert result.table.loc["metric", "df"] == 5


@pytest.mark.slow
@pytest.mark.parametrize("weights", [None, "w"])
def test_the_scan_holds_its_level_when_the_groups_differ_only_in_theta(weights):
    rng, p_values = np.random.default_rng(2), []
    for _ in range(25):
        data = two_groups(rng, 600, np.zeros(6), w=rng.lognormal(0, 0.8, 600))
        p_values += dif(data, "rasch", groups="g", weights=weights).table["p_value"].tolist()
    assert kstest(p_values, "uniform").pvalue > 0.001


def test_an_item_that_one_group_never_saw_or_never_failed():
    data = two_groups(np.random.default_rng(3), 600, np.zeros(8))
    data.codes[1::2, 0], data.codes[1::2, 3] = -1, 1
    result = dif(data, "rasch", groups="g")
    assert result.flagged == ["Q4"]
    assert result.table.loc["Q4", "df"] == 1
    assert "Q1 could not be tested. Only one group answered it." in result.notes


def test_a_category_that_one_group_never_chose_keeps_its_degree_of_freedom(neuroticism):
    codes = neuroticism.codes.copy()
    men = (neuroticism.covariates["gender"] == 1).to_numpy()
    codes[men, 0] = np.minimum(codes[men, 0], 4)
    equal = fit(neuroticism.replace(codes=codes), "graded", groups="gender")
    freed = equal.refit(free=["N1"])
    assert freed.parameters - equal.parameters == 5
    assert likelihood_ratio(equal, freed).df == 6  # a slope and five thresholds
    assert invariance(equal).table.loc["scalar", "df"] == 5 * 5 - 1


def test_groups_that_were_read_with_the_data_are_used(tmp_path):
    data = two_groups(np.random.default_rng(3), 200, np.zeros(5))
    pd.DataFrame(data.codes, columns=data.items).assign(g=list("ab") * 100).to_csv(
        file := tmp_path / "marks.csv", index=False
    )
    marks = read(file, items=list(data.items), scale="0-1", groups="g")
    assert dif(marks, "rasch").equal.loglik == pytest.approx(fit(data, "rasch", groups="g").loglik)
    assert not fit(marks, "rasch", groups=None).groups


def test_of_three_groups_the_one_that_differs_is_named():
    data = two_groups(np.random.default_rng(4), 3000, [1.5, *[0] * 5])
    names = np.where(np.arange(3000) % 4 == 0, "c", data.covariate("g"))
    row = dif(data.replace(covariates={"g": names}), "2pl", groups="g").table.loc["Q1"]
    assert (row["group"], row["df"], row["flagged"]) == ("b", 4, True)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "no groups to compare"),
        ({"groups": "g", "free": ["Q1"]}, "free the items themselves"),
        ({"groups": "g", "anchors": ["q1"]}, "Did you mean 'Q1'"),
        ({"groups": "g", "anchors": ["Q1", "Q2", "Q3", "Q4"]}, "none is left to test"),
        ({"groups": "g", "level": 5}, "such as 0.05"),
    ],
)
def test_a_scan_that_cannot_be_made_says_why(settings, message):
    with pytest.raises(ConfigError, match=message):
        dif(two_groups(np.random.default_rng(5), 200, np.zeros(4)), "rasch", **settings)


def test_a_fit_without_groups_is_given_them():
    data = two_groups(np.random.default_rng(6), 400, np.zeros(4))
    scans = dif(fit(data, "rasch"), groups="g"), dif(data, "rasch", groups="g")
    pd.testing.assert_frame_equal(scans[0].table, scans[1].table)


def test_a_scan_past_the_limit_is_refused_and_anchors_shorten_it(monkeypatch):
    monkeypatch.setattr("irtbook.analysis.fairness.dif.MAX_TESTS", 3)
    equal = fit(two_groups(np.random.default_rng(6), 400, np.zeros(4)), "rasch", groups="g")
    with pytest.raises(ModelError, match="each of 4 items or nodes, and the limit is 3"):
        dif(equal)
    assert dif(equal, anchors=["Q1"]).table["p_value"].count() == 3


@pytest.mark.parametrize("screen", [False, True])
@pytest.mark.parametrize("reference", ["A", "C"])
def test_a_group_that_never_saw_an_item_is_left_out_of_its_comparison(screen, reference):
    data = case("item-not-given", "country")
    result = dif(data, "rasch", groups="country", reference=reference, screen=screen)
    row = result.table.loc["i1"]
    assert row[["group", "against", "direction", "df"]].tolist() == ["B", "A", "lower", 1]
    assert row["signed"] == pytest.approx(-0.39, abs=0.005)
    assert result.by_group["name"].value_counts()[["i1", "i2"]].tolist() == [1, 2]
    assert (result.flagged, result.anchors) == (["i1"], list(data.items[1:]))
    assert list(result.anchor_sets) == ["chosen", "all items"]


def test_screening_finds_the_one_item_of_a_long_test_with_few_fits():
    result = dif(case("long-test", "g"), "rasch", groups="g", screen=True)
    assert result.flagged == ["q55"]
    assert result.table.loc["q55", "chi_squared"] == pytest.approx(38.1, abs=0.05)
    assert len(result.freed) < 20


@pytest.mark.parametrize(
    "settings",
    [
        {"family": "graded"},
        {"family": "rsm"},
        {"family": "gpcm", "weights": "w"},
        {"thetas": "one"},
    ],
)
def test_in_a_large_sample_score_tests_agree_with_the_likelihood_ratios(settings):
    data, rng = ratings(2, 4800, 5, missing=0.1), np.random.default_rng(2)
    covariates = {"g": np.arange(4800) % 3, "w": rng.lognormal(0, 0.4, 4800)}
    equal = fit(data.replace(covariates=covariates), groups="g", **settings)
    exact, screened = (dif(equal, screen=screen).table for screen in (False, True))
    assert (screened["test"] == "score").any()
    assert screened["df"].tolist() == exact["df"].tolist()
    for column, margin in {"chi_squared": 0.3, "unsigned": 0.01}.items():
        assert screened[column].tolist() == pytest.approx(exact[column], rel=0.1, abs=margin)


@pytest.mark.parametrize("screen", [False, True])
def test_other_anchors_move_the_gap_in_neuroticism(neuroticism, screen):
    result = dif(neuroticism, "graded", groups="gender", reference=2, screen=screen)
    assert result.anchor_sets["highest"] == ["N1", "N4"]
    anchored = fit(neuroticism, "graded", groups="gender", reference=2, anchors=["N1", "N4"])
    means = result.means_by_anchors.loc["1", "theta"]
    assert means["highest"] == pytest.approx(anchored.group(1).mean["theta"], abs=0.002)
    assert result.mean_shift.max() > 0.13


def test_if_no_item_stays_flagged_every_item_is_an_anchor():
    result = dif(verbal_aggression(), "graded", groups="Gender", screen=True)
    assert (result.flagged, result.anchors) == ([], result.names)
    assert result.partial is result.equal


def test_an_effect_of_the_detectable_size_is_found_about_four_times_in_five():
    rng = np.random.default_rng(7)
    samples = (two_groups(rng, 600, [0] * 4 + [0.75] + [0] * 5) for _ in range(30))
    scans = (dif(data, "rasch", groups="g", screen=True, purify=False) for data in samples)
    rows = pd.DataFrame(scan.table.loc["Q5"] for scan in scans)
    assert -rows["signed"].mean() == pytest.approx(rows["detectable"].mean(), rel=0.2)
    assert 0.6 < rows["flagged"].mean() < 1
