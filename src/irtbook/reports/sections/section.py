"""What one part of a report hands to its notebook."""

from dataclasses import dataclass, field
from math import isfinite
from typing import Any

import pandas as pd

MOST_ROWS = 50  # of items in a table; results/tables has them all
Formats = str | dict[str, str]
Columns = dict[str, tuple[str, str]]


@dataclass
class Section:
    """Values for `quote`, and tables with their formats for `table`."""

    values: dict[str, Any] = field(default_factory=dict)
    tables: dict[str, tuple[pd.DataFrame, Formats]] = field(default_factory=dict)

    def say(self, **values: Any) -> None:
        """What could not be computed is left out, so that only a hidden branch may mention it."""
        self.values |= {k: v for k, v in values.items() if not isinstance(v, float) or isfinite(v)}

    def choose(self, name: str, chosen: str, *choices: str) -> None:
        """A flag for each choice, such as `fit_good`, of which one is true."""
        assert chosen in choices
        self.values |= {f"{name}_{choice}": choice == chosen for choice in choices}

    def show(self, name: str, frame: pd.DataFrame, formats: Formats = ".2f") -> None:
        """Columns with nothing in them are left out."""
        frame = frame.replace([float("inf"), -float("inf")], float("nan"))
        frame = frame.loc[:, (frame.notna() & (frame != "")).any()]
        if not isinstance(formats, str):
            formats = {column: spec for column, spec in formats.items() if column in frame}
        self.tables[name] = frame, formats

    def show_as(self, name: str, frame: pd.DataFrame, columns: Columns) -> None:
        """Those of these columns that the frame has, each under its heading and in its format."""
        shown = frame.reindex(columns=list(columns))
        formats = dict(columns.values())
        self.show(name, shown.set_axis(list(formats), axis=1), formats)
