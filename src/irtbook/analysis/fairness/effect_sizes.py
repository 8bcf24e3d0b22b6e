"""The size of DIF, as the difference between two groups' expected answers at the same θ."""

from collections.abc import Callable, Iterator
from functools import cached_property

import numpy as np

from irtbook.analysis.implied.answers import Implied
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats

# A function of θ, a group and the group that it is compared against.
Difference = Callable[[Floats, int, int], Floats]


def expected_answers(fit: Fit, theta: Floats, group: int, item: int) -> Floats:
    """Return a group's expected answer to an item, at each row of `theta` (points by θs).

    If the tree has a skip or speed node, this is conditional on an outcome that is a rating.
    """
    categories, scale = fit.outcome_categories[item], fit.scales[item]
    rated = ~np.isnan(categories)
    probabilities = fit.by_group[group].probabilities(theta)[:, item, rated]
    return scale.low + scale.step * (probabilities @ categories[rated]) / probabilities.sum(axis=1)


class EffectSizes:
    """Averages differences over each group's distribution of θ."""

    def __init__(self, implied: Implied) -> None:
        self.implied = implied
        self.parts = [(population, *population.points()) for population in implied.populations]

    def by_group(
        self, difference: Difference, fit: Fit, groups: list[int]
    ) -> Iterator[tuple[int, float, float]]:
        """Yield each of `groups` but the first, with its signed and unsigned difference from it.

        `fit` gives the distributions of θ.
        """
        for group in groups[1:]:
            parts = [part for part in self.parts if part[0].group == group]
            sizes = [self.implied.weights[part[0].members].sum() for part in parts]
            means = []
            for population, points, weights in parts:
                values = difference(population.thetas(points, fit), group, groups[0])
                means.append(np.array([values, np.abs(values)]) @ weights)
            signed, unsigned = np.average(means, axis=0, weights=sizes)
            yield group, signed, unsigned

    def standard_error(self, item: int, groups: list[int]) -> float:
        """Return roughly the largest standard error of a signed difference, ignoring any design."""
        variances = self._variances[groups, item]
        return float(np.sqrt(variances[0] + variances[1:].max()))

    @cached_property
    def _variances(self) -> Floats:
        """The variance of a mean answer at given θs, as groups by items."""
        implied = self.implied
        steps = np.array([scale.step for scale in implied.fit.scales])
        values = implied.scores * steps[:, None]
        sums, counts = np.zeros((2, len(implied.fit.groups), len(steps)))
        for population, points, weights in self.parts:
            probabilities, members = population.probabilities(points), population.members
            variance = np.vecdot(probabilities, values**2) - np.vecdot(probabilities, values) ** 2
            answers = implied.effective[members] @ implied.answered[members]
            sums[population.group] += answers * (weights @ variance)
            counts[population.group] += answers
        return sums / np.maximum(counts, 1e-100) ** 2
