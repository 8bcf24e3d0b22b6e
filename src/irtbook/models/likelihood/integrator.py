"""Fitting the integration to the parameters, so that it is always fine and wide enough."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import TypeVar

import numpy as np

from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.likelihood.stratum_likelihood import Likelihood
from irtbook.numerics.arrays import Floats
from irtbook.numerics.grids import UnderflowError
from irtbook.numerics.quadrature import (
    Accuracy,
    GridTooLargeError,
    Quadrature,
    Shape,
    grid_quadrature,
    propagation_quadrature,
)
from irtbook.numerics.workers import Workers

Result = TypeVar("Result")
MAX_GRID_DIMENSIONS = 3  # a grid is always used up to here, and beyond where it is needed
_LINE, _SPACING = np.linspace(-10.5, 10.5, 57, retstep=True)
_TAIL = 5  # how far the most extreme respondent's log posterior is followed down


@dataclass
class Integrator:
    patterns: Patterns
    accuracy: Accuracy
    on_grid: bool
    workers: Workers
    budget: float = np.inf  # for one pass, in `Quadrature.cost` over all patterns
    _last: tuple[Floats, Shape] | None = field(default=None, init=False)
    _quadrature: Quadrature | None = field(default=None, init=False)

    def run(self, vector: Floats, task: Callable[[Likelihood], Result]) -> Result:
        try:
            return task(Likelihood(self.patterns, vector, self.quadrature(vector), self.workers))
        except UnderflowError:
            quadrature = grid_quadrature(self._shape(vector), self.accuracy, in_logs=True)
            return task(Likelihood(self.patterns, vector, quadrature, self.workers))

    def quadrature(self, vector: Floats) -> Quadrature:
        """The last one serves while the parameters stay near."""
        if self._last is None or not self._near(vector, *self._last):
            self._last, self._quadrature = (vector, self._shape(vector)), None
        if self._quadrature is None:
            choose = grid_quadrature if self.on_grid else propagation_quadrature
            self._quadrature = choose(self._last[1], self.accuracy)
        if self._quadrature.cost * len(self.patterns) > self.budget:
            raise GridTooLargeError
        return self._quadrature

    def refined(self) -> "Integrator":
        finer = replace(self, accuracy=replace(self.accuracy, level=self.accuracy.level + 1))
        finer._last = self._last
        return finer

    def _near(self, vector: Floats, last: Floats, shape: Shape) -> bool:
        structure, moves = self.patterns.structure, np.abs(vector - last)
        narrowest = np.abs(shape.correlation.factor.diagonal()).min()
        of_prior = moves[structure.prior]
        return moves.max() < 0.2 and of_prior.sum() < 0.1 * narrowest

    def _shape(self, vector: Floats) -> Shape:
        structure = self.patterns.structure
        size = len(structure.dimensions)
        information, steepest = np.zeros((2, size))
        pulls = np.zeros((2, size, len(_LINE)))  # of the lowest and the highest answers possible
        # Few respondents are far out, so a little error there costs less.
        rarity = np.maximum(1 - _LINE**2 / (2 * self.accuracy.exponent), 0.5)
        for block, exposure in zip(structure.blocks, self.patterns.exposure, strict=True):
            link = block.at(vector, _probes(len(block.dimensions)))
            for m, d in enumerate(block.dimensions):
                rates = link.d_theta[m]
                curves = (rates**2 * link.p).sum(axis=1), rates.min(axis=1), rates.max(axis=1)
                lines = (exposure @ np.array(curves)).reshape(3, len(link.slopes), -1, len(_LINE))
                information[d] += (lines[0, m] * rarity).max()
                pulls[:, d] += lines[1:, m, 0]
                steepest[d] = max(steepest[d], np.abs(link.slopes[m]).max())
        heights = (pulls.cumsum(axis=2) - pulls / 2) * _SPACING - _LINE**2 / 2
        plausible = heights > heights.max(axis=2, keepdims=True) - _TAIL
        reach = np.where(plausible, _LINE * np.array([-1, 1])[:, None, None], 0).max(axis=2)
        return Shape(
            structure.correlation(vector),
            [block.dimensions for block in structure.blocks],
            information,
            steepest,
            reach,
            structure.means(vector, self.patterns.covariates),
        )


@cache
def _probes(dimensions: int) -> Floats:
    """Lines along each θ of a block, with its other θ at 0 and to either side."""
    if dimensions == 1:
        return _LINE[None]
    along = np.array([np.tile(_LINE, 3), np.repeat([0, -1.5, 1.5], len(_LINE))])
    return np.hstack([along, along[::-1]])
