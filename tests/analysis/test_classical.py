"""Parallel analysis, alpha, omega and Mantel–Haenszel, which fit no item response model."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import multivariate_normal, norm
from statsmodels.multivariate.factor import Factor

from irtbook import Responses, internal_consistency, mantel_haenszel, parallel_analysis
from irtbook.analysis.classical.categorisation_bias import hermite_series
from irtbook.analysis.common.pairwise import PairSums
from irtbook.errors import DataError


def rated(seed, people, factors, missing=0.0, shift=0.0):
    """Five-point items, each loading on its entry of `factors`, or on nothing for None."""
    rng = np.random.default_rng(seed)
    theta, group = rng.normal(size=(people, 5)), np.arange(people) % 2
    latent = np.column_stack([0 * group if f is None else theta[:, f] for f in factors])
    latent = latent + rng.normal(size=latent.shape) + np.outer(group - 0.5, shift)
    values = np.where(rng.random(latent.shape) < missing, np.nan, latent.round().clip(-2, 2))
    counts = rng.integers(0, 4, people)
    return Responses.from_array(values, (-2, 2), covariates={"group": group, "n": counts})


@settings(max_examples=25)
@given(seed=st.integers(0, 2**32), missing=st.floats(0, 0.6))
def test_pairwise_correlations_are_pandas_on_the_repeated_rows(seed, missing):
    data = rated(seed, 40, [0, 0, 1], missing)
    counts = data.covariate("n")
    ours = PairSums.of(data.values, data.answered, counts.astype(float)).correlation
    expected = pd.DataFrame(data.values.repeat(counts, axis=0)).corr()
    np.testing.assert_allclose(ours, expected, atol=1e-9)


@pytest.mark.parametrize("missing", [0, 0.3])
@pytest.mark.parametrize("factors", [[0] * 9, [0, 1] * 4, [0, 1, 2] * 4])
def test_parallel_analysis_counts_the_factors(factors, missing):
    result = parallel_analysis(rated(1, 500, factors, missing))
    assert result.dimensions == len(set(factors))
    assert any("missing answer" in note for note in result.notes) == bool(missing)


@pytest.mark.parametrize(("people", "items", "missing"), [(200, 8, 0), (200, 8, 0.4), (20, 30, 0)])
def test_the_chance_eigenvalue_is_passed_by_one_noise_in_twenty(people, items, missing):
    draws = [rated(seed, people, [None] * items, missing) for seed in range(200)]
    largest = [np.linalg.eigvalsh(data.to_frame().corr())[-1] for data in draws]
    chance = parallel_analysis(draws[0]).table.loc[1, "chance"]
    assert chance == pytest.approx(np.quantile(largest, 0.95), rel=0.04)


def test_a_difference_between_groups_is_not_a_dimension_within_them():
    data = rated(2, 1000, [0] * 8, shift=[1.5, -1.5] * 4)
    assert (parallel_analysis(data).dimensions, parallel_analysis(data, "group").dimensions) == (
        2,
        1,
    )


def test_alpha_and_omega_are_the_textbook_formulas(neuroticism):
    frame, result = neuroticism.to_frame(), internal_consistency(neuroticism)

    def alpha(items):
        size = items.shape[1]
        return size / (size - 1) * (1 - items.var().sum() / items.sum(axis=1).var())

    assert result.alpha == pytest.approx(alpha(frame))
    rest = frame.drop(columns="N4")
    assert result.items.loc["N4", "alpha_without"] == pytest.approx(alpha(rest))
    assert result.items.loc["N4", "item_rest"] == pytest.approx(frame["N4"].corr(rest.sum(axis=1)))
    loadings = np.abs(Factor(frame, 1).fit(maxiter=500).loadings[:, 0])
    assert result.items["loading"].to_numpy() == pytest.approx(loadings, abs=1e-4)
    common = (loadings @ frame.std()) ** 2
    assert result.omega == pytest.approx(common / (common + (1 - loadings**2) @ frame.var()), 1e-4)


def test_the_interval_of_alpha_covers():
    truth = internal_consistency(rated(0, 200_000, [0] * 5)).alpha
    results = [internal_consistency(rated(seed, 80, [0] * 5)) for seed in range(1, 301)]
    covered = np.mean([each.alpha_lower < truth < each.alpha_upper for each in results])
    assert covered == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / 300))


def test_counts_are_repeated_rows_and_sampling_weights_are_not():
    data = rated(3, 300, [0] * 6, missing=0.1)
    counted = data.weighted("n", "frequency")
    repeated = data.take(np.arange(300).repeat(data.covariate("n")))
    pd.testing.assert_frame_equal(
        parallel_analysis(counted).table, parallel_analysis(repeated).table
    )
    first, second = internal_consistency(counted), internal_consistency(repeated)
    assert (first.alpha_lower, first.omega) == pytest.approx((second.alpha_lower, second.omega))
    sampled = internal_consistency(data.weighted("n", "sampling"))
    assert sampled.alpha == pytest.approx(first.alpha)
    assert sampled.alpha_lower < first.alpha_lower - 0.005


def test_booklets_and_a_constant_item_are_named_and_still_give_one_dimension():
    data = rated(4, 2000, [0] * 10)
    whole = internal_consistency(data.select(data.items[:9])).alpha
    data.codes[::2, :3] = data.codes[1::2, 6:] = -1
    data.codes[:, 9] = 2
    result = internal_consistency(data)
    assert result.alpha == pytest.approx(whole, abs=0.01)
    assert "Q10" in result.notes[0]
    assert "no correlation of their own: 9" in result.notes[2]
    assert parallel_analysis(data).dimensions == 1
    with pytest.raises(DataError, match="two items that vary"):
        internal_consistency(data.select(["Q1", "Q10"]))


def test_mantel_haenszel_matches_r(aggression, in_r):
    expected, table = (
        in_r["verbagg_mantel_haenszel"]["items"],
        mantel_haenszel(aggression, "Gender"),
    )
    assert list(table.index) == expected["name"]
    assert set(table["group"]) == {"M"}
    for ours, theirs in [
        ("chi_squared", "chi2"),
        ("p_value", "p"),
        ("odds_ratio", "odds_ratio_male_over_female"),
    ]:
        assert table[ours].tolist() == pytest.approx(expected[theirs], abs=1e-5)
    assert table.loc[["S2WantShout", "S1DoCurse"], "ets_class"].tolist() == ["C", "A"]
    turned = mantel_haenszel(aggression, "Gender", reference="M")
    assert turned["delta"].to_numpy() == pytest.approx(-table["delta"].to_numpy())


def test_mantel_haenszel_does_not_take_a_harder_booklet_for_dif():
    rng = np.random.default_rng(5)
    hard = rng.random(6000) < np.repeat([0.15, 0.85], 3000)
    difficulty = np.r_[np.zeros(4), np.full(4, -2), np.full(4, 2)]
    values = 1.0 * (rng.normal(size=(6000, 1)) - difficulty + rng.logistic(size=(6000, 12)) > 0)
    values[hard, 4:8] = values[~hard, 8:] = np.nan
    group = np.r_[np.nan, np.repeat([1, 2], 3000)[1:]]
    table = mantel_haenszel(Responses.from_array(values, (0, 1), covariates={"g": group}), "g")
    assert table["p_adjusted"].min() > 0.05
    strata = pd.Series(group[1:]).groupby([hard[1:], np.nansum(values[1:], axis=1)])
    matched = (strata.transform("nunique") == 2).sum()
    assert table.loc["Q1", ["group", "answers", "compared"]].tolist() == ["2", 5999, matched]


def test_mantel_haenszel_counts_weights_and_says_what_it_cannot_do(aggression, neuroticism):
    counts = np.arange(316) % 3
    counted = aggression.replace(weights=counts.astype(float), weighting="frequency")
    repeated = aggression.take(np.arange(316).repeat(counts))
    pd.testing.assert_frame_equal(
        *(mantel_haenszel(data, "Gender") for data in (counted, repeated))
    )
    with pytest.raises(DataError, match="Use dif"):
        mantel_haenszel(neuroticism, "gender")
    with pytest.raises(DataError, match="from F, M"):
        mantel_haenszel(aggression, "Gender", reference="male")


@pytest.mark.parametrize("factors", [1, 2, 3])
def test_items_that_are_alike_in_difficulty_make_no_dimension(factors):
    rng = np.random.default_rng(factors)
    theta = rng.normal(size=(3000, factors))[:, np.arange(48) % factors]
    logits = (theta - np.linspace(-2, 2, 48)) * rng.uniform(1, 2.5, 48)
    right = logits > rng.logistic(size=logits.shape)
    result = parallel_analysis(Responses.from_array(right, (0, 1)))
    assert result.dimensions == factors
    assert (result.table["observed"] > result.table["chance"]).sum() > factors
    assert "alike in difficulty" in result.notes[-1]
    plain = np.linalg.eigvalsh(np.corrcoef(right.T))[::-1]
    np.testing.assert_allclose(result.table["observed"], plain)


def test_the_series_gives_the_correlation_of_normal_variables_in_categories():
    cuts, normal = ([-1.5, 0.2, 0.9], [1.1]), multivariate_normal(cov=[[1, 0.6], [0.6, 1]])
    covariance = sum(normal.cdf([a, 1.1]) - norm.cdf(a) * norm.cdf(1.1) for a in cuts[0])
    shares = [np.diff(norm.cdf([-np.inf, *own, *[np.inf] * (4 - len(own))])) for own in cuts]
    sds = [np.sqrt(np.cov(range(4), aweights=own, ddof=0)) for own in shares]
    series = hermite_series(np.array(shares))
    ours = series.prod(axis=1) @ 0.6 ** np.arange(1, len(series) + 1)
    assert ours == pytest.approx(covariance / np.prod(sds), abs=1e-4)


def test_purifying_keeps_biased_items_from_accusing_the_others():
    rng, focal = np.random.default_rng(0), np.arange(8000) % 2
    logits = rng.normal(size=(8000, 1)) - np.outer(focal, [2, 2, *[0] * 6])
    right = logits > rng.logistic(size=logits.shape)
    data = Responses.from_array(right, (0, 1), covariates={"g": focal})
    assert (mantel_haenszel(data, "g")["ets_class"].iloc[2:] != "A").any()
    table = mantel_haenszel(data, "g", purify=True)
    assert "".join(table["ets_class"]) == "CCAAAAAA"
    assert np.log(table["odds_ratio"]).tolist() == pytest.approx([-2, -2, *[0] * 6], abs=0.2)
