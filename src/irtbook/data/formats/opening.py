"""Detects a file's format from its first bytes, and opens the formats that are not text."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from irtbook.data.formats.delimited import decode, open_delimited
from irtbook.data.formats.fixed_width import open_fixed_width
from irtbook.data.formats.header import HEAD_ROWS, Header, find_header, read_header
from irtbook.data.formats.table import (
    Batch,
    ReadingLog,
    Table,
)
from irtbook.data.limits import MAX_BYTES, refuse_beyond
from irtbook.data.settings.parsed import Settings
from irtbook.data.sources import is_web_page
from irtbook.data.text import as_text, fold, listing
from irtbook.errors import DataError, did_you_mean

_BATCH_CELLS = 4_000_000


def open_table(path: Path, expected: Sequence[str], settings: Settings, log: ReadingLog) -> Table:
    """Returns the table in a file of any supported format, whatever the file's suffix.

    The `expected` column names help to find the header below any title rows, and the right sheet.
    """
    if not path.exists():
        siblings = [each.name for each in path.parent.glob("*")]
        raise DataError(f"There is no file {path}.{did_you_mean(path.name, siblings)}")
    if not path.is_file():
        raise DataError(f"{path} is a folder or a stream. Name a saved file.")
    refuse_beyond(path, path.stat().st_size, MAX_BYTES, "bytes")
    names = frozenset(map(fold, expected))
    with _reading(path), path.open("rb") as file:
        start = file.read(16)
    if not start:
        raise DataError(f"{path} holds no table. Save it again, with the column names on top.")
    if start.startswith((b"PK\3\4", b"\xd0\xcf\x11\xe0")):
        return _open_workbook(path, names, settings, log)
    if start.startswith(b"PAR1\x15"):
        return _open_parquet(path, settings)
    if start.startswith((b"$FL2", b"$FL3")):
        return _open_labelled(path, "sav", settings)
    if start.startswith((b"<stata_dta>", b"q\2\1", b"r\2\1", b"s\2\1")):
        return _open_labelled(path, "dta", settings)
    if start.startswith(b"\x1f\x8b"):
        raise DataError(f"{path} is compressed. Unpack it first.")
    if is_web_page(path):
        raise DataError(f"{path} is a web page, not a table. Download the data file itself.")
    if settings.fixed_width:
        return open_fixed_width(path, decode(path, settings), settings, log)
    return open_delimited(path, names, settings, log)


@contextmanager
def _reading(path: Path, *errors: type[Exception], hint: str = "") -> Iterator[None]:
    """Turns an error from reading the file into a `DataError`."""
    try:
        yield
    except (OSError, pa.ArrowException, *errors) as error:
        raise DataError(
            f"{path} cannot be read ({error}). Copy or export it again.{hint}"
        ) from error


def _open_workbook(
    path: Path, expected: frozenset[str], settings: Settings, log: ReadingLog
) -> Table:
    """Opens the sheet that the settings name, or else the one with most of the expected columns."""
    from python_calamine import CalamineError, CalamineWorkbook

    hint = " If it is a zip archive, unpack it; if it has a password, remove that."
    with _reading(path, CalamineError, hint=hint), path.open("rb") as file:
        workbook = CalamineWorkbook.from_filelike(file)
        names = workbook.sheet_names
        if settings.sheet is not None:
            names = [name for name in names if fold(as_text(name)) == fold(settings.sheet)]
        if not names:
            raise DataError(
                f"{path} has no sheet '{settings.sheet}', only {listing(workbook.sheet_names)}."
            )
        sheets = [workbook.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    heads = {
        sheet: [list(map(_cell_text, row)) for row in islice(_rows(sheet), HEAD_ROWS)]
        for sheet in sheets
        if sheet.height
    }
    if not heads:
        raise DataError(f"{path} holds no table. Save it again, with the column names on top.")
    found = {sheet: find_header(head, expected) for sheet, head in heads.items()}
    most = max(matches for _, matches in found.values())
    sheet, *tied = [sheet for sheet, (_, matches) in found.items() if matches == most]
    if tied:
        raise DataError(
            f"{path} has several sheets that may hold the answers: "
            f"{listing(each.name for each in (sheet, *tied))}. "
            f"Choose one, as in {settings.show('sheet', sheet.name)}."
        )
    header = read_header(heads[sheet], expected, settings)
    log.drop(sum(map(any, heads[sheet][: header.row])), "row", "above the column names")

    blank: list[int] = []

    def batches(positions: Sequence[int]) -> Iterator[Batch]:
        rows = islice(enumerate(_rows(sheet), start=1), header.row + 1, None)
        while batch := list(islice(rows, 5_000)):
            filled = {number: row for number, row in batch if any(map(_cell_text, row))}
            blank.extend(number for number, _ in batch if number not in filled)
            columns = ([row[position] for row in filled.values()] for position in positions)
            yield np.array(list(filled), np.int64), [_array(column) for column in columns]

    return Table(path, header, batches, blank_rows=blank)


def _rows(sheet: Any) -> Iterator[list[object]]:
    return sheet.iter_rows(preserve_errors=True)  # Otherwise #REF! would look like a blank cell.


def _array(cells: Sequence[object]) -> pa.Array:
    return pa.array(list(map(_cell_text, cells)), pa.string())


def _cell_text(cell: object) -> str:
    return as_text(getattr(cell, "value", cell))


def _header(names: Sequence[str], settings: Settings) -> Header:
    """Returns the header of a file that stores its columns' names apart from its rows."""
    return read_header([[as_text(name) for name in names]], frozenset(), settings)


def _open_parquet(path: Path, settings: Settings) -> Table:
    import pyarrow.parquet as pq

    with _reading(path):
        schema = pq.read_schema(path)
    # pandas stores a RangeIndex as a start and a step in the metadata, and not as a column.
    indexes = (schema.pandas_metadata or {}).get("index_columns", [])
    ranges = {each["name"]: each for each in indexes if isinstance(each, dict) and each["name"]}
    names = [*schema.names, *(name for name in ranges if name not in schema.names)]

    def column(batch: pa.RecordBatch, rows: NDArray[np.int64], name: str) -> pa.Array:
        if name not in schema.names:
            return pa.array(ranges[name]["start"] + ranges[name]["step"] * rows)
        if pa.types.is_nested(batch[name].type):
            raise DataError(f"{path}: the column {name} holds lists, not single values.")
        return batch[name]

    def batches(positions: Sequence[int]) -> Iterator[Batch]:
        wanted = [names[position] for position in positions]
        done = 0
        with _reading(path), pq.ParquetFile(path) as file:
            for batch in file.iter_batches(_BATCH_CELLS // len(wanted), columns=wanted):
                rows = np.arange(done, done + len(batch))
                yield rows + 1, [column(batch, rows, name) for name in wanted]
                done += len(batch)

    return Table(path, _header(names, settings), batches)


def _open_labelled(path: Path, suffix: str, settings: Settings) -> Table:
    """Opens an SPSS ("sav") or Stata ("dta") file, with its labels and its missing-value codes."""
    import pyreadstat

    read = getattr(pyreadstat, f"read_{suffix}")
    errors = pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError
    with _reading(path, *errors):
        _, metadata = read(path, metadataonly=True, user_missing=True, encoding=settings.encoding)
    names = metadata.column_names
    missing = {
        as_text(name): [(each["lo"], each["hi"]) for each in ranges]
        for name, ranges in metadata.missing_ranges.items()
    }

    def batches(positions: Sequence[int]) -> Iterator[Batch]:
        wanted = [names[position] for position in positions]
        size, done = 5 * _BATCH_CELLS // len(wanted), 0
        while done != metadata.number_rows:
            with _reading(path, *errors):
                frame, part = read(
                    path,
                    usecols=wanted,
                    user_missing=True,
                    row_offset=done,
                    row_limit=size,
                    encoding=settings.encoding,
                )
            if frame.empty:
                return
            # Stata has the missing values .a to .z.
            for name, letters in part.missing_user_values.items():
                missing.setdefault(as_text(name), []).extend((each, each) for each in letters)
            arrays = [
                _array(frame[name].astype(object).where(frame[name].notna()).tolist())
                if suffix == "dta" and frame[name].dtype == object
                else pa.array(frame[name].to_numpy(), from_pandas=True)
                for name in wanted
            ]
            yield np.arange(done, done + len(frame)) + 1, arrays
            done += len(frame)

    return Table(
        path,
        _header(names, settings),
        batches,
        missing_ranges=missing,
        texts={
            as_text(k): as_text(text) for k, text in metadata.column_names_to_labels.items() if text
        },
        value_labels={
            as_text(name): {as_text(code): as_text(label) for code, label in labels.items()}
            for name, labels in metadata.variable_value_labels.items()
        },
    )
