"""Reads the columns of a private file that may hold ids or free text."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from python_calamine import CalamineError, CalamineWorkbook

from irtbook.core.formulas import formula_variables
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.layouts import match
from irtbook.data.reading.columns import expected_names
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import fold
from irtbook.errors import DataError
from irtbook.leaks.values import NUMBER, PrivateColumn, TextColumn, private_columns

Dataset = Mapping[str, Any]  # These are the keys of a dataset that say how it is read.
_ITEM_COLUMN = re.compile(r"(item|question|variable)( (id|name|code|no|number))?")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")


def items_of(datasets: Iterable[Dataset]) -> list[str]:
    """Returns the names of the datasets' items, by which a table of items is recognised."""
    return [item for dataset in datasets for item in _settings(dataset).items]


def columns_of_files(
    files: Iterable[tuple[Path, Dataset]], items: Collection[str], named_only: bool = False
) -> Iterator[PrivateColumn]:
    """Yields the private columns of each file, which is read with the settings beside it.

    Several datasets often share a file. It is then read once, and a column that any of them
    declares as an item or a covariate counts as one. A file that is no table has no columns.
    """
    merged: dict[tuple[Path, str | None], Settings] = {}
    for path, dataset in files:
        settings = _settings(dataset)
        if (first := merged.setdefault((path, settings.sheet), settings)) is not settings:
            first.items += settings.items
            first.covariates = {**(first.covariates or {}), **(settings.covariates or {})}
    for (path, _), settings in merged.items():
        yield from _columns(path, settings, items, named_only)
    for path in dict.fromkeys(path for path, _ in merged if path.suffix.lower() in _WORKBOOKS):
        with suppress(CalamineError, OSError):  # Another sheet may hold a list of names.
            sheets = CalamineWorkbook.from_path(path).sheet_names
            for sheet in sheets if len(sheets) > 1 else ():
                yield from _columns(path, Settings({"sheet": sheet}), items, named_only=True)


def _settings(dataset: Dataset) -> Settings:
    entry = dict(dataset)
    if formula := entry.pop("formula", None):
        entry.setdefault("covariates", list(formula_variables(formula)))
    return Settings(entry)


def _columns(
    path: Path, settings: Settings, items: Collection[str], named_only: bool
) -> Iterator[PrivateColumn]:
    try:
        table = open_table(path, expected_names(settings), settings, ReadingLog())
    except DataError:
        return
    rows, columns = _read_columns(table, settings)
    has_answers = len(columns) < len(table.header)
    if has_answers or not _lists_items(columns, items, len(rows)):
        yield from private_columns(table, rows, columns, settings, named_only)


def _read_columns(table: Table, settings: Settings) -> tuple[NDArray[np.int64], list[TextColumn]]:
    """Returns the rows' numbers, and the columns that do not hold items, answers or times."""
    long = [settings.long.get("item", "item"), settings.long.get("response", "resp")]
    answers = [*settings.items, *(settings.times or ()), *long * all(map(table.has, long))]
    skipped = {*map(fold, answers), fold(settings.weights or "\0")}
    names = {at: name for at, name in enumerate(table.header) if fold(name) not in skipped}
    try:
        rows, columns = _load(table, names)
    except (DataError, pa.ArrowException):
        # One column that holds no text, such as lists, must not keep the others from being read.
        rows, columns = np.empty(0, np.int64), []
        for position, name in names.items():
            with suppress(DataError, pa.ArrowException):
                rows, loaded = _load(table, {position: name})
                columns += loaded
    start = _question_rows(table, columns, len(rows))
    return rows[start:], [TextColumn(each.name, each.texts, each.codes[start:]) for each in columns]


def _load(table: Table, names: dict[int, str]) -> tuple[NDArray[np.int64], list[TextColumn]]:
    numbers = [np.empty(0, np.int64)]
    chunks: list[list[pa.Array]] = [[] for _ in names]
    for rows, arrays in table.batches(list(names)) if names else ():
        numbers.append(rows)
        for chunk, array in zip(chunks, arrays, strict=True):
            texts = array.cast(pa.large_string()).fill_null("")
            chunk.append(pc.utf8_trim_whitespace(texts).dictionary_encode())
    kind = pa.dictionary(pa.int32(), pa.large_string())
    joined = (pa.chunked_array(chunk, kind).combine_chunks() for chunk in chunks)
    return np.concatenate(numbers), [
        TextColumn(name, column.dictionary, column.indices.to_numpy())
        for name, column in zip(names.values(), joined, strict=True)
    ]


def _question_rows(table: Table, columns: list[TextColumn], rows: int) -> int:
    """Returns how many rows under the header hold a survey platform's questions and import codes.

    The row of questions has words in every column, also in one that otherwise has only numbers.
    """
    if rows < 3:
        return 0
    heading, cells = table.layout.subheadings or (None, None)
    for column in (column for column in columns if match(heading, column.name)):
        return sum(bool(match(cells, column.texts[code].as_py())) for code in column.codes[:2])
    if any("ImportId" in column.texts[column.codes[1]].as_py() for column in columns):
        return 2
    numeric = [c for c in columns if c.matches(NUMBER)[c.codes[1:200]].all() and len(c.texts) > 2]
    return int(bool(numeric) and not any(c.matches(NUMBER)[c.codes[0]] for c in numeric))


def _lists_items(columns: list[TextColumn], items: Collection[str], rows: int) -> bool:
    """Returns whether the table has a row for each item, as a codebook or an item bank has."""
    names = pa.array(items, pa.large_string())
    return any(
        (column.is_named(_ITEM_COLUMN) and (position == 0 or not column.matches(NUMBER).all()))
        or 2 * np.asarray(pc.is_in(column.texts, value_set=names)).sum() > rows
        for position, column in enumerate(columns)
        if len(column.texts) == rows
    )
