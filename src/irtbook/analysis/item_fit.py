"""Item fit, from the observed and expected answers in groups of similar respondents.

Each answer is predicted from the respondent's *other* answers, and respondents are grouped by that
prediction. Grouping by a θ that includes the item would show misfit where there is none.
"""

import numpy as np
import pandas as pd

from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.implied.leave_one_out import leave_one_out
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, ModelError
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.workers import working

_FEWEST_IN_A_GROUP = 20
# In the test, a category with a smaller expected count is merged with its neighbour.
_FEWEST_EXPECTED = 3.0


def observed_and_expected(
    fit: Fit, responses: Responses | None = None, groups: int = 10
) -> pd.DataFrame:
    """Tabulate the observed and expected share of each category, in groups of respondents.

    For each item, respondents are grouped by the answer that their other answers predict.

    Args:
        fit: Any fit that gives each category a probability.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.
        groups: How many groups to form. A small sample gets fewer, to keep about 20 people in each.

    Returns:
        A row for each `item`, `group` and `category`, with the group's number of `answers` and the
        `observed` and `expected` shares. Group 1 has the lowest predicted answers.
    """
    return ItemTables(Implied(fit, responses), groups).shares()


def item_fit(fit: Fit, responses: Responses | None = None, groups: int = 10) -> pd.DataFrame:
    """Test each item's answers against those that the respondents' other answers predict.

    Respondents are grouped as in `observed_and_expected`. The statistic is the sum of d′V⁻¹d over
    the groups, where d is the observed minus the expected counts and V is their covariance.

    Args:
        fit: Any fit that gives each category a probability.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.
        groups: How many groups to form. A small sample gets fewer, to keep about 20 people in each.

    Returns:
        A row for each item, with `answers`, the root mean square difference between the observed
        and expected shares (`rmsd`), and the test: `chi_squared`, `df` and `p_value`.
    """
    return ItemTables(Implied(fit, responses), groups).tests()


class ItemTables:
    """Each item's observed and expected counts by group and category, with their covariance."""

    def __init__(self, implied: Implied, groups: int = 10) -> None:
        if not isinstance(groups, int) or groups < 2:
            raise ConfigError(f"groups is {groups!r}. Give a whole number, 2 or more.")
        self.fit = fit = implied.fit
        if fit.trees and not fit.trees.keeps_categories:
            raise ModelError(
                "This tree merges categories, so their shares have no expected values. Use s_x2."
            )
        self.tables: dict[int, tuple[Floats, Floats, Floats]] = {}
        power = 2 if implied.sampled else 1
        with working("Item fit", fit.threads, progress=False) as workers:
            for item, probabilities in enumerate(leave_one_out(implied, workers)):
                size, answered = fit.scales[item].size, implied.answered[:, item]
                codes = implied.outcomes[answered, item]
                # The first outcomes are the scale's categories. If the tree has a skip or speed
                # node, the other outcomes are left out and the probabilities are rescaled.
                if (rated := codes < size).any():
                    p, weights = probabilities[rated, :size], implied.weights[answered][rated]
                    p /= p.sum(axis=1, keepdims=True)
                    self.tables[item] = _counts(codes[rated], p, weights, power, groups)

    def shares(self) -> pd.DataFrame:
        """Return the table of `observed_and_expected`."""
        rows = [
            (
                self.fit.items[item],
                group + 1,
                total,
                category,
                counts[k] / total,
                predicted[k] / total,
            )
            for item, (observed, expected, _) in self.tables.items()
            for group, (counts, predicted) in enumerate(zip(observed, expected, strict=True))
            for total in [counts.sum()]
            for k, category in enumerate(self.fit.scales[item].values)
        ]
        columns = ["item", "group", "answers", "category", "observed", "expected"]
        return pd.DataFrame(rows, columns=columns)

    def tests(self) -> pd.DataFrame:
        """Return the table of `item_fit`."""
        from scipy.special import chdtrc

        rows = {}
        for item, (observed, expected, variances) in self.tables.items():
            name, residuals, sizes = self.fit.items[item], observed - expected, observed.sum(axis=1)
            rmsd = np.sqrt((residuals**2).mean(axis=1) @ (1 / sizes) / sizes.sum())
            statistic, df = 0.0, -len(self.fit.parameters_of(name, content_only=True))
            for residual, counts, variance in zip(residuals, expected, variances, strict=True):
                merge = _merging(counts)[:-1]  # The last count follows from the others.
                statistic += (
                    merge @ residual @ np.linalg.solve(merge @ variance @ merge.T, merge @ residual)
                )
                df += len(merge)
            p_value = float(chdtrc(df, statistic)) if df > 0 else np.nan
            rows[name] = sizes.sum(), rmsd, statistic, max(df, 0), p_value
        columns = ["answers", "rmsd", "chi_squared", "df", "p_value"]
        return pd.DataFrame(list(rows.values()), pd.Index(list(rows), name="item"), columns)


def _counts(
    codes: Integers, probabilities: Floats, weights: Floats, power: int, groups: int
) -> tuple[Floats, Floats, Floats]:
    """Return one item's observed counts, expected counts and covariance matrices, by group.

    `power` is 2 for sampling weights, which enter a variance squared, and otherwise 1.
    """
    size = probabilities.shape[1]
    people = weights.sum() ** 2 / (weights**power).sum()
    groups = int(np.clip(people // _FEWEST_IN_A_GROUP, 2, groups))
    group = _grouping(probabilities @ np.arange(size), weights, groups)
    observed = np.bincount(group * size + codes, weights, (group.max() + 1) * size)
    expected, variances = [], []
    for rows in (np.flatnonzero(group == number) for number in range(group.max() + 1)):
        p, variance_weights = probabilities[rows], weights[rows] ** power
        expected.append(weights[rows] @ p)
        variances.append(np.diag(variance_weights @ p) - (p.T * variance_weights) @ p)
    return observed.reshape(-1, size), np.array(expected), np.array(variances)


def _grouping(means: Floats, weights: Floats, groups: int) -> Integers:
    """Return each respondent's group, by quantiles of `means`. Equal values share a group."""
    means = means.round(9)
    shares = np.arange(1, groups) / groups
    cuts = np.quantile(means, shares, weights=weights, method="inverted_cdf")
    group = np.searchsorted(cuts, means)
    return (np.cumsum(np.bincount(group) > 0) - 1)[group]


def _merging(expected: Floats) -> Floats:
    """Return the 0-1 matrix, as merged cells by categories, that merges the rare categories."""
    cells, current, total = np.zeros(len(expected), int), 0, 0.0
    for category, count in enumerate(expected):
        cells[category], total = current, total + count
        if total >= _FEWEST_EXPECTED:
            current, total = current + 1, 0.0
    cells = np.minimum(cells, max(current - 1, 0))
    return (cells == np.arange(cells[-1] + 1)[:, None]).astype(float)
