"""Allowing for one test of every item."""

import numpy as np
from numpy.typing import ArrayLike

from irtbook.errors import ConfigError
from irtbook.numerics.arrays import Floats


def adjusted(p_values: ArrayLike) -> Floats:
    """Benjamini and Hochberg's, which hold the share of false flags. NaN is no test."""
    from statsmodels.stats.multitest import fdrcorrection

    values = np.array(p_values, float)
    tested = ~np.isnan(values)
    values[tested] = fdrcorrection(values[tested])[1]
    return values


def check_level(level: float) -> None:
    if not (isinstance(level, float) and 0 < level < 0.5):
        raise ConfigError(f"The level of a test is a small share, such as 0.05, not {level!r}.")
