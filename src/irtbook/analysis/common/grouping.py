"""Which respondents belong together: by a covariate, or by having the same row in a table."""

import numpy as np
import pandas as pd

from irtbook.core.responses import Responses
from irtbook.errors import DataError, did_you_mean
from irtbook.numerics.arrays import Integers

MAX_GROUPS = 100


def group_numbers(
    responses: Responses, groups: str, reference: object = None
) -> tuple[Integers, list[str]]:
    """Each respondent's place among the groups' names, or −1. The reference group is the first."""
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
    """Number the distinct rows; also give the position of one row for each number."""
    table = np.ascontiguousarray(np.packbits(table, axis=1) if table.dtype == bool else table)
    rows = table.view(f"V{table.itemsize * table.shape[1]}")[:, 0]
    _, examples, numbers = np.unique(rows, return_index=True, return_inverse=True)
    return numbers, examples


def _name(value: object) -> str:
    """A column of codes becomes floats once one is missing, and group 1 is still group 1."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
