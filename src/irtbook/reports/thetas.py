"""Tells a fit's traits from its response styles, and computes a style's effect on sum scores."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from irtbook.analysis.curves import item_curves
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats

STYLE = "extreme"
LEVELS = np.linspace(-2, 2, 21)  # the values of the trait for `style_sums`, in SDs


def traits(fit: Fit) -> list[str]:
    """Return the names of the θs that the items are meant to measure, without response styles."""
    return list(fit.model.scales or [fit.content])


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
    items = fit.model.scales[trait] if fit.model.scales else fit.items
    for name, sign in (("favours", 1), ("avoids", -1)):
        line = fit.along(trait, **{STYLE: sign * fit.sd[STYLE]})
        curves = item_curves(line, LEVELS * fit.sd[trait])
        sums[name] = curves[curves["item"].isin(items)].groupby("theta")["value"].sum().to_numpy()
    return sums


def describe_style(fits: Mapping[str, Fit], preferred: str) -> dict[str, Any] | None:
    """Compare a model that has a θ for extreme responding with the best that has no style.

    The first is the preferred model if it has that θ, and otherwise the best that has, by AIC. The
    result holds their names (`model`, `rival`), the `gain` in AIC, the correlation `r` of the style
    with the first `trait`, and the `sums` of `style_sums`. It is None if either kind of model is
    missing.
    """
    styled = {name: fit for name, fit in fits.items() if has_style(fit)}
    plain = {name: fit for name, fit in fits.items() if len(fit.dimensions) == len(traits(fit))}
    if not (styled and plain):
        return None
    name = preferred if preferred in styled else min(styled, key=lambda name: styled[name].aic)
    fit, rival = styled[name], min(plain, key=lambda name: plain[name].aic)
    trait = traits(fit)[0]
    return {
        "model": name,
        "rival": rival,
        "gain": plain[rival].aic - fit.aic,
        "trait": trait if fit.model.scales else "",
        "r": float(fit.correlation[trait][STYLE]),
        "sums": {side: sums.tolist() for side, sums in style_sums(fit).items()},
    }
