"""Each respondent's θs as the peak of something: the posterior's mode, or Warm's estimate."""

from collections.abc import Sequence

import numpy as np

from irtbook.errors import ConvergenceError
from irtbook.models.families.family import Link
from irtbook.models.likelihood.answer_sums import AnswerList, Answers
from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.specification.structure import Block
from irtbook.numerics.arrays import Flags, Floats, Integers

_STEP = 1e-6
_WIDE_STEP = 1e-4  # for a derivative of what is itself a difference
_SETTLED = 1e-7
_STEPS = 100
_CHUNK_VALUES = 100_000
_LISTED_ROWS = 2000


class OwnItems:
    """A block's link at each respondent's own θs; in an item bank, only for the items they had."""

    def __init__(self, block: Block, answers: Answers, vector: Floats) -> None:
        self.block, self.vector, self.size = block, vector, answers.shape[2]
        self.mine, codes = list(block.dimensions), answers.codes
        self.takers: Integers | None = None  # items by as many respondents as any item has
        if isinstance(answers, AnswerList):
            most = max(int(answers.answered.sum(axis=1).max()), 1)
            self.takers = (~answers.answered).argsort(axis=1, kind="stable")[:, :most]
            codes = np.take_along_axis(codes, self.takers, axis=1)
        self.chosen = (codes[:, None] == np.arange(answers.shape[1])[:, None]).astype(float)
        self.answered = self.chosen.sum(axis=1, keepdims=True)

    def at(self, theta: Floats) -> Link:
        points = theta[self.mine]
        return self.block.at(self.vector, points if self.takers is None else points[:, self.takers])

    def total(self, table: Floats, weights: Floats | None = None) -> Floats:
        """By respondent, the sum of a table where it was chosen, or else with these weights."""
        weights = self.chosen if weights is None else weights
        if self.takers is None:
            return np.einsum("...jkn,jkn->...n", table, weights)
        terms = np.einsum("...jkn,jkn->...jn", table, weights)
        flat = terms.reshape(-1, self.takers.size)
        sums = [np.bincount(self.takers.ravel(), row, self.size) for row in flat]
        return np.reshape(sums, (*terms.shape[:-2], self.size))


def chunk_size(patterns: Patterns) -> int:
    if all(isinstance(answers, AnswerList) for answers in patterns.answers):
        return _LISTED_ROWS
    return max(_CHUNK_VALUES // max(block.seen.size for block in patterns.structure.blocks), 64)


def posterior_modes(patterns: Patterns, vector: Floats, start: Floats) -> Floats:
    """The inner θs' modes and their variances, by Newton's method.

    It moves pull = R⁻¹(θ − mean), which exists even where R is singular.
    """
    structure, blocks = patterns.structure, _own_items(patterns, vector)
    correlation = structure.correlation(vector).matrix
    means = structure.means(vector, patterns.covariates)
    centre = np.zeros_like(start) if means is None else means
    identity = np.eye(len(start))
    # With guessing a likelihood can curve upwards, but a step must still lead uphill.
    least = np.where(identity, -0.95 / np.linalg.eigvalsh(correlation)[-1], -np.inf)

    def height(pull: Floats) -> tuple[Floats, Floats, Floats]:
        """The log posterior, and the log-likelihood's gradient and curvature."""
        theta = centre + correlation @ pull
        value, gradient = -(pull * (theta - centre)).sum(axis=0) / 2, np.zeros_like(theta)
        curvature = np.zeros((len(theta), *theta.shape))
        for block in blocks:
            link = block.at(theta)
            value += block.total(link.log_p)
            slope = block.total(link.d_theta)
            gradient[block.mine] += slope
            for d in block.mine:
                nearby = block.at(theta + _STEP * identity[:, [d]])
                curvature[d, block.mine] += (slope - block.total(nearby.d_theta)) / _STEP
        return value, gradient, np.maximum(np.moveaxis(curvature, 2, 0), least)

    pull = np.linalg.solve(correlation + 1e-3 * identity, start - centre)
    value, gradient, curvature = height(pull)
    for _ in range(_STEPS):
        inverse = np.linalg.inv(identity + curvature @ correlation)
        step = np.einsum("nde,en->dn", inverse, gradient - pull)
        if np.abs(correlation @ step).max() < _SETTLED:
            variance = np.einsum("de,ned->dn", correlation, inverse)
            return np.array([centre + correlation @ pull, variance])
        for _ in range(30):
            new_value, gradient, curvature = height(pull + step)
            if not (overshot := new_value < value - 1e-9).any():
                break
            step[:, overshot] /= 2
        pull, value = pull + step, new_value
    raise ConvergenceError("The posterior modes did not settle. Check for very steep items.")


def weighted_likelihood(patterns: Patterns, values: Floats, start: Floats) -> Floats:
    """Warm's estimates and their variances, with NaN on a θ where there is no answer.

    `values` are the item parameters as reported. Each step is Fisher's, with a secant's length. A
    variance comes from the weighted likelihood's curvature, as a mode's does from the posterior's.
    """
    blocks, theta = _own_items(patterns, values), start.copy()
    length, last = np.ones_like(theta), np.zeros((2, *theta.shape))
    for _ in range(2 * _STEPS):
        score, direction, silent = _warm_score(blocks, theta)
        if np.abs(direction).max() < 10 * _SETTLED:
            identity = np.eye(len(theta))[..., None]
            nearby = [_warm_score(blocks, theta + _WIDE_STEP * nudge)[0] for nudge in identity]
            curvature = (score - np.array(nearby)) / _WIDE_STEP + identity * silent
            variance = np.einsum("ndd->dn", np.linalg.inv(np.moveaxis(curvature, 2, 0)))
            return np.where(silent, np.nan, [theta, variance])
        moved, was = last
        if len(blocks[0].mine) == 1:
            secant = np.divide(
                moved, was - direction, out=np.ones_like(theta), where=was != direction
            )
            length = np.where(moved == 0, 1, np.where(secant > 0, np.minimum(secant, 20), 2))
        else:  # θs that share items move together, so the secant is along the last step
            fall = (moved * (was - direction)).sum(axis=0)
            secant = (moved * moved).sum(axis=0) / np.where(fall > 0, fall, np.inf)
            length = np.where(fall > 0, np.minimum(secant, 20), 1)
        step = length * direction
        step /= np.maximum(np.abs(step).max(axis=0), 1)
        theta, last = theta + step, np.array([step, direction])
    raise ConvergenceError("The weighted likelihood estimates did not settle. Use `scores`.")


def _warm_score(blocks: Sequence[OwnItems], theta: Floats) -> tuple[Floats, Floats, Flags]:
    """The score with Warm's correction, Fisher's step from it, and the θs with no answer."""
    size, count = theta.shape
    score, information = np.zeros_like(theta), np.zeros((size, size, count))
    skew = np.zeros((size, size, size, count))  # Σ P′ P″ / P
    for block in blocks:
        link, mine = block.at(theta), block.mine
        rates, expected = link.d_theta, link.p * block.answered
        score[mine] += block.total(rates)
        for m, d in enumerate(mine):
            information[d, mine] += block.total(rates[m] * rates, expected)
            nearby = block.at(theta + _STEP * np.eye(size)[:, [d]]).d_theta
            second = rates[m] * rates + (nearby - rates) / _STEP
            skew[d][np.ix_(mine, mine)] += block.total(second[:, None] * rates, expected)
    silent = np.einsum("ddn->dn", information) == 0
    inverse = np.linalg.inv(np.moveaxis(information + np.eye(size)[..., None] * silent, 2, 0))
    score += np.einsum("nst,strn->rn", inverse, skew) / 2
    return score, np.einsum("nde,en->dn", inverse, score), silent


def _own_items(patterns: Patterns, vector: Floats) -> list[OwnItems]:
    pairs = zip(patterns.structure.blocks, patterns.answers, strict=True)
    return [OwnItems(block, answers, vector) for block, answers in pairs]
