"""The adjustment of p values for multiple tests, and the check of a significance level."""

import numpy as np
from numpy.typing import ArrayLike

from irtbook.errors import ConfigError
from irtbook.numerics.arrays import Floats


def adjusted(p_values: ArrayLike) -> Floats:
    """Adjust p values to control the false discovery rate (Benjamini and Hochberg).

    A NaN stays NaN and does not count as a test.
    """
    from statsmodels.stats.multitest import fdrcorrection

    values = np.array(p_values, float)
    tested = ~np.isnan(values)
    values[tested] = fdrcorrection(values[tested])[1]
    return values


def check_level(level: float) -> None:
    if not (isinstance(level, float) and 0 < level < 0.5):
        raise ConfigError(f"The level of a test is a small share, such as 0.05, not {level!r}.")
