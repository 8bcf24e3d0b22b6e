"""The chance of each answer together with the sum score.

Given θ the sum's characteristic function is a product over items, so leaving one item out is a
division. That takes the place of one run of Lord and Wingersky's recursion for every item.
"""

import numpy as np

from irtbook.numerics.arrays import Flags, Floats, Integers

NEGLIGIBLE = 1e-13  # a probability that rounding in the transform could have made
_LOG_DROPPED = np.log(NEGLIGIBLE / 1e4)  # the largest term of the transform that is left out


class GivenTotal:
    """For one population, from its chances (points by items by outcomes) and the points' prior."""

    def __init__(self, probabilities: Floats, prior: Floats, scores: Integers) -> None:
        self.probabilities, self.prior, self.scores = probabilities, prior, scores
        self.steps = steps = np.arange(scores.max() + 1)
        by_score = probabilities.swapaxes(0, 1) @ (scores[..., None] == steps).astype(float)
        self.by_score = np.ascontiguousarray(by_score.swapaxes(0, 1))
        self.means = by_score @ steps  # items by points
        self.variances = np.maximum(by_score @ steps**2 - self.means**2, 0)
        # The chance that a second answer at the same θ would be this many steps higher.
        self.gaps = np.array([np.vecdot(by_score[..., d:], by_score[..., :-d]) for d in steps[1:]])

    def joint(self, patterns: Flags, pattern: Integers, totals: Integers) -> Floats:
        """Cases by items by outcomes. A case is one of the `patterns` of items, and their total."""
        # With an odd period no frequency is π, where an even chance of 0 and 1 would divide by 0.
        period = int((patterns @ self.scores.max(axis=1)).max() + 1) | 1
        angles, asked = 2 * np.pi * np.arange(period // 2 + 1) / period, patterns.astype(float)
        used, joint = patterns.any(axis=0), np.zeros((len(totals), *self.scores.shape))
        items = slice(None) if used.all() else np.flatnonzero(used)
        sums = np.zeros_like(joint[:, items]).reshape(len(totals), -1)
        for angle, points in zip(angles, self._telling(angles, asked, totals), strict=True):
            if not points.any():
                continue
            products, ratios = self._transform(angle, points, items, asked[:, items])
            turn = np.exp(-1j * angle * totals)[:, None] * (2 if angle else 1) / period
            if len(totals) > 2 * len(patterns):
                sums += ((products @ ratios)[pattern] * turn).real
            else:  # with few totals to a pattern, the real part alone is half the work
                turned = products[pattern] * turn
                sums += np.c_[turned.real, -turned.imag] @ np.r_[ratios.real, ratios.imag]
        joint[:, items] = sums.reshape(len(totals), -1, self.scores.shape[1])
        return joint * ((joint > NEGLIGIBLE / 100) & patterns[pattern][..., None])

    def _telling(self, angles: Floats, asked: Floats, totals: Integers) -> Flags:
        """Angles by points: where a term can matter. On a long test, few can."""
        means, variances = asked @ self.means, asked @ self.variances
        nearest = np.clip(means, totals.min(), totals.max())
        gap = np.abs(means - nearest)
        # Bernstein's bound on the chance of reaching any of the totals from a point.
        reach = (-(gap**2) / (2 * variances + 2 * self.steps[-1] * gap / 3 + 1e-300)).max(axis=0)
        # From log |φ| ≤ (|φ|² − 1) / 2 for each item, less the half that one item can add.
        damping = (1 - np.cos(np.outer(angles, self.steps[1:]))) @ (asked @ self.gaps).min(axis=1)
        room = np.log(self.prior) - _LOG_DROPPED
        return (room + reach > 0) & (room + 0.5 - damping > 0)

    def _transform(
        self, angle: float, points: Flags, items: Integers | slice, asked: Floats
    ) -> tuple[np.ndarray, np.ndarray]:
        """Patterns by points, the product over items; points by outcomes, each one's part in it."""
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
