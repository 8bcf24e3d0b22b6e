"""Predictive checks: surveys simulated from the model, set beside the real one."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
import xarray as xr
from numpy.typing import NDArray
from scipy.special import expit

from irtbook.analysis.draws import SAMPLE, Estimate, mean, probability
from irtbook.bayes import Posterior
from irtbook.bayes.likelihood import Floats

_MOST_CORRELATIONS = 25_000_000  # held at once: 200 replications of 500 items


@dataclass(frozen=True, eq=False)
class PredictiveCheck:
    """One statistic, in the real answers and in each simulated set of them."""

    observed: xr.DataArray
    replicated: xr.DataArray  # with chain and draw

    @property
    def residual(self) -> xr.DataArray:
        return self.observed - self.replicated.mean(SAMPLE)


@dataclass(frozen=True, eq=False)
class PredictiveChecks:
    sum_scores: PredictiveCheck  # people with each total
    item_shares: PredictiveCheck
    correlations: PredictiveCheck  # of each pair of items; 0 where either does not vary

    def dependence(self) -> Estimate:
        """How often a simulated survey's correlations stray as far as the real ones, all told.

        Near 0, the items have more in common than one ability explains.
        """
        check = self.correlations
        simulated = ((check.replicated - check.replicated.mean(SAMPLE)) ** 2).sum("pair")
        return probability(simulated >= (check.residual**2).sum("pair"))

    def strongest_pairs(self, count: int = 5) -> pd.DataFrame:
        """The pairs of items whose correlation is furthest from the model's."""
        check = self.correlations
        rows = []
        for position in np.argsort(-np.abs(check.residual.values), kind="stable")[:count]:
            seen = check.observed.isel(pair=position)
            expected = mean(check.replicated.isel(pair=position))
            rows.append([seen["first"].item(), seen["second"].item(), seen.item(), expected])
        return pd.DataFrame(rows, columns=["first", "second", "observed", "expected"], dtype=object)


def predictive_checks(posterior: Posterior, replications: int = 1000) -> PredictiveChecks:
    """Simulate new people, with the respondents' covariates and gaps and a fresh θ.

    Pass `posterior.prior()` for prior predictive checks. Past about 220 items there are fewer
    replications, to bound the memory.
    """
    replications = min(replications, _MOST_CORRELATIONS // math.comb(len(posterior.items), 2))
    total = posterior.draws.sizes["chain"] * posterior.draws.sizes["draw"]
    posterior = posterior.thinned(math.ceil(total / replications))
    rng = np.random.default_rng([posterior.seed, 3])
    answered, terms = posterior.responses.answered, posterior.observed.terms.to_numpy()
    difficulty, slopes = posterior.difficulty.values, posterior.slope.values
    coefficients = posterior.draws["coefficients"].values
    statistics = _Statistics(answered)

    observed = statistics(posterior.responses.codes == 1)
    replicated = [np.empty((*difficulty.shape[:2], len(values))) for values in observed]
    for at in np.ndindex(difficulty.shape[:2]):
        ability = terms @ coefficients[at] + rng.standard_normal(len(terms))
        ones = rng.random(answered.shape) < expit(slopes[at] * (ability[:, None] - difficulty[at]))
        for store, values in zip(replicated, statistics(ones & answered), strict=True):
            store[at] = values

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
                xr.DataArray(seen, coords, [dim]), xr.DataArray(made, coords, [*SAMPLE, dim])
            )
            for seen, made, coords, dim in zip(
                observed, replicated, coordinates, ["total", "item", "pair"], strict=True
            )
        )
    )


class _Statistics:
    def __init__(self, answered: NDArray[np.bool_]) -> None:
        self._answered = answered.astype(float)
        self._both = np.maximum(self._answered.T @ self._answered, 1)
        self.pairs = np.triu_indices(answered.shape[1], 1)

    def __call__(self, ones: NDArray[np.bool_]) -> list[Floats]:
        values = ones.astype(float)
        share = values.T @ self._answered / self._both  # of the row's item, among who answered both
        covariance = values.T @ values / self._both - share * share.T
        scale = np.sqrt(share * (1 - share) * share.T * (1 - share.T))
        correlation = np.divide(covariance, scale, out=np.zeros_like(scale), where=scale > 0)
        totals = np.bincount(ones.sum(axis=1), minlength=ones.shape[1] + 1).astype(float)
        return [totals, np.diag(share), correlation[self.pairs]]
