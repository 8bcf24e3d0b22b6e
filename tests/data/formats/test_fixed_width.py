"""Tests files in which each column has fixed positions in the line."""

import pytest

from irtbook.errors import ConfigError, DataError

LINES = "Zoë F 123\r\n\r\nAl  M 4 5\r\nBo  M 51\r\n"
COLUMNS = {"q1..q3": "7-9", "sex": 5, "id": "1-3"}


@pytest.mark.parametrize("encoding", ["utf-8", "windows-1252", "utf-16"])
def test_positions_count_characters_and_a_space_is_no_answer(read, encoding):
    keyed = read(LINES.encode(encoding), fixed_width=COLUMNS, items="q*", groups="sex")
    assert keyed.responses.codes.tolist() == [[0, 1, 2], [3, -1, 4], [4, 0, -1]]
    assert keyed.responses.covariates["sex"].to_dict() == {"Zoë": "F", "Al": "M", "Bo": "M"}


def test_answers_of_two_characters(read):
    keyed = read(" 110\n10 3\n", fixed_width={"q1..q2": "1-4"}, items="q*", scale="1-10")
    assert keyed.responses.values.tolist() == [[1, 10], [10, 3]]


@pytest.mark.parametrize("line", ["Cyra F 123", "C F 123"])
def test_a_shifted_line_is_refused(read, line):
    with pytest.raises(DataError, match=r"line 5: .* shifted"):
        read(LINES + line, fixed_width=COLUMNS, items="q*")


@pytest.mark.parametrize(
    ("changed", "error", "message"),
    [
        ({"q1..q3": "7-10"}, ConfigError, "3 columns can share equally"),
        ({"sex": "0-1"}, ConfigError, "counted from 1"),
        ({"sex": "3-5"}, ConfigError, "id and sex overlap at position 3"),
        ({"q1": 4}, ConfigError, "names a column twice"),
        ({"q1..q3": "9-11"}, DataError, "at most 9 characters, so they end before q2"),
    ],
)
def test_wrong_positions(read, changed, error, message):
    with pytest.raises(error, match=message):
        read(LINES, fixed_width=COLUMNS | changed, items="q*")
