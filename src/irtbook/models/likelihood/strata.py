"""Dividing respondents into *strata*, within which everyone has the same item parameters.

A stratum is the respondents of one group and one cell of the item formula.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.specification.parameters import ParameterMap
from irtbook.models.specification.predictors import PredictorValues
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.quadratic import QuadraticMap


@dataclass(frozen=True)
class Stratum:
    """The respondents of one group and one cell of the item formula.

    Attributes:
        group: The position of the group.
        terms: The item formula's design as items by columns, or None without such a formula.
        members: The positions of the respondents in the responses.
        patterns: Their answers, covariates and weights.
        standardised: The map from the free parameters to this stratum's standardised vector.
    """

    group: int
    terms: Floats | None
    members: Integers
    patterns: Patterns
    standardised: QuadraticMap


def split(
    predictor_values: PredictorValues, members: Integers
) -> list[tuple[int, Floats | None, Integers]]:
    """Divide `members` into strata, and return each one's group, item design and members."""
    cells = int(predictor_values.cell.max(initial=0)) + 1
    numbers = predictor_values.group[members] * cells + predictor_values.cell[members]
    order = numbers.argsort(kind="stable")
    parts = np.split(members[order], np.flatnonzero(np.diff(numbers[order])) + 1)
    return [
        (
            int(predictor_values.group[part[0]]),
            None
            if predictor_values.terms is None
            else predictor_values.terms[predictor_values.cell[part[0]]],
            part,
        )
        for part in parts
    ]


def stratify(
    parameters: ParameterMap,
    predictor_values: PredictorValues,
    outcomes: Integers,
    weights: Floats,
    members: Integers,
) -> list[Stratum]:
    """Return the strata of the respondents in `members`. `outcomes` is items by respondents."""
    strata = []
    for group, terms, part in split(predictor_values, members):
        patterns = Patterns.from_outcomes(
            parameters.populations[group].structure,
            columns(outcomes, part),
            predictor_values.covariates[:, part],
            weights[part],
        )
        strata.append(Stratum(group, terms, part, patterns, parameters.standardised(group, terms)))
    return strata


def remap(strata: Sequence[Stratum], parameters: ParameterMap) -> list[Stratum]:
    """Return the same strata under other constraints, which must not change any `Structure`."""
    return [
        Stratum(s.group, s.terms, s.members, s.patterns, parameters.standardised(s.group, s.terms))
        for s in strata
    ]


def columns(table: np.ndarray, members: Integers) -> np.ndarray:
    """Return the columns at `members`, which must be in rising order, without copying if all."""
    return table if len(members) == table.shape[1] else table.take(members, axis=1)
