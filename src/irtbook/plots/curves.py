"""Curves over θ, for fitted models and, with credible bands, for posterior draws."""

from collections.abc import Sequence
from itertools import cycle, product

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from irtbook.analysis import curves
from irtbook.analysis.curves import THETA
from irtbook.core.curves import HasCurves
from irtbook.errors import DataError, did_you_mean
from irtbook.plots.layout import figure_of, side_legend
from irtbook.plots.style import PALETTE, axes_or_new

_LINES = list(product(("-", "--", ":", "-."), PALETTE))


def plot_category_curves(
    model: HasCurves,
    item: str,
    *,
    theta: ArrayLike = THETA,
    level: float = 0.95,
    axes: Axes | None = None,
) -> Figure:
    """The probability of each of one item's categories.

    Args:
        model: A fit, one of its groups or lines (`fit.group`, `fit.along`), or a posterior.
        item: Its name.
        theta: Where to evaluate it.
        level: Of a posterior's credible band.
        axes: Where to draw; by default a new figure.
    """
    frame = _only(curves.category_curves(model, theta, level), model, [item])
    if (scale := model.scales[model.items.index(item)]).labels:
        names = dict(zip(scale.values, scale.labels, strict=True))
        frame = frame.assign(category=frame["category"].map(names))
    axes = axes_or_new(axes)
    axes.set_title(item, parse_math=False)
    axes.set_ylim(0, 1)
    return _draw(frame, "Probability", axes, by="category")


def plot_item_curves(
    model: HasCurves,
    items: Sequence[str] | None = None,
    *,
    theta: ArrayLike = THETA,
    level: float = 0.95,
    axes: Axes | None = None,
) -> Figure:
    """Each item's expected answer.

    Args:
        model: A fit, one of its groups or lines (`fit.group`, `fit.along`), or a posterior.
        items: Which ones; by default all.
        theta: Where to evaluate it.
        level: Of a posterior's credible band.
        axes: Where to draw; by default a new figure.
    """
    frame = _only(curves.item_curves(model, theta, level), model, items)
    binary = all(scale.values == range(2) for scale in model.scales)
    label = "Probability" if binary else "Expected answer"
    return _draw(frame, label, axes, by="item")


def plot_item_information(
    model: HasCurves,
    items: Sequence[str] | None = None,
    *,
    theta: ArrayLike = THETA,
    level: float = 0.95,
    axes: Axes | None = None,
) -> Figure:
    """Each item's information.

    Args:
        model: A fit, one of its groups or lines (`fit.group`, `fit.along`), or a posterior.
        items: Which ones; by default all.
        theta: Where to evaluate it.
        level: Of a posterior's credible band.
        axes: Where to draw; by default a new figure.
    """
    frame = _only(curves.item_information(model, theta, level), model, items)
    return _draw(frame, "Information", axes, by="item")


def plot_total_curve(
    model: HasCurves, *, theta: ArrayLike = THETA, level: float = 0.95, axes: Axes | None = None
) -> Figure:
    """The expected sum score.

    Args:
        model: A fit, one of its groups or lines (`fit.group`, `fit.along`), or a posterior.
        theta: Where to evaluate it.
        level: Of a posterior's credible band.
        axes: Where to draw; by default a new figure.
    """
    return _draw(curves.total_curve(model, theta, level), "Expected sum score", axes)


def plot_total_information(
    model: HasCurves, *, theta: ArrayLike = THETA, level: float = 0.95, axes: Axes | None = None
) -> Figure:
    """The whole test's information.

    Args:
        model: A fit, one of its groups or lines (`fit.group`, `fit.along`), or a posterior.
        theta: Where to evaluate it.
        level: Of a posterior's credible band.
        axes: Where to draw; by default a new figure.
    """
    return _draw(curves.total_information(model, theta, level), "Test information", axes)


def plot_standard_error(
    model: HasCurves, *, theta: ArrayLike = THETA, level: float = 0.95, axes: Axes | None = None
) -> Figure:
    """The standard error of θ.

    Args:
        model: A fit, one of its groups or lines (`fit.group`, `fit.along`), or a posterior.
        theta: Where to evaluate it.
        level: Of a posterior's credible band.
        axes: Where to draw; by default a new figure.
    """
    return _draw(curves.standard_error(model, theta, level), "Standard error of θ", axes)


def _only(frame: pd.DataFrame, model: HasCurves, items: Sequence[str] | None) -> pd.DataFrame:
    items = [items] if isinstance(items, str) else items or model.items
    for item in items:
        if item not in model.items:
            raise DataError(f"There is no item '{item}'.{did_you_mean(item, model.items)}")
    return frame[frame["item"].isin(items)]


def _draw(frame: pd.DataFrame, label: str, axes: Axes | None, by: str | None = None) -> Figure:
    axes = axes_or_new(axes)
    groups = list(frame.groupby(by, sort=False)) if by else [("", frame)]
    lines = []
    for (_, curve), (dashes, colour) in zip(groups, cycle(_LINES)):
        lines += axes.plot(curve["theta"], curve["value"], color=colour, linestyle=dashes)
        if "lower" in curve:
            band = curve["theta"], curve["lower"], curve["upper"]
            axes.fill_between(*band, color=colour, alpha=0.2, linewidth=0)
    axes.set(xlabel="θ", ylabel=label)
    axes.margins(x=0)
    if by and len(groups) <= len(_LINES):
        side_legend(axes, lines, [str(name) for name, _ in groups])
    return figure_of(axes)
