"""Laplace's approximation for binary decisions with crossed person and item effects.

A logit is the sum of its fixed part, the person's θ for that decision, and the item's residual at
that node. Each random effect is written as a triangular factor times standard normal variables, so
a variance of 0 needs no special handling. The persons' variables are eliminated from the Newton
equations one person at a time, which leaves a system with only the items' variables.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from irtbook.errors import ConvergenceError
from irtbook.numerics.arrays import Flags, Floats, Integers

_NEWTON_STEPS = 100
_SETTLED = 1e-8  # The modes have converged when Newton's step would move none by more than this.

Effects = tuple[Floats, Floats]  # persons by θs, and items by residuals


@dataclass(frozen=True)
class Decisions:
    """The data to fit. Arrays are persons by items by nodes, unless a comment says otherwise."""

    reached: Flags
    taken: Flags  # whether the decision was 1
    design: Floats  # the decisions reached, in order, by fixed effects
    weights: Floats  # how many identical persons each stands for
    theta_of: Integers  # items by nodes
    random_items: bool

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """The number of random effects of each person, and of each item."""
        return int(self.theta_of.max()) + 1, self.theta_of.shape[1] * self.random_items

    def split(self, vector: Floats) -> tuple[Floats, Floats, Floats]:
        """Unpack the fixed effects and the triangular factors of the two covariance matrices."""
        start = self.design.shape[1]
        parts = [vector[:start]]
        for size in self.sizes:
            factor, count = np.zeros((size, size)), size * (size + 1) // 2
            factor[np.tril_indices(size)] = vector[start : start + count]
            parts.append(factor)
            start += count
        return parts[0], parts[1], parts[2]

    def join(self, fixed: Floats, persons: Floats, items: Floats) -> Floats:
        """Pack the parameters into one vector, which is the inverse of `split`."""
        return np.concatenate([fixed, *(f[np.tril_indices(len(f))] for f in (persons, items))])

    def spread(self, long: Floats) -> Floats:
        """Arrange one value for each decision reached as persons by items by nodes."""
        table = np.zeros(self.reached.shape)
        table[self.reached] = long
        return table


@dataclass(frozen=True)
class _Loadings:
    """The coefficients of the standard normal variables in each logit."""

    persons: Floats  # items by nodes by the person's normals
    items: Floats  # nodes by the item's normals
    weights: Floats

    def logits(self, effects: Effects) -> Floats:
        """Return the random part of every logit, given the standard normal variables."""
        return np.tensordot(effects[0], self.persons, (1, 2)) + effects[1] @ self.items.T

    def collect(self, by_logit: Floats) -> Effects:
        """Apply the transpose of `logits`. An item's sum counts each person by their weight."""
        return (
            np.tensordot(by_logit, self.persons, 2),
            np.tensordot(self.weights, by_logit, 1) @ self.items,
        )


class _JointHessian:
    """The negative Hessian of the penalised log-likelihood in all the standard normals.

    It is stored as a block for each person and the Schur complement for the items.
    """

    def __init__(self, loadings: _Loadings, variances: Floats) -> None:
        persons, items, self.weights = loadings.persons, loadings.items, loadings.weights
        count, size = len(variances), persons.shape[2]
        person_blocks = np.eye(size) + np.tensordot(
            variances, persons[..., None] * persons[..., None, :], 2
        )
        self.person_inverse = np.linalg.inv(person_blocks)
        coupling = np.einsum("pik,ikj->pjik", variances, persons) @ items
        self.coupling = coupling.reshape(count, size, -1)
        self.response = self.person_inverse @ self.coupling  # how persons respond to items

        totals = np.tensordot(self.weights, variances, 1)
        blocks = np.einsum("ik,kl,km,ij->iljm", totals, items, items, np.eye(len(totals)))
        width = self.coupling.shape[2]
        schur = np.eye(width) + blocks.reshape(width, width)
        weighted = self.coupling * self.weights[:, None, None]
        schur -= np.tensordot(weighted, self.response, ((0, 1), (0, 1)))
        self.item_covariance = np.linalg.inv(schur)
        self.log_determinant = np.linalg.slogdet(person_blocks)[1] @ self.weights
        self.log_determinant += np.linalg.slogdet(schur)[1]

    def solve(self, right: Effects) -> Effects:
        """Solve the linear system with this matrix and the right-hand side `right`."""
        absorbed = np.tensordot(right[0] * self.weights[:, None], self.response, 2)
        items = self.item_covariance @ (right[1].ravel() - absorbed)
        persons = np.einsum("pjl,pl->pj", self.person_inverse, right[0]) - self.response @ items
        return persons, items.reshape(right[1].shape)

    def covariances(self, items: int) -> tuple[Floats, Floats, Floats]:
        """Return the inverse's blocks for each person, each person and item, and each item."""
        crossed = -np.tensordot(self.response, self.item_covariance, 1)
        persons = self.person_inverse - np.einsum("pju,plu->pjl", crossed, self.response)
        size = len(self.item_covariance) // items
        by_item = np.einsum("ilim->ilm", self.item_covariance.reshape(items, size, items, size))
        return persons, crossed.reshape(*crossed.shape[:2], items, size), by_item


class Laplace:
    """The approximate log-likelihood, as a function of the parameter vector.

    It is the penalised log-likelihood at the modes of the random effects, less half the log
    determinant of `_JointHessian`. Each call starts its search from the modes of the previous one.
    """

    def __init__(self, decisions: Decisions) -> None:
        self.decisions = decisions
        persons, items, _ = decisions.reached.shape
        thetas, residuals = decisions.sizes
        self.modes: Effects = np.zeros((persons, thetas)), np.zeros((items, residuals))
        self._weights = decisions.weights[:, None, None]

    def __call__(self, vector: Floats) -> tuple[float, Floats]:
        """Return the approximate log-likelihood and its gradient."""
        decisions = self.decisions
        loadings, penalised, probabilities, curvature = self._find_modes(vector)
        residuals: Floats = decisions.taken - probabilities
        variances = probabilities * (1 - probabilities)

        # Each logit's covariance with its person's normals and with its item's.
        persons, crossed, items = curvature.covariances(probabilities.shape[1])
        with_person = np.einsum("pjl,ikl->pikj", persons, loadings.persons, optimize=True)
        with_person += np.moveaxis(crossed @ loadings.items.T, 1, 3)
        with_item = np.einsum("pjil,ikj->pikl", crossed, loadings.persons)
        with_item += loadings.items @ items
        uncertainty = np.einsum("pikj,ikj->pik", with_person, loadings.persons)
        uncertainty += np.einsum("pikl,kl->pik", with_item, loadings.items)

        # The determinant also changes because the modes move; one more solve accounts for that.
        by_logit = variances * (probabilities - 0.5) * uncertainty
        adjoint = curvature.solve(loadings.collect(by_logit))
        by_logit += residuals - variances * loadings.logits(adjoint)
        by_logit, residuals, variances = (
            each * self._weights for each in (by_logit, residuals, variances)
        )
        by_loading = np.tensordot(by_logit, self.modes[0], (0, 0))
        by_loading += np.tensordot(residuals, adjoint[0], (0, 0))
        by_loading -= np.einsum("pik,pikj->ikj", variances, with_person)
        by_persons = np.zeros((decisions.sizes[0],) * 2)
        np.add.at(by_persons, decisions.theta_of, by_loading)
        by_items = by_logit.sum(axis=0).T @ self.modes[1] + residuals.sum(axis=0).T @ adjoint[1]
        by_items -= np.einsum("pik,pikl->kl", variances, with_item)
        by_fixed = by_logit[decisions.reached] @ decisions.design
        gradient = decisions.join(by_fixed, by_persons, by_items[: decisions.sizes[1]])
        return penalised - curvature.log_determinant / 2, gradient

    def effects(self, vector: Floats) -> tuple[Effects, Effects]:
        """Return the modes of the θs and the items' residuals, and then their standard errors."""
        *_, curvature = self._find_modes(vector)
        persons, _, items = curvature.covariances(len(self.modes[1]))
        _, left, right = self.decisions.split(vector)
        errors = [
            np.sqrt(np.einsum("dj,njl,dl->nd", factor, covariance, factor))
            for factor, covariance in ((left, persons), (right, items))
        ]
        return (self.modes[0] @ left.T, self.modes[1] @ right.T), (errors[0], errors[1])

    def fixed_information(self, vector: Floats) -> Floats:
        """Return the information about the fixed effects, ignoring the log determinant."""
        decisions = self.decisions
        loadings, _, probabilities, curvature = self._find_modes(vector)
        variances = probabilities * (1 - probabilities)
        rows = []
        for column in map(decisions.spread, decisions.design.T):
            column -= loadings.logits(curvature.solve(loadings.collect(variances * column)))
            rows.append((column * variances * self._weights)[decisions.reached] @ decisions.design)
        return np.array(rows)

    def _find_modes(self, vector: Floats) -> tuple[_Loadings, float, Floats, _JointHessian]:
        """Find the modes of the random effects by Newton's method with step halving.

        Return the loadings, penalised log-likelihood, probabilities and Hessian at the modes.
        """
        decisions = self.decisions
        fixed, persons, items = decisions.split(vector)
        items = items if decisions.random_items else np.zeros((decisions.reached.shape[2], 0))
        loadings = _Loadings(persons[decisions.theta_of], items, decisions.weights)
        offset = decisions.spread(decisions.design @ fixed)

        def penalised(modes: Effects) -> tuple[float, Floats]:
            logits = np.clip(offset + loadings.logits(modes), -700, 700)
            odds = np.exp(logits)
            by_decision = logits * decisions.taken - np.log1p(odds) * decisions.reached
            by_person = by_decision.sum(axis=(1, 2)) - (modes[0] ** 2).sum(axis=1) / 2
            value = by_person @ decisions.weights - (modes[1] ** 2).sum() / 2
            return float(value), odds / (1 + odds) * decisions.reached

        modes = self.modes
        value, probabilities = penalised(modes)
        for _ in range(_NEWTON_STEPS):
            curvature = _JointHessian(loadings, probabilities * (1 - probabilities))
            rise = loadings.collect(decisions.taken - probabilities)
            step = curvature.solve((rise[0] - modes[0], rise[1] - modes[1]))
            if max(np.abs(part).max(initial=0) for part in step) < _SETTLED:
                self.modes = modes
                return loadings, value, probabilities, curvature
            for length in 0.5 ** np.arange(30):
                trial = modes[0] + length * step[0], modes[1] + length * step[1]
                new_value, probabilities = penalised(trial)
                if new_value >= value - 1e-12 * abs(value):
                    break
            modes, value = trial, new_value
        raise ConvergenceError(
            "The modes of the persons and items did not settle. Look for a term of the formula "
            "under which every answer is the same."
        )
