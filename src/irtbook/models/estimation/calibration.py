"""The estimates of a fit without its respondents, which is enough to report it and score anyone."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from irtbook.models.specification.layout import Layout
from irtbook.models.specification.parameters import ParameterMap
from irtbook.models.specification.predictors import Predictors, PredictorValues
from irtbook.models.specification.structure import Structure
from irtbook.numerics.arrays import Floats
from irtbook.numerics.quadratic import ONE


@dataclass(frozen=True)
class Convergence:
    """The record of how the optimiser reached the maximum.

    Attributes:
        iterations: The number of steps that the optimiser took.
        gradient: The largest absolute element of the gradient at the end.
        integration: How θ was integrated out: "grid", "propagation" or "laplace".
        integration_error: The estimated error of the log-likelihood, or None if it was not checked.
        level: The number of times that the integration was refined and the fit resumed.
    """

    iterations: int
    gradient: float
    integration: str
    integration_error: float | None
    level: int = 0


@dataclass(frozen=True)
class Solution:
    """The optimiser's result: the free parameters and the log-likelihood at its maximum."""

    vector: Floats
    loglik: float
    convergence: Convergence


@dataclass(frozen=True, eq=False)
class Calibration:
    """The estimates of a model, with methods that give each group's values as they are reported.

    The unit of θ is the logit if it has Rasch items, and otherwise the reference group's SD.
    """

    parameters: ParameterMap
    solution: Solution
    sizes: tuple[int, ...]  # the number of respondents in each group
    total_weight: float
    digest: str  # see `Sample.digest`
    unused: tuple[tuple[int, int], ...] = ()  # see `Sample.unused_ratings`
    notes: tuple[str, ...] = ()
    design_df: int | None = None  # see `Sample.design_df`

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
    def design_based(self) -> bool:
        """Whether the sample has sampling weights, clusters or sampling strata."""
        return self.layout.model.weighting == "sampling" or self.design_df is not None

    @property
    def aic(self) -> float:
        return 2 * self.parameters.size - 2 * self.solution.loglik

    @property
    def bic(self) -> float:
        return float(np.log(self.total_weight)) * self.parameters.size - 2 * self.solution.loglik

    def moved(self, vector: Floats) -> "Calibration":
        """Return a copy with other values of the free parameters."""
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
        """Return the latent regression's coefficients, as θs by whitened columns."""
        return self.sd(group)[:, None] * self._reported[group][self.structure(group).coefficients]

    def prior_means(self, predictor_values: PredictorValues) -> Floats:
        """Return the means of θ given group and covariates, as respondents by θs."""
        means = np.empty((len(predictor_values.group), len(self.layout.dimensions)))
        for group in range(len(self.sizes)):
            members = predictor_values.group == group
            explained = self.whitened_coefficients(group) @ predictor_values.covariates[:, members]
            means[members] = self.mean(group) + explained.T
        return means

    def item_values(self, group: int, terms: Floats | None = None) -> Floats:
        """Return a group's reported item parameters, arranged like its standardised vector.

        `terms` is the item formula's design for one cell. The default is the average respondent's.
        """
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
        """The vector with a 1 at its end, which is where the index `ONE` points."""
        return np.append(self.vector, 1)
