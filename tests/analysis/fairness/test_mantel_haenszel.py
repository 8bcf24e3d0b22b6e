"""The Mantel–Haenszel test, against R and on answers whose DIF is known."""

import numpy as np
import pandas as pd
import pytest
from analysis.hard_cases import case

from irtbook import Responses, mantel_haenszel
from irtbook.errors import DataError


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


def test_purifying_stops_biased_items_from_making_the_others_look_biased():
    rng, focal = np.random.default_rng(0), np.arange(8000) % 2
    logits = rng.normal(size=(8000, 1)) - np.outer(focal, [2, 2, *[0] * 6])
    right = logits > rng.logistic(size=logits.shape)
    data = Responses.from_array(right, (0, 1), covariates={"g": focal})
    assert (mantel_haenszel(data, "g")["ets_class"].iloc[2:] != "A").any()
    table = mantel_haenszel(data, "g", purify=True)
    assert "".join(table["ets_class"]) == "CCAAAAAA"
    assert np.log(table["odds_ratio"]).tolist() == pytest.approx([-2, -2, *[0] * 6], abs=0.2)


@pytest.mark.parametrize("purify", [False, True])
def test_people_who_omitted_answers_are_matched_too(purify):
    table = mantel_haenszel(case("long-test", "g"), "g", purify=purify)
    assert list(table.index[table["p_adjusted"] < 0.05]) == ["q55"]
    assert (table["compared"] > 0.95 * table["answers"]).all()


def test_a_group_that_omits_the_hard_items_shows_no_dif():
    rng, focal = np.random.default_rng(1), np.arange(3000) % 2
    logits = rng.normal(size=(3000, 1)) + np.linspace(2, -2, 30)
    values = 1.0 * (logits > rng.logistic(size=logits.shape))
    values[:, 15:][rng.random((3000, 15)) < 0.3 * focal[:, None]] = np.nan
    table = mantel_haenszel(Responses.from_array(values, (0, 1), covariates={"g": focal}), "g")
    assert table["p_adjusted"].min() > 0.05
    assert table["delta"].abs().mean() < 0.3
