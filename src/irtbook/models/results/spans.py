"""Whether the columns of one formula follow from those of others, however they are named.

A saved fit holds no covariates, so the formulas are compared on made-up respondents.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from irtbook.core.formulas import Design
from irtbook.errors import DataError
from irtbook.models.specification.item_terms import ItemTerms
from irtbook.numerics.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd

Formula = Design | ItemTerms


def first_outside(
    formula: Formula, columns: Sequence[str], others: Sequence[Formula], items: int
) -> str | None:
    """The first of these columns that is no combination of a constant and the others' columns."""
    named = {"Intercept", *(column for other in others for column in other.columns)}
    if not (columns := [column for column in columns if column not in named]):
        return None
    try:
        people = _made_up([formula, *others])
        ours, *theirs = (_matrix(each, people, items) for each in (formula, *others))
    except DataError:  # a spline, say, that is defined only over the real values
        return columns[0]
    ours = ours[:, [formula.columns.index(column) for column in columns]]
    basis = np.hstack([np.ones((len(ours), 1)), *theirs])
    left = np.abs(ours - basis @ np.linalg.lstsq(basis, ours)[0]).max(axis=0)
    outside = left > 1e-8 * np.abs(ours).max(axis=0)
    return columns[outside.argmax()] if outside.any() else None


def _made_up(formulas: Sequence[Formula]) -> pd.DataFrame:
    import pandas as pd

    rng = np.random.default_rng(0)
    count = 50 + 5 * sum(len(each.columns) for each in formulas)
    numbers, factors = {}, {}
    for each in formulas:
        design = each.design if isinstance(each, ItemTerms) else each
        for name in each.covariates if isinstance(each, ItemTerms) else design.variables:
            numbers[name] = rng.uniform(1, 100, count)
            for factor, levels in design.levels.items():
                if factor == name or factor.startswith((f"C({name})", f"C({name},")):
                    factors[name] = rng.permutation(np.resize(levels, count))
    people = pd.DataFrame(numbers | factors, range(count))
    return people.drop_duplicates() if numbers else people[:1]


def _matrix(formula: Formula, people: pd.DataFrame, items: int) -> Floats:
    """A row for each of these respondents and each item."""
    if isinstance(formula, ItemTerms):
        return formula.at(people).reshape(-1, len(formula.columns))
    return formula.matrix(people).to_numpy().repeat(items, axis=0)
