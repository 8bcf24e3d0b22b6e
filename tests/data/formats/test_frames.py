"""Tests reading a file as an ordinary data frame."""

import numpy as np

from irtbook.data.formats.frames import read_plain_table


def test_a_plain_table_keeps_its_numbers_and_text(tmp_path):
    (tmp_path / "t.csv").write_text("Marks\nname;mark;n\nAl;1,5;1\nal;;2\n")
    frame = read_plain_table(tmp_path / "t.csv")
    assert frame.fillna(0).to_dict("list") == {"name": ["Al", "al"], "mark": [1.5, 0], "n": [1, 2]}
    assert frame["n"].dtype == np.int64
