"""The 2PL likelihood with each person's ability integrated out.

Given the items' parameters, people are independent, and each person's integral has one dimension.
All the integrals share one even grid over ability, on which a person's answers matter only through
their sum weighted by the slopes. The likelihood and its gradient are then a few matrix products,
and the sampler needs no parameter for each person.

The logit of a 1 is slope · (ability + `minus_b`), where `minus_b` is the negated difficulty.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from irtbook.numerics.arrays import Floats
from irtbook.numerics.quadrature import AbilityGrid

TOLERANCE = 0.01  # This is the integration error allowed in the whole sample's log-likelihood.
# The limit on points × (people + items). It is generous because in a small sample a slope can reach
# the hundreds. If no grid were allowed there, the sampler would diverge however short its steps.
MAX_CELLS = 8_000_000
BLOCK = 1_024  # People are taken this many at a time, so that the arrays fit in the CPU's cache.


class OffGridError(ArithmeticError):
    """These parameters would need a grid larger than `MAX_CELLS` allows."""


@dataclass(frozen=True)
class AbilityPosteriors:
    """Each person's posterior over ability, for one value of the parameters.

    Attributes:
        points: The abilities on the grid.
        probabilities: The probability of a 1, as items by points.
        mass: The unnormalised posteriors, as people by points.
        total: Each person's sum of `mass`.
        mean: Each person's posterior mean.
        loglik: Each person's marginal log-likelihood.
    """

    points: Floats
    probabilities: Floats
    mass: Floats
    total: Floats
    mean: Floats
    loglik: Floats


class AnswerBlock:
    """The answers of a block of people, arranged for integrating over their abilities."""

    def __init__(self, codes: NDArray[np.int8], error: float = 1e-6) -> None:
        """Take `codes` as people by items, with 0, 1, or a negative number for no answer.

        `error` is the integration error allowed in each person's log-likelihood.
        """
        self._ones = (codes == 1).astype(float)
        self._incomplete = np.flatnonzero((codes < 0).any(axis=1))
        self._missing = (codes[self._incomplete] < 0).astype(float)
        # Adding log 2 for each answer keeps the likelihood of a long test from underflowing.
        self._log_scale = (codes >= 0).sum(axis=1) * math.log(2)
        self._error = error

    def integrate(
        self, minus_b: Floats, slopes: Floats, prior_mean: Floats, offset: float = 0.0
    ) -> AbilityPosteriors:
        """Return the posteriors under the priors N(`prior_mean`, 1).

        The grid is made for these parameters and moved by `offset` steps. It is widened until no
        posterior has appreciable mass at either end.
        """
        grid = AbilityGrid.for_likelihood(slopes, prior_mean, self._error, offset)
        while (grid.high - grid.low) * sum(self._ones.shape) < MAX_CELLS * grid.step:
            posteriors = self._on_grid(grid, minus_b, slopes, prior_mean)
            below = (posteriors.mass[:, 0] / posteriors.total).max() > self._error
            above = (posteriors.mass[:, -1] / posteriors.total).max() > self._error
            if not (below or above):
                return posteriors
            grid = grid.widened(below, above)
        raise OffGridError

    def _on_grid(
        self, grid: AbilityGrid, minus_b: Floats, slopes: Floats, prior_mean: Floats
    ) -> AbilityPosteriors:
        points = grid.points
        logit = slopes[:, None] * (minus_b[:, None] + points)
        softplus = np.maximum(logit, 0) + np.log1p(np.exp(-np.abs(logit)))  # −log P(y = 0)
        by_point, by_person = np.ones((3, len(points))), np.ones((3, len(prior_mean)))
        by_point[1], by_point[2] = points, -0.5 * points**2 - softplus.sum(axis=0)
        by_person[0] = self._ones @ (slopes * minus_b) - 0.5 * prior_mean**2 + self._log_scale
        by_person[1] = self._ones @ slopes + prior_mean

        mass = by_person.T @ by_point
        if len(self._missing):
            mass[self._incomplete] += self._missing @ softplus
        np.exp(mass, out=mass)
        total, moment = mass @ by_point[0], mass @ points
        loglik = np.log(total) - self._log_scale + grid.log_weight
        return AbilityPosteriors(
            points, np.exp(logit - softplus), mass, total, moment / total, loglik
        )

    def draw_abilities(
        self, minus_b: Floats, slopes: Floats, prior_mean: Floats, rng: np.random.Generator
    ) -> Floats:
        """Draw one ability for each person from their posterior.

        The grid is moved at random, so the draws are continuous and not confined to fixed points.
        """
        posteriors = self.integrate(minus_b, slopes, prior_mean, offset=rng.random())
        thresholds = rng.random(len(prior_mean)) * posteriors.total
        cumulative = posteriors.mass[:, :-1].cumsum(axis=1)
        return posteriors.points[(cumulative < thresholds[:, None]).sum(axis=1)]

    def item_gradients(
        self, posteriors: AbilityPosteriors, minus_b: Floats, slopes: Floats, count: Floats
    ) -> tuple[Floats, Floats]:
        """Return the gradients for −b and log slope, counting each person `count` times."""
        weight = count / posteriors.total
        people = weight @ posteriors.mass
        if len(self._missing):
            rows = self._incomplete
            people = people - (self._missing.T * weight[rows]) @ posteriors.mass[rows]
        expected = people * posteriors.probabilities
        residual = count @ self._ones - expected.sum(axis=1)
        moment = (count * posteriors.mean) @ self._ones - expected @ posteriors.points
        return slopes * residual, slopes * (minus_b * residual + moment)


class SampleLikelihood:
    """The log-likelihood of the whole sample.

    It is computed once for all the people who have the same answers and covariates.
    """

    def __init__(self, codes: NDArray[np.int8], covariates: Floats) -> None:
        rows, count = np.unique(np.hstack([covariates, codes]), axis=0, return_counts=True)
        columns = covariates.shape[1]
        self._blocks = [
            (
                AnswerBlock(
                    rows[block, columns:].astype(np.int8), TOLERANCE / max(len(codes), 100)
                ),
                np.ascontiguousarray(rows[block, :columns]),
                count[block].astype(float),
            )
            for block in blocks(len(rows))
        ]

    def __call__(
        self, minus_b: Floats, log_slope: Floats, coefficients: Floats
    ) -> tuple[float, Floats, Floats, Floats]:
        """Return the log-likelihood, followed by its gradient for each argument."""
        slopes = np.exp(log_slope)
        loglik, by_coefficients = 0.0, np.zeros(len(coefficients))
        by_minus_b, by_slopes = np.zeros(len(slopes)), np.zeros(len(slopes))
        for answers, covariates, count in self._blocks:
            prior_mean = covariates @ coefficients
            posteriors = answers.integrate(minus_b, slopes, prior_mean)
            for_minus_b, for_slopes = answers.item_gradients(posteriors, minus_b, slopes, count)
            loglik += count @ posteriors.loglik
            by_minus_b += for_minus_b
            by_slopes += for_slopes
            by_coefficients += (count * (posteriors.mean - prior_mean)) @ covariates
        return loglik, by_minus_b, by_slopes, by_coefficients


def blocks(people: int) -> list[slice]:
    """Split this many people into slices of `BLOCK`."""
    return [slice(start, start + BLOCK) for start in range(0, people, BLOCK)]
