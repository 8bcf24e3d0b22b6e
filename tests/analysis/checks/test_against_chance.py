"""Checks that are judged against samples from the fit, and checks that cannot be judged."""

import numpy as np
import pandas as pd
import pytest
from analysis.example_ratings import GAPPY, MIXED
from analysis.hard_cases import case
from irt_support import binary, ratings
from scipy.special import expit

import irtbook
from irtbook import Fit, Responses, fit, parallel_analysis
from irtbook.analysis.replicate import replicate
from irtbook.errors import ConfigError


def two_pl(rng, people, items=8):
    logits = np.outer(rng.normal(size=people), np.resize([1, 1.4, 1.8], items))
    right = rng.random(logits.shape) < expit(logits + np.linspace(-1, 1, items))
    return Responses.from_array(right, (0, 1))


@pytest.mark.parametrize("family", ["rasch", "2pl", "3pl"])
def test_guessing_is_not_a_dimension(family):
    assert parallel_analysis(fit(case("guessing"), family)).dimensions == 1


@pytest.mark.slow
def test_guessing_is_not_a_dimension_in_nine_samples_of_ten_even_under_a_2pl():
    truth, rng = fit(case("guessing"), "3pl"), np.random.default_rng(0)
    samples = [replicate(truth, rng) for _ in range(20)]
    assert sum(parallel_analysis(data).dimensions > 1 for data in samples) > 5
    assert sum(parallel_analysis(fit(data, "2pl")).dimensions != 1 for data in samples) <= 2


def test_real_dimensions_are_still_found():
    data = case("two-factors")
    for answers, family in ((data, "graded"), (binary(data), "2pl")):
        result = fit(answers, family).check().dimensions
        assert result.dimensions == 2
        assert result.table.loc[2, "observed"] > result.table.loc[2, "model"]


def test_the_plot_shows_the_model_when_it_rules_out_a_dimension():
    truth, rng = fit(case("guessing"), "3pl"), np.random.default_rng(0)
    result = parallel_analysis(fit(truth.simulate(3000, rng), "2pl"))
    assert (result.dimensions, result.table.loc[2].idxmax()) == (1, "model")
    assert "Guessing" in result.notes[-1]
    assert len(result.plot().axes[0].lines) == 5


def test_a_saved_fit_with_groups_gives_the_same_simulations(tmp_path):
    grouped = fit(GAPPY, "graded", groups="group")
    grouped.save(tmp_path / "fit.npz")
    saved = Fit.load(tmp_path / "fit.npz")
    assert saved.check(GAPPY).chance == grouped.check().chance
    tables = parallel_analysis(GAPPY, fit=saved).table, parallel_analysis(grouped).table
    pd.testing.assert_frame_equal(*tables)
    with pytest.raises(ConfigError, match="brings its own groups"):
        parallel_analysis(fit(GAPPY, "graded"), "group")


def test_a_replicate_has_the_same_people_and_missing_answers():
    rng = np.random.default_rng(0)
    drawn = replicate(fit(GAPPY, "graded", groups="group"), rng)
    assert (drawn.answered == GAPPY.answered).all()
    assert (drawn.covariate("group") == GAPPY.covariate("group")).all()
    assert (drawn.codes != GAPPY.codes).mean() > 0.3
    counted = MIXED.weighted("count", "frequency")
    assert len(replicate(fit(counted, "graded"), rng)) == counted.respondents


@pytest.mark.parametrize("people", [300, 20_000])
def test_chance_is_what_true_models_leave_also_when_only_a_part_is_simulated(people):
    rng = np.random.default_rng(1)
    checks = [fit(two_pl(rng, people), "2pl").check() for _ in range(12)]
    real = np.mean([each.overall.srmsr for each in checks])
    assert np.mean([each.chance.srmsr for each in checks[:2]]) == pytest.approx(real, rel=0.2)
    gaps = pd.concat([each.item_fit for each in checks]) ** 2
    assert gaps["chance_rmsd"].mean() == pytest.approx(gaps["rmsd"].mean(), rel=0.2)


def test_only_the_dependent_pair_is_beyond_chance():
    data = ratings(4, 500, 8)
    data.codes[::2, 6] = data.codes[::2, 7]
    pairs = fit(data, "graded").check().dependent_pairs.query("beyond_chance")
    assert pairs[["first", "second"]].to_numpy().tolist() == [["Q7", "Q8"]]


def test_a_multistage_test_shows_no_false_dimensions_or_misfit():
    data = case("multistage")
    checks = fit(data, "rasch").check()
    for name in ("overall", "srmsr", "s_x2", "dimensions"):
        assert checks.cannot_judge(name).code == "selective_missingness"
    assert checks.dimensions.dimensions is parallel_analysis(data).dimensions is None
    assert np.isnan([checks.overall.rmsea, checks.overall.srmsr, *checks.s_x2["p_value"]]).all()
    assert irtbook.internal_consistency(data).reason == checks.overall.reason
    assert checks.cannot_judge("q3") is checks.cannot_judge("item_fit") is None
    assert not checks.dependent_pairs["beyond_chance"].any()
    assert list(checks.item_fit["reason"].dropna().index) == list(data.items[:10])
    assert checks.item_fit["p_adjusted"].min() > 0.05
    assert "multistage" in repr(checks)


def test_forms_that_the_groups_explain_and_ordinary_omissions_are_judged():
    assert fit(case("linked-forms", "form"), "2pl", groups="form").check().overall.reason is None
    rng = np.random.default_rng(2)
    data = two_pl(rng, 20_000)
    weak = data.codes.sum(axis=1, keepdims=True) < 4
    data.codes[rng.random(data.codes.shape) < np.where(weak, 0.15, 0.03)] = -1
    assert irtbook.internal_consistency(data).reason is None


def test_one_filtered_item_does_not_stop_the_checks_of_the_others():
    data = two_pl(np.random.default_rng(3), 1000, 12)
    data.codes[data.codes[:, 0] == 0, 1] = -1
    assert list(irtbook.s_x2(fit(data, "2pl"))["reason"].dropna().index) == ["Q2"]


def test_three_items_are_too_few_to_judge():
    checks = fit(two_pl(np.random.default_rng(4), 300, 3), "2pl").check()
    assert {checks.cannot_judge(n).code for n in ("overall", "srmsr", "q3")} == {"too_few_items"}
    with pytest.raises(ConfigError, match="Choose from overall"):
        checks.cannot_judge("m2")


def test_a_class_is_too_small_for_item_fit():
    assert fit(case("class"), "graded").check().cannot_judge("item_fit").code == "too_few_answers"


def test_s_x2_tests_an_item_within_its_subscale():
    data = case("subscales")
    scales = {name: data.items[7 * k : 7 * k + 7] for k, name in enumerate("abc")}
    table = irtbook.s_x2(fit(data, "graded", scales=scales))
    assert list(table.index[table["p_adjusted"] < 0.05]) == ["q7"]
    q7 = table.loc["q7"]
    assert (round(q7["s_x2"]), q7["df"], q7["subscale"]) == (239, 70, "a")
