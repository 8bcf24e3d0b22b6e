"""Reads the small files that accompany the answers: an answer key or a table of item properties."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from irtbook.data.formats.numeric import read_covariate
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.limits import MAX_RESPONDENTS
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import NO_VALUE, fold, listing
from irtbook.errors import DataError

_ITEM_COLUMNS = ("item", "question", "name", "id")
_KEY_COLUMNS = ("key", "answer", "correct", "right", "answer_key", "answer key", "correct answer")


def read_key_file(path: Path, items: Sequence[str], settings: Settings) -> dict[str, list[str]]:
    """Returns each item's right options from a file.

    The file either has the columns `item` and `key`, or has the items' names as its header and the
    right options in the rows below.
    """
    expected = [*_ITEM_COLUMNS, *_KEY_COLUMNS, *items]
    table, rows = _load(path, expected, settings.for_side_file())
    item, key = (next(filter(table.has, names), None) for names in (_ITEM_COLUMNS, _KEY_COLUMNS))
    named = set(map(fold, items)) - set(_ITEM_COLUMNS)
    keyed = [name for name in rows.columns if fold(name) in named]
    if item and key:
        columns = (rows[table.header[table.position(name)]] for name in (item, key))
        pairs = [(name, option) for name, option in zip(*columns, strict=True) if name != item]
    elif len(keyed) >= min(2, len(named)) and len(rows):
        pairs = [(name, option) for name in keyed for option in rows[name]]
    else:
        raise DataError(
            f"{path} is no answer key: its columns are {listing(rows)}. Give it the columns item "
            "and key, or the items' names with the right options in the row below."
        )
    if not pairs:
        raise DataError(f"{path} has column names but no rows. Add each item's right option.")
    found: dict[str, list[str]] = {}
    for name, option in pairs:
        if name:
            found.setdefault(name, []).extend([option] * (fold(option) not in NO_VALUE))
    return found


def read_property_file(
    path: Path, items: Sequence[str], settings: Settings, log: ReadingLog
) -> dict[str, NDArray[Any]]:
    """Returns each property in a file that has a row for each item, in the order of `items`.

    The items' names are in the column `item`, or else in the first column.
    """
    settings = settings.for_side_file()
    table, rows = _load(path, _ITEM_COLUMNS[:1], settings)
    names = table.header[table.position("item")] if table.has("item") else next(iter(rows))
    places: dict[str, list[int]] = {}
    for place, name in enumerate(rows[names]):
        places.setdefault(name if name in items else fold(name), []).append(place)
    found = [places.get(item) or places.get(fold(item), []) for item in items]
    if absent := [item for item, rows in zip(items, found, strict=True) if not rows]:
        raise DataError(
            f"{path} has no row for {listing(absent)} in its column {names}. "
            "Give every item a row, with its name under the heading item."
        )
    for item, several in zip(items, found, strict=True):
        if len(several) > 1:
            raise DataError(f"{path} has {item} in rows {listing(rows.index[several])}. Keep one.")
    rows = rows.iloc[[place for place, *_ in found]]
    return {n: read_covariate(table, rows[n], settings, log) for n in rows.columns if n != names}


def _load(path: Path, expected: Sequence[str], settings: Settings) -> tuple[Table, pd.DataFrame]:
    table = open_table(path, expected, settings, ReadingLog())
    return table, table.load(filter(None, table.header), MAX_RESPONDENTS)
