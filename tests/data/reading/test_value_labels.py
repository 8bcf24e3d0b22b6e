"""Tests when the value labels of SPSS and Stata files let their codes be read as ratings."""

import pandas as pd
import pyreadstat
import pytest

from irtbook.errors import DataError


@pytest.fixture(params=["sav", "dta"])
def labelled(request, read, tmp_path):
    def labelled(labels, /, **settings):
        coded = {code: label for code, label in enumerate(labels.split("|"), 1) if label}
        write, name = getattr(pyreadstat, f"write_{request.param}"), f"a.{request.param}"
        write(pd.DataFrame({"A": range(1, 6)}), tmp_path / name, variable_value_labels={"A": coded})
        return read(None, name, items=["A"], **settings).responses.codes.ravel().tolist()

    return labelled


@pytest.mark.parametrize(
    "labels",
    [
        "Strongly agree|Agree|Neither agree nor disagree|Disagree|Strongly disagree",
        "Very inaccurate|Moderately inaccurate|Neutral|Moderately accurate|Very accurate",
        "Disagree strongly|Disagree a little|Undecided|Agree a little|Agree strongly",
        "1 = Never|2 = Rarely|3 = Sometimes|4 = Often|5 = Always",
        "Not at all important|Slightly important|Moderately important|Very important|Extremely",
        "Poor|Fair|Good|Very good|Excellent",
        "None|1-2 days|3-4 days|5-6 days|7 days",
        "nie||||immer",
        "1 nie|2|3|4|5 immer",
    ],
)
def test_labels_that_plainly_run_in_order(labelled, labels):
    assert labelled(labels) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(
    "labels",
    [
        "Agree|Disagree|Neutral|Strongly agree|Strongly disagree",
        "Strongly disagree|Disagree|Agree|Strongly agree|Not sure",
        "nie|selten|oft|immer|weiß nicht",
        "1 nie|2 selten|3 oft|4 immer|5 weiß nicht",
        "||||weiß nicht",
    ],
)
def test_other_labels_must_be_confirmed(labelled, labels):
    with pytest.raises(DataError, match=r"5 = .*cannot tell.*`item_scales: {'\*': 1-5}`.*`labels"):
        labelled(labels)
    assert labelled(labels, item_scales={"*": "1-5"}) == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("last", ["Don’t know", "N/A", "Prefer not to say", "Refused"])
def test_a_label_that_means_no_answer(labelled, last):
    for declared in {}, {"item_scales": {"A": "1-5"}}:
        with pytest.raises(DataError, match=r"1-4}?` with `missing: \[5\]`"):
            labelled(f"Never||||{last}", **declared)
    assert labelled(f"Never|||Always|{last}", scale="1-4", missing=[5]) == [0, 1, 2, 3]


def test_no_answer_in_the_middle(labelled):
    labels = "Never|Rarely|Don't know|Often|Always"
    with pytest.raises(DataError, match=r"`labels: \[Never, Rarely, Often, Always\]` in place of"):
        labelled(labels)
    ordered = ["Never", "Rarely", "Often", "Always"]
    assert labelled(labels, scale=None, labels=ordered, missing=[3]) == [0, 1, 2, 3]
