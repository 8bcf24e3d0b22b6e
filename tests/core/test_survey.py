"""Tests clusters and strata: their codes, their storage, and the covariance that they imply."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import irtbook
from irtbook.core.responses import Responses
from irtbook.core.survey import design_covariance, design_degrees_of_freedom
from irtbook.core.trees import PseudoItems
from irtbook.data.keying.keyed import Keyed
from irtbook.errors import DataError

PEOPLE = pd.DataFrame({"school": list("aabbaabbcc"), "region": [1] * 4 + [2] * 6})
ANSWERS = pd.DataFrame({"q1": [1, 2, 3, 4, 5] * 2, "q2": [1, 3, 2, 5, 4] * 2})


def test_covariance_of_a_worked_example():
    values = np.arange(1.0, 11)[:, None]
    design = Responses.from_frame(ANSWERS, (1, 5), PEOPLE, clusters="school", strata="region")
    # The clusters' totals are 3 and 7 in one stratum, and 11, 15 and 19 in the other.
    expected = 2 / 1 * (4 + 4) + 3 / 2 * (16 + 0 + 16)
    assert design_covariance(values, design.clusters, design.strata).item() == pytest.approx(
        expected
    )
    assert design.design_degrees_of_freedom == 3


def test_a_stratum_with_one_cluster_is_compared_with_the_mean_of_all_clusters():
    values, strata = np.array([[1.0], [3.0], [8.0]]), np.array([0, 0, 5])
    assert design_covariance(values, np.arange(3), strata).item() == pytest.approx(2 * 2 + 4**2)


def test_without_a_design_it_is_the_covariance_of_a_simple_random_sample():
    values = np.random.default_rng(1).normal(size=(30, 3))
    np.testing.assert_allclose(design_covariance(values, None, None), 30 * np.cov(values.T))


def test_counts_equal_repeated_rows():
    rng = np.random.default_rng(2)
    values, strata, counts = (
        rng.normal(size=(20, 2)),
        rng.integers(0, 3, 20),
        rng.integers(0, 4, 20),
    )
    repeated = values.repeat(counts, axis=0), None, strata.repeat(counts)
    np.testing.assert_allclose(
        design_covariance(values * counts[:, None], None, strata, counts * 1.0),
        design_covariance(*repeated),
    )
    assert design_degrees_of_freedom(None, strata, 20, counts * 1.0) == counts.sum() - 3


@pytest.mark.parametrize("absent", [None, np.nan, pd.NA, ""])
def test_a_missing_cluster_is_refused(absent):
    people = PEOPLE.astype(object)
    people.loc[3, "school"] = absent
    with pytest.raises(DataError, match="school is missing for id 3, and"):
        Responses.from_frame(ANSWERS, (1, 5), people, clusters="school")


def test_clusters_and_strata_given_the_wrong_way_round_are_refused():
    people = PEOPLE.assign(school=list("aabbccddee"))
    with pytest.raises(DataError, match="Each value of school has only one value of region"):
        Responses.from_frame(ANSWERS, (1, 5), people, clusters="region", strata="school")


def test_the_design_is_read_kept_and_stored(tmp_path):
    people = PEOPLE.assign(region=[1] * 4 + [2] * 4 + [3] * 2)
    ANSWERS.join(people).to_csv(tmp_path / "a.csv", index=False)
    keyed = irtbook.read(
        tmp_path / "a.csv", items="q*", scale="1-5", clusters="school", strata="region"
    )
    assert "Sampled in 5 clusters and 3 strata." in str(keyed)
    assert "region has 1 value with only one cluster" in str(keyed)
    keyed.save(tmp_path / "a.parquet")
    recoded = irtbook.Tree.from_config("bockenholt", 5).recode(keyed.responses)
    recoded.save(tmp_path / "b.parquet")
    for back in Keyed.load(tmp_path / "a.parquet"), PseudoItems.load(tmp_path / "b.parquet"):
        part = back.responses.select(["q2"]).take(slice(3, None))
        assert part.clusters.tolist() == [1, 2, 2, 3, 3, 4, 4]
        assert part.strata.tolist() == [0, 1, 1, 1, 1, 2, 2]


@pytest.mark.parametrize(("kind", "name"), [(Keyed, "keyed"), (PseudoItems, "recoded")])
def test_files_of_format_2_open_without_a_design(kind, name):
    responses = kind.load(Path(__file__).with_name("format2") / f"{name}.parquet").responses
    assert responses.codes.tolist() == [[0, 1], [2, -1], [4, 3]]
    assert responses.weights.tolist() == [0.5, 1.5, 1]
    assert (responses.clusters, responses.strata) == (None, None)
