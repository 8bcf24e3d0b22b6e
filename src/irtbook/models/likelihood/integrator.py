"""Choosing a quadrature that is fine enough and wide enough for the current parameters."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import TypeVar

import numpy as np

from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.likelihood.shortcuts import visited_share
from irtbook.models.likelihood.stratum_likelihood import StratumLikelihood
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
MAX_GRID_DIMENSIONS = 3  # With more θs, a grid is used only if propagation is too inaccurate.
_LINE, _SPACING = np.linspace(-10.5, 10.5, 57, retstep=True)
_LONG = 50  # A block with more items than this can have posteriors far beyond the usual radius.
_TAIL = 5  # The grid reaches to where the most extreme log posterior has fallen by this much.


@dataclass
class Integrator:
    """A stratum's patterns, with a quadrature that is renewed as the parameters change."""

    patterns: Patterns
    accuracy: Accuracy
    on_grid: bool
    workers: Workers
    budget: float = np.inf  # the limit on `Quadrature.cost` times the number of patterns
    for_totals: bool = False  # whether it serves mainly `evaluate`, which can take shortcuts
    _last: tuple[Floats, Shape] | None = field(default=None, init=False)
    _quadrature: Quadrature | None = field(default=None, init=False)

    def run(self, vector: Floats, task: Callable[[StratumLikelihood], Result]) -> Result:
        """Return the result of `task` on the likelihood at this standardised vector.

        If the probabilities underflow, the task is repeated on a grid that works in logarithms.
        """
        try:
            return task(
                StratumLikelihood(self.patterns, vector, self.quadrature(vector), self.workers)
            )
        except UnderflowError:
            quadrature = grid_quadrature(self._shape(vector), self.accuracy, in_logs=True)
            return task(StratumLikelihood(self.patterns, vector, quadrature, self.workers))

    def quadrature(self, vector: Floats) -> Quadrature:
        """Return a quadrature for this vector, reusing the last one if the vector is close."""
        if self._last is None or not self._near(vector, *self._last):
            self._last, self._quadrature = (vector, self._shape(vector)), None
        if self._quadrature is None:
            share = visited_share(self.patterns) if self.for_totals else 1
            choose = (
                partial(grid_quadrature, share=share) if self.on_grid else propagation_quadrature
            )
            self._quadrature = choose(self._last[1], self.accuracy)
        if self._quadrature.cost * len(self.patterns) > self.budget:
            raise GridTooLargeError
        return self._quadrature

    def refined(self) -> "Integrator":
        """Return a copy that integrates at the next higher level of accuracy."""
        finer = replace(self, accuracy=replace(self.accuracy, level=self.accuracy.level + 1))
        finer._last = self._last
        return finer

    def _near(self, vector: Floats, last: Floats, shape: Shape) -> bool:
        structure, moves = self.patterns.structure, np.abs(vector - last)
        narrowest = np.abs(shape.correlation.factor.diagonal()).min()
        of_prior = moves[structure.prior]
        return moves.max() < 0.2 and of_prior.sum() < 0.1 * narrowest

    def _shape(self, vector: Floats) -> Shape:
        """Estimate how narrow the posteriors can be, and how far from 0 they can lie."""
        structure = self.patterns.structure
        size = len(structure.dimensions)
        information, steepest, sharpest = np.zeros((3, size))
        # The log-likelihood's derivatives, for the lowest and the highest possible answers.
        derivatives = np.zeros((2, size, len(_LINE)))
        # Few respondents are far out, so a little error there costs less.
        rarity = np.maximum(1 - _LINE**2 / (2 * self.accuracy.exponent), 0.5)
        for b, (block, exposure) in enumerate(
            zip(structure.blocks, self.patterns.exposure, strict=True)
        ):
            link = block.at(vector, _probes(len(block.dimensions)))
            for m, d in enumerate(block.dimensions):
                rates = link.d_theta[m]
                curves = (rates**2 * link.p).sum(axis=1), rates.min(axis=1), rates.max(axis=1)
                lines = (exposure @ np.array(curves)).reshape(3, len(link.slopes), -1, len(_LINE))
                information[d] += (lines[0, m] * rarity).max()
                if len(block.dimensions) > 1 and len(block.items) > _LONG:
                    # Tables over two θs are costly, so they reach only as far as someone's answers.
                    along = rates.reshape(*rates.shape[:2], 2, -1, len(_LINE))[:, :, m, 0]
                    lines[1:, m, 0] = self.patterns.most_extreme[b][m].total(along).T
                derivatives[:, d] += lines[1:, m, 0]
                steepest[d] = max(steepest[d], np.abs(link.slopes[m]).max())
                sharpest[d] = max(sharpest[d], np.abs(link.slopes[m] * block.scoring[m].T).max())
        heights = (derivatives.cumsum(axis=2) - derivatives / 2) * _SPACING - _LINE**2 / 2
        plausible = heights > heights.max(axis=2, keepdims=True) - _TAIL
        reach = np.where(plausible, _LINE * np.array([-1, 1])[:, None, None], 0).max(axis=2)
        return Shape(
            structure.correlation(vector),
            [block.dimensions for block in structure.blocks],
            information,
            steepest,
            sharpest,
            reach,
            structure.means(vector, self.patterns.covariates),
        )


@cache
def _probes(dimensions: int) -> Floats:
    """Return points along each θ of a block, with its other θ held at 0, −1.5 and 1.5."""
    if dimensions == 1:
        return _LINE[None]
    along = np.array([np.tile(_LINE, 3), np.repeat([0, -1.5, 1.5], len(_LINE))])
    return np.hstack([along, along[::-1]])
