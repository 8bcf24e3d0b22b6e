"""Points for averaging over a population."""

from functools import cache
from math import gamma, pi

import numpy as np
from scipy.special import ndtri

from irtbook.numerics.arrays import Floats

_RADIUS = 5.6  # SDs; the density there is 1.5e-7 of its peak
_MOST_POINTS = 2**13
_FEWEST_POINTS = 2**9
_MOST_VALUES = 2**22  # in a table of probabilities


def standard_normal_points(spacing: Floats, width: int) -> tuple[Floats, Floats]:
    """Points by dimensions, and their weights: an even grid, or Sobol points if that is too large.

    `width` is the number of values that the caller will hold for each point.
    """
    size = len(spacing)
    most = int(np.clip(2 ** int(np.log2(_MOST_VALUES / width)), _FEWEST_POINTS, _MOST_POINTS))
    if pi ** (size / 2) / gamma(size / 2 + 1) * np.prod(_RADIUS / spacing) > most:
        return _balanced(size, most), np.full(most, 1 / most)
    if size == 1:  # here finer costs nothing
        spacing = spacing / 1.5
    axes = [step * np.arange(-(_RADIUS // step), _RADIUS // step + 1) for step in spacing]
    points = np.stack(np.meshgrid(*axes, indexing="ij"), axis=-1).reshape(-1, size)
    points = points[(points**2).sum(axis=1) <= _RADIUS**2]
    weights = np.exp(-(points**2).sum(axis=1) / 2)
    return points, weights / weights.sum()


def is_grid(weights: Floats) -> bool:
    """Only a grid is fine enough for one respondent's posterior."""
    return bool(np.ptp(weights) > 0)


def fewer(points: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """For rough work. A grid is kept as it is."""
    if is_grid(weights):
        return points, weights
    return _balanced(points.shape[1], _FEWEST_POINTS), np.full(_FEWEST_POINTS, 1 / _FEWEST_POINTS)


def _balanced(size: int, count: int) -> Floats:
    """Sobol points in mirrored pairs and rescaled, so that the first three moments are exact."""
    half = ndtri(_sobol(size, count // 2))
    half = half @ np.linalg.inv(np.linalg.cholesky(half.T @ half / len(half))).T
    return np.vstack([half, -half])


def shifted_points(size: int, count: int, sets: int, rng: np.random.Generator) -> Floats:
    """Sets by points by dimensions. Each set is moved at random, so that their errors cancel."""
    half = ndtri(((_sobol(size, count // 2) + rng.random((sets, 1, size))) % 1).clip(1e-12))
    return np.concatenate([half, -half], axis=1)


@cache
def _sobol(size: int, count: int) -> Floats:
    from scipy.stats.qmc import Sobol

    return Sobol(size, seed=0).random(count)
