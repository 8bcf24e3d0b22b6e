"""Marginal maximum likelihood, which checks its own integration."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from irtbook.errors import ConvergenceError
from irtbook.models.estimation.calibration import Convergence, Solution
from irtbook.models.estimation.convergence import (
    check_converged,
    check_effects,
    check_finite,
    check_unit,
)
from irtbook.models.estimation.start import Guess, first_guess, reconcile
from irtbook.models.likelihood.integrator import MAX_GRID_DIMENSIONS
from irtbook.models.likelihood.marginal import Marginal
from irtbook.models.likelihood.strata import Stratum
from irtbook.models.likelihood.stratum_likelihood import Likelihood
from irtbook.models.specification.parameters import ParameterMap
from irtbook.numerics.arrays import Floats
from irtbook.numerics.optimise import TOLERANCE, maximise
from irtbook.numerics.propagation import Propagation
from irtbook.numerics.quadrature import Accuracy, GridTooLargeError
from irtbook.numerics.workers import Workers

ACCURATE = 0.05
_AGREEMENT = 0.02  # between a grid and the next finer one, whose value is the one reported
_SHIFT = 2e-4  # the most that the finer grid may gain by moving the estimates
_NEAR = 1e-4  # the gain at which the first, coarse grid is left
_LEVELS = 8
_LARGE, _SAMPLE = 8000, 2000  # patterns
_FEWEST = 10  # answers in each category, for a sample to stand in for everyone
_AFFORDABLE = 1.5e10  # in `Quadrature.cost` over all patterns: 15 seconds for the checking pass
# Propagation's estimates maximise the series' first term only. Against grids, the log-likelihood
# lost that way has been up to four times the size of the series' last terms.
_SHORTFALL = 5


def maximise_marginal(
    parameters: ParameterMap,
    strata: Sequence[Stratum],
    workers: Workers,
    guesses: Sequence[Guess] | None = None,
) -> Solution:
    """`guesses` are a nearby model's, for each stratum."""
    dimensions = parameters.layout.dimensions
    accuracy = Accuracy(sum(stratum.patterns.weights.sum() for stratum in strata))
    on_grid = len(dimensions) <= MAX_GRID_DIMENSIONS
    marginal = Marginal.of(parameters, strata, accuracy, on_grid, workers)
    try:
        start = reconcile(parameters, strata, guesses) if guesses else first_guess(marginal)
        solution, inverse = _climb(marginal, *start, warm=bool(guesses))
    except GridTooLargeError:
        raise ConvergenceError(
            f"No grid can integrate over {', '.join(dimensions)} accurately: the answers "
            "or the covariates fix them almost exactly. Fit fewer θs or covariates."
        ) from None
    check_effects(parameters, strata, inverse)
    if (solution.convergence.integration_error or 0) >= ACCURATE:
        with suppress(GridTooLargeError):
            # Do not set out unless the check will fit too. The estimates will move a little.
            marginal.within(_AFFORDABLE).refined().cost(solution.vector)
            exact, steps = marginal.within(2 * _AFFORDABLE), solution.convergence.iterations
            solution, _ = _climb(exact, solution.vector, inverse, steps)
    return solution


class _Objective:
    def __init__(self, marginal: Marginal) -> None:
        self.marginal = marginal

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        self.latest = self.marginal.evaluate(point)
        return self.latest.value, self.latest.gradient

    def on_step(self, point: Floats, value: float) -> None:
        check_unit(self.marginal.parameters, point)
        for stratum in self.marginal.strata:
            where = self.marginal.parameters.predictors.where(stratum.group)
            check_finite(stratum.patterns.structure, stratum.inner(point), where)
        self.marginal.settings.workers.report(f"log-likelihood {value:,.2f}")


def _climb(
    marginal: Marginal, vector: Floats, inverse: Floats, iterations: int = 0, warm: bool = False
) -> tuple[Solution, Floats]:
    """Maximise, then evaluate on a finer and wider grid, until the two agree.

    A `warm` start is near the maximum, and knows the curvature there.
    """
    parameters, weights, on_grid = marginal.parameters, marginal.weights, marginal.settings.on_grid
    if on_grid and len(parameters.layout.dimensions) > 1 and not warm:
        coarse = marginal.changed(accuracy=replace(marginal.settings.accuracy, level=-1))
        vector, inverse = _on_a_sample(coarse, vector, inverse)
        objective = _Objective(coarse)
        near = maximise(objective, vector, inverse, objective.on_step, _NEAR)
        vector, inverse, iterations = near.point, near.inverse, iterations + near.iterations
    # A large sample's likelihood is so nearly quadratic that the last step needs no evaluation.
    large = len(weights) >= _LARGE
    tolerance = (10 * _NEAR if warm else _NEAR) if large else TOLERANCE
    for level in range(_LEVELS):
        objective = _Objective(marginal)
        optimum = maximise(objective, vector, inverse, objective.on_step, tolerance)
        check_converged(parameters, optimum, np.arange(parameters.size))
        vector, inverse = optimum.point, optimum.inverse
        iterations += optimum.iterations
        marginal = marginal.refined()
        finer = marginal.evaluate(vector)
        changes = finer.by_pattern - objective.latest.by_pattern
        # The second measure stops errors of opposite signs from hiding each other.
        error = max(abs(changes @ weights), np.sqrt(changes**2 @ weights))
        if error < _AGREEMENT and optimum.gain(finer.gradient) < _SHIFT + large * tolerance:
            correction, remainder = (0, 0) if on_grid else np.sum(marginal.run(vector, _series), 0)
            convergence = Convergence(
                iterations,
                float(np.abs(finer.gradient).max()),
                "grid" if on_grid else "propagation",
                float(error + remainder),
                level,
            )
            if large:
                vector = vector + inverse @ finer.gradient
                correction += optimum.gain(finer.gradient)
            loglik = float(finer.value + correction - parameters.log_prior(vector)[0])
            return Solution(vector, loglik, convergence), inverse
    raise GridTooLargeError


def _on_a_sample(marginal: Marginal, vector: Floats, inverse: Floats) -> tuple[Floats, Floats]:
    """In large data, take the first steps on a sample, if it bears on every parameter."""
    everyone = marginal.settings.patterns
    if len(marginal.strata) > 1 or len(everyone) < _LARGE or everyone.structure.covariates:
        return vector, inverse
    sample = everyone.thinned(_SAMPLE)
    for block, answers in zip(everyone.structure.blocks, sample.answers, strict=True):
        if block.rasch or answers.counts(np.ones(len(sample)))[block.seen].min() < _FEWEST:
            return vector, inverse
    scale = everyone.weights.sum() / sample.weights.sum()
    sample = replace(sample, weights=sample.weights * scale)
    objective = _Objective(marginal.changed(patterns=sample))
    try:
        near = maximise(objective, vector, inverse, objective.on_step, 0.1 * scale)
    except (ConvergenceError, GridTooLargeError):
        return vector, inverse
    return near.point, near.inverse


def _series(likelihood: Likelihood) -> tuple[float, float]:
    """The correction that propagation needs, and how far off that may be."""
    rule = likelihood.rule
    assert isinstance(rule, Propagation)
    parts = likelihood.map(lambda chunk: np.array(rule.correct(chunk, chunk.means)) @ chunk.weights)
    correction, remainder = np.sum(list(parts), axis=0)
    return float(correction), _SHORTFALL * float(remainder)
