"""The full report's findings on simulated answers, where the truth is known."""

import numpy as np
import pandas as pd
import pytest

from irtbook.data.dataset import read
from irtbook.errors import DataError
from irtbook.models import fit
from irtbook.reports.candidates import Candidates, fit_candidates
from irtbook.reports.report import Report


def latent(people=600, items=6, seed=0, slopes=None):
    rng = np.random.default_rng(seed)
    slopes = np.linspace(1, 3, items) if slopes is None else slopes
    return slopes * rng.normal(size=(people, 1)) + rng.logistic(size=(people, items))


def rated(values, cuts=(-2.5, -0.8, 0.8, 2.5)):
    return pd.DataFrame(np.digitize(values, cuts) + 1.0).add_prefix("Q")


@pytest.fixture
def report(tmp_path):
    def report(frame, tree="bockenholt", **settings):
        frame.to_csv(tmp_path / "answers.csv", index=False)
        usual = {} if "answer_key" in settings else {"items": ["Q*"], "scale": "1-5"}
        entry = {key: value for key, value in (usual | settings).items() if value is not None}
        keyed = read(tmp_path / "answers.csv", **entry)
        fit_candidates(keyed, tree).save(tmp_path / "candidates.zip")
        return Report(keyed, Candidates.load(tmp_path / "candidates.zip"))

    return report


def true_flags(report):
    return {name for name, value in report.values.items() if value is True or value is np.True_}


def all_text(report):
    return "\n".join([str(report.values), *(t.to_csv() for t, _ in report.tables.values())])


def test_a_sound_scale_passes_every_check(report):
    result = report(rated(latent(1500)), tree={"skip": True})
    assert true_flags(result) >= {"chose_graded", "dimensions_agree", "dependence_none", "fit_good"}
    assert true_flags(result) >= {
        "misfit_none",
        "flagged_expected",
        "groups_absent",
        "style_tested",
    }
    assert not true_flags(result) & {"style_found", "small", "own_tree"}
    assert len(result.tables["models"][0]) == 5
    # The tables hold what fitting the preferred model directly gives.
    slopes = fit(result.responses, "graded").estimates().query("kind == 'slope'")
    for name, column in (("parameters", "estimate"), ("errors", "se")):
        assert result.tables[name][0]["a"].tolist() == pytest.approx(slopes[column].tolist())


def test_the_reported_slopes_recover_the_true_ones(report):
    """Five samples are averaged, which detects a smaller bias than one sample can."""
    tables = [report(rated(latent(1500, seed=seed))).tables for seed in range(5)]
    slopes, errors = (
        np.array([each[name][0]["a"] for each in tables]) for name in ("parameters", "errors")
    )
    error_of_mean = np.sqrt((errors**2).sum(axis=0)) / len(tables)
    assert (abs(slopes.mean(axis=0) - np.linspace(1, 3, 6)) < 3 * error_of_mean).all()


def test_styles_are_found_and_the_model_shown_is_the_preferred_one(report):
    habit = np.exp(np.random.default_rng(1).normal(size=(600, 1)))
    result = report(rated(latent(slopes=1.5) * habit))
    assert true_flags(result) >= {"style_found", "styled"}
    assert result.fit.aic == result.tables["models"][0]["AIC"].min()
    values = result.values
    assert values["favours_above"] > values["avoids_above"]
    assert values["favours_below"] < values["avoids_below"]


def test_a_second_trait_and_dependent_pairs_are_reported(report):
    values = np.hstack([latent(items=5, slopes=2), latent(items=3, seed=1, slopes=2)])
    values[:, 5:] += 0.4 * values[:, :3]
    result = report(rated(values, [0]), scale="1-2")
    assert true_flags(result) >= {"dimensions_more", "dependence_found", "srmsr_poor"}
    assert result.values["dimensions"] == "2 dimensions"
    assert set(result.tables["pairs"][0].index) == {"Q5 and Q6", "Q5 and Q7", "Q6 and Q7"}


def test_noise_is_not_called_a_scale(report):
    result = report(rated(latent(slopes=0), [0]), scale="1-2")
    assert true_flags(result) >= {"dimensions_none", "reliable_low", "covers_none"}


def test_a_sample_of_forty_is_called_small_and_not_misfitting(report):
    result = report(rated(latent(40)))
    assert "small" in true_flags(result)
    assert not true_flags(result) & {"fit_poor", "dependence_found", "misfit_large", "large"}


def biased(people=1600):
    """The second group is no higher on the trait, but finds Q0 and Q1 easier."""
    values, group = latent(people, 8, slopes=1.5), np.resize(["a", "b"], people).astype(object)
    values[group == "b", :2] += 1.5
    return rated(values, [0]).assign(group=group)


def test_dif_is_named_and_taken_out_of_the_means(report):
    result = report(biased(), scale="1-2", groups="group")
    assert true_flags(result) >= {"groups_compared", "dif_notable", "scalar_fails"}
    assert set(result.values["notable"].split(" and ")) == {"Q0", "Q1"}
    means = result.tables["means"][0].loc["b"]
    assert means["Equal items"] > 3 * means["SE"]
    assert abs(means["Allowing for DIF"]) < 2.5 * means["Its SE"]


def test_a_long_test_is_checked_by_matching(report, monkeypatch):
    monkeypatch.setattr("irtbook.reports.groups.MAX_TESTS_TO_PURIFY", 5)
    result = report(biased(), scale="1-2", groups="group")
    assert true_flags(result) >= {"matched", "dif_notable", "any_freed"}
    assert set(result.tables["dif"][0].query("Class == 'C'").index) == {"Q0", "Q1"}


def test_a_lone_respondent_leaves_no_trace_among_the_groups_or_in_a_rare_item(report):
    results = []
    for answer in (1.0, 2.0):
        frame = biased(300).assign(Q8=np.nan)
        frame.iloc[0] = [*[answer] * 8, "Andorra", answer]
        results.append(report(frame, scale="1-2", groups="group"))
    assert "Andorra" not in all_text(results[0])
    assert results[0].values["ungrouped"] == "1 respondent"
    assert not [name for name, (table, _) in results[0].tables.items() if "Q8" in table.index]
    for name in ("means", "dif", "invariance"):
        pd.testing.assert_frame_equal(*(result.tables[name][0] for result in results))


def test_a_rare_typed_answer_is_shown_as_other(report):
    right = latent(200, 5) > 0
    wrong = np.random.default_rng(0).choice(["Bern", "Oslo"], right.shape)
    frame = pd.DataFrame(np.where(right, "Rome", wrong), dtype=object).add_prefix("Q")
    frame.iloc[0, 0] = "Ask Ann Lee"
    result = report(frame, answer_key=["Rome"] * 5)
    assert "Ann Lee" not in all_text(result)
    assert result.tables["options"][0].loc["Q0", "other"] == pytest.approx(1 / 200)
    assert true_flags(result) >= {"all_marked", "kind_binary"}


def test_subscales_are_reported_and_frequency_weights_give_the_same_values(report):
    parts = [rated(latent(400, 3, seed, 2), [0]) for seed in (0, 1)]
    frame = pd.concat([parts[0], parts[1].add_prefix("R")], axis=1)
    settings = {"items": None, "scale": "1-2", "subscales": {"q": ["Q*"], "r": ["R*"]}}
    full = report(frame, **settings)
    assert true_flags(full) >= {"dimensions_agree", "subscales"}
    assert full.tables["reliability"][0].index.tolist() == ["Q", "R"]
    short = report(
        frame.value_counts().reset_index(), weights="count", weighting="frequency", **settings
    )
    for name in ("respondents", "reliability", "alpha", "rmsea", "srmsr", "flagged"):
        assert short.values[name] == pytest.approx(full.values[name], abs=1e-3)


def test_the_slow_style_model_is_not_tried_on_a_long_questionnaire(report, monkeypatch):
    monkeypatch.setattr("irtbook.reports.candidates.MAX_ITEMS_FOR_STYLE", 4)
    flags = true_flags(report(rated(latent(400, 5, 0, 2), [-2, -0.7, 0.7, 2]), scale="1-5"))
    assert "tried_tree" in flags and "tried_gpcm_extreme" not in flags


def test_two_items_cannot_show_that_a_model_fits(report):
    result = report(rated(latent(items=2, slopes=2), [0]), scale="1-2")
    assert true_flags(result) >= {"fit_undecided", "rmsea_untested", "srmsr_untested"}


def test_an_item_that_runs_backwards_is_named(report):
    values = latent(slopes=np.array([-2, 2, 2, 2, 2, 2]))
    assert report(rated(values, [0]), scale="1-2", check_key=False).values["against"] == "Q0"


@pytest.mark.parametrize("people", [4, 9])
def test_too_few_people_get_no_report(report, people):
    with pytest.raises(DataError, match="`report: none`"):
        report(rated(latent(people)))


def test_a_damaged_file_is_refused(tmp_path):
    (tmp_path / "candidates.zip").write_bytes(b"cut short")
    with pytest.raises(DataError, match="build again"):
        Candidates.load(tmp_path / "candidates.zip")
