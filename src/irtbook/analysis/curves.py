"""Item and test curves over θ, as data frames with one row for each point of each curve.

For a Bayesian posterior, `value` is the median over the draws, and the columns `lower` and `upper`
give a credible band.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from irtbook.core.curves import HasCurves
from irtbook.numerics.arrays import Floats

THETA = np.linspace(-4, 4, 81)
_STEP = 1e-4
_THETAS_AT_ONCE = 8  # Thousands of draws at every θ at once would not fit in memory.


def category_curves(
    model: HasCurves, theta: ArrayLike = THETA, level: float = 0.95
) -> pd.DataFrame:
    """Compute the probability of each category of each item, at each θ.

    Args:
        model: A fit, a posterior, or the result of `fit.group` or `fit.along`.
        theta: The values of θ at which to compute the curve.
        level: For a posterior, the probability of the credible band from `lower` to `upper`.

    Returns:
        A frame with the columns `theta`, `item`, `category` and `value`.
    """
    values = _category_values(model)
    labels = {"item": model.items, "category": range(values.shape[1])}
    table = _tabulate(model.category_probabilities, theta, level, **labels)
    category = np.resize(values, len(table))
    table = table.assign(category=category)[~np.isnan(category)].reset_index(drop=True)
    return table if (table["category"] % 1).any() else table.astype({"category": int})


def item_curves(model: HasCurves, theta: ArrayLike = THETA, level: float = 0.95) -> pd.DataFrame:
    """Compute each item's expected answer at each θ. On a 0-1 scale it is the probability of a 1.

    Args:
        model: A fit, a posterior, or the result of `fit.group` or `fit.along`.
        theta: The values of θ at which to compute the curve.
        level: For a posterior, the probability of the credible band from `lower` to `upper`.

    Returns:
        A frame with the columns `theta`, `item` and `value`.
    """
    return _tabulate(lambda at: _expected_answers(model, at), theta, level, item=model.items)


def total_curve(model: HasCurves, theta: ArrayLike = THETA, level: float = 0.95) -> pd.DataFrame:
    """Compute the test characteristic curve, which is the expected sum score at each θ.

    Args:
        model: A fit, a posterior, or the result of `fit.group` or `fit.along`.
        theta: The values of θ at which to compute the curve.
        level: For a posterior, the probability of the credible band from `lower` to `upper`.

    Returns:
        A frame with the columns `theta` and `value`.
    """
    return _tabulate(lambda at: _expected_answers(model, at).sum(axis=-1), theta, level)


def item_information(
    model: HasCurves, theta: ArrayLike = THETA, level: float = 0.95
) -> pd.DataFrame:
    """Compute each item's Fisher information about θ: Σ p′² / p over its categories.

    Args:
        model: A fit, a posterior, or the result of `fit.group` or `fit.along`.
        theta: The values of θ at which to compute the curve.
        level: For a posterior, the probability of the credible band from `lower` to `upper`.

    Returns:
        A frame with the columns `theta`, `item` and `value`.
    """
    return _tabulate(lambda at: _information(model, at), theta, level, item=model.items)


def total_information(
    model: HasCurves, theta: ArrayLike = THETA, level: float = 0.95
) -> pd.DataFrame:
    """Compute the test's Fisher information about θ, which is the sum of the items' information.

    Args:
        model: A fit, a posterior, or the result of `fit.group` or `fit.along`.
        theta: The values of θ at which to compute the curve.
        level: For a posterior, the probability of the credible band from `lower` to `upper`.

    Returns:
        A frame with the columns `theta` and `value`.
    """
    return _tabulate(lambda at: _information(model, at).sum(axis=-1), theta, level)


def standard_error(model: HasCurves, theta: ArrayLike = THETA, level: float = 0.95) -> pd.DataFrame:
    """Compute the standard error of measurement at each θ: 1 / √(the test's information).

    Args:
        model: A fit, a posterior, or the result of `fit.group` or `fit.along`.
        theta: The values of θ at which to compute the curve.
        level: For a posterior, the probability of the credible band from `lower` to `upper`.

    Returns:
        A frame with the columns `theta` and `value`.
    """
    return _tabulate(lambda at: _information(model, at).sum(axis=-1) ** -0.5, theta, level)


def _expected_answers(model: HasCurves, theta: Floats) -> Floats:
    return np.vecdot(model.category_probabilities(theta), np.nan_to_num(_category_values(model)))


def _category_values(model: HasCurves) -> Floats:
    """Return each category's value, as items by categories, padded with NaN for shorter scales."""
    values = np.full((len(model.items), max(scale.size for scale in model.scales)), np.nan)
    for row, scale in zip(values, model.scales, strict=True):
        row[: scale.size] = scale.values
    return values


def _information(model: HasCurves, theta: Floats) -> Floats:
    # Σ p′²/p = 4 Σ (√p)′², which needs no division by a probability that may be zero.
    above, below = (np.sqrt(model.category_probabilities(theta + s)) for s in (_STEP, -_STEP))
    return (((above - below) / _STEP) ** 2).sum(axis=-1)


def _tabulate(
    curve: Callable[[Floats], Floats], theta: ArrayLike, level: float, **labels: Sequence[Any]
) -> pd.DataFrame:
    """Evaluate a curve as a frame. `labels` name the axes that it has after the axis of θ.

    If its values have one more axis in front, that axis holds posterior draws.
    """
    theta = np.atleast_1d(np.asarray(theta, dtype=float))
    parts = []
    for start in range(0, len(theta), _THETAS_AT_ONCE):
        values = curve(theta[start : start + _THETAS_AT_ONCE])
        if values.ndim == len(labels) + 2:
            median_and_band = np.quantile(values, [0.5, (1 - level) / 2, (1 + level) / 2], axis=0)
            parts.append(median_and_band.reshape(3, -1))
        else:
            parts.append(values.reshape(1, -1))
    index = pd.MultiIndex.from_product([list(theta), *labels.values()], names=["theta", *labels])
    columns = dict(zip(("value", "lower", "upper"), np.hstack(parts), strict=False))
    return pd.DataFrame(columns, index=index).reset_index()
