"""Tells a fit's traits from its response styles, and computes a style's effect on sum scores."""

import numpy as np

from irtbook.analysis.curves import item_curves
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats

STYLE = "extreme"
LEVELS = np.linspace(-2, 2, 21)  # the values of the trait for `style_sums`, in SDs


def traits(fit: Fit) -> list[str]:
    """Return the names of the θs that the items are meant to measure, without response styles."""
    return list(fit.model.scales or [fit.content])


def items_of(fit: Fit, trait: str) -> list[str]:
    """Return the items that measure a trait."""
    return list(fit.model.scales[trait] if fit.model.scales else fit.items)


def in_population(fit: Fit, trait: str, levels: Floats) -> tuple[Floats, float]:
    """Return the θs that are `levels` SDs from the mean of all groups together, and that SD."""
    population, position = fit.pooled_population, fit.dimensions.index(trait)
    sd = float(np.sqrt(np.asarray(population.covariance)[position, position]))
    return np.asarray(population.mean)[position] + levels * sd, sd


def has_slopes(fit: Fit) -> bool:
    """Return whether any item has a slope other than 1."""
    return bool((fit.item_parameters["slope"].dropna() != 1).any())


def has_style(fit: Fit) -> bool:
    """Return whether the fit has a θ for extreme responding, apart from its traits."""
    return STYLE in fit.dimensions and STYLE not in traits(fit)


def style_sums(fit: Fit) -> dict[str, Floats]:
    """Return the first trait's expected sum score at `LEVELS`, for two kinds of respondent.

    "favours" is one SD above the mean in extreme responding, and "avoids" is one SD below.
    """
    trait, sums = traits(fit)[0], {}
    items = items_of(fit, trait)
    for name, sign in (("favours", 1), ("avoids", -1)):
        line = fit.along(trait, **{STYLE: sign * fit.sd[STYLE]})
        curves = item_curves(line, LEVELS * fit.sd[trait])
        sums[name] = curves[curves["item"].isin(items)].groupby("theta")["value"].sum().to_numpy()
    return sums
