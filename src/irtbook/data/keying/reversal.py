"""Reversing items, and checking in the data that they then run with their scale."""

from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from irtbook.core.responses import MISSING, Responses
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import listing
from irtbook.errors import DataError

FALSE_ALARMS = 0.01  # at most, for a whole scale
NEGLIGIBLE = 0.05  # an item that correlates less than this is unrelated, not reversed


def reverse_items(responses: Responses, items: Collection[str]) -> Responses:
    if not items:
        return responses
    codes = responses.codes.copy()
    flip = np.array([item in items for item in responses.items]) & (codes != MISSING)
    np.subtract((responses.sizes - 1).astype(np.int8), codes, out=codes, where=flip)
    return responses.replace(codes=codes)


def effective_share(responses: Responses) -> float:
    """Kish's effective sample as a share of the real one: below 1 with unequal survey weights."""
    if responses.weighting != "sampling":
        return 1.0
    weights = responses.case_weights
    return float(weights.sum() / (weights @ weights))


def correlate(responses: Responses) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Each pair's correlation over those who answered both (NaN if undefined), and their number."""
    size = len(responses.items)
    pairs, sums, squares, products = np.zeros((4, size, size))
    # Blocks whose sums are whole numbers below 2²⁴ are exact in float32, on any number of threads.
    step = min(4096, 2**24 // int(responses.sizes.max()) ** 2)
    weights = None if responses.weights is None else responses.case_weights[:, None]
    for start in range(0, len(responses), step):
        block = responses.codes[start : start + step]
        values = np.maximum(block, 0).astype(np.float32)
        given = (block != MISSING).astype(np.float32)
        if given.all():
            given = given[:, :1]  # one column stands for all
        weight = np.float32(1) if weights is None else weights[start : start + step]
        counted, weighted = given * weight, values * weight
        pairs += counted.T @ given
        sums += weighted.T @ given
        squares += (weighted * values).T @ given
        products += (values if weights is None else weighted).T @ values
    spread = pairs * squares - sums**2
    spread[spread <= 1e-12 * pairs * squares] = np.nan  # a constant item, up to rounding
    with np.errstate(invalid="ignore", divide="ignore"):
        return (pairs * products - sums * sums.T) / np.sqrt(
            spread * spread.T
        ), pairs * effective_share(responses)


def item_rest(correlations: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each item's correlation with the sum of the others, all standardised."""
    between = _between(correlations)
    defined = ~np.isnan(np.diag(correlations))
    return np.where(defined, np.clip(between.sum(axis=1) / _rest_sd(between), -1, 1), np.nan)


def _between(correlations: NDArray[np.float64]) -> NDArray[np.float64]:
    between = np.nan_to_num(correlations)
    np.fill_diagonal(between, 0)
    return between


def _rest_sd(between: NDArray[np.float64]) -> NDArray[np.float64]:
    variance = len(between) - 1 + between.sum() - 2 * between.sum(axis=1)
    return np.sqrt(np.where(variance > 1e-9, variance, np.nan))


def check_key(
    scale: Responses, reverse: Sequence[str], path: Path, subscale: str, settings: Settings
) -> list[str]:
    """Raise if a keyed item clearly runs against the others; return notes on doubtful ones.

    The first eigenvector splits the items into two camps. Plain item-rest correlations would not
    do: in an unkeyed scale with as many items each way, the rest sums to noise.
    """
    name = f"subscale {subscale}" if subscale else "scale"
    where = f"{path}, {name}" if subscale else str(path)
    correlations, pairs = correlate(scale)
    items, size = np.array(scale.items), len(scale.items)
    between = _between(correlations)
    evidence = between * np.sqrt(np.maximum(pairs - 1, 0))  # each about N(0, 1) under noise
    strengths, vectors = np.linalg.eigh(evidence)
    # Noise splits items into camps too, but its first eigenvalue ends at the Marchenko–Pastur edge.
    if strengths[-1] < 2 * np.sqrt(size) + size / np.sqrt(max(pairs.max(), 1)) + 1.5:
        note = f"The key of the {name} is unchecked: too few respondents, or unrelated items."
        return [note] * (size > 1)

    sign = np.where(vectors[:, -1] < 0, -1, 1)
    flipped = np.isin(items, reverse)
    aligned = between * np.outer(sign, sign)
    r = np.nan_to_num(item_rest(aligned))
    z = (evidence * np.outer(sign, sign)).sum(axis=1) / _rest_sd(aligned)
    related = r > NEGLIGIBLE
    clear = related & (z > -NormalDist().inv_cdf(FALSE_ALARMS / size))
    # The scale's direction is the larger camp's; in a tie, that of the items left as they were.
    votes = sign[related].sum(), sign[related & ~flipped].sum(), sign[related.argmax()]
    sign *= np.sign(next(vote for vote in votes if vote))
    against = clear & (sign < 0)

    if not against.any():
        doubtful = items[(sign < 0) | ~related]
        doubtful = doubtful[np.isin(doubtful, items[~np.isnan(np.diag(correlations))])]
        note = f"{listing(doubtful)} may be unrelated to the rest of the {name}, or keyed wrongly."
        return [note] * (len(doubtful) > 0)
    skip = f"To go on regardless, use {settings.say('check_key', False)}."
    if len(set((sign * np.where(flipped, -1, 1))[related])) == 1:
        raise DataError(
            f"{where} looks already reversed: {listing(items[flipped])} agreed with the other "
            f"items in the file, and {'runs' if flipped.sum() == 1 else 'run'} against them once "
            f"reversed. Take {'it' if flipped.sum() == 1 else 'them'} out of "
            f"{settings.say('reverse')}. {skip}"
        )
    named = listing(
        (f"{item} (r = −{x:.2f})" for item, x in zip(items[against], r[against], strict=True)), 12
    )
    better = [item for item in reverse if item not in items[against]]
    better += items[against & ~flipped].tolist()
    raise DataError(
        f"{where}: {named} {'runs' if against.sum() == 1 else 'run'} against the other items"
        f"{' after keying' if flipped.any() else ''}. If the wording agrees, the key is "
        f"{settings.say('reverse', better)}. If the items measure several things, group them in "
        f"{settings.say('subscales')}. {skip}"
    )
