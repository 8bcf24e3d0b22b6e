"""Sorts respondents into groups, either by a covariate or by their rows in a table."""

import numpy as np
import pandas as pd

from irtbook.core.responses import Responses
from irtbook.errors import DataError, did_you_mean
from irtbook.numerics.arrays import Integers

MAX_GROUPS = 100


def group_numbers(
    responses: Responses, groups: str, reference: object = None
) -> tuple[Integers, list[str]]:
    """Return each respondent's group number, or −1 if it is missing, and the groups' names.

    `groups` is the name of a covariate. The reference group is number 0.
    """
    numbers, values = pd.factorize(responses.covariate(groups), sort=True)
    names = [_name(value) for value in values]
    if not 2 <= len(names) <= MAX_GROUPS:
        raise DataError(
            f"The covariate {groups} has {len(names):,} distinct value(s), and groups need from 2 "
            f"to {MAX_GROUPS}. Choose another covariate, or merge its values."
        )
    first = names[0] if reference is None else _name(reference)
    if first not in names:
        raise DataError(
            f"No respondent has {groups} '{first}'.{did_you_mean(first, names)} "
            f"Choose the reference from {', '.join(names)}."
        )
    ordered = [first, *(name for name in names if name != first)]
    return np.array([*map(ordered.index, names), -1])[numbers], ordered


def distinct_rows(table: np.ndarray) -> tuple[Integers, Integers]:
    """Number the rows, with equal rows alike. Also return one row's position for each number."""
    table = np.ascontiguousarray(np.packbits(table, axis=1) if table.dtype == bool else table)
    rows = table.view(f"V{table.itemsize * table.shape[1]}")[:, 0]
    _, examples, numbers = np.unique(rows, return_index=True, return_inverse=True)
    return numbers, examples


def _name(value: object) -> str:
    """Return a group's name. A missing value turns codes into floats, so 1.0 is written as 1."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
