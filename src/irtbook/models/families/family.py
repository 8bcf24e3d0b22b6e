"""The interface that a family of models implements. The rest of the estimator is common to all.

A link's tables are items by categories by points of θ. In a tree, its items are the pseudo-items. A
category that nobody chose has no parameter. Its probability is 0, which is the maximum likelihood
estimate, and its log-probability is stored as 0 so that sums stay finite.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import ClassVar, Protocol

import numpy as np

from irtbook.core.responses import Responses
from irtbook.core.trees import Tree
from irtbook.numerics.arrays import Flags, Floats, Integers


class Expectation(Protocol):
    """A way to take the posterior mean of a table of items by categories by points.

    Results are items by categories by respondents. The last axis may instead hold one total.
    """

    def where_chosen(self, table: Floats) -> Floats:
        """Return the posterior means, with 0 where the respondent did not choose the category."""

    def where_answered(self, table: Floats) -> Floats:
        """Return the posterior means, with 0 where the respondent did not answer the item."""


class Link(ABC):
    """The category probabilities of some items at some points of θ, and their derivatives.

    In the names of methods, a *score* is a derivative of the log-likelihood. `scoring` is
    different: it holds the value by which each category multiplies slope × θ.
    """

    # For each parameter that is a probability, the column of `unconstrained` with its logit.
    ASYMPTOTES: ClassVar[Mapping[str, int]] = {}
    # Whether the log odds of any two categories are linear in θ, which allows some shortcuts.
    LINEAR_ODDS: ClassVar[bool] = False
    log_p: Floats
    p: Floats

    def __init__(
        self,
        observed: Flags,
        scoring: Floats,
        slopes: Floats,
        unconstrained: Floats,
        points: Floats,
    ) -> None:
        """Compute the tables `p` and `log_p`.

        Args:
            observed: The categories that have a probability above 0, as items by categories.
            scoring: The value of each category, as θs by items by categories.
            slopes: The slopes, as θs by items.
            unconstrained: The other parameters, as items by categories. Each link transforms them
                so that any real values are valid.
            points: The values of θ, as θs by points, or as θs by items by points.
        """
        self.observed, self.scoring, self.slopes, self.unconstrained = (
            observed,
            scoring,
            slopes,
            unconstrained,
        )
        self.points = points
        self.theta = points.reshape(len(points), -1, 1, points.shape[-1])
        self._tabulate()

    @abstractmethod
    def _tabulate(self) -> None:
        """Set `p` and `log_p`."""

    @property
    @abstractmethod
    def d_eta(self) -> Floats:
        """The derivative of `log_p` with respect to slope × θ, for each θ."""

    @abstractmethod
    def intercept_scores(self, expect: Expectation) -> Floats:
        """Return the derivative of the log-likelihood with respect to `unconstrained`."""

    @staticmethod
    @abstractmethod
    def slots(observed: Flags) -> Flags:
        """Return which entries of `unconstrained` are parameters."""

    @staticmethod
    @abstractmethod
    def easiness(observed: Flags, unconstrained: Floats) -> Floats:
        """Return the intercepts as mirt reports them, as items by categories."""

    @staticmethod
    @abstractmethod
    def location(observed: Flags, easiness: Floats) -> Floats:
        """Return slope × difficulty for each observed category but an item's lowest."""

    @staticmethod
    @abstractmethod
    def shift(observed: Flags, scores: Floats) -> Floats:
        """Return the change in `unconstrained` that has the effect of adding 1 to slope × θ.

        `scores` is one θ's part of `scoring`.
        """

    @staticmethod
    @abstractmethod
    def start(shares: Floats, scoring: Floats, loadings: Floats) -> tuple[Floats, Floats]:
        """Return starting values for the slopes and for `unconstrained`.

        `shares` has the proportion of answers in each category, and `loadings` has each item's
        correlations with its θs.
        """

    @cached_property
    def d_theta(self) -> Floats:
        """The derivative of `log_p` with respect to each θ."""
        return self.d_eta * self.slopes[:, :, None, None]

    def slope_scores(self, expect: Expectation) -> Floats:
        """Return the derivative of the log-likelihood with respect to the slopes."""
        pairs = zip(self.d_eta, self.theta, strict=True)
        return np.array([expect.where_chosen(rates * theta).sum(axis=1) for rates, theta in pairs])

    def scores(self, expect: Expectation) -> Floats:
        """Return all the scores, as items by parameters by the last axis of `expect`.

        An item's parameters are its entries of `unconstrained`, followed by its slopes.
        """
        return np.hstack([self.intercept_scores(expect), self.slope_scores(expect).swapaxes(0, 1)])


@dataclass(frozen=True)
class GeneratingValues:
    """The values from which to simulate some items that share a scale and a tree."""

    tree: Tree | None
    signals: Floats  # slope × θ: an item's θs by respondents by items by nodes
    easiness: Floats  # items by nodes by categories
    asymptotes: Mapping[str, Floats]  # by item


@dataclass(frozen=True)
class Family:
    """A family of models: its link, its simulator and the constraints on its parameters."""

    title: str
    link: type[Link]
    simulate: Callable[[np.random.Generator, GeneratingValues], Responses]
    free_slopes: bool = False
    shared_steps: bool = False  # whether items on one scale differ only in their location
    for_more_categories: str | None = None  # for a binary family, the one to suggest instead
    style: str | None = None  # the name of a second θ, on which the end categories score 1
    priors: Mapping[str, tuple[float, float]] = field(default_factory=dict)  # normal, on logits

    def scoring(self, sizes: Integers, categories: int) -> Floats:
        """Return the value by which each category multiplies slope × θ.

        The array is θs by items by categories. `sizes` has each item's number of categories.
        """
        steps = np.tile(np.arange(categories, dtype=float), (len(sizes), 1))
        ends = (steps == 0) | (steps == sizes[:, None] - 1)
        return np.array([steps, ends] if self.style else [steps])


def above_lowest(observed: Flags) -> Flags:
    """Return the observed categories, leaving out each item's lowest."""
    return observed & (observed.cumsum(axis=1) > 1)


def log_logistic(logits: Floats) -> tuple[Floats, Floats]:
    """Return log(logistic(x)) and log(1 − logistic(x)), computed without overflow."""
    softened = np.log1p(np.exp(-np.abs(logits)))
    return np.minimum(logits, 0) - softened, -np.maximum(logits, 0) - softened
