"""What the items' correlations say before any model is fitted: dimensions, alpha and omega."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from irtbook.analysis.classical.categorisation_bias import (
    hermite_series,
    without_difficulty_factors,
)
from irtbook.analysis.common.grouping import group_numbers
from irtbook.analysis.common.inputs import responses_of
from irtbook.analysis.common.pairwise import FEWEST_FOR_A_PAIR, PairSums, effective_weights
from irtbook.analysis.common.plottable import Plottable
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, DataError
from irtbook.numerics.arrays import Flags, Floats
from irtbook.numerics.workers import working

_CHANCE = 0.95  # the quantile of the eigenvalues of noise that a real one must pass
_MOST_COMMUNALITY = 0.995


@dataclass(frozen=True, eq=False, repr=False)
class ParallelAnalysis(Plottable):
    """Horn's test of how many things the items measure.

    Attributes:
        dimensions: How many leading eigenvalues, adjusted, are larger than chance would make them.
        table: By component: the `observed` eigenvalue; the same `adjusted` for the correlation that
            items gain by being alike in difficulty; and the 95th percentile by `chance`.
    """

    dimensions: int
    table: pd.DataFrame
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        shown = self.table.head(self.dimensions + 2).round(2).to_string()
        heading = f"Dimensions by parallel analysis: {self.dimensions}"
        return "\n".join([heading, shown, *self.notes])


@dataclass(frozen=True, eq=False, repr=False)
class InternalConsistency:
    """The reliability of the sum of all the items.

    Attributes:
        alpha: Cronbach's, with Feldt's 95% interval from `alpha_lower` to `alpha_upper`.
        omega: McDonald's, from one common factor; NaN with under three items.
        items: By item: its correlation with the sum of the others (`item_rest`), its `loading` on
            the factor, and `alpha_without` it.
    """

    alpha: float
    alpha_lower: float
    alpha_upper: float
    omega: float
    items: pd.DataFrame
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        interval = f"95% interval {self.alpha_lower:.3f} to {self.alpha_upper:.3f}"
        return "\n".join(
            [f"Alpha {self.alpha:.3f} ({interval}), omega {self.omega:.3f}", *self.notes]
        )


def parallel_analysis(
    responses: Responses, groups: str | None = None, seed: int = 0
) -> ParallelAnalysis:
    """Compare the eigenvalues of the items' correlations with those of unrelated items.

    Args:
        responses: Keyed answers. Their weights count, and each pair uses all who answered it.
        groups: A covariate within whose groups the items are correlated, so that a difference
            between groups is not taken for a dimension.
        seed: Of the simulated noise.
    """
    if not isinstance(seed, int) or seed < 0:
        raise ConfigError(f"The seed is {seed!r}. Give a whole number, 0 or more.")
    with working("Parallel analysis", progress=False):
        found = _Correlations.of(responses, groups)
        size, rng = len(found.items), np.random.default_rng(seed)
        observed = np.linalg.eigvalsh(found.matrix)[::-1]
        # The eigenvalues of a large matrix hardly vary, so fewer draws do.
        noise = [found.by_chance(rng) for _ in range(int(np.clip(10_000 // size, 20, 200)))]
        chance, adjusted, rank = np.quantile(noise, _CHANCE, axis=0), observed, 0
        # Each real factor brings a difficulty factor or two, so suppose as few as will do.
        while (passing := _leading(adjusted > chance)) > rank:
            rank = max(rank + 1, passing // 3)
            adjusted = found.adjusted(rank)
    notes = found.notes
    if (plain := _leading(observed > chance)) > passing:
        notes += (
            f"Unadjusted, {plain} eigenvalues pass. The adjustment takes out the correlation that "
            "items gain only by being alike in difficulty.",
        )
    columns = {"observed": observed, "adjusted": adjusted, "chance": chance}
    table = pd.DataFrame(columns, pd.RangeIndex(1, size + 1, name="component"))
    return ParallelAnalysis(passing, table, notes)


def _leading(flags: Flags) -> int:
    return int(np.argmin(np.append(flags, False)))


def internal_consistency(responses: Responses) -> InternalConsistency:
    """Alpha and omega, and what each item adds.

    Args:
        responses: Keyed answers to one scale; use `select` for a subscale. Their weights count,
            and each pair of items uses all who answered it.
    """
    from scipy.special import fdtri

    with working("Internal consistency", progress=False):
        found = _Correlations.of(responses)
        size, sd = len(found.items), found.sd
        loadings = _one_factor(found.matrix, found.known) if size > 2 else np.full(size, np.nan)
    covariance = found.matrix * np.outer(sd, sd)
    total, with_rest = covariance.sum(), covariance.sum(axis=1) - sd**2
    rest = total - 2 * with_rest - sd**2
    common = (loadings @ sd) ** 2
    with np.errstate(divide="ignore", invalid="ignore"):  # a sum may not vary at all
        alpha = float(size / (size - 1) * (1 - sd @ sd / total))
        without = (size - 1) / (size - 2 or np.nan) * (1 - (sd @ sd - sd**2) / rest)
        columns = {"item_rest": with_rest / sd / np.sqrt(rest), "loading": loadings}
    df = found.count[found.known].mean() - 1
    lower, upper = 1 - (1 - alpha) * fdtri(df, df * (size - 1), [0.975, 0.025])
    return InternalConsistency(
        alpha,
        float(lower),
        float(upper),
        float(common / (common + (1 - loadings**2) @ sd**2)),
        pd.DataFrame(columns | {"alpha_without": without}, pd.Index(found.items, name="item")),
        found.notes,
    )


@dataclass(frozen=True)
class _Correlations:
    """Of the items that vary. A pair that too few answered has what one factor implies."""

    items: list[str]
    matrix: Floats
    sd: Floats
    categories: Floats  # items by categories: the weight in each
    count: Floats
    known: Flags  # the pairs that were observed; not the diagonal
    notes: tuple[str, ...]

    @classmethod
    def of(cls, responses: Responses, groups: str | None = None) -> "_Correlations":
        responses = responses_of(responses)
        answered, values, notes = responses.answered, responses.values, []
        weights = responses.case_weights * answered.any(axis=1)
        if not weights.any():
            raise DataError("Nobody answered any item. Check the items, the scale and any weights.")
        if groups is not None:
            numbers, _ = group_numbers(responses, groups)
            if unplaced := np.count_nonzero(weights[numbers < 0]):
                notes.append(f"Rows left out because {groups} is missing: {unplaced:,}.")
            weights = weights * (numbers >= 0)
            for rows in (numbers == number for number in range(numbers.max() + 1)):
                counts = np.maximum(weights[rows] @ answered[rows], 1e-300)
                values[rows] -= (weights[rows] @ np.nan_to_num(values[rows]) / counts).round(12)
        sums = PairSums.of(values, answered, effective_weights(weights, responses.weighting))
        usable = np.isfinite(sums.correlation) & (sums.count >= FEWEST_FOR_A_PAIR)
        np.fill_diagonal(usable, False)
        if (kept := usable.any(axis=1)).sum() < 2:
            raise DataError(
                f"Correlations need two items that vary among {FEWEST_FOR_A_PAIR} or more "
                "respondents who answered both, and there are none."
            )
        items, pairs = np.array(responses.items, object), np.ix_(kept, kept)
        if not kept.all():
            notes.append(
                "Items left out because they do not vary, or too few answered them: "
                f"{', '.join(items[~kept])}."
            )
        if incomplete := np.count_nonzero(weights[~answered.all(axis=1)]):
            notes.append(
                f"Rows with a missing answer: {incomplete:,}. Each correlation uses everyone who "
                "answered both items."
            )
        known, matrix = usable[pairs], sums.correlation[pairs]
        if unknown := int(np.triu(~known, 1).sum()):
            loadings = _one_factor(matrix, known)
            matrix = np.where(known, matrix, np.outer(loadings, loadings))
            notes.append(
                f"Pairs of items with no correlation of their own: {unknown:,}. They are given the "
                "one that a single factor implies, so they can show no second dimension."
            )
        np.fill_diagonal(matrix, 1)
        sd = np.sqrt(np.diag(sums.covariance)[kept])
        width = responses.sizes.max() + 1
        chosen = np.array([np.bincount(c + 1, weights, width)[1:] for c in responses.codes.T[kept]])
        return cls(list(items[kept]), matrix, sd, chosen, sums.count[pairs], known, tuple(notes))

    def adjusted(self, rank: int) -> Floats:
        """The eigenvalues without the difficulty factors of `rank` real ones, largest first."""
        series = hermite_series(self.categories)
        matrix = without_difficulty_factors(self.matrix, series, rank)
        return np.linalg.eigvalsh(matrix)[::-1]

    def by_chance(self, rng: np.random.Generator) -> Floats:
        """The eigenvalues of unrelated items with as many answers to each pair, largest first."""
        size, df = len(self.items), round(self.count.max()) - 1
        # Bartlett's factor of a Wishart matrix, whose cost does not grow with the respondents.
        rank = min(size, df)
        factor = np.tril(rng.standard_normal((size, rank)), -1)
        factor[np.arange(rank), np.arange(rank)] = np.sqrt(rng.chisquare(df - np.arange(rank)))
        factor /= np.linalg.norm(factor, axis=1, keepdims=True)
        # The noise of a pair with fewer answers is partly its own.
        extra = np.sqrt(np.maximum(1 / np.maximum(self.count - 1, 1) - 1 / df, 0))
        own = np.triu(rng.standard_normal((size, size)), 1) * extra
        noise = (factor @ factor.T + own + own.T) * self.known + np.eye(size)
        return np.linalg.eigvalsh(noise)[::-1]


def _one_factor(matrix: Floats, known: Flags) -> Floats:
    """The loadings that fit the known correlations by least squares."""
    from scipy.optimize import minimize

    target, limit = np.where(known, matrix, 0), np.sqrt(_MOST_COMMUNALITY)

    def loss(loadings: Floats) -> tuple[float, Floats]:
        gaps = (np.outer(loadings, loadings) - target) * known
        return float((gaps**2).sum()) / 4, gaps @ loadings

    start = np.linalg.eigh(target)[1][:, -1]
    start = np.where(start * np.sign(start.sum() or 1) < -1e-9, -0.5, 0.5)
    options = {"ftol": 1e-14, "gtol": 1e-9}
    bounds = [(-limit, limit)] * len(start)
    loadings = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options).x
    return loadings * np.sign(loadings.sum() or 1)
