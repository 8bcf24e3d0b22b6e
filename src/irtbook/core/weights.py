"""Checks respondents' weights, and decides whether they are frequency or sampling weights."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from irtbook.core.coding import as_numbers
from irtbook.errors import ConfigError, DataError

WEIGHTINGS = ("frequency", "sampling")


def read_weights(
    column: NDArray[Any], name: str, weighting: str | None, ids: NDArray[Any]
) -> tuple[NDArray[np.float64], str]:
    """Returns the checked weights and their kind, "frequency" or "sampling".

    If `weighting` is None, fractional weights are sampling weights. Whole numbers could be either
    kind, and standard errors depend on which, so they are refused unless all are 0 or 1.
    """
    weights = as_numbers(column)
    if (bad := ~(np.isfinite(weights) & (weights >= 0))).any():
        raise DataError(
            f"The weight of id {ids[bad][0]} is {column[bad][0]}. "
            "Give everyone a weight of 0 or more."
        )
    if not weights.any():
        raise DataError(f"Every weight in {name} is 0. Check that it is the right column.")
    if weighting is None and (weights == weights.round()).all() and (weights > 1).any():
        raise ConfigError(
            f"The weights in {name} are whole numbers, so they may be counts or survey "
            "weights, and standard errors depend on which. If each counts identical "
            "respondents, use `weighting: frequency`; otherwise `weighting: sampling`."
        )
    if weighting not in (None, *WEIGHTINGS):
        raise ConfigError(f"`weighting` is frequency or sampling, not '{weighting}'.")
    zero_or_one = np.isin(weights, (0, 1)).all()  # Both kinds give the same fit for 0s and 1s.
    default = "frequency" if zero_or_one else "sampling"
    return weights, weighting or default
