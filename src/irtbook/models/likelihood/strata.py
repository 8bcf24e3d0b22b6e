"""Respondents in *strata*: those of one group and one cell, who share every parameter."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.specification.parameters import ParameterMap
from irtbook.models.specification.predictors import People
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.quadratic import QuadraticMap


@dataclass(frozen=True)
class Stratum:
    group: int
    terms: Floats | None  # of the item formula: items by columns
    members: Integers
    patterns: Patterns
    inner: QuadraticMap


def split(people: People, members: Integers) -> list[tuple[int, Floats | None, Integers]]:
    """The group, the item formula's terms and the members of each stratum."""
    cells = int(people.cell.max(initial=0)) + 1
    numbers = people.group[members] * cells + people.cell[members]
    order = numbers.argsort(kind="stable")
    parts = np.split(members[order], np.flatnonzero(np.diff(numbers[order])) + 1)
    return [
        (
            int(people.group[part[0]]),
            None if people.terms is None else people.terms[people.cell[part[0]]],
            part,
        )
        for part in parts
    ]


def stratify(
    parameters: ParameterMap, people: People, outcomes: Integers, weights: Floats, members: Integers
) -> list[Stratum]:
    """`outcomes` is items by respondents, of whom only the `members` are taken."""
    strata = []
    for group, terms, part in split(people, members):
        patterns = Patterns.from_outcomes(
            parameters.populations[group].structure,
            columns(outcomes, part),
            people.covariates[:, part],
            weights[part],
        )
        strata.append(Stratum(group, terms, part, patterns, parameters.inner(group, terms)))
    return strata


def remap(strata: Sequence[Stratum], parameters: ParameterMap) -> list[Stratum]:
    """The same patterns under other constraints, which leave every group's structure as it is."""
    return [
        Stratum(s.group, s.terms, s.members, s.patterns, parameters.inner(s.group, s.terms))
        for s in strata
    ]


def columns(table: np.ndarray, members: Integers) -> np.ndarray:
    """Without a copy where the members, in rising order, are everyone."""
    return table if len(members) == table.shape[1] else table.take(members, axis=1)
