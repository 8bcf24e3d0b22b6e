"""The answers to one block of items, and the sums over them that the likelihood needs.

A dense table of items by respondents is fastest unless most of it is empty, as in an item bank. In
that case a sparse matrix lists the answers, so that time and memory grow only with their number.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from irtbook.core.responses import MISSING
from irtbook.numerics.arrays import Flags, Floats, Integers
from irtbook.numerics.workers import installed

_SPARSE_SHARE = 0.2  # Answers are listed if they fill less than this share of the table.
_SPARSE_FROM = 1_000_000  # A table with fewer cells is not worth the time to import SciPy.
_KEPT_VALUES = 2_000_000  # Arrays of indicators up to this size are cached between passes.


class BlockAnswers(ABC):
    """The answers to one block of items, stored in either a dense or a sparse form."""

    shape: tuple[int, int, int]  # items, categories, respondents

    @property
    @abstractmethod
    def codes(self) -> Integers:
        """The category chosen, or `MISSING`, as items by respondents."""

    @property
    @abstractmethod
    def lengths(self) -> Integers:
        """The number of answers that each respondent gave."""

    @abstractmethod
    def take(self, rows: Integers | slice) -> "BlockAnswers":
        """Return the answers of the respondents at these positions."""

    @abstractmethod
    def counts(self, weights: Floats) -> Floats:
        """Return the total weight of those who chose each category, as items by categories."""

    @abstractmethod
    def look_up(self, table: np.ndarray) -> np.ndarray:
        """Sum a table of items by categories over the categories that each respondent chose."""

    @abstractmethod
    def total(self, table: Floats) -> Floats:
        """Sum a table of items by categories by points over each respondent's answers.

        The result is points by respondents.
        """

    @abstractmethod
    def expected_counts(self, posterior: Floats, weights: Floats) -> Floats:
        """Return the expected number of answers, as items by categories by points.

        `posterior` is points by respondents, and `weights` has each respondent's weight.
        """

    @cached_property
    def indicators(self) -> Floats:
        """An array of items by categories by respondents, with 1 for each category chosen."""
        categories = np.arange(self.shape[1], dtype=np.int8)
        return (self.codes[:, None] == categories[:, None]).astype(float)

    @cached_property
    def answered(self) -> Flags:
        return self.codes != MISSING

    def chunk(self, rows: slice) -> "BlockAnswers":
        """Do the same as `take`, but share memory with these answers where that is possible."""
        return self.take(rows)


class AnswerTable(BlockAnswers):
    """Answers stored as a dense table of items by respondents."""

    def __init__(self, codes: Integers, categories: int) -> None:
        self._codes, self.shape = codes, (len(codes), categories, codes.shape[1])

    @property
    def codes(self) -> Integers:
        return self._codes

    @cached_property
    def lengths(self) -> Integers:
        return (self.codes != MISSING).sum(axis=0, dtype=np.int16)

    def take(self, rows: Integers | slice) -> "AnswerTable":
        codes = self.codes[:, rows] if isinstance(rows, slice) else self.codes.take(rows, axis=1)
        return AnswerTable(codes, self.shape[1])

    def chunk(self, rows: slice) -> "AnswerTable":
        part = self.take(rows)
        if self.codes.size * self.shape[1] <= _KEPT_VALUES:
            part.indicators = self.indicators[..., rows]
        return part

    def counts(self, weights: Floats) -> Floats:
        if self.codes.size * self.shape[1] <= _KEPT_VALUES:
            return self.indicators @ weights
        size = self.shape[1] + 1
        return np.array([np.bincount(item + 1, weights, size)[1:] for item in self.codes], float)

    def look_up(self, table: np.ndarray) -> np.ndarray:
        padded = np.zeros((len(table), table.shape[1] + 1), table.dtype)
        padded[:, :-1] = table
        sums = np.zeros(self.shape[2], table.dtype)
        for values, codes in zip(padded, self.codes, strict=True):
            sums += values.take(codes)
        return sums

    def total(self, table: Floats) -> Floats:
        return flat(table).T @ flat(self.indicators)

    def expected_counts(self, posterior: Floats, weights: Floats) -> Floats:
        indicators = flat(self.indicators)
        if len(indicators) < len(posterior):
            counts = (indicators * weights) @ posterior.T
        else:
            counts = indicators @ (posterior * weights).T
        return counts.reshape(*self.shape[:2], -1)


class AnswerList(BlockAnswers):
    """Answers stored as a sparse matrix, for data in which most answers are missing."""

    def __init__(self, matrix: Any, categories: int) -> None:
        """`matrix` is a CSR array of respondents, with a column for each item and category."""
        self.matrix = matrix
        self.shape = matrix.shape[1] // categories, categories, matrix.shape[0]

    @classmethod
    def from_codes(cls, codes: Integers, categories: int) -> "AnswerList":
        from scipy.sparse import coo_array

        places = np.flatnonzero(codes != MISSING)
        items, respondents = np.divmod(places, codes.shape[1])
        columns = items * categories + codes.ravel()[places]
        where = respondents.astype(np.int32), columns.astype(np.int32)
        shape = codes.shape[1], len(codes) * categories
        return cls(coo_array((np.ones(len(places)), where), shape).tocsr(), categories)

    @cached_property
    def respondents(self) -> Integers:
        """The respondent who gave each answer, in the order of `matrix.indices`."""
        return np.arange(self.shape[2]).repeat(self.lengths)

    @cached_property
    def codes(self) -> Integers:
        codes = np.full(self.shape[::2], MISSING, np.int8)
        items, categories = np.divmod(self.matrix.indices, self.shape[1])
        codes[items, self.respondents] = categories
        return codes

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.matrix.indptr)

    def take(self, rows: Integers | slice) -> "AnswerList":
        return AnswerList(self.matrix[rows], self.shape[1])

    def chunk(self, rows: slice) -> "AnswerList":
        """Return a view of these respondents. SciPy's own slicing would copy them."""
        matrix, starts = self.matrix, self.matrix.indptr[rows.start : rows.stop + 1]
        part = type(matrix)((len(starts) - 1, matrix.shape[1]))
        entries = slice(starts[0], starts[-1])
        part.data, part.indices = matrix.data[entries], matrix.indices[entries]
        part.indptr = starts - starts[0]
        return AnswerList(part, self.shape[1])

    def counts(self, weights: Floats) -> Floats:
        return (self.matrix.T @ weights).reshape(self.shape[:2])

    def look_up(self, table: np.ndarray) -> np.ndarray:
        running = np.zeros(self.matrix.nnz + 1, table.dtype)
        np.cumsum(table.take(self.matrix.indices), out=running[1:])
        return np.diff(running[self.matrix.indptr])

    def total(self, table: Floats) -> Floats:
        return (self.matrix @ flat(table)).T

    def expected_counts(self, posterior: Floats, weights: Floats) -> Floats:
        weighted = np.multiply(posterior.T, weights[:, None], order="C")
        return (self.matrix.T @ weighted).reshape(*self.shape[:2], -1)


def answers_of(codes: Integers, categories: int) -> BlockAnswers:
    """Store these codes (items by respondents) in whichever form is faster."""
    large = codes.size >= _SPARSE_FROM and installed("scipy")
    if large and np.count_nonzero(codes != MISSING) < _SPARSE_SHARE * codes.size:
        return AnswerList.from_codes(codes, categories)
    return AnswerTable(codes, categories)


def flat(table: Floats) -> Floats:
    """Merge all the axes of an array but its last."""
    return table.reshape(-1, table.shape[-1])
