"""Tests writing CSV files that are safe to open in a spreadsheet."""

import csv

import numpy as np
import pandas as pd

from irtbook.data.export import write_csv


def test_an_export_holds_no_formula_and_keeps_numbers(tmp_path):
    ids = pd.Index(["=SUM(1)", " @x", "é;=1"], name="id")
    table = pd.DataFrame({"+θ": [-1.5, 0.1, np.nan], "item": ["-2+3", "<b>", "$5"]}, ids)
    write_csv(table.astype({"item": "category"}), tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["id", "'+θ", "item"],
            ["'=SUM(1)", "-1.5", "'-2+3"],
            ["' @x", "0.1", "<b>"],
            ["é;=1", "", "$5"],
        ]
