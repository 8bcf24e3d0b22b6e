"""Detects missing answers that depend on the respondents' other answers.

A likelihood allows for these, but a correlation or a sum score does not. The sign of them is that
the people who answered one item are not like everyone else in their answers to another.
"""

from typing import NamedTuple

import numpy as np

from irtbook.analysis.common.pairwise import PairSums
from irtbook.analysis.common.reasons import SELECTIVE_MISSINGNESS, Reason
from irtbook.numerics.arrays import Flags, Floats

# A smaller shift of an item's mean, in its SDs, hardly affects the checks. Most real omissions are
# slightly related to θ, and stay far below this.
_SHIFT = 0.2
_FEW_MISSING = 0.03  # Leaving out so few people cannot shift a mean by that much.
_LEVEL = 0.05  # This is the level for all pairs of items together.
_MANY = 0.1  # With more than this share of selective items, the test as a whole is affected.


class Selection(NamedTuple):
    """Which items have selective missing answers, and which items' answers predict those."""

    selective: Flags
    predictive: Flags

    @property
    def reason(self) -> Reason | None:
        """Why checks of the whole test's correlations and sums are invalid, if they are."""
        return SELECTIVE_MISSINGNESS if self.selective.mean() > _MANY else None

    @property
    def routing(self) -> Flags:
        """The items whose answers may have decided which other items people were given."""
        return self.predictive | (~self.selective & bool(self.reason))


def centred(values: Floats, answered: Flags, weights: Floats, groups: np.ndarray) -> Floats:
    """Return each answer minus its item's mean in the respondent's group, or 0 if it is missing."""
    deviations = np.where(answered, values, 0.0)
    for rows in (groups == group for group in np.unique(groups)):
        counts = np.maximum(weights[rows] @ answered[rows], 1e-300)
        deviations[rows] -= (weights[rows] @ deviations[rows] / counts).round(12)
    return deviations * answered


def selection(values: Floats, answered: Flags, weights: Floats, groups: np.ndarray) -> Selection:
    """Compare each item's mean among those who answered another with its mean in their `groups`.

    `values` and `answered` are respondents by items, and `weights` sum to the effective size.
    """
    if (weights @ answered > (1 - _FEW_MISSING) * weights.sum()).all():
        return Selection(*np.zeros((2, answered.shape[1]), bool))
    deviations = centred(values, answered, weights, groups)
    sums = PairSums.of(deviations, answered, weights)
    everyone = np.maximum(np.diag(sums.count), 1e-300)[:, None]
    variance, totals = np.diag(sums.squares)[:, None] / everyone, np.abs(sums.values)
    large = totals > _SHIFT * sums.count * np.sqrt(variance) + 1e-6
    # Bernstein's bound on the p value also holds for rare answers, where a z test would not.
    spread = sums.count * (1 - sums.count / everyone) * variance
    spread += np.abs(deviations).max(axis=0)[:, None] * totals / 3
    shifted = large & (totals**2 > 2 * spread * np.log(2 * totals.size / _LEVEL))
    return Selection(shifted.any(axis=0), shifted.any(axis=1))
