"""Removes the part of a correlation that is due to cutting normal variables into categories.

Items of similar difficulty correlate more for that reason alone. A one-dimensional test then shows
a second component, known as a *difficulty factor*. By Mehler's expansion, two items whose
underlying normal variables correlate ρ have the correlation Σ bₘ b′ₘ ρᵐ, summed over m ≥ 1. The
terms after the first are the categorisation bias.
"""

import numpy as np
from scipy.special import ndtri

from irtbook.numerics.arrays import Floats

_TERMS = 8
_MAX_CORRELATION = (
    0.9  # An underlying correlation is capped here, because a larger one would need more terms.
)
_ROUNDS = 10
# Each round takes this share of its correction. A full step would overshoot for items that nearly
# everyone gets right.
_STEP = 0.5


def hermite_series(counts: Floats) -> Floats:
    """Return each item's bₘ, as terms by items, from its counts in each category."""
    shares, scores = counts / counts.sum(axis=1, keepdims=True), np.arange(counts.shape[1])
    sd = np.sqrt(shares @ scores**2 - (shares @ scores) ** 2)
    cuts = ndtri(shares.cumsum(axis=1)[:, :-1].clip(1e-15, 1 - 1e-15))
    previous, current, series = 0 * cuts, np.exp(-(cuts**2) / 2) / np.sqrt(2 * np.pi), []
    for m in range(1, _TERMS + 1):
        series.append(current.sum(axis=1) / np.sqrt(m) / sd)
        previous, current = current, (cuts * current - np.sqrt(m - 1) * previous) / np.sqrt(m)
    return np.array(series)


def without_difficulty_factors(matrix: Floats, series: Floats, rank: int) -> Floats:
    """Return the correlation matrix without its categorisation bias.

    The bias depends on the underlying correlations, which are estimated from `rank` common factors.
    The two are computed in turn for a fixed number of rounds.
    """
    first, adjusted = np.outer(series[0], series[0]), matrix.copy()
    values, vectors = np.linalg.eigh(matrix)
    vectors = vectors[:, -rank:]
    np.fill_diagonal(adjusted, vectors**2 @ (values[-rank:] - values[:-rank].mean()))
    for _ in range(_ROUNDS):
        vectors = np.linalg.qr(adjusted @ (adjusted @ vectors))[0]
        common = vectors @ (vectors.T @ adjusted @ vectors) @ vectors.T
        underlying = (common / first).clip(-_MAX_CORRELATION, _MAX_CORRELATION)
        categorisation_bias = np.zeros_like(matrix)
        for term in series[:0:-1]:
            categorisation_bias += np.outer(term, term)
            categorisation_bias *= underlying
        adjusted += _STEP * (matrix - categorisation_bias * underlying - adjusted)
        np.fill_diagonal(adjusted, np.minimum(np.diag(common), _MAX_CORRELATION * np.diag(first)))
    np.fill_diagonal(adjusted, 1)
    return adjusted
