"""Defines `Table`, which presents a file of any format as columns of text.

Rows are read in batches and stored as categories, so that a large file needs little memory.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from irtbook.data.formats.header import Header
from irtbook.data.formats.text_columns import plain_integers
from irtbook.data.layouts import match
from irtbook.data.limits import refuse_beyond
from irtbook.data.text import as_text, fold, listing
from irtbook.errors import DataError, did_you_mean

_MANY_VALUES = 50_000  # With more distinct values, a batch is not worth encoding by itself.
_LOOKUP_SIZE = 20_000_000  # Integers below this are encoded through a table with a place for each.

# A batch holds its rows' numbers, as a spreadsheet shows them, and an array for each requested
# column.
Batch = tuple[NDArray[np.int64], list[pa.Array]]


@dataclass
class ReadingLog:
    """A record of what was dropped while reading a file, and notes for the user.

    `dropped` counts by unit (such as "row") and reason. The log holds no individual's data.
    """

    dropped: Counter[tuple[str, str]] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)

    def drop(self, count: int | np.integer, unit: str, reason: str) -> None:
        if count:
            self.dropped[unit, reason] += int(count)


@dataclass
class Table:
    """An opened file, whose header is known and whose rows are read on request.

    Attributes:
        path: The file.
        top: The header, whose `names`, `layout` and `points` are also attributes of the table.
        batches: A function that yields the columns at the given positions, in batches of rows.
        texts: The label of each column, in an SPSS or Stata file.
        value_labels: The label of each code by column, in an SPSS or Stata file.
        may_group_by_point: Whether 1.234 might mean 1234, as in a file delimited by semicolons.
        missing_ranges: By column, the ranges of values that the file declares missing.
        blank_rows: The numbers of the rows whose cells are all empty. `batches` fills it in.
        advice: The error to give if the items are not found, if the file seems to lack a header.
    """

    path: Path
    top: Header
    batches: Callable[[Sequence[int]], Iterator[Batch]]
    texts: dict[str, str] = field(default_factory=dict)
    value_labels: dict[str, dict[str, str]] = field(default_factory=dict)
    may_group_by_point: bool = False
    missing_ranges: dict[str, list[tuple[Any, Any]]] = field(default_factory=dict)
    blank_rows: list[int] = field(default_factory=list)
    advice: str | None = None

    def __post_init__(self) -> None:
        self.header, self.layout, self.points = self.top.names, self.top.layout, self.top.points
        self._by_name: dict[str, list[int]] = {}
        for position, name in enumerate(self.header):
            self._by_name.setdefault(fold(name), []).append(position)

    def has(self, name: str) -> bool:
        return fold(name) in self._by_name

    def find(self, pattern: str | None) -> str | None:
        """Returns the first name that matches a pattern of the layout, or None."""
        return next((name for name in self.header if match(pattern, name)), None)

    def position(self, name: str) -> int:
        """Returns the position of a column, ignoring case if no name matches exactly."""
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
        """Returns whether an SPSS or Stata file declares this value of the column to be missing."""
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
        """Returns these columns as categoricals of text, indexed by row number.

        An empty cell is "". It raises if there are more than `most_rows` rows. With `one_batch`, it
        reads only the first batch.
        """
        names = list(dict.fromkeys(names))
        rows: list[pd.Index] = []
        columns = [_Column() for _ in names]
        for numbers, arrays in self.batches([self.position(name) for name in names]):
            if len(numbers):
                unbroken = (np.diff(numbers) == 1).all()  # A range needs no memory.
                rows.append(pd.Index(range(numbers[0], numbers[-1] + 1) if unbroken else numbers))
            refuse_beyond(self.path, sum(map(len, rows)), most_rows, "rows")
            for column, array in zip(columns, arrays, strict=True):
                column.add(array)
            if one_batch and len(numbers):
                break
        index = rows[0].append(rows[1:]) if rows else pd.RangeIndex(0)
        frame = pd.DataFrame({name: columns.pop(0).finish() for name in names}, index, copy=False)
        return frame if frame.index.is_monotonic_increasing else frame.sort_index()


class _Column:
    """Collects a column's batches as small codes, and converts each distinct value only once.

    A column such as the ids of a shuffled long file has nearly all its values in every batch. After
    the first such batch, the batches of integers are collected and encoded together.
    """

    def __init__(self) -> None:
        self.integers: list[NDArray[np.int32]] = []
        self.values: list[pa.Array] = []
        self.codes: list[NDArray[np.signedinteger]] = []

    def add(self, array: pa.Array) -> None:
        if not len(array):
            return
        if pa.types.is_dictionary(array.type):
            array = array.dictionary_decode()
        many = self.values and len(self.values[-1]) > _MANY_VALUES and array.type == pa.string()
        numbers = plain_integers(array) if many else None
        if numbers is not None and numbers.max() < _LOOKUP_SIZE:
            self.integers.append(numbers.astype(np.int32))
            return
        self._encode_integers()
        self._encode(array)

    def _encode_integers(self) -> None:
        """Encodes the batches of integers through a lookup table, which is faster than hashing."""
        if not self.integers:
            return
        seen = np.zeros(max(each.max() for each in self.integers) + 1, bool)
        for each in self.integers:
            seen[each] = True
        lookup = seen.cumsum(dtype=np.int32) - 1
        self.values.append(pa.array(np.flatnonzero(seen)).cast(pa.string()))
        self.codes.append(np.concatenate([lookup[each] for each in self.integers]))
        self.integers = []

    def _encode(self, array: pa.Array) -> None:
        encoded = array.dictionary_encode(null_encoding="encode")
        self.values.append(encoded.dictionary)
        self.codes.append(_narrow(encoded.indices.to_numpy(), len(encoded.dictionary)))

    def finish(self) -> pd.Categorical:
        self._encode_integers()
        # A batch whose cells are all empty has Arrow's null type, which says nothing about the
        # column.
        kinds = {each.type for each in self.values} - {pa.null()}
        kind = kinds.pop() if len(kinds) == 1 else pa.string()
        values = pa.concat_arrays([pa.array([], kind), *(each.cast(kind) for each in self.values)])
        distinct = values.dictionary_encode(null_encoding="encode")
        if (
            kind == pa.string()
            and pc.all(pc.ascii_is_alnum(distinct.dictionary), skip_nulls=False).as_py()
        ):
            texts = distinct.dictionary.to_numpy(zero_copy_only=False)  # There is nothing to tidy.
            merged = np.arange(len(texts))
        else:
            tidied = list(map(as_text, distinct.dictionary.to_pylist()))
            merged, texts = pd.factorize(np.array(tidied, object))
        final = _narrow(merged, len(texts))[distinct.indices.to_numpy()]
        by_batch = np.split(final, np.cumsum([len(each) for each in self.values], dtype=int))
        codes = [
            final[:0],
            *(lookup[old] for lookup, old in zip(by_batch, self.codes, strict=False)),
        ]
        categories = pd.Index(texts, dtype=object)
        return pd.Categorical.from_codes(np.concatenate(codes), categories, validate=False)


def _narrow(codes: NDArray[np.signedinteger], size: int) -> NDArray[np.signedinteger]:
    """Returns the codes in the smallest signed integer type that can hold `size`."""
    return codes.astype(np.min_scalar_type(-1 - size))
