"""Reads text files in which each variable has fixed positions in the line, and no header."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from irtbook.data.formats.header import Header
from irtbook.data.formats.table import Batch, ReadingLog, Table
from irtbook.data.settings.parsed import Settings
from irtbook.errors import DataError

_BATCH_CHARACTERS = 8_000_000


def open_fixed_width(path: Path, text: str, settings: Settings, log: ReadingLog) -> Table:
    """Returns the table whose columns are at the positions that `fixed_width` gives."""
    every_line = _lines(text)
    numbers = np.flatnonzero([bool(line) for line in every_line]) + 1
    lines, spans = list(filter(None, every_line)), list(settings.fixed_width.values())
    log.drop(len(every_line) - len(lines), "row", "left empty")
    width, longest = max(span.stop for span in spans), max(map(len, lines), default=0)
    if beyond := [name for name, span in settings.fixed_width.items() if span.start >= longest]:
        raise DataError(
            f"The lines of {path} have at most {longest:,} characters, so they end before "
            f"{beyond[0]}. Correct {settings.show('fixed_width')}, which counts from 1."
        )
    _refuse_shifted_lines(path, lines, numbers, spans, settings)

    def batches(positions: Sequence[int]) -> Iterator[Batch]:
        size = max(_BATCH_CHARACTERS // width, 1)
        for start in range(0, len(lines), size):
            characters = _characters(lines[start : start + size], width)
            parts = (np.ascontiguousarray(characters[:, spans[at]]) for at in positions)
            cells = [pa.array(part.view(f"U{part.shape[1]}").ravel()) for part in parts]
            yield numbers[start : start + size], cells

    return Table(path, Header(list(settings.fixed_width)), batches)


def _lines(text: str) -> list[str]:
    # Programs for MS-DOS end a file with Ctrl-Z.
    return [line.rstrip() for line in re.split(r"\r\n?|\n", text.rstrip("\x1a\r\n"))]


def _characters(lines: list[str], width: int) -> NDArray[np.str_]:
    """Returns the lines' first characters, shaped (lines, `width`), with "" beyond a line's end."""
    return np.array(lines, f"U{width}").view("U1").reshape(-1, width)


def _refuse_shifted_lines(
    path: Path, lines: list[str], numbers: NDArray[np.intp], spans: list[slice], settings: Settings
) -> None:
    """Raises if a line has a character beside a column, where nearly all others have a space.

    One character too many or too few would otherwise give each answer to the neighbouring item.
    """
    used = {at for span in spans for at in range(span.start, span.stop)}
    for at in sorted({at for span in spans for at in (span.start - 1, span.stop)} - used - {-1}):
        filled = np.flatnonzero([line[at : at + 1].strip() != "" for line in lines])
        if 0 < len(filled) <= max(len(lines) / 20, 1) < len(lines):
            raise DataError(
                f"{path}, line {numbers[filled[0]]}: there is '{lines[filled[0]][at]}' at position "
                f"{at + 1}, where the other lines have a space, so its columns seem to be shifted. "
                f"Align the line, or delete it if it is a heading. If it is right, name that "
                f"position in {settings.show('fixed_width')}."
            )


def advise_fixed_width(path: Path, start: Sequence[str], settings: Settings) -> str | None:
    """Returns the message for a file whose first lines look like fixed columns, or else None."""
    lines = list(filter(None, _lines("".join(start))))
    if len(lines) < 3 or any(re.search(r"[,;\t|]", line) for line in lines):
        return None
    width, count = Counter(map(len, lines)).most_common(1)[0]
    filled = np.char.strip(_characters(lines, width)) != ""
    shape = "".join(np.where(filled.mean(axis=0) > 0.1, "x", " "))
    fields = [field.span() for field in re.finditer("x+", shape)]
    first, last = max(fields, key=lambda field: (field[1] - field[0], field[0]), default=(0, 0))
    if 2 * count < len(lines) or len(lines[0]) != width or last - first < 4:
        return None
    items = f"q1..q{last - first}"
    names = [
        items if a == first else f"v{at + 1}" if at else "id" for at, (a, _) in enumerate(fields)
    ]
    places = [f"{a + 1}-{b}" if b > a + 1 else str(b) for a, b in fields]
    return (
        f"{path} has no column names, and seems to have columns of fixed width. It is read once "
        "you give each column's name and positions. Check these against the file's codebook: "
        f"{settings.show('fixed_width', dict(zip(names, places, strict=True)))} with "
        f"{settings.show('items', [items])}."
    )
