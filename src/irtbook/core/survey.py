"""The sampling design of a survey: its clusters and strata, and the variance that they imply.

The variance is Taylor linearisation with clusters drawn with replacement within strata, which is
the default of R's `survey` and of Stata's `svy`. It needs only NumPy.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from irtbook.errors import DataError

Codes = NDArray[np.int64]
Floats = NDArray[np.float64]


def design_codes(column: NDArray[Any], name: str, unit: str, ids: NDArray[Any]) -> Codes:
    """Returns a code from 0 for each respondent's cluster or stratum, in order of appearance.

    `name` is the column's name and `unit` is "cluster" or "stratum". Both are for the error that a
    missing value raises.
    """
    values = column.tolist()
    # NaN differs from itself, and pandas' NA has no truth value, so the text of each is compared.
    distinct = dict.fromkeys(values)
    if absent := {value for value in distinct if str(value) in ("", "nan", "None", "<NA>", "NaT")}:
        without = ids[[value in absent for value in values]]
        others = f" and {len(without) - 1:,} more" * (len(without) > 1)
        raise DataError(
            f"{name} is missing for id {without[0]}{others}, and standard errors need everyone's "
            f"{unit}. Fill it in, or leave those respondents out."
        )
    codes = {value: code for code, value in enumerate(distinct)}
    return np.array([codes[value] for value in values], np.int64)


def nested(clusters: Codes, strata: Codes | None) -> Codes:
    """Returns cluster codes from 0 that no two strata share.

    Surveys often number their clusters 1, 2, … afresh in each stratum.
    """
    keys = clusters if strata is None else strata * (clusters.max(initial=0) + 1) + clusters
    return np.unique(keys, return_inverse=True)[1]


def design_covariance(
    contributions: Floats,
    clusters: Codes | None,
    strata: Codes | None,
    counts: Floats | None = None,
) -> Floats:
    """Returns the covariance, over samples of this design, of the sum of the rows' contributions.

    A stratum with one cluster has no variance of its own. Its cluster is compared with the mean of
    all clusters instead, which errs on the large side. This is Stata's `singleunit(centered)`.

    Args:
        contributions: What each respondent adds to the totals, already multiplied by any weight,
            shaped (respondents, totals). To analyse a part of the sample, give the others zeros,
            so that their clusters still count.
        clusters: Each respondent's cluster, or None if respondents were drawn one by one.
        strata: Each respondent's stratum, or None if there is only one.
        counts: The frequency weights, if a row stands for several people. They matter only without
            clusters, where each of those people was drawn separately.
    """
    if design_degrees_of_freedom(clusters, strata, len(contributions), counts) < 1:
        raise DataError(
            "Standard errors need a stratum with at least two clusters, and these respondents "
            "have none. Check `clusters` and `strata`."
        )
    unit, stratum, copies = _sampled_units(clusters, strata, len(contributions), counts)
    totals = contributions if clusters is None else _sums(contributions, unit, len(stratum))
    sizes = np.bincount(stratum, copies)
    several = sizes > 1
    means = _sums(totals, stratum, len(sizes)) / np.where(sizes > 0, sizes, 1)[:, None]
    means[~several] = totals.sum(axis=0) / sizes.sum()
    factors = np.divide(sizes, sizes - 1, out=np.ones(len(sizes)), where=several)
    deviations = totals / np.where(copies > 0, copies, 1)[:, None] - means[stratum]
    deviations *= np.sqrt(factors[stratum] * copies)[:, None]
    return deviations.T @ deviations


def design_degrees_of_freedom(
    clusters: Codes | None, strata: Codes | None, rows: int, counts: Floats | None = None
) -> int:
    """Returns the number of clusters minus the number of strata, for t and F distributions.

    Without clusters, each respondent is one. `rows` is the number of rows of respondents, and the
    other arguments are those of `design_covariance`.
    """
    _, stratum, copies = _sampled_units(clusters, strata, rows, counts)
    return round(copies.sum()) - int(np.count_nonzero(np.bincount(stratum, copies)))


def single_cluster_strata(clusters: Codes | None, strata: Codes) -> int:
    """Returns the number of strata that have only one cluster, or without clusters one row."""
    _, stratum, _ = _sampled_units(clusters, strata, len(strata), None)
    return int(np.count_nonzero(np.bincount(stratum) == 1))


def _sampled_units(
    clusters: Codes | None, strata: Codes | None, rows: int, counts: Floats | None
) -> tuple[Codes, Codes, Floats]:
    """Returns each row's sampled unit, each unit's stratum, and how many units each stands for."""
    by_row = np.zeros(rows, np.int64) if strata is None else strata
    if clusters is None:
        return np.arange(rows), by_row, np.ones(rows) if counts is None else counts
    unit = nested(clusters, strata)
    stratum = np.empty(unit.max(initial=-1) + 1, np.int64)
    stratum[unit] = by_row
    return unit, stratum, np.ones(len(stratum))


def _sums(values: Floats, group: Codes, groups: int) -> Floats:
    """Returns the sum of the rows in each group."""
    sums = np.empty((groups, values.shape[1]))
    for position, column in enumerate(values.T):
        sums[:, position] = np.bincount(group, column, groups)
    return sums
