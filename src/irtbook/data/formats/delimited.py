"""CSV and its relatives, as people and programs save them."""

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

from irtbook.data.formats.table import HEAD_ROWS, Batch, Log, Table, column_names, find_header
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import as_text, counted, fold
from irtbook.errors import DataError

_DELIMITERS = ",;\t| "
_BLOCK_BYTES = 1 << 23


def open_delimited(path: Path, expected: frozenset[str], settings: Settings, log: Log) -> Table:
    data = _decoded(path, settings.encoding).encode()
    if b"\0" in data:
        raise DataError(
            f"{path} is not a table in CSV, TSV, Excel, Parquet, SPSS or Stata format, or it is "
            f"damaged. If it is text, name its {settings.say('encoding')}."
        )
    start = io.StringIO(data[:_BLOCK_BYTES].decode(errors="ignore"), newline="")
    lines = list(islice(start, 10 * HEAD_ROWS))

    def merit(delimiter: str) -> tuple[int, int, int]:
        rows = heads[delimiter][0]
        widths = Counter(len(row) for row in rows if len(row) > 1 and delimiter != " ")
        width, alike = widths.most_common(1)[0] if widths else (0, 0)
        return find_header(rows, expected)[1], alike, width

    heads = {delimiter: _head(lines, delimiter) for delimiter in _DELIMITERS}
    delimiter = max(_DELIMITERS, key=merit)
    rows, ends = heads[delimiter]
    if not any(map(any, rows)):
        raise DataError(f"{path} holds no table. Save it again, with the column names on top.")
    at, _ = find_header(rows, expected)
    log.drop(sum(map(any, rows[:at])), "row", "above the column names")
    header = column_names(rows, at, expected)
    if _has_row_names(rows[at:], lines[ends[at] :], delimiter):
        header.insert(0, "row names" if "id" in map(fold, header) else "id")
    most = len(header)
    while not header[-1]:
        header.pop()
    # Some programs end every row with a delimiter, but not the header; others do the opposite.
    widths = Counter(len(row) for row in rows[at:] if len(row) >= len(header))
    body = _Body(
        path,
        data,
        start=len("".join(lines[: ends[at]]).encode()),
        first_row=at + 2,
        delimiter=delimiter,
        most=most,
        least=len(header),
        width=widths.most_common(1)[0][0],
        log=log,
        blank_rows=[],
    )
    return Table(
        path, header, body.batches, may_group_by_point=delimiter == ";", blank_rows=body.blank_rows
    )


def _decoded(path: Path, encoding: str | None) -> str:
    named = [encoding] if encoding else []
    text = UnicodeDammit(path.read_bytes(), named, user_encodings=["utf-8", "windows-1252"])
    return text.unicode_markup or ""


def _has_row_names(rows: list[list[str]], lines: list[str], delimiter: str) -> bool:
    """R's write.table starts each row with a name, and gives that column no heading."""
    header, body = rows[0], [row for row in rows[1:] if len(row) > 1 and any(row)]
    quoted = next((line.startswith('"') for line in lines if line.strip()), False)
    return (
        {len(row) for row in body} == {len(header) + 1}
        and any(row[-1] for row in body)
        and len({row[0] for row in body} - {""}) == len(body)
        and (quoted or (delimiter in "\t " and fold(header[0]) != "id"))
    )


def _head(lines: Iterable[str], delimiter: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and the number of lines that each has used up."""
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, ends = [], []
    with suppress(csv.Error):  # under the wrong delimiter a quote may never close
        for row in islice(reader, HEAD_ROWS):
            rows.append([as_text(cell) for cell in row])
            ends.append(reader.line_num)
    return rows, ends


@dataclass(frozen=True)
class _Body:
    """The rows under the header. Arrow reads those of the usual width, and `csv` the others."""

    path: Path
    data: bytes
    start: int
    first_row: int
    delimiter: str
    least: int  # a row has a cell for every name,
    most: int  # and nothing beyond the header's last cell
    width: int
    log: Log
    blank_rows: list[int]

    def batches(self, positions: Sequence[int]) -> Iterator[Batch]:
        if self.start >= len(self.data):
            return
        uneven: dict[int, str] = {}
        skipped: list[int] = []  # those of them that lie below the rows numbered so far
        last, count = self.first_row - 1, 0
        spaced_quotes = f'{self.delimiter} "'.encode() in self.data
        try:
            for batch in self._reader(uneven):
                skipped = [row for row in (*skipped, *uneven) if row > last]
                rows = np.arange(last + 1, last + 1 + len(batch) + len(skipped))
                rows = rows[~np.isin(rows, skipped)][: len(batch)]
                last, count = int(rows.max(initial=last)), count + len(batch) + len(uneven)
                if not (fits := _blank(batch, self.most)).all():
                    raise self._misfit(rows[fits.argmin()], self.width)
                empty = _blank(batch, 0)
                self._note_empty(rows[empty].tolist())
                kept = batch.select(positions)
                columns = kept.filter(~empty).columns if empty.any() else kept.columns
                if spaced_quotes:
                    columns = [pc.replace_substring_regex(c, '^ +"(.*)"$', r"\1") for c in columns]
                yield rows[~empty], columns
                yield self._repaired(uneven, positions)
        except pa.ArrowInvalid as error:
            self._check_quotes()
            raise DataError(f"{self.path} cannot be read ({error}). Export it again.") from error
        count += len(uneven)
        yield self._repaired(uneven, positions)
        feeds, returns, both = (self.data.count(end, self.start) for end in (b"\n", b"\r", b"\r\n"))
        if count < feeds + returns - both + (self.data[-1] not in b"\r\n"):  # a cell spans lines
            self._check_quotes()

    def _note_empty(self, rows: list[int]) -> None:
        with_cells = [row for row in rows if row in self._rows_of_empty_cells]
        self.blank_rows.extend(with_cells)
        self.log.drop(len(rows) - len(with_cells), "row", "left empty")

    @cached_property
    def _rows_of_empty_cells(self) -> set[int]:
        """Arrow reads ",,," as it reads a bare line, but only the first is a row of the table."""
        gap = re.escape(self.delimiter)
        candidate = re.compile(rf'[\r\n][ "]*{gap}[ "{gap}]*(?![^\r\n])'.encode())
        if self.delimiter == " " or not candidate.search(self.data, self.start - 1):
            return set()
        text = io.TextIOWrapper(io.BytesIO(self.data[self.start :]), "utf-8", newline="")
        found = set()
        with suppress(csv.Error):  # a quote left open is told of later
            for row, cells in enumerate(csv.reader(text, delimiter=self.delimiter), self.first_row):
                if len(cells) > 1 and not any(map(str.strip, cells)):
                    found.add(row)
        return found

    def _reader(self, uneven: dict[int, str]) -> arrow_csv.CSVStreamingReader:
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

    def _repaired(self, uneven: dict[int, str], positions: Sequence[int]) -> Batch:
        """Takes the uneven rows, which must leave no doubt about where each cell belongs."""
        kept = {}
        for row in list(uneven):
            lines = io.StringIO(uneven.pop(row), newline="")
            cells = next(iter(_head(lines, self.delimiter)[0]), None)
            if cells is None:
                raise self._misfit(row, 1)
            if not any(cells):
                self._note_empty([row])
            elif self.least <= len(cells) and not any(cells[self.most :]):
                kept[row] = cells
            elif len(cells) == 1 and re.search(r"[^\W\d].* |^#", cells[0]):
                self.log.drop(1, "row", "holding only a remark")
            else:
                raise self._misfit(row, len(cells))
        columns = ([cells[position] for cells in kept.values()] for position in positions)
        return np.array(list(kept), np.int64), [pa.array(each, pa.string()) for each in columns]

    def _misfit(self, row: int, cells: int) -> DataError:
        self._check_quotes()
        cause = (
            "The file may have been cut short, or a cell left out"
            if cells < self.least
            else f"A column may lack its name, or a cell with {self.delimiter!r} its quotes"
        )
        return DataError(
            f"{self.path}, row {row}: {counted(cells, 'cell')} under {self.least} column names. "
            f"{cause}. Correct the row, or check the file in a spreadsheet and save it from there."
        )

    def _check_quotes(self) -> None:
        """A quote left open would swallow the rows below it, and Arrow does not object."""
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
    """Which rows hold nothing from this column on."""
    blank = np.ones(len(batch), bool)
    for position in range(first, batch.num_columns):
        if blank.any():
            blank &= pc.binary_length(pc.utf8_trim_whitespace(batch[position])).to_numpy() == 0
    return blank
