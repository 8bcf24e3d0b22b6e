"""What code calls to name values. Each call leaves a record among its cell's outputs."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display

from irtbook.errors import PageError, did_you_mean
from irtbook.quotes.recording.observer import note_record
from irtbook.quotes.values import RECORD_TYPE, Value

# The running kernel's values, for filling in a paragraph while an author writes it.
named_values: dict[str, Value] = {}
_echoes = True


def sampled(value: float, mcse: float) -> Value:
    """A value from a sampler or a simulation, with its Monte Carlo standard error."""
    if not 0 <= mcse < math.inf:
        raise PageError(f"A Monte Carlo error must be finite and not negative, not {mcse}.")
    return Value(float(value), float(mcse))


def quote(**values: Any) -> None:
    """Name numbers, words or flags for the prose: `quote(r=0.68)`, then `{{ r:.2f }}`."""
    _name("values", {name: as_value(name, value) for name, value in values.items()})


def claim(**conditions: Any) -> None:
    """Name conditions that words rest on: `claim(wins=a < b)`, then `[it wins]{claim=wins}`."""
    for name, condition in conditions.items():
        if not isinstance(condition, bool | np.bool_):
            raise PageError(
                f"The claim '{name}' must be True or False, not a {type(condition).__name__}. "
                "Write a comparison, and end one on an array with .all() or .any()."
            )
    _name("claims", {name: Value(bool(condition)) for name, condition in conditions.items()})


def hush() -> None:
    """From now on `quote` and `claim` print nothing, as suits a reader's copy of a lesson."""
    global _echoes
    _echoes = False


def table(
    frame: pd.DataFrame,
    formats: str | Mapping[str, str] = "",
    mcse: pd.DataFrame | None = None,
) -> None:
    """Show a table whose every cell is checked. The index names the rows.

    `formats` is one format for all numbers or one per column; `mcse` holds the Monte Carlo
    errors of sampled cells, under the same labels.
    """
    content = table_content(frame, formats, mcse)
    shown = pd.DataFrame(
        [
            [
                "" if cell is None else Value(*cell).show(spec if Value(*cell).is_number else "")
                for cell, spec in zip(row, content["formats"], strict=True)
            ]
            for row in content["cells"]
        ],
        index=frame.index,
        columns=frame.columns,
    )
    emit("table", content, {"text/html": shown.to_html(), "text/plain": shown.to_string()})


def table_content(
    frame: pd.DataFrame, formats: str | Mapping[str, str], mcse: pd.DataFrame | None = None
) -> dict[str, Any]:
    columns = [_label(column) for column in frame.columns]
    by_column = dict.fromkeys(columns, formats) if isinstance(formats, str) else formats
    for name in by_column:
        if name not in columns:
            raise PageError(f"The table has no column '{name}'.{did_you_mean(name, columns)}")
    errors = pd.DataFrame() if mcse is None else mcse

    def cell(row: Any, column: Any, entry: Any) -> list[Any] | None:
        if not isinstance(entry, Value) and pd.isna(entry):
            return None
        if row in errors.index and column in errors and pd.notna(errors[column][row]):
            entry = sampled(entry, errors[column][row])
        value = as_value(f"{row} / {column}", entry)
        return [value.value, value.mcse]

    return {
        "corner": ", ".join(str(name) for name in frame.index.names if name),
        "columns": columns,
        "formats": [by_column.get(column, "") for column in columns],
        "rows": [_label(row) for row in frame.index],
        "cells": [
            [cell(row, column, entry) for column, entry in zip(frame.columns, entries, strict=True)]
            for row, *entries in frame.itertuples(name=None)
        ],
    }


def as_value(name: str, given: Any) -> Value:
    if isinstance(given, float) and hasattr(given, "mcse"):  # a float that knows its error
        given = sampled(given, given.mcse)
    if isinstance(given, np.generic | np.ndarray) and np.ndim(given) == 0:
        given = given.item()
    if not isinstance(given, Value | bool | int | float | str):
        raise PageError(
            f"'{name}' is a {type(given).__name__}. Quote one number, word or flag at a time, "
            "or show many with table()."
        )
    value = given if isinstance(given, Value) else Value(given)
    if isinstance(value.value, float) and not math.isfinite(value.value):
        raise PageError(f"'{name}' is {value.value}. Only finite numbers can be quoted.")
    return value


def emit(kind: str, content: Any, in_jupyter: Mapping[str, str] | None = None) -> None:
    """Leave a record for the build, and show the author `in_jupyter`."""
    record = {"kind": kind, "content": content, "number": note_record(kind, content)}
    bundle = {RECORD_TYPE: record, "text/plain": ""}
    display({**bundle, **(in_jupyter or {})}, raw=True)


def _name(kind: str, values: Mapping[str, Value]) -> None:
    named_values.update(values)
    content = {name: [value.value, value.mcse] for name, value in values.items()}
    summary = "\n".join(f"{name} = {value.value!r}" for name, value in values.items())
    emit(kind, content, {"text/plain": summary} if _echoes else None)


def _label(label: Any) -> str:
    return ", ".join(map(str, label)) if isinstance(label, tuple) else str(label)
