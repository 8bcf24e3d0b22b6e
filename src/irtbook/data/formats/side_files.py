"""Small files that go with the answers: their key, and what describes their items."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from irtbook.data.formats.measures import read_covariate
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import Log, Table
from irtbook.data.limits import MAX_RESPONDENTS
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import NO_VALUE, fold, listing
from irtbook.errors import DataError

_ITEM_COLUMNS = ("item", "question", "name", "id")
_KEY_COLUMNS = ("key", "answer", "correct", "right", "answer_key", "answer key", "correct answer")


def read_key_file(path: Path, items: Sequence[str], settings: Settings) -> dict[str, list[str]]:
    """A row for each item, under `item` and `key`; or the items' names above rows of options."""
    expected = [*_ITEM_COLUMNS, *_KEY_COLUMNS, *items]
    table, rows = _load(path, expected, settings.beside())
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
    path: Path, items: Sequence[str], settings: Settings, log: Log
) -> dict[str, NDArray[Any]]:
    """Every column but the one that names the items, in the items' order."""
    settings = settings.beside()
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
    table = open_table(path, expected, settings, Log())
    return table, table.load(filter(None, table.header), MAX_RESPONDENTS)
