"""One block's answers, and the sums over them that a likelihood needs.

A table of every item by every respondent is quickest until most of it is empty, as in an item bank.
Then the answers are listed, and time and memory follow their number.
"""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

import numpy as np

from irtbook.core.responses import MISSING
from irtbook.numerics.arrays import Flags, Floats, Integers
from irtbook.numerics.workers import installed

_SPARSE_SHARE = 0.2  # of the table's cells
_SPARSE_FROM = 1_000_000  # cells; a smaller table is not worth importing SciPy for
_KEPT_VALUES = 2_000_000  # indicators are kept between passes up to this many


class Answers(ABC):
    shape: tuple[int, int, int]  # items, categories, respondents

    @property
    @abstractmethod
    def codes(self) -> Integers:
        """Items by respondents."""

    @property
    @abstractmethod
    def lengths(self) -> Integers:
        """How many answers each respondent gave."""

    @abstractmethod
    def take(self, rows: Integers | slice) -> "Answers": ...

    @abstractmethod
    def counts(self, weights: Floats) -> Floats:
        """Items by categories."""

    @abstractmethod
    def look_up(self, table: np.ndarray) -> np.ndarray:
        """Each respondent's sum over a table of items by categories."""

    @abstractmethod
    def total(self, table: Floats) -> Floats:
        """From items by categories by points, each respondent's sums: points by respondents."""

    @abstractmethod
    def expected_counts(self, posterior: Floats, weights: Floats) -> Floats:
        """Items by categories by points, from a posterior that is points by respondents."""

    @cached_property
    def indicators(self) -> Floats:
        """Items by categories by respondents: 1 for the category chosen."""
        categories = np.arange(self.shape[1], dtype=np.int8)
        return (self.codes[:, None] == categories[:, None]).astype(float)

    @cached_property
    def answered(self) -> Flags:
        return self.codes != MISSING

    def chunk(self, rows: slice) -> "Answers":
        """Like `take`, for one pass over these respondents."""
        return self.take(rows)


class AnswerTable(Answers):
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


class AnswerList(Answers):
    def __init__(self, matrix: Any, categories: int) -> None:
        """`matrix` has a compressed row for each respondent, and a column for each category."""
        self.matrix = matrix
        self.shape = matrix.shape[1] // categories, categories, matrix.shape[0]

    @classmethod
    def from_codes(cls, codes: Integers, categories: int) -> "AnswerList":
        from scipy.sparse import coo_array

        places = np.flatnonzero(codes != MISSING)
        items, people = np.divmod(places, codes.shape[1])
        columns = items * categories + codes.ravel()[places]
        where = people.astype(np.int32), columns.astype(np.int32)
        shape = codes.shape[1], len(codes) * categories
        return cls(coo_array((np.ones(len(places)), where), shape).tocsr(), categories)

    @cached_property
    def people(self) -> Integers:
        """Who gave each answer. `matrix.indices` says which it was."""
        return np.arange(self.shape[2]).repeat(self.lengths)

    @cached_property
    def codes(self) -> Integers:
        codes = np.full(self.shape[::2], MISSING, np.int8)
        items, categories = np.divmod(self.matrix.indices, self.shape[1])
        codes[items, self.people] = categories
        return codes

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.matrix.indptr)

    def take(self, rows: Integers | slice) -> "AnswerList":
        return AnswerList(self.matrix[rows], self.shape[1])

    def chunk(self, rows: slice) -> "AnswerList":
        """A view, where SciPy's own slice would copy."""
        matrix, starts = self.matrix, self.matrix.indptr[rows.start : rows.stop + 1]
        part = type(matrix)((len(starts) - 1, matrix.shape[1]))
        mine = slice(starts[0], starts[-1])
        part.data, part.indices = matrix.data[mine], matrix.indices[mine]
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


def answers_of(codes: Integers, categories: int) -> Answers:
    large = codes.size >= _SPARSE_FROM and installed("scipy")
    if large and np.count_nonzero(codes != MISSING) < _SPARSE_SHARE * codes.size:
        return AnswerList.from_codes(codes, categories)
    return AnswerTable(codes, categories)


def flat(table: Floats) -> Floats:
    return table.reshape(-1, table.shape[-1])
