"""Summaries of posterior draws, each with its Monte Carlo standard error.

Draws are xarrays over `chain` and `draw`, as `irtbook.bayes.Posterior` gives them. The Monte Carlo
errors and effective sample sizes come from ArviZ, and allow for autocorrelation.
"""

import math
from collections.abc import Callable
from typing import Self

import numpy as np
import pandas as pd
import xarray as xr
from arviz_stats.base import array_stats
from numpy.typing import NDArray

from irtbook.errors import ModelError

SAMPLE = ("chain", "draw")


class Estimate(float):
    """A number computed from draws, with its Monte Carlo standard error.

    Sampling with another seed would change the number by about `mcse`.
    """

    mcse: float

    def __new__(cls, value: float, mcse: float = math.nan) -> Self:
        estimate = super().__new__(cls, value)
        estimate.mcse = float(mcse)
        return estimate

    def apply(self, function: Callable[[float], float]) -> Self:
        """Return a smooth function of the estimate, with its error by the delta method."""
        error = abs(function(self + self.mcse) - function(self - self.mcse)) / 2
        return type(self)(function(float(self)), error)


def mean(draws: xr.DataArray) -> Estimate:
    """Return the posterior mean of one quantity."""
    values = _single(draws)
    return Estimate(values.mean(), array_stats.mcse(values, method="mean"))


def sd(draws: xr.DataArray) -> Estimate:
    """Return the posterior standard deviation of one quantity."""
    # The error comes from the squared deviations, which often mix more slowly than the draws.
    variance = mean((draws - draws.mean()) ** 2)
    return Estimate(math.sqrt(variance), variance.mcse / (2 * math.sqrt(variance) or 1))


def quantile(draws: xr.DataArray, share: float) -> Estimate:
    """Return the value below which this share of one quantity's draws falls."""
    values = _single(draws)
    error = array_stats.mcse(values, method="quantile", prob=share)
    return Estimate(np.quantile(values, share), error)


def probability(condition: xr.DataArray) -> Estimate:
    """Return the share of draws in which a condition, such as `a > b`, is true."""
    values = _single(condition)
    effective = float(array_stats.ess(values, method="mean"))
    # With Agresti and Coull's adjustment, the error is above 0 even if every draw agrees.
    adjusted = (values.mean() * effective + 2) / (effective + 4)
    return Estimate(values.mean(), math.sqrt(adjusted * (1 - adjusted) / effective))


def summarise(draws: xr.DataArray, level: float = 0.95) -> pd.DataFrame:
    """Return each quantity's `mean`, `sd`, `median`, `lower` and `upper`, as `Estimate`s.

    `level` is the probability of the central interval from `lower` to `upper`.
    """
    low, high = tails(level)
    rows = [
        [mean(one), sd(one), quantile(one, 0.5), quantile(one, low), quantile(one, high)]
        for one in _each(draws)
    ]
    columns = ["mean", "sd", "median", "lower", "upper"]
    return pd.DataFrame(rows, _index(draws), columns, dtype=object)


def means(draws: xr.DataArray) -> pd.Series:
    """Return the `mean` of each quantity, such as each item's difficulty."""
    return pd.Series(list(map(mean, _each(draws))), _index(draws), dtype=object)


def probabilities(conditions: xr.DataArray) -> pd.Series:
    """Return the `probability` of each condition."""
    return pd.Series(list(map(probability, _each(conditions))), _index(conditions), dtype=object)


def intervals(draws: xr.DataArray, level: float = 0.95) -> pd.DataFrame:
    """Return each quantity's `median` and central interval (`lower`, `upper`) as plain numbers.

    This computes no Monte Carlo errors, so it is quick enough for plots.
    """
    values = draws.transpose(*SAMPLE, ...).values.reshape(-1, len(index := _index(draws)))
    quantiles = np.quantile(values, [0.5, *tails(level)], axis=0).T
    return pd.DataFrame(quantiles, index, ["median", "lower", "upper"])


def pooled_intervals(draws: xr.DataArray, pools: pd.Series, level: float = 0.5) -> pd.DataFrame:
    """Return the median and highest-density interval of the combined draws of each pool.

    `pools` gives the pool of each quantity, such as the domain of each item. The interval mostly
    shows how much the members of a pool differ, and not how uncertain each one is.
    """
    rows = {}
    for pool, members in pools.groupby(pools, sort=False):
        values = draws.sel({_index(draws).name: list(members.index)}).values.ravel()
        rows[pool] = [np.median(values), *array_stats.hdi(values, level)]
    return pd.DataFrame.from_dict(rows, "index", columns=["median", "lower", "upper"])


def transformed(table: pd.DataFrame, function: Callable[[float], float]) -> pd.DataFrame:
    """Apply a function to every `Estimate` in a table. pandas's `map` would lose their errors."""
    rows = [[cell.apply(function) for cell in row] for row in table.to_numpy()]
    return pd.DataFrame(rows, table.index, table.columns, dtype=object)


def supported_formats(table: pd.DataFrame, decimals: int = 2) -> dict[str, str]:
    """Return a format, such as ".2f", for each column of `Estimate`s.

    It has up to `decimals` decimals, but no digit finer than the column's largest error.
    """
    formats = {}
    for name, column in table.items():
        if errors := [value.mcse for value in column if isinstance(value, Estimate)]:
            supported = math.floor(-math.log10(max(*errors, 10.0**-decimals)) + 1e-9)
            formats[str(name)] = f".{max(supported, 0)}f"
    return formats


def _single(draws: xr.DataArray) -> NDArray[np.float64]:
    """Return one quantity's draws as chains by draws."""
    if set(draws.dims) != set(SAMPLE):
        raise ModelError(
            f"Expected the draws of one quantity, but these have the dimensions {draws.dims}. "
            "Pick one with .sel(), or use summarise()."
        )
    return draws.transpose(*SAMPLE).values.astype(float)


def _each(draws: xr.DataArray) -> list[xr.DataArray]:
    """Split the draws into those of single quantities, in the order of `_index`."""
    values = draws.transpose(..., *SAMPLE).values
    return [xr.DataArray(one, dims=SAMPLE) for one in values.reshape(-1, *values.shape[-2:])]


def _index(draws: xr.DataArray) -> pd.Index:
    indexes = [draws.get_index(dim) for dim in draws.dims if dim not in SAMPLE]
    if len(indexes) > 1:
        return pd.MultiIndex.from_product(
            [list(i) for i in indexes], names=[i.name for i in indexes]
        )
    return next(iter(indexes), pd.RangeIndex(1))


def tails(level: float) -> tuple[float, float]:
    """Return the probabilities at the two ends of a central interval, such as 0.025 and 0.975."""
    if not 0 < level < 1:
        raise ModelError(f"An interval's level lies between 0 and 1, such as 0.95, not {level}.")
    return (1 - level) / 2, (1 + level) / 2
