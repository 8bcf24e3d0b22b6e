"""Corrects tests for a survey's clusters and strata, by Rao and Scott's method.

A statistic such as M2 is the squared length of a vector of totals, with up to thousands of entries.
Their design-based covariance matrix would be large and of low rank, so it is never formed. Instead
we keep *contrasts* between the clusters of each stratum, whose outer products sum to that matrix.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from math import nan
from typing import NamedTuple, Self

import numpy as np

from irtbook.analysis.common.pairwise import chunks
from irtbook.core.responses import Responses
from irtbook.core.survey import design_covariance, nested
from irtbook.numerics.arrays import Flags, Floats, Integers

FEWEST_DEGREES_OF_FREEDOM = 3
# With more clusters, or with unclustered respondents, random pairs within strata give this many
# contrasts.
_MAX_CONTRASTS = 500
_MAX_PAIRS = 300  # A mean design effect over pairs of items uses at most this many of them.


@dataclass(frozen=True, eq=False)
class ClusterContrasts:
    """Turns the respondents' contributions to some totals into contrasts between clusters.

    Attributes:
        unit: The unit, usually a cluster, to whose total each respondent contributes.
        factor: What each respondent's contribution is multiplied by.
        matrix: The contrasts, by units.
    """

    unit: Integers
    factor: Floats
    matrix: Floats

    @classmethod
    def of(cls, responses: Responses) -> Self:
        from scipy.linalg import block_diag, helmert

        rows = np.arange(len(responses))
        strata = 0 * rows if responses.strata is None else responses.strata
        cluster = nested(rows if responses.clusters is None else responses.clusters, strata)
        factor = np.ones(len(rows))
        if responses.clusters is None and responses.weighting == "frequency":
            factor /= np.sqrt(np.maximum(responses.case_weights, 1))  # Each was drawn separately.
        # `nested` numbers the clusters stratum by stratum.
        sizes = np.unique(strata[np.unique(cluster, True)[1]], return_counts=True)[1]
        if sizes.sum() > _MAX_CONTRASTS:
            unit, signs = _random_pairs(sizes)
            return cls(unit[cluster], factor * signs[cluster], np.eye(unit.max() + 1))
        # The only cluster of a stratum is compared with 0, the mean of a residual.
        blocks = [helmert(n) * np.sqrt(n / (n - 1)) if n > 1 else np.ones((1, 1)) for n in sizes]
        return cls(cluster, factor, block_diag(*blocks))

    @property
    def df(self) -> int:
        return len(self.matrix)

    def __call__(self, parts: Iterable[tuple[Integers | slice, Floats]]) -> Floats:
        """Return contrasts by totals. A part is some respondents and their weighted residuals."""
        from scipy.sparse import csr_array

        totals: Floats = np.zeros(())
        for rows, contributions in parts:
            places = self.unit[rows], np.arange(len(contributions))
            shape = self.matrix.shape[1], len(contributions)
            totals = totals + csr_array((self.factor[rows], places), shape) @ contributions
        return self.matrix @ totals

    def design_effects(self, residuals: Floats, weights: Floats) -> Floats:
        """Return the design effect of each column's weighted total, beyond that of the weights."""
        clustered = (self([(slice(None), residuals * weights[:, None])]) ** 2).sum(axis=0)
        independent = weights @ residuals**2
        return np.divide(clustered, independent, np.ones(len(clustered)), where=independent > 0)

    def of_correlations(self, residuals: Floats, answered: Flags, weights: Floats) -> float:
        """Return the mean design effect of the correlations between the columns of `residuals`."""
        pairs = np.transpose(np.triu_indices(residuals.shape[1], 1))
        pairs = np.random.default_rng(0).permutation(pairs)[:_MAX_PAIRS]
        effects = []
        for chunk in chunks(len(pairs), len(weights)):
            first, second = pairs[chunk].T
            both = answered[:, first] & answered[:, second]
            products = np.where(both, residuals[:, first] * residuals[:, second], 0)
            products -= both * (weights @ products / np.maximum(weights @ both, 1e-300))
            effects += list(self.design_effects(products, weights)[both.any(axis=0)])
        return float(np.mean(effects)) if effects else 1.0


def contrasts_of(responses: Responses) -> ClusterContrasts | None:
    """Return the contrasts of the responses' design, or None without clusters and strata."""
    plain = responses.clusters is None and responses.strata is None
    return None if plain else ClusterContrasts.of(responses)


def design_variance(contributions: Floats, responses: Responses) -> float:
    """Return the design-based variance of the total of one weighted number for each respondent."""
    counts = responses.weights if responses.weighting == "frequency" else None
    design = responses.clusters, responses.strata, counts
    return float(design_covariance(contributions[:, None], *design)[0, 0])


class ScaledTest(NamedTuple):
    """A chi-squared test after any correction for the design."""

    statistic: float  # The statistic divided by `scaling`.
    p_value: float
    scaling: float  # The mean design effect.
    effective_df: float  # Satterthwaite's degrees of freedom, for unequal design effects.


def scaled_test(
    statistic: float, df: float, contrasts: Floats | None, size: float | None = None
) -> ScaledTest:
    """Test a sum of squared, standardised residuals, with Rao and Scott's second-order correction.

    `contrasts` are those of the same residuals, or None without a design. `size` is the number of
    free residuals in them, if the parameters' share has not been taken out and it exceeds `df`.
    """
    from scipy.special import chdtrc, fdtrc

    if contrasts is None:
        return ScaledTest(statistic, float(chdtrc(df, statistic)), 1.0, df)
    count, size = len(contrasts), size or df
    products = contrasts @ contrasts.T
    if count < FEWEST_DEGREES_OF_FREEDOM or not (trace := float(np.trace(products))) > 0:
        return ScaledTest(nan, nan, nan, nan)
    # Products of different contrasts estimate the sum of the squared design effects without bias,
    # even if there are far more residuals than clusters.
    squares = 2 * (np.triu(products, 1) ** 2).sum() * count / (count - 1)
    scaling = trace / size
    effective = max(df * min(trace**2 / max(squares, 1e-300) / size, 1), 1)
    p_value = fdtrc(effective, effective * count, statistic / scaling / df)
    return ScaledTest(statistic / scaling, float(p_value), scaling, effective)


def _random_pairs(sizes: Integers) -> tuple[Integers, Floats]:
    """Pair the clusters of each stratum at random. Return each one's contrast and signed factor."""
    stratum, starts = np.arange(len(sizes)).repeat(sizes), (sizes.cumsum() - sizes).repeat(sizes)
    order = np.lexsort((np.random.default_rng(0).random(len(stratum)), stratum))
    place, size = np.argsort(order) - starts, sizes[stratum]
    # In a stratum of odd size, one cluster has no partner, and the others count for more.
    paired = np.maximum(size - size % 2, 1)
    signs = np.where(place % 2, -1, 1) * np.sqrt(size / paired) * (place < paired)
    pair = np.unique(starts + np.minimum(place, paired - 1) // 2, return_inverse=True)[1]
    return pair % _MAX_CONTRASTS, signs
