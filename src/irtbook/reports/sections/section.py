"""Defines the container in which each section of a report collects its values and tables."""

from dataclasses import dataclass, field
from math import isfinite
from typing import Any

import pandas as pd

MAX_ROWS = 50  # the most items in a table; the files in results/tables have all of them
Formats = str | dict[str, str]
Columns = dict[str, tuple[str, str]]  # each column's heading and number format


@dataclass
class ReportSection:
    """One section's values for the notebook's `quote`, and its tables and formats for `table`."""

    values: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, tuple[pd.DataFrame, Formats]] = field(default_factory=dict)

    def add_values(self, **values: Any) -> None:
        """Add values, except NaN and infinity, so that a sentence that would show one fails."""
        self.values |= {k: v for k, v in values.items() if not isinstance(v, float) or isfinite(v)}

    def add_flags(self, name: str, chosen: str, *choices: str) -> None:
        """Add a flag for each choice, such as `fit_good`. Only the flag of `chosen` is true."""
        assert chosen in choices
        self.values |= {f"{name}_{choice}": choice == chosen for choice in choices}

    def add_table(self, name: str, frame: pd.DataFrame, formats: Formats = ".2f") -> None:
        """Add a table, without its empty columns. Infinite values count as missing."""
        frame = frame.replace([float("inf"), -float("inf")], float("nan"))
        frame = frame.loc[:, (frame.notna() & (frame != "")).any()]
        if not isinstance(formats, str):
            formats = {column: spec for column, spec in formats.items() if column in frame}
        self.tables[name] = frame, formats

    def add_columns_as_table(self, name: str, frame: pd.DataFrame, columns: Columns) -> None:
        """Add a table of those `columns` that the frame has, with their headings and formats."""
        shown = frame.reindex(columns=list(columns))
        formats = dict(columns.values())
        self.add_table(name, shown.set_axis(list(formats), axis=1), formats)
