"""Tests marking multiple-choice items, and the check of their answer key."""

import re

import numpy as np
import pandas as pd
import pytest

from irtbook.data.keying.keyed import Keyed
from irtbook.errors import DataError, IrtbookError

CHOSEN = "id,Q1,Q2,Q3\n1,b,D,A\n2,A,,C\n3,B,?,B\n"
MARKS = [[1, 1, 1], [0, -1, 1], [1, -1, 0]]


@pytest.fixture
def mark(read):
    defaults = {"items": None, "scale": None, "answer_key": ["B", "D", "A|C"], "missing": "?"}
    return lambda content=CHOSEN, **declared: read(
        content, **defaults | {"omitted": "missing"} | declared
    )


def exam(respondents=400, items=8, seed=0):
    """Returns a simulated multiple-choice test as CSV. The right options are A, B, C, D, A, …"""
    rng = np.random.default_rng(seed)
    knows = rng.logistic(size=(respondents, items)) < 1.5 * rng.normal(size=(respondents, 1))
    places = (np.arange(items) + ~knows * rng.integers(1, 4, knows.shape)) % 4
    return pd.DataFrame(np.array([*"ABCD"])[places]).add_prefix("Q").to_csv(index=False)


@pytest.mark.parametrize(
    "key",
    [
        ["B", "D", "A|C"],
        ["b", "d", ["C", "A"]],
        {"Q3": ["A", "C"], "Q1": "B", "Q2": "D"},
        "item,key\nQ1,B\nq2,D\nQ3,A\nQ3,C\n",
        "Spring exam\n\nQuestion;Points;Correct answer\nQ3;1;A | C\nQ1;1;B\nQ2;1;D\n",
        "Q1,Q2,Q3\nB,D,A\n,,C\n",
    ],
)
def test_a_key_as_a_list_a_map_or_a_file(mark, tmp_path, key):
    if isinstance(key, str):
        (tmp_path / "key.csv").write_text(key)
        key = "key.csv"
    responses = mark(answer_key=key).responses
    assert (responses.items, responses.codes.tolist()) == (("Q1", "Q2", "Q3"), MARKS)


def test_a_key_that_may_not_line_up_with_the_items_is_refused(mark, tmp_path):
    with pytest.raises(DataError, match="which columns are the items"):
        mark(CHOSEN.replace("Q1,Q2", "Q2,Q1"))
    (tmp_path / "key.csv").write_text("Q1,Q2,Q3,Remarks\nB,D,,checked\n")
    with pytest.raises(IrtbookError, match="no option for Q3"):
        mark(answer_key="key.csv")


def test_blank_answers_need_the_omitted_setting(mark):
    with pytest.raises(DataError, match=r"1 blank answer.*`omitted: wrong`, or `omitted: missing`"):
        mark(omitted=None)
    assert mark(omitted="wrong").responses.codes[:, 1].tolist() == [1, 0, -1]
    assert len(mark(CHOSEN + "4,,,\n", omitted="wrong").responses) == 3


def test_in_a_long_file_only_a_blank_row_is_omitted(mark):
    content = "id,item,resp\n1,Q1,B\n1,Q2,\n2,Q2,D\n3,Q1,\n"
    keyed = mark(content, answer_key={"Q1": "B", "Q2": "D"}, omitted="wrong")
    assert keyed.responses.codes.tolist() == [[1, 0], [-1, 1]]
    with pytest.raises(IrtbookError, match="no order of items"):
        mark(content, answer_key=["B", "D"])


@pytest.mark.parametrize("code", ["9", "0", "-1", "99", "x"])
def test_a_likely_missing_code_is_not_silently_marked_wrong(mark, code):
    content = f"Q1,Q2\n1,2\n3,{code}\n4,2.0\n"
    with pytest.raises(DataError, match=re.escape(f"`missing: [{code}]`")):
        mark(content, answer_key=[1, 2], missing=None, omitted=None)
    assert mark(content, answer_key=[1, 2], omitted="wrong").responses.codes[:, 1].tolist() == [
        1,
        0,
        1,
    ]


def test_right_or_wrong_beside_partial_credit(mark):
    content = "Q1,essay,Q2\nB,2,D\nA,,C\n"
    for key in (["B", "D"], ["B", None, "D"], {"Q1": "B", "Q2": "D"}):
        keyed = mark(content, answer_key=key, item_scales={"essay": "0-3"}, omitted="wrong")
        assert keyed.responses.codes.tolist() == [[1, 2, 1], [0, 0, 0]]
        assert keyed.responses.sizes.tolist() == [2, 4, 2]


def test_letter_answers_get_advice_about_an_answer_key_not_labels(read):
    for scale in (None, "1-4"):
        with pytest.raises(DataError, match="`answer_key`") as error:
            read("A,B,C\nA,C,B\nD,B,B\n", scale=scale)
        assert "lowest" not in str(error.value)


def test_the_distractor_table(mark, tmp_path):
    content = exam()
    mark(content, answer_key=[*"ABCDABCD"]).save(tmp_path / "k.parquet")
    keyed = Keyed.load(tmp_path / "k.parquet")
    table, marks = keyed.distractors(), keyed.responses.to_frame()
    chosen = pd.read_csv(tmp_path / "answers.csv").set_axis(marks.index)["Q1"]
    rest = marks.drop(columns="Q1").sum(axis=1)
    assert table.loc["Q1", "right"].tolist() == [False, True, False, False]
    for option in "ABCD":
        expected = (chosen == option).mean(), (chosen == option).corr(rest)
        assert tuple(table.loc[("Q1", option), ["share", "r"]]) == pytest.approx(expected)
    assert keyed.notes == ()


@pytest.mark.parametrize(
    ("key", "named"),
    [("ABCDABAD", {"Q6": "C"}), ("BCDABCDA", {f"Q{n}": "ABCD"[n % 4] for n in range(8)})],
    ids=["one item", "shifted by one"],
)
def test_a_wrong_key_is_named_with_the_better_option(mark, key, named):
    with pytest.raises(DataError, match="`check_key: false`") as error:
        mark(exam(), answer_key=[*key])
    assert dict(re.findall(r"(Q\d) \((\w) has r", str(error.value))) == named
    assert len(mark(exam(), answer_key=[*key], check_key=False).responses) == 400


def test_a_right_key_passes_in_small_classes(mark):
    for seed in range(25):
        assert len(mark(exam(25, seed=seed), answer_key=[*"ABCDABCD"]).responses) == 25


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"items": ["Q*"], "answer_key": ["B", "D"]}, "2 options for 3 items"),
        ({"items": ["Q*"], "answer_key": {"Q1": "B"}}, "no option for Q2"),
        ({"answer_key": [2, 4, 1]}, "nobody chose any option"),
        ({"answer_key": "B,D,A"}, "`answer_key: [B, D, A]`"),
        ({"answer_key": "answers.tsv"}, "There is no file"),
        ({"answer_key": [True, False, True]}, "Put it in quotes"),
        ({"missing": ["?", "D"]}, "is the right option of Q2"),
        ({"reverse": ["Q1"]}, "cannot be reversed"),
    ],
)
def test_a_wrong_setting_is_explained(mark, declared, message):
    with pytest.raises(IrtbookError, match=re.escape(message)):
        mark(**declared)
