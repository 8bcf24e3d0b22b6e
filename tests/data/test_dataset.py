"""Tests choosing the complete cases and a sample of the respondents."""

import pytest

from irtbook.errors import DataError


def test_a_sample_keeps_the_order_of_its_file(read, tmp_path):
    content = "A,B,C\n1,1,1\n2,,2\n3,3,3\n4,4,4\n"
    sample = tmp_path / "ids.csv"
    sample.write_text("id\n4\n1\n")
    keyed = read(content, complete=True, sample="ids.csv")
    assert keyed.responses.to_frame()["A"].reset_index().to_numpy().tolist() == [[4, 4], [1, 1]]
    assert [each.count for each in keyed.dropped] == [1, 1]
    for ids, message in {"2\n1": "1 id not among.*: 2", "1\n1": "1 more than once"}.items():
        sample.write_text(f"id\n{ids}")
        with pytest.raises(DataError, match=message):
            read(content, complete=True, sample="ids.csv")
