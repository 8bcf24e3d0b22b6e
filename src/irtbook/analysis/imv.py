"""The InterModel Vigorish (Domingue and colleagues): the gain from betting with better odds."""

from dataclasses import dataclass
from itertools import combinations
from math import log

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import xlogy

from irtbook.errors import ModelError
from irtbook.numerics.arrays import Floats

_FAIR = log(0.5)


@dataclass(frozen=True)
class OrdinalImv:
    categories: float  # ω_c, from each pair of categories
    thresholds: float  # ω_t, from each split into "k or below" and the rest
    no_coin: int  # bets predicted worse than by a fair coin, which then stands in


def binary_imv(outcomes: ArrayLike, baseline: ArrayLike, model: ArrayLike) -> float:
    """Of `model` over `baseline`, each the probability of a 1."""
    happened = np.asarray(outcomes)
    if not happened.size or not np.isin(happened, (0, 1)).all():
        raise ModelError("The binary IMV needs outcomes that are 0 or 1.")
    coins = []
    for name, probabilities in (("baseline", baseline), ("model", model)):
        ones = np.broadcast_to(_probabilities(probabilities), happened.shape)
        coin = _coin(np.where(happened, ones, 1 - ones), np.ones(happened.shape))
        if coin is None:
            raise ModelError(
                f"The {name} predicts worse than a fair coin, so no coin matches it and the IMV "
                "is not defined. Compare log scores instead."
            )
        coins.append(coin)
    return coins[1] / coins[0] - 1


def ordinal_imv(
    codes: ArrayLike,
    baseline: ArrayLike,
    model: ArrayLike,
    shares: ArrayLike,
    weights: ArrayLike = 1.0,
) -> OrdinalImv:
    """For one item. The predictions are responses by categories; `shares` are from training."""
    chosen, share = np.asarray(codes), _probabilities(shares)
    size = len(share)
    weight = np.broadcast_to(np.asarray(weights, float), chosen.shape)
    both = np.array(
        [np.broadcast_to(_probabilities(p), (len(chosen), size)) for p in (baseline, model)]
    )
    lacking = []

    def bet(happened: np.ndarray, on: Floats, against: Floats, counts: Floats) -> float:
        coins = [_coin(p, counts) for p in np.where(happened, on, against) / (on + against)]
        lacking.append(None in coins)
        return (coins[1] or 0.5) / (coins[0] or 0.5) - 1

    gains, counts = np.zeros((2, size, size))
    for k, other in combinations(range(size), 2):
        rows = (chosen == k) | (chosen == other)
        if count := weight[rows].sum():
            counts[k, other] = counts[other, k] = count
            gain = bet(chosen[rows] == k, both[:, rows, k], both[:, rows, other], weight[rows])
            gains[k, other] = gains[other, k] = gain
    by_category = (gains * counts).sum(axis=1) / counts.sum(axis=1)
    by_threshold = [
        bet(chosen <= k, both[..., : k + 1].sum(axis=2), both[..., k + 1 :].sum(axis=2), weight)
        for k in range(size - 1)
    ]
    thresholds = share[:-1] @ by_threshold / max(1 - share[-1], 1e-300)
    return OrdinalImv(float(share @ by_category), float(thresholds), sum(lacking))


def _coin(probabilities_of_what_happened: Floats, weights: Floats) -> float | None:
    """The weight, a half or more, of the coin with the same mean log-likelihood."""
    mean = xlogy(weights, probabilities_of_what_happened).sum() / weights.sum()
    if mean <= _FAIR:
        return 0.5 if mean > _FAIR - 1e-12 else None
    return brentq(lambda w: xlogy(w, w) + xlogy(1 - w, 1 - w) - mean, 0.5, 1, xtol=1e-13)


def _probabilities(values: ArrayLike) -> Floats:
    array = np.asarray(values, float)
    if not ((array >= 0) & (array <= 1)).all():
        raise ModelError("The IMV needs probabilities between 0 and 1.")
    return array
