"""The estimates' covariance, from the observed information."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from irtbook.errors import ModelError
from irtbook.models.estimation.calibration import Calibration
from irtbook.models.estimation.nagq0 import Profile
from irtbook.models.estimation.notes import boundary_notes
from irtbook.models.estimation.start import Guess
from irtbook.models.likelihood.integrator import MAX_GRID_DIMENSIONS
from irtbook.models.likelihood.marginal import Marginal
from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.likelihood.strata import Stratum
from irtbook.models.likelihood.stratum_likelihood import Likelihood
from irtbook.models.uncertainty.hessian import hessian
from irtbook.numerics.arrays import Floats
from irtbook.numerics.quadrature import Accuracy
from irtbook.numerics.workers import Workers

_AFFORDABLE = 5e8  # in `Quadrature.cost` over all patterns and parameters: about a second
_CLOSE = 0.9  # a correlation beyond which propagation's curvature is less accurate
_PATIENCE = 30  # how many times as much the grid may then cost
_FLAT = 1e-6  # an eigenvalue of the information, once that is scaled to a unit diagonal


class Uncertainty(NamedTuple):
    covariance: Floats  # of the free parameters
    effective_parameters: float  # their number, or with sampling weights the sum of design effects


def uncertainty_of(
    calibration: Calibration, strata: Sequence[Stratum], workers: Workers
) -> Uncertainty:
    parameters, vector = calibration.parameters, calibration.vector
    if calibration.solution.convergence.integration == "laplace":
        return Uncertainty(_nagq0_covariance(calibration, strata[0].patterns), len(vector))
    marginal = _for_curvature(calibration, strata, workers)
    information = parameters.with_prior(np.zeros((len(vector),) * 2))
    for stratum, integrator in zip(strata, marginal.integrators, strict=True):
        inner = stratum.inner(vector)
        second = integrator.run(inner, hessian)
        if not stratum.inner.identity:
            first = integrator.run(inner, Likelihood.evaluate).gradient
            second = stratum.inner.hessian(vector, first, second)
        information[: len(second), : len(second)] -= second
    covariance = _invert(information, calibration, np.arange(len(vector)))
    if parameters.layout.model.weighting == "sampling":
        spread = parameters.with_prior(np.zeros_like(covariance))
        for stratum, integrator in zip(strata, marginal.integrators, strict=True):
            each = replace(integrator, patterns=stratum.patterns)
            outer = each.run(stratum.inner(vector), lambda likelihood: likelihood.outer_product(2))
            spread += stratum.inner.sandwich(vector, outer)
        return Uncertainty(covariance @ spread @ covariance, float((covariance * spread).sum()))
    return Uncertainty(covariance, len(vector))


def guesses_from(
    calibration: Calibration, strata: Sequence[Stratum], workers: Workers
) -> list[Guess]:
    """Where a model with other constraints should start."""
    on_grid = bool(calibration.layout.family.style)  # propagation cannot share a θ between blocks
    marginal = Marginal.of(calibration.parameters, strata, Accuracy(0, -on_grid), on_grid, workers)
    guesses = []
    found = marginal.run(calibration.vector, lambda at: (at.evaluate().gradient, hessian(at, 1e-2)))
    for stratum, (first, second) in zip(strata, found, strict=True):
        # A stratum is not at its own maximum, so it may curve upwards somewhere.
        values, vectors = np.linalg.eigh(-(second + second.T) / 2)
        information = vectors * np.maximum(np.abs(values), 0.1) @ vectors.T
        guesses.append(Guess(stratum.inner(calibration.vector), information, first))
    return guesses


def _for_curvature(
    calibration: Calibration, strata: Sequence[Stratum], workers: Workers
) -> Marginal:
    # A standard error needs a small relative error, which does not add up over respondents.
    # An asymptote leaves directions that are nearly flat, so there the error must be smaller.
    finer = bool(calibration.layout.family.link.ASYMPTOTES)
    accuracy = Accuracy(0, calibration.solution.convergence.level + finer)
    marginal = Marginal.of(calibration.parameters, strata, accuracy, True, workers)
    if calibration.layout.family.style:
        return marginal
    # In one dimension propagation is exact, and much the quicker.
    passes = strata[0].patterns.structure.size
    if 1 < len(calibration.layout.dimensions) <= MAX_GRID_DIMENSIONS:
        affordable = _AFFORDABLE * (_PATIENCE if _has_close_thetas(calibration) else 1)
        if marginal.cost(calibration.vector) * passes < affordable:
            return marginal
    return marginal.changed(on_grid=False)


def _has_close_thetas(calibration: Calibration) -> bool:
    groups = range(len(calibration.parameters.populations))
    return any(np.abs(np.triu(calibration.correlation(g), 1)).max() > _CLOSE for g in groups)


def _nagq0_covariance(calibration: Calibration, everyone: Patterns) -> Floats:
    """glmer's covariance of the easinesses, plus what they inherit from the SDs and angles."""
    vector = calibration.vector
    profile = Profile(everyone, vector)
    inner, outer = profile.inner, profile.outer
    profile(vector[outer])
    covariance = np.zeros((len(vector), len(vector)))
    covariance[np.ix_(inner, inner)] = np.linalg.inv(profile.curvature.schur)
    at_centre = profile.vector.copy()
    step, curvatures, moves = 1e-3, [], []
    for nudge in step * np.eye(len(outer)):
        curvatures.append(
            (profile(vector[outer] - nudge)[1] - profile(vector[outer] + nudge)[1]) / 2
        )
        moves.append(profile.vector - at_centre)
    jacobian = np.array(moves) / step
    of_outer = _invert(np.array(curvatures) / step, calibration, outer)
    return covariance + jacobian.T @ of_outer @ jacobian


def _invert(information: Floats, calibration: Calibration, indices: np.ndarray) -> Floats:
    """At a boundary a flat direction is expected, and gets a vast variance."""
    scale = np.sqrt(np.maximum(np.abs(np.diag(information)), 1e-6))
    scaled = (information + information.T) / 2 / np.outer(scale, scale)
    with suppress(np.linalg.LinAlgError):  # the quick way, if no direction is flat
        np.linalg.cholesky(scaled - _FLAT * np.eye(len(scale)))
        return np.linalg.inv(scaled) / np.outer(scale, scale)
    values, vectors = np.linalg.eigh(scaled)
    if values[0] < _FLAT and not boundary_notes(calibration):
        flattest = calibration.parameters.describe(int(indices[np.abs(vectors[:, 0]).argmax()]))
        raise ModelError(
            f"These data do not identify {flattest}: the likelihood is flat there. "
            "Fit fewer θs or slopes, or add items."
        )
    vectors /= scale[:, None]
    return vectors / np.maximum(np.abs(values), _FLAT) @ vectors.T
