"""The part of a correlation that comes from cutting two normal variables into categories.

Items that are alike in difficulty correlate more for that reason alone, which gives a test of one
thing a second component, the *difficulty factor*. By Mehler's expansion, the correlation of two
items whose underlying variables correlate ρ is Σ bₘ b′ₘ ρᵐ, and only the first term is wanted.
"""

import numpy as np
from scipy.special import ndtri

from irtbook.numerics.arrays import Floats

_TERMS = 8
_MOST = 0.9  # of an underlying correlation; the series needs more terms beyond
_ROUNDS = 10
_STEP = 0.5  # of each round; a whole one would overshoot for items that nearly all get right


def hermite_series(counts: Floats) -> Floats:
    """Terms by items: each item's bₘ, from its counts in each category."""
    shares, scores = counts / counts.sum(axis=1, keepdims=True), np.arange(counts.shape[1])
    sd = np.sqrt(shares @ scores**2 - (shares @ scores) ** 2)
    cuts = ndtri(shares.cumsum(axis=1)[:, :-1].clip(1e-15, 1 - 1e-15))
    previous, current, series = 0 * cuts, np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi), []
    for m in range(1, _TERMS + 1):
        series.append(current.sum(axis=1) / np.sqrt(m) / sd)
        previous, current = current, (cuts * current - np.sqrt(m - 1) * previous) / np.sqrt(m)
    return np.array(series)


def without_difficulty_factors(matrix: Floats, series: Floats, rank: int) -> Floats:
    """The correlations less their higher terms, supposing that there are `rank` factors."""
    first, adjusted = np.outer(series[0], series[0]), matrix.copy()
    values, vectors = np.linalg.eigh(matrix)
    vectors = vectors[:, -rank:]
    np.fill_diagonal(adjusted, vectors**2 @ (values[-rank:] - values[:-rank].mean()))
    for _ in range(_ROUNDS):
        vectors = np.linalg.qr(adjusted @ (adjusted @ vectors))[0]
        common = vectors @ (vectors.T @ adjusted @ vectors) @ vectors.T
        underlying, higher = (common / first).clip(-_MOST, _MOST), np.zeros_like(matrix)
        for term in series[:0:-1]:
            higher += np.outer(term, term)
            higher *= underlying
        adjusted += _STEP * (matrix - higher * underlying - adjusted)
        np.fill_diagonal(adjusted, np.minimum(np.diag(common), _MOST * np.diag(first)))
    np.fill_diagonal(adjusted, 1)
    return adjusted
