"""Tests reading answers and ids from wide and long files."""

import re

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from irtbook.errors import DataError

LONG = [
    "10,Q2,1,1.5,F",
    "10,Q10,2,2.5,",
    "2,Q10,3,3.5,M",
    "2,Q2,NA,NA,M",
    "3,Q2,5,-1,F",
    "4,Q2,,,F",
]


def long(rows):
    return "\n".join(["id,item,resp,rt,cov_sex", *rows])


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(rows=st.permutations(LONG))
def test_a_long_file_in_any_row_order(read, rows):
    keyed = read(long(rows), items=None)
    responses = keyed.responses
    assert (responses.ids.tolist(), responses.items) == ([2, 3, 10], ("Q2", "Q10"))
    assert responses.codes.tolist() == [[-1, 2], [4, -1], [0, 1]]
    np.testing.assert_equal(responses.seconds, [[np.nan, 3.5], [np.nan, np.nan], [1.5, 2.5]])
    assert responses.covariates["cov_sex"].tolist() == ["M", "F", "F"]
    assert list(map(str, keyed.dropped)) == [
        "1 respondent with no answer",
        "1 response time below zero",
    ]


def test_long_columns_can_be_named_and_items_chosen(read):
    keyed = read(
        "who,question,answer\nb,A,1\nb,B,2\na,b,3\na,Age,44\n",
        items=["B", "A"],
        id="who",
        long={"item": "question", "response": "answer"},
    )
    assert keyed.responses.ids.tolist() == ["a", "b"]
    assert keyed.responses.codes.tolist() == [[2, -1], [1, 0]]
    assert str(keyed.dropped[0]) == "1 row of other items"


def test_items_that_differ_only_in_case_are_not_guessed_at(read):
    content = "id,item,resp\n1,a,1\n2,A,2\n"
    with pytest.raises(DataError, match="both 'A' and 'a'"):
        read(content, items=None)
    assert read(content, items=["A"]).responses.codes.tolist() == [[0], [1]]
    assert read(content, items=["A", "a"]).responses.codes.tolist() == [[-1, 0], [1, -1]]


def test_a_covariate_must_be_constant_within_a_respondent(read):
    content = long([*LONG, "3,Q10,1,1,M"])
    with pytest.raises(DataError, match="cov_sex is both F and M for id 3"):
        read(content, items=None, covariates=["cov_sex"])
    assert "cov_sex was left out" in read(content, items=None).notes[0]


def test_undeclared_codes_are_reported_with_the_config_key_or_option_to_use(read):
    content = "A,B,C\n1,0,3\n99,2,-1\n4,0,5\n"
    with pytest.raises(DataError, match=r"'0' \(2 times, as in row 2 of column B\)") as error:
        read(content)
    assert "`missing: [0, 99, -1]`" in str(error.value)
    with pytest.raises(DataError, match="`--missing 99,0,-1`"):
        read(content, missing=[99], command_line=True)
    keyed = read(content, missing=[0, 99, -1])
    assert keyed.responses.codes.tolist() == [[0, -1, 2], [-1, 1, -1], [3, -1, 4]]
    assert sum(each.count for each in keyed.dropped) == 4


@pytest.mark.parametrize(
    ("row", "declared", "message"),
    [
        ("1,2.5,3", {}, "'2.5'"),
        ("1,N/A,3", {}, "`missing: \\[N/A\\]`"),
        ("Low,High,Low", {}, "list them lowest first in `labels`"),
        ("Low,Hgih,Low", {"scale": None, "labels": ["Low", "High"]}, "Did you mean 'High'"),
        ("Low,1,Low", {"scale": None, "labels": ["Low", "High"]}, "which numbers the labels have"),
        ("1,2,4", {"scale": None}, "never inferred from the answers, which are 1, 2, 4"),
        ("NA,NA,NA", {}, "has no answer in A, B, C"),
    ],
)
def test_an_answer_is_never_guessed(read, row, declared, message):
    with pytest.raises(DataError, match=message):
        read(f"A,B,C\n{row}\n", **declared)


@pytest.mark.parametrize(
    ("row", "declared", "codes"),
    [
        ("0,1,4", {"scale": "0-4"}, [0, 1, 4]),
        ("−2,0,+2", {"scale": "-2-2"}, [0, 2, 4]),
        ("None,NA,some", {"scale": None, "labels": ["None", "Some"]}, [0, -1, 1]),
        ("Never,2,Always", {"scale": None, "labels": ["Never", 2, "Always"]}, [0, 1, 2]),
        ("No,often,1", {"scale": "0-1", "labels": [["No", "Yes"], ["Seldom", "Often"]]}, [0, 1, 1]),
        ("1,Don’t know,2", {"missing": ["don't know"]}, [0, -1, 1]),
        ("3,4,", {"binary_from": 4}, [0, 1, -1]),
        ("1,1,5", {"binary_from": 4, "reverse": ["A"]}, [1, 0, 1]),
    ],
)
def test_scales_and_labels(read, row, declared, codes):
    assert read(f"A,B,C\n{row}\n", **declared).responses.codes.tolist() == [codes]


def test_an_unused_end_of_the_scale_is_noted(read):
    assert "Nobody answered 0 to any item" in read("A,B,C\n1,2,5\n", scale="0-5").notes[0]


@pytest.mark.parametrize(
    ("ids", "expected"),
    [
        (["007", "7"], ["007", "7"]),
        (["1e+05", "2.0"], [100000, 2]),
        (["9007199254740993", "9007199254740992"], [9007199254740993, 9007199254740992]),
        (["1" * 30, "2"], ["1" * 30, "2"]),
        (["NA", "na"], ["NA", "na"]),
    ],
)
def test_ids_stay_distinct(read, ids, expected):
    content = "id,A,B,C\n" + "".join(f"{each},1,2,3\n" for each in ids)
    assert read(content).responses.ids.tolist() == expected


def test_row_numbers_do_not_depend_on_the_items_or_the_rows_chosen(read):
    content = "group,A,B,C\nx,1,1,1\n\ny,,,\ny,2,2,2\n"
    assert read(content).responses.ids.tolist() == [1, 3]
    assert read(content, where={"group": "Y"}).responses.ids.tolist() == [3]


def test_an_empty_id_is_an_error(read):
    with pytest.raises(DataError, match=r"empty in 1 row with answers \(3\).*`--no-id`"):
        read("id,A,B,C\n1,1,1,1\n,2,2,2\n", command_line=True)


@pytest.mark.parametrize(
    "content",
    ["id,A\n1,1\n2,2\n1,3\n", "id,item,resp\n1,A,1\n2,A,2\n1,A,3\n"],
    ids=["wide", "long"],
)
def test_repeats(read, content):
    with pytest.raises(DataError, match=r"id 1 .*in rows 2, 4.*`repeats: first`"):
        read(content, items=["A"])
    for how, expected in {"first": {1: 1, 2: 2}, "last": {1: 3, 2: 2}, "drop": {2: 2}}.items():
        keyed = read(content, items=["A"], repeats=how)
        assert keyed.responses.to_frame()["A"].to_dict() == expected
        assert keyed.dropped[0].count == 3 - len(expected)


def test_waves(read):
    content = "id,item,resp,wave\n1,A,1,1\n1,A,2,2\n2,A,3,2.0\n"
    with pytest.raises(DataError, match=r"2 waves.*`--where wave=1`"):
        read(content, items=None, command_line=True)
    keyed = read(content, items=None, where={"wave": 2})
    assert keyed.responses.codes.tolist() == [[1], [2]]
    assert str(keyed.dropped[0]) == "1 row whose wave is not 2"
    with pytest.raises(DataError, match="no row whose wave is 3"):
        read(content, items=None, where={"wave": [2, 3]})


def test_without_items_the_error_suggests_likely_columns(read):
    content = "id,age,E1,E2,E3,N1,N2\n1,20,1,2,3,4,5\n2,30,1,2,3,4,5\n"
    with pytest.raises(DataError, match=re.escape("`--items E1..E3` or `--items N1..N2`")):
        read(content, items=None, command_line=True)


@pytest.mark.parametrize("odd", ["17", "017", "17.0", "P17", " 17", "90000000000"])
def test_ids_are_the_same_when_batches_of_integers_are_encoded_together(read, monkeypatch, odd):
    ids = [*map(str, range(100, 160)), odd, *map(str, range(160, 200))]
    content = "id,item,resp\n" + "".join(
        f"{each},{item},{1 + at % 5}\n" for item in "ABC" for at, each in enumerate(ids)
    )
    expected = read(content).responses.to_frame()
    monkeypatch.setattr("irtbook.data.formats.delimited._BLOCK_BYTES", 200)
    monkeypatch.setattr("irtbook.data.formats.table._MANY_VALUES", 3)
    assert len(expected) == 101
    assert read(content).responses.to_frame().equals(expected)


def test_half_points_in_scientific_notation(read):
    keyed = read("A,B,C\n5E-01,15e-1,2E+00\n0E+00,1E0,1.5E+00\n", scale="0-2 by 0.5")
    assert keyed.responses.values.tolist() == [[0.5, 1.5, 2], [0, 1, 1.5]]
