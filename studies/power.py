"""A study of the power to detect DIF, when men find every "do" item easier by one amount."""

import numpy as np
from scipy.stats import false_discovery_control, norm

import irtbook
from irtbook.errors import DataError
from irtbook.simulate.responses import partial_credit_responses

LEVEL = 0.05


def replicate(
    rng: np.random.Generator,
    women: int,
    men: list[int],
    shifts: list[float],
    items: int,
    easiness: list[float],
    sd: float,
) -> dict:
    """Simulate one sample of women, and compare it with new men for each size and shift.

    For each comparison it returns whether the contrast of the "do" items with the others is
    significant, whether any single item is flagged, and how many items are.
    """
    d = np.linspace(*easiness, items)
    do = np.arange(items) % 2 == 1
    by_mode = np.where(do, 1 / do.sum(), -1 / (~do).sum())[None]
    by_item = np.eye(items) - 1 / items  # each item against the mean of all items
    of_women = calibrate(rng, women, d, sd)
    found = {}
    for size in men:
        for shift in shifts:
            of_men = calibrate(rng, size, d + shift * do, sd)
            gap, covariance = of_men[0] - of_women[0], of_men[1] + of_women[1]
            flagged = false_discovery_control(wald(by_item, gap, covariance)) < LEVEL
            found[f"{size} men, shift {shift}"] = {
                "contrast": wald(by_mode, gap, covariance)[0] < LEVEL,
                "any item": flagged.any(),
                "items": flagged.sum(),
            }
    return found


def calibrate(rng: np.random.Generator, people: int, d: np.ndarray, sd: float) -> tuple:
    """Simulate a group, fit the Rasch model, and return the easinesses and their covariance.

    `d` holds the items' true easinesses, and `sd` is the SD of θ.
    """
    theta = rng.normal(0, sd, people)
    answers = partial_credit_responses(rng, theta, np.c_[0 * d, d])
    fit = irtbook.fit(answers, "rasch", progress=False)
    places = np.concatenate([fit.parameters_of(item) for item in fit.items])
    if len(places) < len(d):
        raise DataError("A whole group gave the same answer to an item.")
    return fit.vector[places], fit.vector_covariance[np.ix_(places, places)]


def wald(weights: np.ndarray, gap: np.ndarray, covariance: np.ndarray) -> np.ndarray:
    """Return the two-sided Wald p value of each weighted sum of the gaps between the groups.

    Each row of `weights` defines one sum. `covariance` is the covariance matrix of `gap`.
    """
    errors = np.sqrt(np.diag(weights @ covariance @ weights.T))
    return 2 * norm.sf(np.abs(weights @ gap) / errors)
