"""Reads CSV and other delimited text files, finding the delimiter and the header row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as arrow_csv
from bs4.dammit import UnicodeDammit
from numpy.typing import NDArray

from irtbook.data.formats.fixed_width import advise_fixed_width
from irtbook.data.formats.header import HEAD_ROWS, find_header, read_header
from irtbook.data.formats.table import Batch, ReadingLog, Table
from irtbook.data.layouts import match
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import as_text, counted, fold
from irtbook.errors import DataError

_DELIMITERS = ",;\t| "
_BLOCK_BYTES = 1 << 23


def open_delimited(
    path: Path, expected: frozenset[str], settings: Settings, log: ReadingLog
) -> Table:
    """Returns the table in a text file.

    It chooses the delimiter under which the header has most of the `expected` column names. In a
    tie, it chooses the one that gives most rows the same number of cells.
    """
    data = decode(path, settings).encode()
    start = io.StringIO(data[:_BLOCK_BYTES].decode(errors="ignore"), newline="")
    lines = list(islice(start, 10 * HEAD_ROWS))

    def delimiter_score(delimiter: str) -> tuple[int, int, int]:
        rows = heads[delimiter][0]
        widths = Counter(len(row) for row in rows if len(row) > 1 and delimiter != " ")
        width, rows_of_that_width = widths.most_common(1)[0] if widths else (0, 0)
        return find_header(rows, expected)[1], rows_of_that_width, width

    heads = {delimiter: _head(lines, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(_DELIMITERS, key=delimiter_score)
    rows, ends = heads[delimiter]
    if not any(map(any, rows)):
        raise DataError(f"{path} holds no table. Save it again, with the column names on top.")
    top = read_header(rows, expected, settings)
    header_row, header = top.row, top.names
    log.drop(sum(map(any, rows[:header_row])), "row", "above the column names")
    if _has_row_names(rows[header_row:], lines[ends[header_row] :], delimiter):
        header.insert(0, "row names" if "id" in map(fold, header) else "id")
    max_cells = len(header)
    while not header[-1]:
        header.pop()
    # Some programs end every row with a delimiter, but not the header; others do the opposite.
    widths = Counter(len(row) for row in rows[header_row:] if len(row) >= len(header))
    body = _Body(
        path,
        data,
        start=len("".join(lines[: ends[header_row]]).encode()),
        first_row=header_row + 2,
        delimiter=delimiter,
        max_cells=max_cells,
        min_cells=len(header),
        width=widths.most_common(1)[0][0],
        last_cell=top.layout.last_cell,
        log=log,
        blank_rows=[],
    )
    return Table(
        path,
        top,
        body.batches,
        may_group_by_point=delimiter == ";",
        blank_rows=body.blank_rows,
        advice=advise_fixed_width(path, lines[:HEAD_ROWS], settings),
    )


def decode(path: Path, settings: Settings) -> str:
    """Returns a file's text, or raises if it is not a text file."""
    named = [settings.encoding] if settings.encoding else []
    decoded = UnicodeDammit(path.read_bytes(), named, user_encodings=["utf-8", "windows-1252"])
    if "\0" in (text := decoded.unicode_markup or ""):
        raise DataError(
            f"{path} is not a table in CSV, TSV, Excel, Parquet, SPSS or Stata format, or it is "
            f"damaged. If it is text, name its {settings.show('encoding')}."
        )
    return text


def _has_row_names(rows: list[list[str]], lines: list[str], delimiter: str) -> bool:
    """Returns whether each row starts with a name that has no heading, as R's write.table saves."""
    header, body = rows[0], [row for row in rows[1:] if len(row) > 1 and any(row)]
    quoted = next((line.startswith('"') for line in lines if line.strip()), False)
    return (
        {len(row) for row in body} == {len(header) + 1}
        and any(row[-1] for row in body)
        and len({row[0] for row in body} - {""}) == len(body)
        and (quoted or (delimiter in "\t " and fold(header[0]) != "id"))
    )


def _head(lines: Iterable[str], delimiter: str) -> tuple[list[list[str]], list[int]]:
    """Returns the first rows, and the number of the line on which each one ends."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, ends = [], []
    with suppress(csv.Error):  # With the wrong delimiter, a quoted cell may never end.
        for row in islice(reader, HEAD_ROWS):
            rows.append([as_text(cell) for cell in row])
            ends.append(reader.line_num)
    return rows, ends


@dataclass(frozen=True)
class _Body:
    """The rows below the header.

    Arrow, which is fast, parses the rows that have `width` cells. The `csv` module parses the
    uneven rows, which have any other number.
    """

    path: Path
    data: bytes
    start: int  # The position in `data` of the first byte below the header.
    first_row: int  # The number of the first row below the header, as a spreadsheet shows it.
    delimiter: str
    min_cells: int  # A row needs a cell for every column name.
    max_cells: int  # Any cell beyond the header's last one must be empty.
    width: int  # The commonest number of cells in a row.
    last_cell: str | None  # The pattern of a cell after which a row may end early.
    log: ReadingLog
    blank_rows: list[int]

    def batches(self, positions: Sequence[int]) -> Iterator[Batch]:
        """Yields the columns at these positions in batches, without the empty rows."""
        if self.start >= len(self.data):
            return
        uneven: dict[int, str] = {}
        skipped: list[int] = []  # The numbers of the uneven rows that come after row `last`.
        last, count = self.first_row - 1, 0
        has_quotes = self.data.find(b'"', self.start) >= 0
        spaced_quotes = has_quotes and f'{self.delimiter} "'.encode() in self.data
        try:
            for batch in self._reader(uneven):
                skipped = [row for row in (*skipped, *uneven) if row > last]
                rows = np.arange(last + 1, last + 1 + len(batch) + len(skipped))
                if skipped:
                    rows = rows[~np.isin(rows, skipped)][: len(batch)]
                last, count = int(rows.max(initial=last)), count + len(batch) + len(uneven)
                if not (fits := _blank(batch, self.max_cells)).all():
                    raise self._width_error(rows[fits.argmin()], self.width)
                empty = _blank(batch, 0)
                self._note_empty(rows[empty].tolist())
                kept = batch.select(positions)
                columns = kept.filter(~empty).columns if empty.any() else kept.columns
                if spaced_quotes:
                    columns = [pc.replace_substring_regex(c, '^ +"(.*)"$', r"\1") for c in columns]
                yield rows[~empty] if empty.any() else rows, columns
                yield self._parse_uneven(uneven, positions)
        except pa.ArrowInvalid as error:
            self._check_quotes()
            raise DataError(f"{self.path} cannot be read ({error}). Export it again.") from error
        count += len(uneven)
        yield self._parse_uneven(uneven, positions)
        if not has_quotes:
            return
        feeds, returns, both = (self.data.count(end, self.start) for end in (b"\n", b"\r", b"\r\n"))
        # There are fewer rows than lines, so a quoted cell spans several lines.
        if count < feeds + returns - both + (self.data[-1] not in b"\r\n"):
            self._check_quotes()

    def _note_empty(self, rows: list[int]) -> None:
        """Records empty rows. One like ",,," may be a respondent, so it goes in `blank_rows`."""
        with_cells = [row for row in rows if row in self._rows_of_empty_cells]
        self.blank_rows.extend(with_cells)
        self.log.drop(len(rows) - len(with_cells), "row", "left empty")

    @cached_property
    def _rows_of_empty_cells(self) -> set[int]:
        """The numbers of the rows like ",,,", which Arrow does not distinguish from empty lines."""
        gap = re.escape(self.delimiter)
        candidate = re.compile(rf'[\r\n][ "]*{gap}[ "{gap}]*(?![^\r\n])'.encode())
        if self.delimiter == " " or not candidate.search(self.data, self.start - 1):
            return set()
        text = io.TextIOWrapper(io.BytesIO(self.data[self.start :]), "utf-8", newline="")
        found = set()
        with suppress(csv.Error):  # `_check_quotes` reports an unclosed quote later.
            for row, cells in enumerate(csv.reader(text, delimiter=self.delimiter), self.first_row):
                if len(cells) > 1 and not any(map(str.strip, cells)):
                    found.add(row)
        return found

    def _reader(self, uneven: dict[int, str]) -> arrow_csv.CSVStreamingReader:
        """Returns Arrow's reader, which skips uneven rows and stores them in `uneven` by number."""

        def set_aside(row: arrow_csv.InvalidRow) -> str:
            uneven[row.number + self.first_row - 1] = row.text
            return "skip"

        names = [str(position) for position in range(self.width)]
        return arrow_csv.open_csv(
            pa.BufferReader(pa.py_buffer(self.data).slice(self.start)),
            arrow_csv.ReadOptions(column_names=names, block_size=_BLOCK_BYTES, use_threads=False),
            arrow_csv.ParseOptions(
                delimiter=self.delimiter,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            arrow_csv.ConvertOptions(
                column_types=dict.fromkeys(names, pa.string()), check_utf8=False
            ),
        )

    def _parse_uneven(self, uneven: dict[int, str], positions: Sequence[int]) -> Batch:
        """Empties `uneven` and returns its rows as a batch, or raises if a row does not fit."""
        kept = {}
        for row in list(uneven):
            lines = io.StringIO(uneven.pop(row), newline="")
            cells = next(iter(_head(lines, self.delimiter)[0]), None)
            if cells is None:
                raise self._width_error(row, 1)
            if not any(cells):
                self._note_empty([row])
            elif self.min_cells <= len(cells) and not any(cells[self.max_cells :]):
                kept[row] = cells
            elif len(cells) < self.min_cells and match(self.last_cell, [*filter(None, cells)][-1]):
                kept[row] = cells + [""] * (self.min_cells - len(cells))
            elif len(cells) == 1 and re.search(r"[^\W\d].* |^#", cells[0]):
                self.log.drop(1, "row", "holding only a remark")
            else:
                raise self._width_error(row, len(cells))
        columns = ([cells[position] for cells in kept.values()] for position in positions)
        return np.array(list(kept), np.int64), [pa.array(each, pa.string()) for each in columns]

    def _width_error(self, row: int, cells: int) -> DataError:
        """Returns the error for a row that has too few or too many cells."""
        self._check_quotes()
        cause = (
            "The file may have been cut short, or a cell left out"
            if cells < self.min_cells
            else f"A column may lack its name, or a cell with {self.delimiter!r} its quotes"
        )
        return DataError(
            f"{self.path}, row {row}: {counted(cells, 'cell')} under {self.min_cells} column "
            f"names. {cause}. Correct the row, or check the file in a spreadsheet and save it "
            "from there."
        )

    def _check_quotes(self) -> None:
        """Raises if a quote is never closed. Arrow would read the later rows as one cell."""
        gap = re.escape(self.delimiter)
        quoted = rf'"(?<![^{gap}\r\n]")[^"]*(?:""[^"]*)*("[ ]*(?:[{gap}\r\n]|\Z))?'
        for cell in re.compile(quoted.encode()).finditer(self.data, self.start):
            if cell[1] is None and re.search(rb"[\r\n][^\r\n]", cell[0]):
                raise DataError(
                    f"{self.path}, line {len(self.data[: cell.start() + 1].splitlines())}: a "
                    "quotation mark opens a cell and never closes it, so the rows below would be "
                    "lost. Remove or close it."
                )


def _blank(batch: pa.RecordBatch, first: int) -> NDArray[np.bool_]:
    """Returns, for each row, whether all its cells from column `first` onwards are empty."""
    blank = np.ones(len(batch), bool)
    for position in range(first, batch.num_columns):
        if blank.any():
            cells = batch[position]
            empty = pc.or_(pc.equal(cells, ""), pc.utf8_is_space(cells))
            blank &= empty.to_numpy(zero_copy_only=False)
    return blank
