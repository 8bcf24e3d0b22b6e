"""The checks of fit on simulated answers: the misfit that they find, and their limits."""

import numpy as np
import pandas as pd
import pytest
from analysis.example_ratings import GAPPY, MIXED
from irt_support import binary, edited, ratings

import irtbook
from irtbook import Fit, Scale, fit, overall_fit
from irtbook.analysis.implied import margins
from irtbook.errors import DataError, ModelError


def test_m2_shows_the_response_styles_that_a_graded_model_lacks():
    data = ratings(3, 1500, 6)
    assert overall_fit(fit(data, "graded"), statistic="M2").p_value < 1e-20
    assert overall_fit(fit(data), statistic="M2").p_value > 0.001


def test_each_check_finds_its_own_kind_of_misfit():
    data, rng = ratings(4, 1500, 10), np.random.default_rng(4)
    data.codes[:, 3] = rng.permutation(data.codes[:, 3])
    data.codes[::2, 6] = data.codes[::2, 7]
    data.codes[:60] = rng.integers(0, 5, (60, 10))
    checks = fit(data).check()
    assert checks.overall.p_value < 1e-20
    assert checks.s_x2["rmsea"].idxmax() == checks.infit_outfit["outfit"].idxmax() == "Q4"
    assert checks.q3.pairs.loc[0, ["first", "second"]].tolist() == ["Q7", "Q8"]
    assert (checks.q3.pairs["adjusted"] > 0.2).sum() == 1
    assert checks.overall.residual_correlations.stack().idxmax() == ("Q7", "Q8")
    flagged = checks.person_fit.table["p_value"] < 0.05
    assert flagged.iloc[:60].mean() > 5 * flagged.iloc[60:].mean()


def test_counts_give_the_checks_of_the_repeated_rows():
    repeated = MIXED.take(np.arange(len(MIXED)).repeat(MIXED.covariate("count")))
    counted = MIXED.weighted("count", "frequency")
    first, second = (fit(data, "graded").check() for data in (counted, repeated))
    for table in (
        lambda checks: checks.overall.to_frame(),
        lambda checks: checks.s_x2,
        lambda checks: checks.item_fit,
        lambda checks: checks.infit_outfit,
        lambda checks: checks.q3.matrix,
    ):
        pd.testing.assert_frame_equal(table(first), table(second), rtol=5e-3, atol=1e-3)
    assert first.person_fit.share_flagged() == pytest.approx(second.person_fit.share_flagged())


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        (MIXED, {"tree": {"skip": True}, "thetas": "one"}),
        pytest.param(GAPPY, {"tree": "linear"}, marks=pytest.mark.slow),
        (GAPPY, {"family": "gpcm_extreme"}),
        (GAPPY, {"family": "rsm", "groups": "group"}),
        (binary(GAPPY), {"family": "3pl"}),
        pytest.param(
            binary(GAPPY),
            {"family": "rasch", "item_formula": "item * group"},
            marks=pytest.mark.slow,
        ),
        (edited(GAPPY, lambda frame: frame.update({"Q3": frame["Q3"] * 0 + 4})), {"family": "pcm"}),
    ],
)
def test_every_kind_of_model_passes_on_answers_simulated_from_it(data, settings):
    truth = fit(data, **settings)
    simulated = truth.simulate(data.covariates, np.random.default_rng(5))
    checks = fit(simulated, truth.model).check()
    assert checks.overall.p_value > 0.001
    assert checks.overall.srmsr < 0.08
    assert checks.s_x2["p_adjusted"].min() > 0.001
    assert checks.item_fit["p_value"].min() > 0.0002
    assert checks.infit_outfit["infit"].dropna().between(0.6, 1.1).all()
    assert "Person fit" in repr(checks)


def test_a_short_or_a_long_test_says_why_it_has_no_overall_test(monkeypatch):
    three = GAPPY.select(GAPPY.items[:3])
    assert overall_fit(fit(three, "graded")).name == "M2"  # C2 would have no degrees of freedom
    short = overall_fit(fit(binary(three), "2pl"))
    assert np.isnan(short.rmsea)
    assert "too few items" in repr(short)
    monkeypatch.setattr("irtbook.analysis.checks.overall_fit.MAX_MARGINS", 38)
    long = overall_fit(fit(GAPPY, "graded"))
    assert "would need 39 margins" in long.notes[-1]
    assert 0 < long.srmsr < 0.1
    assert f"missing answer: {(~GAPPY.answered.all(axis=1)).sum()}." in long.notes[0]


def test_a_saved_fit_is_checked_against_the_responses_given(tmp_path):
    halves = GAPPY.replace(scales=[Scale(0, 2, step=0.5)] * 6)
    fit(halves, "gpcm").save(tmp_path / "fit.npz")
    saved = Fit.load(tmp_path / "fit.npz")
    with pytest.raises(DataError, match="holds no answers"):
        saved.check()
    pd.testing.assert_frame_equal(irtbook.s_x2(saved, halves), irtbook.s_x2(fit(GAPPY, "gpcm")))
    assert set(saved.check(halves).observed_and_expected["category"]) == {0, 0.5, 1, 1.5, 2}


def test_q3_allows_for_the_items_that_weigh_most_in_theta(neuroticism):
    truth = fit(neuroticism, "graded")
    real = irtbook.q3(truth)
    true = irtbook.q3(fit(truth.simulate(8000, np.random.default_rng(0)), "graded"))
    assert (true.pairs["q3"] - true.mean).abs().max() > 0.2
    assert true.pairs["adjusted"].abs().max() < 0.05
    # These two items are both about anger. Their Q3 is below the mean only because they weigh most
    # in θ.
    anger = real.pairs.set_index(["first", "second"]).loc["N1", "N2"]
    assert anger["q3"] < real.mean
    assert anger["adjusted"] > 2 * true.pairs["adjusted"].abs().max()


def test_past_the_limit_of_s_x2_the_summary_shows_item_fit_instead(monkeypatch):
    monkeypatch.setattr("irtbook.analysis.checks.s_x2.MAX_WORK", 1000)
    checks = fit(GAPPY, "graded").check()
    with pytest.raises(ModelError, match="Use item_fit"):
        _ = checks.s_x2
    assert "rmsd" in repr(checks)


def test_forty_respondents_are_put_in_two_groups():
    shares = fit(ratings(1, 40, 6), "graded").check().observed_and_expected
    assert set(shares["group"]) == {1, 2}


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: irtbook.parallel_analysis(GAPPY.to_frame()), "Responses, not a DataFrame"),
        (lambda: irtbook.mantel_haenszel(GAPPY.to_frame(), "group"), "Responses, not a DataFrame"),
        (lambda: irtbook.overall_fit(GAPPY), "a fit, not a Responses"),
        (lambda: irtbook.compare({"a": "graded"}), "a fit, not a str"),
    ],
)
def test_an_argument_of_the_wrong_type_is_named(call, message):
    with pytest.raises(DataError, match=message):
        call()


@pytest.mark.slow
def test_with_many_thetas_rough_derivatives_give_the_same_test(monkeypatch):
    data = ratings(5, 1000, 18)
    result = fit(data, scales={"a": data.items[:6], "b": data.items[6:12], "c": data.items[12:]})
    rough = overall_fit(result)
    monkeypatch.setattr(margins, "fewer_points", lambda *rule: rule)
    fine = overall_fit(result)
    assert rough.statistic != fine.statistic
    assert (rough.df, rough.statistic) == (
        fine.df,
        pytest.approx(fine.statistic, abs=0.05 * fine.df**0.5),
    )
