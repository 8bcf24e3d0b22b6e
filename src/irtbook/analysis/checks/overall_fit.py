"""Tests of a whole model's fit: M2 (Maydeu-Olivares and Joe) and C2 (Cai and Monroe)."""

from dataclasses import dataclass, replace
from functools import reduce
from math import isnan, nan, sqrt
from operator import add

import numpy as np
import pandas as pd

from irtbook.analysis.common import reasons
from irtbook.analysis.common.design_effects import ScaledTest, scaled_test
from irtbook.analysis.common.pairwise import FEWEST_FOR_A_PAIR
from irtbook.analysis.common.plottable import Plottable
from irtbook.analysis.implied.answers import STEP, Implied
from irtbook.analysis.implied.margins import Margins, SubpopulationPoints
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats
from irtbook.numerics.workers import working

# The limit for each group allows 104 binary items, or C2 on 100 items with five categories.
MAX_MARGINS = 5500
# A singular value of the margins' derivatives counts as 0 below this share of the largest.
_RANK_TOLERANCE = 1e-6


@dataclass(frozen=True, eq=False, repr=False)
class OverallFit(Plottable):
    """A test of the one- and two-way margins, with indices of the size of the misfit.

    If no test is possible, `reason` says why, `df` is 0, and `statistic`, `p_value`, `rmsea`, `cfi`
    and `tli` are NaN. If the cause is selective missingness, the correlations are NaN too.

    Attributes:
        srmsr: The root mean square of the residual correlations.
        residual_correlations: The observed minus the model's correlations, as items by items.
        respondents: How many answered any item. With sampling weights, it is their effective
            number.
        name: "M2" or "C2".
        statistic: It is chi-squared on `df` degrees of freedom if the model is true.
        rmsea: √((statistic − df) / (df · (n − 1))), or 0 if the statistic is below df. Its 90%
            interval runs from `rmsea_lower` to `rmsea_upper`.
        cfi: 1 − (statistic − df) / (statistic₀ − df₀), where ₀ marks a model of independent items.
        tli: (statistic₀/df₀ − statistic/df) / (statistic₀/df₀ − 1).
        scaling: The mean design effect of clusters and strata. The statistic, and n in the RMSEA,
            have been divided by it.
    """

    srmsr: float
    residual_correlations: pd.DataFrame
    respondents: float
    notes: tuple[str, ...]
    name: str = "C2"
    statistic: float = nan
    df: int = 0
    p_value: float = nan
    rmsea: float = nan
    rmsea_lower: float = nan
    rmsea_upper: float = nan
    cfi: float = nan
    tli: float = nan
    scaling: float = 1.0
    reason: reasons.Reason | None = None

    def to_frame(self) -> pd.DataFrame:
        """Return the test as one row, so that several models' rows can be concatenated."""
        names = "statistic df p_value rmsea rmsea_lower rmsea_upper srmsr cfi tli"
        row = {name: getattr(self, name) for name in names.split()}
        return pd.DataFrame(row, pd.Index([self.name], name="test"))

    def __repr__(self) -> str:
        lines = [f"SRMSR {self.srmsr:.3f}"]
        if not isnan(self.statistic):
            lines = [
                f"{self.name} = {self.statistic:,.1f} on {self.df:,} df, p = {self.p_value:.3g}",
                f"RMSEA {self.rmsea:.3f} (90% interval {self.rmsea_lower:.3f} to "
                f"{self.rmsea_upper:.3f}), {lines[0]}, CFI {self.cfi:.3f}, TLI {self.tli:.3f}",
            ]
        return "\n".join([*lines, *self.notes])


def overall_fit(
    fit: Fit, responses: Responses | None = None, statistic: str | None = None
) -> OverallFit:
    """Test the whole model with M2 (Maydeu-Olivares and Joe) or C2 (Cai and Monroe).

    Both compare the observed margins of single items and of pairs of items with the model's. Each
    margin uses everyone who answered its items, so nobody is dropped for a missing answer.

    Args:
        fit: A tree or any other family, with or without groups, weights or a formula.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.
        statistic: "C2" uses one product of scores for each pair of items. "M2" uses each pair's
            whole table, and so also detects response styles. For binary items they are the same.
            The default is C2, or M2 if C2 would have no degrees of freedom.

    Returns:
        An `OverallFit`, with `statistic`, `df`, `p_value`, `rmsea`, `srmsr`, `cfi` and `tli`.
    """
    if statistic not in (None, "C2", "M2"):
        raise ConfigError(f"`statistic` cannot be '{statistic}'. Choose C2 or M2.")
    return overall_fit_of(Implied(fit, responses), statistic)


@working("Overall fit", progress=False)
def overall_fit_of(implied: Implied, statistic: str | None = None) -> OverallFit:
    """Compute `overall_fit` from responses that are already paired with their fit."""
    groups = _points_by_group(implied)
    result, respondents = _residual_correlations(implied, groups)
    if reason := implied.selection.reason:
        unknown = result.residual_correlations * nan
        return OverallFit(nan, unknown, result.respondents, (str(reason),), reason=reason)
    binary = implied.scores.shape[1] == 2
    reason = reasons.TOO_FEW_ITEMS
    for name in ["M2"] if binary else [statistic] if statistic else ["C2", "M2"]:
        result = replace(result, name=name)
        margins = [Margins(implied, parts, by_score=name == "C2") for parts in groups]
        if (most := max(map(len, margins))) > MAX_MARGINS:
            note = (
                f"{name} would need {most:,} margins, and the limit is {MAX_MARGINS:,}, so there "
                "is no test of the whole model."
            )
            return replace(result, notes=(*result.notes, note), reason=reasons.TOO_MANY_ITEMS)
        if not any(group.two_way for group in margins):
            break
        value, df, contrasts, independent = _test(implied, margins)
        if df > 0:
            if not isnan((test := scaled_test(value, df, contrasts)).statistic):
                return _with_indices(result, test, df, independent, respondents / len(groups))
            reason = reasons.TOO_FEW_CLUSTERS
            break
    return replace(result, notes=(*result.notes, str(reason)), reason=reason)


def residual_correlations(implied: Implied) -> OverallFit:
    """Return the residual correlations and the SRMSR, without the test."""
    return _residual_correlations(implied, _points_by_group(implied))[0]


def _points_by_group(implied: Implied) -> list[list[SubpopulationPoints]]:
    return [[SubpopulationPoints(p, *p.points()) for p in parts] for parts in implied.by_group()]


def _residual_correlations(
    implied: Implied, groups: list[list[SubpopulationPoints]]
) -> tuple[OverallFit, float]:
    """Return the result without its test, and the mean number who answered a pair of items."""
    size = len(implied.items)
    count, sums, squares = np.zeros((3, size, size))
    for parts in groups:
        observed = reduce(add, (part.observed for part in parts))
        differences = (
            observed.correlation - reduce(add, (part.expected for part in parts)).correlation
        )
        usable = (
            np.isfinite(differences)
            & (observed.count >= FEWEST_FOR_A_PAIR)
            & ~np.eye(size, dtype=bool)
        )
        differences[~usable] = 0
        count += observed.count * usable
        sums += observed.count * differences
        squares += observed.count * differences**2
    notes = []
    if incomplete := int((~implied.answered.all(axis=1)).sum()):
        notes.append(
            f"Rows with a missing answer: {incomplete:,}. They count for the items that they "
            "answered, which assumes that what is missing does not depend on θ."
        )
    if unused := int(np.triu(count == 0, 1).sum()):
        notes.append(
            f"Pairs of items with no correlation to check: {unused:,}. Fewer than "
            f"{FEWEST_FOR_A_PAIR} respondents answered both, or one of the two does not vary."
        )
    if implied.sampled and implied.contrasts is None:
        notes.append(
            "The test allows for unequal weights. If the sample has clusters or strata, name them."
        )
    labels = pd.Index(implied.items, name="item")
    residuals = pd.DataFrame(sums / np.where(count > 0, count, nan), labels, list(labels))
    srmsr = sqrt(squares.sum() / count.sum()) if count.any() else nan
    result = OverallFit(srmsr, residuals, float(implied.effective.sum()), tuple(notes))
    return result, float(count.sum() / max(np.count_nonzero(count), 1))


def _test(
    implied: Implied, groups: list[Margins]
) -> tuple[float, int, Floats | None, tuple[float, int]]:
    """Return the statistic, its df, any design's contrasts, and the test of independent items.

    The statistic is the squared length of the margins' whitened residuals, after removing the part
    that a change in the parameters could explain.
    """
    from scipy.linalg import cholesky, solve_triangular

    fit, groups = implied.fit, [margins for margins in groups if len(margins)]
    nearby = [fit.moved(fit.vector + STEP * axis) for axis in np.eye(len(fit.vector))]
    whitened = []
    for margins in groups:
        expected, columns = margins.expected(), margins.derivatives(nearby)
        covariance = margins.covariance()
        # Rounding can leave the covariance singular, so its diagonal is raised a little.
        covariance[np.diag_indices(len(margins))] *= 1 + 1e-10
        root = cholesky(covariance, lower=True, overwrite_a=True, check_finite=False)
        of_design = implied.contrasts(margins.contributions()) if implied.contrasts else ()
        both = np.column_stack([margins.observed() - expected, *of_design, *columns])
        whitened.append(solve_triangular(root, both, lower=True, check_finite=False))
    residuals, derivatives = np.hsplit(np.vstack(whitened), [-len(nearby)])
    # Projecting out the derivatives makes the test valid whichever estimator gave the fit.
    absorbed, _, rank, _ = np.linalg.lstsq(derivatives, residuals, rcond=_RANK_TOLERANCE)
    left = (residuals - derivatives @ absorbed).T
    contrasts = left[1:] if implied.contrasts else None
    independent = (
        sum(map(_independence_statistic, groups)),
        sum(margins.two_way for margins in groups),
    )
    return float(left[0] @ left[0]), len(residuals) - int(rank), contrasts, independent


def _independence_statistic(margins: Margins) -> float:
    """Return the statistic for independent items: the sum of n·r² over pairs of terms.

    The terms of each item are first made uncorrelated with each other.
    """
    products, count, items = margins.term_covariances()
    whitening = np.zeros_like(products)
    for item in np.unique(items):
        block = np.ix_(items == item, items == item)
        variances, axes = np.linalg.eigh(products[block])
        whitening[block] = axes / np.sqrt(np.where(variances > 1e-12, variances, np.inf))
    correlations: Floats = whitening.T @ products @ whitening
    usable = (items[:, None] < items) & (count >= FEWEST_FOR_A_PAIR)
    return float((count * correlations**2)[usable].sum())


def _with_indices(
    result: OverallFit,
    test: ScaledTest,
    df: int,
    independent: tuple[float, int],
    respondents: float,
) -> OverallFit:
    """Add the test, RMSEA, CFI and TLI to the result.

    With several groups, `respondents` is their mean size, which gives Steiger's correction.
    """
    value, share = test.statistic, test.effective_df / df

    def rmsea(noncentrality: float) -> float:
        return sqrt(max(noncentrality, 0) * test.scaling / (df * (respondents - 1)))

    def bound(below: float) -> float:
        return rmsea(_noncentrality(value * share, test.effective_df, below) / share)

    baseline, baseline_df = independent[0] / test.scaling, independent[1]
    excess, ratio = max(value - df, 0), baseline / baseline_df
    return replace(
        result,
        statistic=value,
        df=df,
        p_value=test.p_value,
        scaling=test.scaling,
        rmsea=rmsea(excess),
        rmsea_lower=bound(0.95),
        rmsea_upper=bound(0.05),
        cfi=1 - excess / max(baseline - baseline_df, excess, 1e-12),
        tli=(ratio - value / df) / (ratio - 1) if ratio > 1 else nan,
    )


def _noncentrality(value: float, df: float, below: float) -> float:
    """Return the noncentrality at which P(χ² < `value`) is `below`, or 0 if there is none."""
    from scipy.special import chdtr, chndtrinc

    return float(chndtrinc(value, df, below)) if chdtr(df, value) > below else 0.0
