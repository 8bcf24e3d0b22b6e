"""More precise summaries of difficulty, for designs in which the prior sets the scale's origin.

If a cell of the design is empty or terms overlap, some joint changes to mean difficulty and the
coefficients leave every probability the same. In those directions the posterior equals the normal
prior, so they can be integrated exactly. Together with control variates, this removes most of the
Monte Carlo error from the summaries of difficulty.
"""

from collections.abc import Callable

import numpy as np
import pandas as pd
import xarray as xr
from scipy.linalg import null_space
from scipy.optimize import brentq
from scipy.special import ndtr

from irtbook.analysis.draws import Estimate, mean, summarise, tails
from irtbook.bayes import Posterior
from irtbook.numerics.arrays import Floats

Mean = Callable[[xr.DataArray], Estimate]


def origin_sd(posterior: Posterior) -> float:
    """Return the SD of mean difficulty that would remain with unlimited respondents like these."""
    return _unidentified(posterior)[1]


def precise_difficulty(posterior: Posterior, level: float = 0.95) -> pd.DataFrame:
    """Return each item's posterior `mean` difficulty, `lower` and `upper`, as `Estimate`s.

    `level` is the probability of the central interval from `lower` to `upper`.
    """
    return _precise(posterior, xr.ones_like(posterior.slope), level)


def precise_easiness(posterior: Posterior, level: float = 0.95) -> pd.DataFrame:
    """Return the same table as `precise_difficulty`, for each item's easiness."""
    return _precise(posterior, -posterior.slope, level)


def _precise(posterior: Posterior, factor: xr.DataArray, level: float) -> pd.DataFrame:
    """Summarise each item's difficulty multiplied by `factor`."""
    drift, sd = _unidentified(posterior)
    if sd < 1e-8:
        return summarise(factor * posterior.difficulty, level)[["mean", "lower", "upper"]]
    centres = ((posterior.difficulty - drift) * factor).transpose("item", ...)
    sds = sd * abs(factor).transpose(*centres.dims).values
    precise_mean = _control_variate_mean(posterior)
    rows = [
        [
            precise_mean(one),
            *(_quantile(one, item_sd, share, precise_mean) for share in tails(level)),
        ]
        for one, item_sd in zip(centres, sds, strict=True)
    ]
    return pd.DataFrame(rows, centres.get_index("item"), ["mean", "lower", "upper"], dtype=object)


def _unidentified(posterior: Posterior) -> tuple[xr.DataArray, float]:
    """Return the part of each draw of mean difficulty that the data do not identify, and its SD."""
    terms, draws, priors = posterior.observed.terms, posterior.draws, posterior.model.priors
    normals = [priors.mean_difficulty, *[priors.coefficients] * terms.shape[1]]
    centre, scale = np.array([(normal.mean, normal.sd) for normal in normals]).T
    columns = np.column_stack([-np.ones(len(terms)), terms]) * scale
    null_directions = null_space(np.linalg.qr(columns, mode="r"), rcond=1e-10)
    values = np.dstack([draws["mean_difficulty"].values, draws["coefficients"].values])
    drift = scale[0] * ((values - centre) / scale) @ null_directions @ null_directions[0]
    return posterior.label(drift, "drift"), float(scale[0] * np.linalg.norm(null_directions[0]))


def _control_variate_mean(posterior: Posterior) -> Mean:
    """Return a function that estimates a mean with control variates.

    The log density's gradient has expectation 0, so a quantity's regression on the gradient is pure
    noise and can be subtracted (Mira, Solgi and Imparato 2013).
    """
    gradient = posterior.diagnostics.statistics["gradient"].sel(draw=posterior.draws["draw"]).values
    flat = np.concatenate(gradient)
    if len(flat) < 10 * flat.shape[1]:  # There are too few draws to fit the regression.
        return mean
    projection = np.linalg.pinv(flat - flat.mean(axis=0))
    return lambda draws: mean(draws - gradient @ (projection @ draws.values.ravel()))


def _quantile(centres: xr.DataArray, sd: Floats, share: float, precise_mean: Mean) -> Estimate:
    """Return a quantile of the equal mixture of the normals N(centre, sd²), one for each draw."""
    values = centres.values
    low, high = (values - 10 * sd).min(), (values + 10 * sd).max()
    root = brentq(lambda x: ndtr((x - values) / sd).mean() - share, low, high)
    density = (np.exp(-0.5 * ((root - values) / sd) ** 2) / sd).mean() / np.sqrt(2 * np.pi)
    below = precise_mean(centres.copy(data=ndtr((root - values) / sd)))
    return Estimate(root + (share - below) / density, below.mcse / density)
