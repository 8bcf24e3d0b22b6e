"""Predictive checks, which compare the real answers with answers simulated from the posterior."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray
from scipy.special import expit

from irtbook.analysis.draws import SAMPLE, Estimate, mean, probability
from irtbook.bayes import Posterior
from irtbook.numerics.arrays import Floats

_MAX_CORRELATIONS = 25_000_000  # This limits the memory. It allows 200 replications of 500 items.


@dataclass(frozen=True, eq=False)
class PredictiveCheck:
    """One statistic, computed from the real answers and from each simulated set of answers."""

    observed: xr.DataArray
    replicated: xr.DataArray  # This also has the dimensions `chain` and `draw`.

    @property
    def residual(self) -> xr.DataArray:
        """The observed statistic minus its mean over the simulations."""
        return self.observed - self.replicated.mean(SAMPLE)


@dataclass(frozen=True, eq=False)
class PredictiveChecks:
    """The checks of three statistics.

    Attributes:
        sum_scores: The number of people with each total.
        item_shares: Each item's share of 1s.
        correlations: The correlation of each pair of items, or 0 if either does not vary.
    """

    sum_scores: PredictiveCheck
    item_shares: PredictiveCheck
    correlations: PredictiveCheck

    def dependence(self) -> Estimate:
        """Return the predictive p value of the sum of squared residual correlations.

        A value near 0 means that the items have more in common than one ability explains.
        """
        check = self.correlations
        simulated = ((check.replicated - check.replicated.mean(SAMPLE)) ** 2).sum("pair")
        return probability(simulated >= (check.residual**2).sum("pair"))

    def strongest_pairs(self, count: int = 5) -> pd.DataFrame:
        """Return the `count` pairs of items whose correlation is furthest from the model's."""
        check = self.correlations
        rows = []
        for position in np.argsort(-np.abs(check.residual.values), kind="stable")[:count]:
            real = check.observed.isel(pair=position)
            expected = mean(check.replicated.isel(pair=position))
            rows.append([real["first"].item(), real["second"].item(), real.item(), expected])
        return pd.DataFrame(rows, columns=["first", "second", "observed", "expected"], dtype=object)


def predictive_checks(posterior: Posterior, replications: int = 1000) -> PredictiveChecks:
    """Simulate surveys from the draws, and compare their statistics with the real survey's.

    Each simulated person has a real respondent's covariates and missing answers, and a new θ.

    Args:
        posterior: The draws to simulate from. Pass `posterior.prior()` for prior predictive checks.
        replications: About how many surveys to simulate, at most one for each draw. With more than
            about 220 items, the default is reduced to limit the memory.
    """
    replications = min(replications, _MAX_CORRELATIONS // math.comb(len(posterior.items), 2))
    total = posterior.draws.sizes["chain"] * posterior.draws.sizes["draw"]
    posterior = posterior.thinned(math.ceil(total / replications))
    rng = np.random.default_rng([posterior.seed, 3])
    answered, terms = posterior.responses.answered, posterior.observed.terms.to_numpy()
    difficulty, slopes = posterior.difficulty.values, posterior.slope.values
    coefficients = posterior.draws["coefficients"].values
    statistics = _Statistics(answered)

    observed = statistics(posterior.responses.codes == 1)
    replicated = [np.empty((*difficulty.shape[:2], len(values))) for values in observed]
    for draw in np.ndindex(difficulty.shape[:2]):
        ability = terms @ coefficients[draw] + rng.standard_normal(len(terms))
        logits = slopes[draw] * (ability[:, None] - difficulty[draw])
        ones = rng.random(answered.shape) < expit(logits)
        for store, values in zip(replicated, statistics(ones & answered), strict=True):
            store[draw] = values

    items = np.array(posterior.items)
    first, second = statistics.pairs
    coordinates: list[dict] = [
        {"total": np.arange(len(items) + 1)},
        {"item": items},
        {"first": ("pair", items[first]), "second": ("pair", items[second])},
    ]
    return PredictiveChecks(
        *(
            PredictiveCheck(
                xr.DataArray(real, coords, [dim]), xr.DataArray(simulated, coords, [*SAMPLE, dim])
            )
            for real, simulated, coords, dim in zip(
                observed, replicated, coordinates, ["total", "item", "pair"], strict=True
            )
        )
    )


class _Statistics:
    """Computes the three statistics of `PredictiveChecks`, for one pattern of missing answers."""

    def __init__(self, answered: NDArray[np.bool_]) -> None:
        self._answered = answered.astype(float)
        self._both = np.maximum(self._answered.T @ self._answered, 1)
        self.pairs = np.triu_indices(answered.shape[1], 1)

    def __call__(self, ones: NDArray[np.bool_]) -> list[Floats]:
        values = ones.astype(float)
        # This is the share of 1s on the row's item, among those who answered both items.
        share = values.T @ self._answered / self._both
        covariance = values.T @ values / self._both - share * share.T
        scale = np.sqrt(share * (1 - share) * share.T * (1 - share.T))
        correlation = np.divide(covariance, scale, out=np.zeros_like(scale), where=scale > 0)
        totals = np.bincount(ones.sum(axis=1), minlength=ones.shape[1] + 1).astype(float)
        return [totals, np.diag(share), correlation[self.pairs]]
