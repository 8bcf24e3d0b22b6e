"""The whole sample's likelihood, as a function of the free parameters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeVar

import numpy as np

from irtbook.models.likelihood.integrator import Integrator
from irtbook.models.likelihood.strata import Stratum
from irtbook.models.likelihood.stratum_likelihood import Evaluation, Likelihood
from irtbook.models.specification.parameters import ParameterMap
from irtbook.numerics.arrays import Floats
from irtbook.numerics.quadrature import Accuracy
from irtbook.numerics.workers import Workers

Result = TypeVar("Result")


@dataclass(frozen=True)
class Marginal:
    parameters: ParameterMap
    strata: Sequence[Stratum]
    integrators: Sequence[Integrator]  # one for each stratum, all with the same settings

    @classmethod
    def of(
        cls,
        parameters: ParameterMap,
        strata: Sequence[Stratum],
        accuracy: Accuracy,
        on_grid: bool,
        workers: Workers,
    ) -> Self:
        integrators = [Integrator(s.patterns.pooled, accuracy, on_grid, workers) for s in strata]
        return cls(parameters, strata, integrators)

    @property
    def settings(self) -> Integrator:
        return self.integrators[0]

    @property
    def weights(self) -> Floats:
        """Of the patterns that are integrated."""
        return np.concatenate([each.patterns.weights for each in self.integrators])

    def changed(self, **settings: Any) -> Self:
        return replace(self, integrators=[replace(each, **settings) for each in self.integrators])

    def refined(self) -> Self:
        return replace(self, integrators=[each.refined() for each in self.integrators])

    def within(self, budget: float) -> Self:
        """On grids that refuse to cost more than this for one pass."""
        share = budget / len(self.weights)
        integrators = [
            replace(each, on_grid=True, budget=share * len(each.patterns))
            for each in self.integrators
        ]
        return replace(self, integrators=integrators)

    def cost(self, vector: Floats) -> float:
        """Of one pass."""
        pairs = zip(self.strata, self.integrators, strict=True)
        return sum(each.quadrature(s.inner(vector)).cost * len(each.patterns) for s, each in pairs)

    def run(self, vector: Floats, task: Callable[[Likelihood], Result]) -> list[Result]:
        pairs = zip(self.strata, self.integrators, strict=True)
        return [integrator.run(stratum.inner(vector), task) for stratum, integrator in pairs]

    def evaluate(self, vector: Floats) -> Evaluation:
        """The log-likelihood, plus any log prior."""
        value, gradient = self.parameters.log_prior(vector)
        parts = self.run(vector, Likelihood.evaluate)
        for stratum, part in zip(self.strata, parts, strict=True):
            value += part.value
            gradient += stratum.inner.gradient(vector, part.gradient)
        return Evaluation(value, gradient, np.concatenate([part.by_pattern for part in parts]))
