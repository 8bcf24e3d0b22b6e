"""Covariances and correlations, each from everyone who answered both items."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from irtbook.numerics.arrays import Flags, Floats

FEWEST_FOR_A_PAIR = 10  # respondents; a correlation among fewer is mostly noise
_CELLS = 400_000  # of a working array


def chunks(rows: int, width: int) -> list[slice]:
    """Runs of rows whose working arrays, of this width, stay small."""
    size = max(_CELLS // max(width, 1), 16)
    return [slice(start, start + size) for start in range(0, rows, size)]


@dataclass(frozen=True)
class PairSums:
    """Weighted sums, items by items, over those who answered both. They add over respondents."""

    count: Floats
    values: Floats  # of the row's item
    squares: Floats  # likewise
    products: Floats

    @classmethod
    def of(cls, values: Floats, answered: Flags, weights: Floats) -> Self:
        """From respondents by items."""
        items = values.shape[1]
        total = np.zeros((4, items, items))
        for rows in chunks(len(values), min(items, 100)):
            present = answered[rows].astype(float)
            given = np.where(answered[rows], values[rows], 0.0)
            weighted = present * weights[rows, None]
            total[0] += present.T @ weighted
            total[1] += given.T @ weighted
            total[2] += (given**2).T @ weighted
            total[3] += given.T @ (given * weighted)
        return cls(*total)

    def __add__(self, other: Self) -> Self:
        pairs = zip(vars(self).values(), vars(other).values(), strict=True)
        return type(self)(*(ours + theirs for ours, theirs in pairs))

    @property
    def covariance(self) -> Floats:
        """NaN where nobody answered both."""
        means = self._mean(self.values)
        return self._mean(self.products) - means * means.T

    @property
    def correlation(self) -> Floats:
        """NaN where either item does not vary among those who answered both."""
        squares = self._mean(self.squares)
        variance = squares - self._mean(self.values) ** 2
        variance[~(variance > 1e-10 * squares)] = np.nan
        return self.covariance / np.sqrt(variance * variance.T)

    def _mean(self, sums: Floats) -> Floats:
        return sums / np.where(self.count > 0, self.count, np.nan)


def effective_weights(weights: Floats, weighting: str | None) -> Floats:
    """Weights that sum to the number of respondents whose information they hold (Kish's)."""
    return weights * weights.sum() / (weights @ weights) if weighting == "sampling" else weights
