"""Writes tables as CSV files that are safe to open in a spreadsheet."""

import csv
from pathlib import Path

import pandas as pd

from irtbook.errors import DataError
from irtbook.files import replacing

# A spreadsheet treats a cell as a formula if it starts with one of these ASCII or full-width signs.
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")


def write_csv(table: pd.DataFrame, path: str | Path) -> None:
    """Writes the table as CSV, including its index if the index has a name.

    Text that a spreadsheet would run as a formula gets a leading apostrophe.
    """
    flat = table.reset_index(drop=not any(table.index.names), allow_duplicates=True)
    for position, (_, column) in enumerate(list(flat.items())):
        if not pd.api.types.is_numeric_dtype(column):
            flat.isetitem(position, column.astype(object).map(_escape_formula).to_numpy())
    try:
        with replacing(path) as scratch:
            flat.rename(columns=_escape_formula).to_csv(
                scratch,
                index=False,
                lineterminator="\r\n",
                encoding="utf-8-sig",  # Excel needs the byte-order mark to recognise UTF-8.
                quoting=csv.QUOTE_NONNUMERIC,
            )
    except OSError as error:
        raise DataError(
            f"Could not write {path}: {error.strerror or error}. Close it if it is open, or "
            "choose another place."
        ) from error


def _escape_formula(cell: object) -> object:
    if isinstance(cell, str) and (
        cell.lstrip().startswith(_FORMULA_SIGNS) or cell[:1] in ("\t", "\r")
    ):
        return f"'{cell}"
    return cell
