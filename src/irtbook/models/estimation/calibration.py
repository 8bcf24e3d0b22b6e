"""What a fit has learnt, apart from any respondent: enough to report it and to score anyone."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from irtbook.models.specification.layout import Layout
from irtbook.models.specification.parameters import ParameterMap
from irtbook.models.specification.predictors import Predictors
from irtbook.models.specification.structure import Structure
from irtbook.numerics.arrays import Floats
from irtbook.numerics.quadratic import ONE


@dataclass(frozen=True)
class Convergence:
    """How the optimum was reached. There is no fit without one."""

    iterations: int
    gradient: float  # its largest element
    integration: str  # "grid", "propagation" or "laplace"
    integration_error: float | None  # of the log-likelihood; None where it is not checked
    level: int = 0  # how often the grid was refined


@dataclass(frozen=True)
class Solution:
    vector: Floats
    loglik: float
    convergence: Convergence


@dataclass(frozen=True, eq=False)
class Calibration:
    """A group's values are on the reported scale: logits, or the reference group's SDs."""

    parameters: ParameterMap
    solution: Solution
    sizes: tuple[int, ...]  # each group's respondents
    total_weight: float
    digest: str  # of what was predicted
    unused: tuple[tuple[int, int], ...] = ()  # see `Sample.unused_ratings`
    notes: tuple[str, ...] = ()

    @property
    def layout(self) -> Layout:
        return self.parameters.layout

    @property
    def predictors(self) -> Predictors:
        return self.parameters.predictors

    @property
    def vector(self) -> Floats:
        return self.solution.vector

    @property
    def aic(self) -> float:
        return 2 * self.parameters.size - 2 * self.solution.loglik

    @property
    def bic(self) -> float:
        return float(np.log(self.total_weight)) * self.parameters.size - 2 * self.solution.loglik

    def moved(self, vector: Floats) -> "Calibration":
        return replace(self, solution=replace(self.solution, vector=vector))

    def structure(self, group: int) -> Structure:
        return self.parameters.populations[group].structure

    def sd(self, group: int) -> Floats:
        return self._unit * self._padded[self.parameters.populations[group].scale]

    def mean(self, group: int) -> Floats:
        index = self.parameters.populations[group].mean
        return np.where(index == ONE, 0, self._unit * self._padded[index])

    def correlation(self, group: int) -> Floats:
        matrix = np.clip(self.structure(group).correlation(self._reported[group]).matrix, -1, 1)
        np.fill_diagonal(matrix, 1)
        return matrix

    def whitened_coefficients(self, group: int) -> Floats:
        """θs by the whitened covariates."""
        return self.sd(group)[:, None] * self._reported[group][self.structure(group).coefficients]

    def item_values(self, group: int, terms: Floats | None = None) -> Floats:
        """Laid out like the group's inner vector. Without `terms`, for the average respondent."""
        values = self._reported[group]
        if terms is not None:
            values = self.parameters.reported(group, terms)(self.vector)
        divisors = np.ones(len(values))
        for block in self.structure(group).blocks:
            divisors[block.slope_index] = self._unit[list(block.dimensions), None]
        return values / divisors

    @cached_property
    def _reported(self) -> list[Floats]:
        groups = range(len(self.parameters.populations))
        return [self.parameters.reported(group)(self.vector) for group in groups]

    @cached_property
    def _unit(self) -> Floats:
        return self.parameters.unit(self.vector)

    @cached_property
    def _padded(self) -> Floats:
        return np.append(self.vector, 1)
