"""One population's model as the likelihood reads it: where each parameter is in an *inner* vector.

There every θ has mean 0 and variance 1. So a Rasch θ's standard deviation is the one slope that its
items share, and a group's mean is part of its easinesses.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from irtbook.models.families.family import Link
from irtbook.models.specification.layout import Layout
from irtbook.numerics.arrays import Flags, Floats, Integers
from irtbook.numerics.normal import Correlation

# Covariates can part two θs that are otherwise one, which a singular grid could not follow.
_REGRESSION_FLOOR = 1e-4


@dataclass(frozen=True)
class Block:
    """The items or pseudo-items that load on one θ (and on the family's style θ, if it has one)."""

    link: type[Link]
    dimensions: tuple[int, ...]
    scoring: Floats  # θs by items by categories
    items: Integers
    nodes: Integers
    seen: Flags  # items by categories
    slope_index: Integers  # θs by items
    intercept_index: Integers  # items by categories; −1 where there is no parameter

    def at(self, vector: Floats, points: Floats) -> Link:
        return self.link(
            self.seen, self.scoring, vector[self.slope_index], self.raw(vector), points
        )

    def raw(self, vector: Floats) -> Floats:
        return np.where(self.intercept_index >= 0, vector[self.intercept_index], 0)

    @cached_property
    def index(self) -> Integers:
        """Items by their parameters, in the order of `Link.scores`."""
        return np.hstack([self.intercept_index, self.slope_index.T])

    @cached_property
    def span(self) -> slice:
        """The part of the vector that is this block's."""
        return slice(int(self.index[self.index >= 0].min()), int(self.index.max()) + 1)

    @cached_property
    def rasch(self) -> bool:
        """Whether a respondent's total carries all that the items say about θ."""
        return len(self.items) > 1 and bool((self.slope_index == self.slope_index[0, 0]).all())

    @cached_property
    def nearest(self) -> Integers:
        """For each category, the nearest one that was seen; of two, the one nearer the middle."""
        steps = np.arange(self.seen.shape[1])
        middle = self.seen @ steps / self.seen.sum(axis=1)
        gaps = np.abs(steps[:, None] - steps) + 1e-3 * np.abs(steps - middle[:, None, None])
        return np.where(self.seen[:, None], gaps, np.inf).argmin(axis=2)


class Structure:
    """The vector holds each block's intercepts and slopes, then angles, then coefficients."""

    def __init__(self, layout: Layout, seen: Flags, covariates: int) -> None:
        """`seen` is items by nodes by categories. A node that never varies has no parameters."""
        self.layout, self.seen, self.covariates = layout, seen, covariates
        self.dimensions = layout.dimensions
        self.size = 0
        self.sd_index: dict[int, int] = {}  # the shared slope of each θ that has Rasch items
        style = (len(self.dimensions) - 1,) if layout.family.style else ()
        self.blocks = [self._block(d, style) for d in range(len(self.dimensions) - len(style))]
        count, self.prior = len(self.dimensions), slice(self.size, None)
        self.angles = self._claim(count * (count - 1) // 2)
        self.coefficients = self._claim(count * covariates).reshape(count, covariates)

    def correlation(self, vector: Floats) -> Correlation:
        floor = _REGRESSION_FLOOR if self.covariates else 0
        return Correlation.from_angles(vector[self.angles], len(self.dimensions), floor)

    def means(self, vector: Floats, covariates: Floats) -> Floats | None:
        return vector[self.coefficients] @ covariates if self.covariates else None

    @cached_property
    def certainties(self) -> Floats:
        """The chances at nodes without parameters: the one answer seen, or else a toss."""
        unreached = ~self.seen.any(axis=2, keepdims=True) & bool(self.layout.trees)
        return np.where(unreached, 0.5, self.seen)

    def probabilities(self, vector: Floats, points: Floats) -> Floats:
        """Items by nodes by categories by points."""
        probabilities = np.repeat(self.certainties[..., None], points.shape[1], axis=3)
        for block in self.blocks:
            probabilities[block.items, block.nodes] = block.at(
                vector, points[list(block.dimensions)]
            ).p
        return probabilities

    def _claim(self, count: int) -> Integers:
        self.size += count
        return np.arange(self.size - count, self.size)

    def _block(self, dimension: int, style: tuple[int, ...]) -> Block:
        layout, link = self.layout, self.layout.family.link
        nodes, items = np.nonzero(((layout.theta_of == dimension) & (self.seen.sum(axis=2) > 1)).T)
        seen = self.seen[items, nodes]
        scoring = layout.family.scoring(layout.sizes[items], layout.categories)
        slots = link.slots(seen)
        intercept_index = np.full(seen.shape, -1)
        intercept_index[slots] = self._claim(int(slots.sum()))
        free = np.tile(layout.free_slopes[nodes], (len(scoring), 1))
        slope_index = np.empty(free.shape, int)
        slope_index[free] = self._claim(int(free.sum()))
        if not free.all():
            slope_index[~free] = self.sd_index[dimension] = int(self._claim(1)[0])
        dimensions = (dimension, *style)
        return Block(link, dimensions, scoring, items, nodes, seen, slope_index, intercept_index)
