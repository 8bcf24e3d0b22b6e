"""The joint probability of each answer and the sum score, which S-X² needs.

Given θ, the sum's characteristic function is a product over the items, so leaving one item out is a
division. An inverse Fourier transform then gives the probabilities. This replaces a separate run of
Lord and Wingersky's recursion for every item.
"""

import numpy as np

from irtbook.numerics.arrays import Flags, Floats, Integers

NEGLIGIBLE = 1e-13  # A smaller probability could be rounding error from the transform.
_LOG_DROPPED = np.log(NEGLIGIBLE / 1e4)  # Smaller terms of the transform are left out.


class GivenTotal:
    """Computes the joint probabilities for one population.

    `probabilities` is points by items by outcomes, `prior` has the points' weights, and `scores` is
    items by outcomes.
    """

    def __init__(self, probabilities: Floats, prior: Floats, scores: Integers) -> None:
        self.probabilities, self.prior, self.scores = probabilities, prior, scores
        self.steps = steps = np.arange(scores.max() + 1)
        by_score = probabilities.swapaxes(0, 1) @ (scores[..., None] == steps).astype(float)
        self.by_score = np.ascontiguousarray(by_score.swapaxes(0, 1))
        self.means = by_score @ steps  # This is items by points.
        self.variances = np.maximum(by_score @ steps**2 - self.means**2, 0)
        # For each d, the probability that a second answer at the same θ would score d higher.
        self.differences = np.array(
            [np.vecdot(by_score[..., d:], by_score[..., :-d]) for d in steps[1:]]
        )

    def joint(self, patterns: Flags, pattern: Integers, totals: Integers) -> Floats:
        """Return P(outcome and total), as cases by items by outcomes.

        Each row of `patterns` flags a set of answered items. Case c has answered the set
        `pattern[c]`, and has the sum `totals[c]`.
        """
        # With an odd period no frequency equals π, at which a binary item with probability ½ would
        # cause a division by 0.
        period = int((patterns @ self.scores.max(axis=1)).max() + 1) | 1
        angles, asked = 2 * np.pi * np.arange(period // 2 + 1) / period, patterns.astype(float)
        used, joint = patterns.any(axis=0), np.zeros((len(totals), *self.scores.shape))
        items = slice(None) if used.all() else np.flatnonzero(used)
        sums = np.zeros_like(joint[:, items]).reshape(len(totals), -1)
        matters = self._terms_that_matter(angles, asked, totals)
        for angle, points in zip(angles, matters, strict=True):
            if not points.any():
                continue
            products, ratios = self._transform(angle, points, items, asked[:, items])
            phase = np.exp(-1j * angle * totals)[:, None] * (2 if angle else 1) / period
            if len(totals) > 2 * len(patterns):
                sums += ((products @ ratios)[pattern] * phase).real
            else:  # With few totals for each pattern, computing only the real part is faster.
                rotated = products[pattern] * phase
                sums += np.c_[rotated.real, -rotated.imag] @ np.r_[ratios.real, ratios.imag]
        joint[:, items] = sums.reshape(len(totals), -1, self.scores.shape[1])
        return joint * ((joint > NEGLIGIBLE / 100) & patterns[pattern][..., None])

    def _terms_that_matter(self, angles: Floats, asked: Floats, totals: Integers) -> Flags:
        """Flag the terms that may be large enough to matter, as frequencies by points.

        On a long test, most terms can be skipped.
        """
        means, variances = asked @ self.means, asked @ self.variances
        nearest = np.clip(means, totals.min(), totals.max())
        gap = np.abs(means - nearest)
        # This is Bernstein's bound on the log probability of reaching any of the totals.
        reach = (-(gap**2) / (2 * variances + 2 * self.steps[-1] * gap / 3 + 1e-300)).max(axis=0)
        # This bound follows from log |φ| ≤ (|φ|² − 1) / 2 for each item. Leaving one item out can
        # raise it by at most ½, which is added below.
        least = (asked @ self.differences).min(axis=1)
        damping = (1 - np.cos(np.outer(angles, self.steps[1:]))) @ least
        room = np.log(self.prior) - _LOG_DROPPED
        return (room + reach > 0) & (room + 0.5 - damping > 0)

    def _transform(
        self, angle: float, points: Flags, items: Integers | slice, asked: Floats
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return the two factors of the transform at one frequency.

        The first is the prior times the sum's characteristic function, as patterns by points. The
        second is each outcome's share of its item's characteristic function, as points by outcomes.
        """
        by_score = self.by_score[points][:, items]
        waves = np.c_[np.cos(angle * self.steps), np.sin(angle * self.steps)]
        real, imaginary = (waves.T @ by_score.reshape(-1, len(waves)).T).reshape(
            2, len(by_score), -1
        )
        squares = np.maximum(real**2 + imaginary**2, 1e-200)
        sizes = np.exp(asked @ np.log(squares).T / 2) * self.prior[points]
        products = sizes * np.exp(1j * (asked @ np.arctan2(imaginary, real).T))
        ratios = self.probabilities[points][:, items] * np.exp(1j * angle * self.scores[items])
        ratios *= ((real - 1j * imaginary) / squares)[..., None]
        return products, ratios.reshape(len(ratios), -1)
