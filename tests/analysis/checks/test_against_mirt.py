"""The checks of fit against the results of R's mirt."""

import pandas as pd
import pytest

from irtbook import fit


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
    # mirt subtracts θ's variance from every item's df, although all the items share it.
    ours, theirs = checked["verbagg_rasch_fit"].s_x2, in_r["verbagg_rasch_fit"]["S_X2"]
    assert (ours["df"] - 1).tolist() == theirs["df.S_X2"]
    # For one item, mirt merges a sparse sum score with its other neighbour.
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
