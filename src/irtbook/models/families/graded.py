"""Samejima's graded response model."""

from functools import cached_property

import numpy as np

from irtbook.core.responses import Responses
from irtbook.models.families.family import (
    Expectation,
    Family,
    GeneratingValues,
    Link,
    above_lowest,
    log_logistic,
)
from irtbook.numerics.arrays import Flags, Floats
from irtbook.simulate.responses import graded_responses


class Cumulative(Link):
    """The cumulative link, P(k or above) = logistic(slope · θ + easiness(k)).

    In `unconstrained`, the lowest category's entry is the first threshold. A middle category's
    entry is the log of the distance between its two thresholds, which keeps the thresholds in
    order.
    """

    def _tabulate(self) -> None:
        self.lowest, self.middle = _positions(self.observed)
        self.widths = np.exp(np.where(self.middle, self.unconstrained, 0))
        edges = np.full((len(self.unconstrained), self.unconstrained.shape[1] + 1), -np.inf)
        edges[:, :-1] = self.easiness(self.observed, self.unconstrained)
        logits = edges[..., None] + self.slopes[0, :, None, None] * self.theta[0]
        log_above, log_below = log_logistic(logits)
        # The difference of two logistic functions is written as a product, to avoid cancellation.
        log_gap = np.log(-np.expm1(-self.widths)) * self.middle
        self.log_p = log_above[:, :-1] + log_below[:, 1:] + log_gap[..., None]
        self.log_p[~self.observed] = 0
        self.p = np.exp(self.log_p) * self.observed[..., None]
        self.above = np.exp(log_above)

    @cached_property
    def d_eta(self) -> Floats:
        return ((1 - self.above[:, :-1] - self.above[:, 1:]) * self.observed[..., None])[None]

    def intercept_scores(self, expect: Expectation) -> Floats:
        shift = expect.where_chosen(self.d_eta[0])
        from_here_up = shift[:, ::-1].cumsum(axis=1)[:, ::-1]
        upper_edge = expect.where_chosen(self.above[:, 1:] + 1 / np.expm1(self.widths)[..., None])
        # Widening a category lowers its upper edge and both edges of every category above it.
        widening = self.widths[..., None] * (upper_edge - from_here_up + shift)
        return np.where(self.lowest[..., None], from_here_up, widening)

    @staticmethod
    def slots(observed: Flags) -> Flags:
        lowest, middle = _positions(observed)
        return lowest | middle

    @staticmethod
    def easiness(observed: Flags, unconstrained: Floats) -> Floats:
        lowest, middle = _positions(observed)
        widths = np.exp(np.where(middle, unconstrained, -np.inf))
        # The last column of `widths` is 0, so rolling it puts a 0 first.
        edges = unconstrained[lowest][:, None] - np.roll(widths, 1, axis=1).cumsum(axis=1)
        below = observed.cumsum(axis=1) - observed
        edges[below == 0] = np.inf
        edges[below == observed.sum(axis=1, keepdims=True)] = -np.inf
        return edges

    @staticmethod
    def location(observed: Flags, easiness: Floats) -> Floats:
        return -easiness[above_lowest(observed)]

    @staticmethod
    def shift(observed: Flags, scores: Floats) -> Floats:
        return _positions(observed)[0].astype(float)

    @staticmethod
    def start(shares: Floats, scoring: Floats, loadings: Floats) -> tuple[Floats, Floats]:
        lowest, middle = _positions(shares > 0)
        latent = np.clip(loadings * (1 + 0.45 / (shares > 0).sum(axis=1)), -0.93, 0.93)
        slopes = 1.75 * latent / np.sqrt(1 - latent**2)
        up_to = np.clip(shares.cumsum(axis=1), 1e-12, 1 - 1e-12)
        upper_edges = np.log(1 / up_to - 1) * np.sqrt(1 + 0.3 * slopes.T**2)
        widths = -np.diff(upper_edges, axis=1, prepend=0)
        return slopes, np.where(lowest, upper_edges, np.log(np.where(middle, widths, 1)))


def _positions(observed: Flags) -> tuple[Flags, Flags]:
    """Return masks of each item's lowest observed category, and of its middle observed ones."""
    rank = observed.cumsum(axis=1)
    return observed & (rank == 1), observed & (rank > 1) & (rank < rank[:, -1:])


def _simulate(rng: np.random.Generator, truth: GeneratingValues) -> Responses:
    return graded_responses(rng, truth.signals[0, ..., 0], truth.easiness[:, 0, 1:])


FAMILIES = {"graded": Family("Graded response model", Cumulative, _simulate, free_slopes=True)}
