"""The approximation that glmer uses with nAGQ = 0, for models with Rasch nodes.

For a given covariance matrix Σ, the easinesses and everyone's θs jointly maximise the penalised
likelihood. The log determinant of Laplace's approximation is added for the θs, and the sum is then
maximised over Σ alone.
"""

from dataclasses import dataclass

import numpy as np

from irtbook.core.responses import MISSING
from irtbook.errors import ConvergenceError
from irtbook.models.estimation.calibration import Convergence, Solution
from irtbook.models.estimation.convergence import check_converged, check_finite
from irtbook.models.estimation.start import starting_values
from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.specification.parameters import ParameterMap
from irtbook.numerics.arrays import Floats
from irtbook.numerics.normal import Normals
from irtbook.numerics.optimise import maximise
from irtbook.numerics.workers import Workers

_NEWTON_STEPS = 100
_SETTLED = 1e-7  # The modes have converged when Newton's step would move none by more than this.
_MAX_CELLS = 100_000_000  # The limit on patterns × pseudo-items, the size of several arrays.


@dataclass(frozen=True)
class _ReducedHessian:
    """The negative Hessian of the penalised log-likelihood.

    `schur` is its Schur complement for the easinesses, in which the θs have been eliminated.
    """

    variances: Floats  # p(1 − p), pseudo-items by patterns
    precision: Floats  # their sums, θs by patterns
    normals: Normals
    schur: Floats


class ProfileLikelihood:
    """The objective as a function of the SDs and the angles of the correlation matrix.

    In the full `vector`, these are at `covariance_index` and the easinesses are at
    `easiness_index`. Each evaluation updates that vector.
    """

    def __init__(self, all_patterns: Patterns, vector: Floats) -> None:
        self.structure, rows = all_patterns.structure, all_patterns.pooled
        blocks = self.structure.blocks
        codes = np.vstack([answers.codes for answers in rows.answers])
        if codes.size > _MAX_CELLS:
            raise ConvergenceError("These responses are too many for nagq0. Use the default, mml.")
        self.weights = rows.weights
        self.reached = (codes != MISSING).astype(float)
        self.successes = np.concatenate([counts[:, 1] for counts in all_patterns.counts])
        self.dimension = np.repeat(np.arange(len(blocks)), [len(block.items) for block in blocks])
        self.member = (self.dimension == np.arange(len(blocks))[:, None]).astype(float)
        self.totals = self.member @ (codes == 1)
        self.easiness_index = np.concatenate([block.intercept_index[:, 1] for block in blocks])
        self.covariance_index = np.array(
            [*self.structure.sd_index.values(), *self.structure.angles]
        )
        self.vector = vector.copy()
        # This is Σ⁻¹θ. The search moves it and not θ, because it exists even where Σ is singular.
        self.scaled_theta = np.zeros_like(self.totals)
        self.theta = np.zeros_like(self.totals)

    def __call__(self, point: Floats) -> tuple[float, Floats]:
        value, scores = self.evaluate(point)
        return value, scores @ self.weights

    def evaluate(self, point: Floats) -> tuple[float, Floats]:
        """Return the objective, and each pattern's contribution to its gradient."""
        self.vector[self.covariance_index] = point
        sd, correlation = point[: len(self.member)], self.structure.correlation(self.vector)
        covariance = correlation.matrix * np.outer(sd, sd)
        penalised, probabilities, self.curvature = self._find_modes(covariance)
        normals, precision = self.curvature.normals, self.curvature.precision

        # The determinant also changes because the modes move; one more solve accounts for that.
        by_logit = (
            self.curvature.variances * (probabilities - 0.5) * normals.variance[self.dimension]
        )
        *_, adjoint = self._solve(self.curvature, by_logit @ self.weights, self.member @ by_logit)
        by_covariance = (self.scaled_theta / 2 + adjoint)[:, None] * self.scaled_theta
        by_covariance += precision[:, None] * normals.covariance * precision / 2
        by_covariance[np.diag_indices(len(sd))] -= precision / 2
        by_sd = np.eye(len(sd))[:, :, None] * (correlation.matrix * sd)
        jacobian = np.concatenate([by_sd + by_sd.mT, correlation.d_matrix * np.outer(sd, sd)])
        scores = jacobian.reshape(len(point), -1) @ by_covariance.reshape(len(sd) ** 2, -1)
        return float(penalised + normals.log_mass @ self.weights), scores

    def _find_modes(self, covariance: Floats) -> tuple[float, Floats, _ReducedHessian]:
        """Maximise over the easinesses and θs by Newton's method with step halving.

        Return the penalised log-likelihood, the probabilities and the Hessian at the maximum.
        """
        easiness = self.vector[self.easiness_index]
        # Keeping θ as it was is a good start, unless the covariance no longer allows it.
        ridged = covariance + 1e-3 * np.eye(len(covariance))
        scaled_theta = np.linalg.solve(ridged, self.theta + 1e-3 * self.scaled_theta)
        value, probabilities = self._penalised(easiness, scaled_theta, covariance)
        for _ in range(_NEWTON_STEPS):
            curvature = self._curvature(probabilities, covariance)
            expected = probabilities * self.reached
            by_theta = self.totals - self.member @ expected - scaled_theta
            steps = self._solve(curvature, self.successes - expected @ self.weights, by_theta)
            if max(np.abs(step).max() for step in steps[:2]) < _SETTLED:
                self.vector[self.easiness_index], self.scaled_theta, self.theta = (
                    easiness,
                    scaled_theta,
                    covariance @ scaled_theta,
                )
                return value, probabilities, curvature
            for length in 0.5 ** np.arange(30):
                trial = easiness + length * steps[0], scaled_theta + length * steps[2]
                new_value, probabilities = self._penalised(*trial, covariance)
                if new_value >= value - 1e-12 * abs(value):
                    break
            (easiness, scaled_theta), value = trial, new_value
        raise ConvergenceError("The modes of the θs did not settle. Use the default method, mml.")

    def _penalised(
        self, easiness: Floats, scaled_theta: Floats, covariance: Floats
    ) -> tuple[float, Floats]:
        """Return the penalised log-likelihood, and the probability of a 1 at each decision."""
        theta = covariance @ scaled_theta
        odds = theta[self.dimension]
        odds += easiness[:, None]
        np.exp(np.minimum(odds, 700, out=odds), out=odds)
        total = odds + 1
        odds /= total
        by_row = ((self.totals - scaled_theta / 2) * theta).sum(axis=0)
        by_row -= np.einsum("un,un->n", np.log(total, out=total), self.reached)
        return float(by_row @ self.weights + self.successes @ easiness), odds

    def _curvature(self, probabilities: Floats, covariance: Floats) -> _ReducedHessian:
        variances = probabilities * (1 - probabilities) * self.reached
        precision = self.member @ variances
        normals = Normals(np.zeros_like(precision), covariance)
        for d, row in enumerate(precision):
            normals.multiply(d, row, 0.0)
        weighted = variances * self.weights
        schur = np.diag(weighted.sum(axis=1))
        for d, row in enumerate(normals.covariance):
            on_theta = self.dimension == d
            schur[on_theta] -= weighted[on_theta] @ (variances * row[self.dimension]).T
        return _ReducedHessian(variances, precision, normals, schur)

    def _solve(
        self, curvature: _ReducedHessian, by_easiness: Floats, by_theta: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """Return Newton's step in the easinesses, in θ and in Σ⁻¹θ, for the given gradient."""
        variances, covariance = curvature.variances, curvature.normals.covariance
        alone = np.einsum("den,en->dn", covariance, by_theta) * self.weights
        absorbed = np.einsum("un,un->u", variances, alone[self.dimension])
        easiness = np.linalg.solve(curvature.schur, by_easiness - absorbed)
        left = by_theta - (self.member * easiness) @ variances
        theta = np.einsum("den,en->dn", covariance, left)
        return easiness, theta, left - curvature.precision * theta


def maximise_nagq0(parameters: ParameterMap, all_patterns: Patterns, workers: Workers) -> Solution:
    profile = ProfileLikelihood(all_patterns, starting_values(all_patterns))
    start = profile.vector[profile.covariance_index]
    _, scores = profile.evaluate(start)
    inverse = np.linalg.inv((scores * profile.weights) @ scores.T + np.eye(len(start)))

    def on_step(_: Floats, value: float) -> None:
        check_finite(profile.structure, profile.vector)
        workers.report(f"log-likelihood {value:,.2f}")

    optimum = maximise(profile, start, inverse, on_step)
    check_converged(parameters, optimum, profile.covariance_index)
    steepest = float(np.abs(optimum.gradient).max())
    return Solution(
        profile.vector, optimum.value, Convergence(optimum.iterations, steepest, "laplace", None)
    )
