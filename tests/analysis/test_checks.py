"""Whether a model fits: against mirt, against plain calculations, and by simulation."""

from functools import reduce
from itertools import product

import numpy as np
import pandas as pd
import pytest
from irt_support import binary, edited, ratings
from scipy.special import expit
from scipy.stats import kstest, norm

import irtbook
from irtbook import Fit, Responses, Scale, fit, overall_fit
from irtbook.analysis.implied import leave_one_out, margins
from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.implied.given_total import GivenTotal
from irtbook.errors import DataError, ModelError
from irtbook.numerics.workers import Workers

GAPPY = ratings(1, 600, 6, missing=0.15)
MIXED = Responses.from_frame(
    GAPPY.to_frame().assign(
        Q1=lambda frame: frame["Q1"].replace({4: 3, 5: 4}),
        Q2=lambda frame: (frame["Q2"] > 3).mask(frame["Q2"].isna()).astype(float),
    ),
    dict.fromkeys(GAPPY.items, (1, 5)) | {"Q1": (1, 4), "Q2": (0, 1)},
    GAPPY.covariates,
)


def near(expected):
    return pytest.approx(expected, rel=0.01, abs=0.01)


@pytest.fixture(scope="module")
def two_pl(aggression):
    return fit(aggression, "2pl").check()


@pytest.fixture(scope="module")
def checked(aggression, neuroticism, two_pl):
    return {
        "verbagg_rasch_fit": fit(aggression, "rasch").check(),
        "verbagg_2pl_fit": two_pl,
        "bfi_neuroticism_complete_graded_fit": fit(neuroticism, "graded").check(),
    }


def test_m2_and_c2_match_mirt(checked, in_r):
    for name, checks in checked.items():
        ours = checks.overall
        theirs = {key: value for key, (value,) in in_r[name][ours.name].items()}
        assert (ours.df, ours.statistic) == (theirs["df"], near(theirs["M2"]))
        indices = ours.p_value, ours.rmsea, ours.rmsea_lower, ours.rmsea_upper, ours.srmsr
        keys = ["p", "RMSEA", "RMSEA_5", "RMSEA_95", "SRMSR", "CFI", "TLI"]
        assert [*indices, ours.cfi, ours.tli] == pytest.approx([theirs[k] for k in keys], abs=5e-4)


@pytest.mark.parametrize("name", ["verbagg_2pl_fit", "bfi_neuroticism_complete_graded_fit"])
def test_s_x2_matches_mirt(checked, in_r, name):
    ours, theirs = checked[name].s_x2, in_r[name]["S_X2"]
    assert ours["df"].tolist() == theirs["df.S_X2"]
    for column, key in {"s_x2": "S_X2", "p_value": "p.S_X2", "rmsea": "RMSEA.S_X2"}.items():
        assert ours[column].tolist() == near(theirs[key])


def test_s_x2_of_a_rasch_model_has_one_more_degree_of_freedom_than_mirts(checked, in_r):
    # mirt takes θ's variance from every item's df, though all the items estimate it together.
    ours, theirs = checked["verbagg_rasch_fit"].s_x2, in_r["verbagg_rasch_fit"]["S_X2"]
    assert (ours["df"] - 1).tolist() == theirs["df.S_X2"]
    # In one item mirt joins a sparse sum to the other of its two neighbours.
    expected = pd.Series(theirs["S_X2"], theirs["item"]).drop("S1DoScold")
    assert ours["s_x2"].drop("S1DoScold").tolist() == near(expected.tolist())


def test_infit_outfit_q3_and_person_fit_match_mirt(two_pl, in_r):
    theirs, people = in_r["verbagg_2pl_fit"], two_pl.person_fit.table.head(20)
    for ours, key in zip(
        ["infit", "outfit", "infit_z", "outfit_z"],
        ["infit", "outfit", "z.infit", "z.outfit"],
        strict=True,
    ):
        assert two_pl.infit_outfit[ours].tolist() == near(theirs["infit_at_eap"][key])
        assert people[ours].tolist() == near(theirs["person_fit_at_eap"][key])
    assert people["lz"].tolist() == near(theirs["person_fit_at_eap"]["Zh"])
    assert two_pl.q3.matrix.iloc[0].tolist() == near(theirs["Q3_at_eap_first_item"])


@pytest.fixture(scope="module")
def every_pattern():
    """A tree on three items, with each pattern of answers and its probability."""
    implied = Implied(fit(MIXED.select(["Q1", "Q3", "Q4"]), thetas="one", slopes=True), None)
    (population,) = implied.populations
    part = margins.SubpopulationPoints(population, *population.points())
    patterns = np.array(list(product(range(4), range(5), range(5))))
    return (
        implied,
        part,
        patterns,
        part.weights @ part.probabilities[:, range(3), patterns].prod(axis=2),
    )


@pytest.mark.parametrize("by_score", [True, False])
def test_the_margins_covariance_is_a_sum_over_every_pattern(every_pattern, by_score):
    implied, part, patterns, probabilities = every_pattern
    ours = margins.Margins(implied, [part], by_score)
    terms = ours.table[np.arange(len(ours.table)), patterns[:, ours.item_of]]
    of_one = np.cov(
        (terms[:, ours.first] * terms[:, ours.second]).T, aweights=probabilities, ddof=0
    )
    adds = 1.0 * (implied.answered[:, ours.needs[0]] & implied.answered[:, ours.needs[1]])
    np.testing.assert_allclose(ours.covariance(), adds.T @ adds * of_one, atol=1e-8)


def test_the_probabilities_given_a_sum_are_a_sum_over_every_pattern(every_pattern):
    implied, part, patterns, probabilities = every_pattern
    asked = np.array([[True, True, True], [True, False, True]])
    joint = GivenTotal(part.probabilities, part.weights, implied.scores).joint(
        asked, np.array([0, 1]), np.array([6, 2])
    )
    for ours, items, total in zip(joint, asked, (6, 2), strict=True):
        with_total = probabilities * (patterns @ items == total)
        expected = [np.bincount(column, with_total, 5) for column in patterns.T] * items[:, None]
        np.testing.assert_allclose(ours, expected, atol=1e-12)


@pytest.mark.parametrize("totals", [[150], [3, 150, 290]])
def test_the_probabilities_given_a_long_sum_are_those_of_lord_and_wingerskys_recursion(totals):
    theta = np.linspace(-6, 6, 121)
    prior, right = norm.pdf(theta) / 10, expit(1.5 * theta[:, None] + np.linspace(-2, 2, 300))
    given = GivenTotal(np.stack([1 - right, right], 2), prior, np.tile([0, 1], (300, 1)))
    joint = given.joint(np.ones((1, 300), bool), np.zeros(len(totals), int), np.array(totals))
    rest = np.array([reduce(np.convolve, np.c_[1 - row, row][1:]) for row in right])
    expected = prior * right[:, 0] @ rest[:, np.array(totals) - 1]
    np.testing.assert_allclose(joint[:, 0, 1], expected, rtol=1e-7, atol=1e-14)


def replicates(truth, count, people, seed):
    """Checks of fits to answers from the truth, with some missing at random and some by design."""
    rng = np.random.default_rng(seed)
    covariates = GAPPY.covariates.sample(people, replace=True, random_state=seed, ignore_index=True)
    covariates["w"] = rng.lognormal(0, 0.6, people)
    for _ in range(count):
        data = truth.simulate(covariates, rng)
        data.codes[rng.random(data.codes.shape) < 0.05] = -1
        data.codes[covariates["age"] > 50, -1] = -1
        yield fit(data, truth.model).check()


WITH_WEIGHTS = MIXED.replace(covariates=MIXED.covariates.assign(w=1.5))


@pytest.mark.slow
@pytest.mark.parametrize(
    "settings",
    [
        {"thetas": {"side": "style", "extreme": "style"}},
        {"family": "graded", "groups": "group", "formula": "age"},
        {"family": "gpcm", "weights": "w"},
    ],
)
def test_the_tests_hold_their_level_with_mixed_scales_and_missing_answers(settings):
    found = list(replicates(fit(WITH_WEIGHTS, **settings), count=25, people=900, seed=2))
    assert kstest([checks.overall.p_value for checks in found], "uniform").pvalue > 0.001
    items = pd.concat([checks.s_x2 for checks in found])
    assert items["s_x2"].mean() == pytest.approx(items["df"].mean(), rel=0.1)
    assert (items["p_value"] < 0.05).mean() < 0.05 + 3 * np.sqrt(0.05 * 0.95 / len(items))
    assert 0.02 < np.mean([checks.person_fit.share_flagged() for checks in found]) < 0.06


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
def test_every_kind_of_model_passes_on_its_own_answers(data, settings):
    truth = fit(data, **settings)
    own = truth.simulate(data.covariates, np.random.default_rng(5))
    checks = fit(own, truth.model).check()
    assert checks.overall.p_value > 0.001
    assert checks.overall.srmsr < 0.08
    assert checks.s_x2["p_adjusted"].min() > 0.001
    assert checks.item_fit["p_value"].min() > 0.0002
    assert checks.infit_outfit["infit"].dropna().between(0.6, 1.1).all()
    assert "Person fit" in repr(checks)


@pytest.mark.parametrize(("on_grid", "within"), [(True, 2e-4), (False, 0.03)])
def test_each_answer_is_predicted_from_the_others_alone(monkeypatch, on_grid, within):
    monkeypatch.setattr(leave_one_out, "is_grid", lambda _: on_grid)
    result = fit(MIXED, groups="group")
    ours = np.concatenate(leave_one_out.leave_one_out(Implied(result, None), Workers()))
    gaps = ours - result.predict(MIXED).swapaxes(0, 1)[MIXED.answered.T]
    assert np.abs(gaps).max() < within
    assert np.abs(gaps.mean(axis=0)).max() < 2e-4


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
    # Two items on anger, whose Q3 is below the mean because θ leans on them.
    anger = real.pairs.set_index(["first", "second"]).loc["N1", "N2"]
    assert anger["q3"] < real.mean
    assert anger["adjusted"] > 2 * true.pairs["adjusted"].abs().max()


def test_s_x2_refuses_more_work_than_its_limit_and_item_fit_stands_in(monkeypatch):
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
def test_the_wrong_kind_of_thing_is_named(call, message):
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
