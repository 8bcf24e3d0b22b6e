"""A file of any format as columns of text, read in batches so that memory stays small."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from irtbook.data.limits import refuse_beyond
from irtbook.data.text import as_text, fold, listing
from irtbook.errors import DataError, did_you_mean

HEAD_ROWS = 200  # the header is looked for among this many

# The rows' numbers as a spreadsheet shows them, and one array for each column asked for.
Batch = tuple[NDArray[np.int64], list[pa.Array]]


@dataclass
class Log:
    """What happened to a file on its way to the responses. It holds nobody's values."""

    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def drop(self, count: int | np.integer, unit: str, reason: str) -> None:
        if count:
            self.dropped[unit, reason] += int(count)


@dataclass
class Table:
    path: Path
    header: list[str]
    batches: Callable[[Sequence[int]], Iterator[Batch]]
    texts: dict[str, str] = field(default_factory=dict)  # SPSS and Stata label their columns
    value_labels: dict[str, dict[str, str]] = field(default_factory=dict)  # and their codes
    may_group_by_point: bool = False  # 1.234 may be a thousand where semicolons part the cells
    missing_ranges: dict[str, list[tuple[Any, Any]]] = field(default_factory=dict)  # by column
    blank_rows: list[int] = field(default_factory=list)  # of empty cells, once they are read

    def __post_init__(self) -> None:
        self._by_name: dict[str, list[int]] = {}
        for position, name in enumerate(self.header):
            self._by_name.setdefault(fold(name), []).append(position)

    def has(self, name: str) -> bool:
        return fold(name) in self._by_name

    def position(self, name: str) -> int:
        """Of the column with this name, in another case if none has it exactly."""
        alike = self._by_name.get(fold(name), [])
        found = [position for position in alike if self.header[position] == name] or alike
        if not found:
            hint = did_you_mean(name, self.header)
            hint = hint or f" Its columns are {listing(filter(None, self.header), 12)}."
            raise DataError(f"{self.path} has no column '{name}'.{hint}")
        if len(found) > 1:
            raise DataError(
                f"{self.path} has {len(found)} columns named '{name}' (columns "
                f"{listing(position + 1 for position in found)}). Rename all but one."
            )
        return found[0]

    def labels(self, name: str) -> dict[str, str]:
        return self.value_labels.get(self.header[self.position(name)], {})

    def declares_missing(self, name: str, text: str) -> bool:
        """Whether SPSS or Stata takes this cell for a missing value."""
        for low, high in self.missing_ranges.get(self.header[self.position(name)], ()):
            if isinstance(low, str):
                if text == as_text(low):
                    return True
            elif re.fullmatch(r"-?[0-9]+(\.[0-9]+)?", text) and low <= float(text) <= high:
                return True
        return False

    def load(
        self, names: Iterable[str], most_rows: int, *, one_batch: bool = False
    ) -> pd.DataFrame:
        """These columns as categories of text, by row number. An empty cell is ''."""
        names = list(dict.fromkeys(names))
        rows = [np.empty(0, np.int64)]
        columns = [_Column() for _ in names]
        for numbers, arrays in self.batches([self.position(name) for name in names]):
            rows.append(numbers)
            refuse_beyond(self.path, sum(map(len, rows)), most_rows, "rows")
            for column, array in zip(columns, arrays, strict=True):
                column.add(array)
            if one_batch and len(numbers):
                break
        frame = pd.DataFrame(
            {name: columns.pop(0).finish() for name in names}, np.concatenate(rows), copy=False
        )
        return frame if frame.index.is_monotonic_increasing else frame.sort_index()


class _Column:
    """Keeps a byte or two for a cell, and turns each distinct value into text only once."""

    def __init__(self) -> None:
        self.values: list[pa.Array] = []
        self.codes: list[NDArray[np.signedinteger]] = []

    def add(self, array: pa.Array) -> None:
        if pa.types.is_dictionary(array.type):
            array = array.dictionary_decode()
        encoded = array.dictionary_encode(null_encoding="encode")
        self.values.append(encoded.dictionary)
        self.codes.append(_narrow(encoded.indices.to_numpy(), len(encoded.dictionary)))

    def finish(self) -> pd.Categorical:
        # A batch with no value at all has no type of its own.
        kinds = {each.type for each in self.values} - {pa.null()}
        kind = kinds.pop() if len(kinds) == 1 else pa.string()
        values = pa.concat_arrays([pa.array([], kind), *(each.cast(kind) for each in self.values)])
        distinct = values.dictionary_encode(null_encoding="encode")
        merged, texts = pd.factorize(
            np.array(list(map(as_text, distinct.dictionary.to_pylist())), object)
        )
        final = _narrow(merged, len(texts))[distinct.indices.to_numpy()]
        by_batch = np.split(final, np.cumsum([len(each) for each in self.values], dtype=int))
        codes = [
            final[:0],
            *(lookup[old] for lookup, old in zip(by_batch, self.codes, strict=False)),
        ]
        return pd.Categorical.from_codes(np.concatenate(codes), pd.Index(texts, dtype=object))


def _narrow(codes: NDArray[np.signedinteger], size: int) -> NDArray[np.signedinteger]:
    return codes.astype(np.min_scalar_type(-1 - size))


def column_names(rows: Sequence[Sequence[str]], at: int, expected: frozenset[str]) -> list[str]:
    """Those of the header at this position. Qualtrics' legacy export has V1, V2, … above some."""
    header, below = list(rows[at]), next(iter(rows[at + 1 :]), ())
    if header[:1] == ["V1"] and "responseid" in map(fold, below[:1]):
        for position, (name, other) in enumerate(zip(header, below, strict=False)):
            if re.fullmatch(r"V[0-9]+", name) and other and fold(name) not in expected:
                header[position] = other
    return header


def find_header(rows: Sequence[Sequence[str]], expected: frozenset[str]) -> tuple[int, int]:
    """The header's position among the first rows, and how many expected names it holds."""
    found = [len(expected.intersection(map(fold, row))) for row in rows]
    # Values can look like names: ID is Indonesia, and items may be called 1, 2, 3. So one match
    # proves nothing, and the first row with three is not outdone by a later one.
    if expected and (most := max(found, default=0)) >= min(2, len(expected)):
        at = next(at for at, count in enumerate(found) if count >= min(3, most))
        return at, found[at]
    # A title fills fewer cells than the rows of the table do.
    filled = [sum(map(bool, row)) for row in rows]
    at = next((at for at, cells in enumerate(filled) if 2 * cells > max(filled)), 0)
    return at, sum(found[at : at + 1])
