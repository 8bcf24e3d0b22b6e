"""The figures that only the reports have."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from irtbook.models import Fit
from irtbook.plots.fits import plot_wright_map
from irtbook.plots.layout import figure_of, top_legend
from irtbook.plots.style import BLUE, MUTED, ORANGE, PALETTE, WIDTH, axes_or_new
from irtbook.reports import thetas
from irtbook.reports.benchmarks import RELIABLE_FOR_GROUPS
from irtbook.reports.sections import model
from irtbook.reports.thetas import traits

MOST_PANELS = 12
_TRAIT = "Trait, in SDs from the mean"


def spread_items(fit: Fit) -> list[str]:
    """All of a short test's items; of a longer one, some from its easiest to its hardest."""
    if len(fit.items) <= MOST_PANELS:
        return list(fit.items)
    order = fit.item_parameters.groupby("item")["difficulty"].median().sort_values().index
    return list(order[np.linspace(0, len(order) - 1, MOST_PANELS).round().astype(int)])


def plot_curves(fit: Fit) -> Figure:
    """A panel for each item: the chance of each answer, or of the higher one of two."""
    items, levels = spread_items(fit), np.linspace(-3, 3, 41)
    owner = {item: trait for trait, own in (fit.model.scales or {}).items() for item in own}
    probabilities = {
        t: fit.along(t).category_probabilities(levels * fit.sd[t]) for t in traits(fit)
    }
    values = sorted({x for item in items for x in fit.scales[fit.items.index(item)].values})
    columns = 3 if len(items) in (2, 3, 5, 6, 9) else 4
    binary, rows = len(values) == 2, ceil(len(items) / columns)
    legend = 0 if binary else 0.28 * ceil(len(values) / 7)
    height = 0.6 + legend + 1.25 * rows
    # Laid out by hand, since measuring this many panels takes longer than drawing them.
    figure = Figure(figsize=(WIDTH, height))
    figure.set_layout_engine("none")
    margins = {
        "left": 0.1,
        "right": 0.99,
        "top": 1 - (0.25 + legend) / height,
        "bottom": 0.55 / height,
    }
    grid = figure.add_gridspec(rows, columns, hspace=0.4, wspace=0.1, **margins)
    looks = dict(
        zip(values, ((c, d) for d in cycle(["-", "--", ":"]) for c in PALETTE), strict=False)
    )
    lines = {}
    for place, item in enumerate(items):
        axes, position = figure.add_subplot(grid[place]), fit.items.index(item)
        own = probabilities[owner.get(item, traits(fit)[0])][:, position]
        for value, curve in list(zip(fit.scales[position].values, own.T, strict=False))[binary:]:
            colour, dashes = (BLUE, "-") if binary else looks[value]
            (lines[value],) = axes.plot(
                levels, curve, color=colour, linestyle=dashes, linewidth=1.4
            )
        axes.set_title(item[:15] + "…" * (len(item) > 15), fontsize=10, pad=3, y=1)
        lowest = place + columns >= len(items)
        axes.set(xlim=(-3, 3), ylim=(0, 1), xticks=[-2, 0, 2] if lowest else [])
        axes.set_yticks([0, 1] if place % columns == 0 else [])
    figure.supxlabel(_TRAIT, fontsize=10.5)
    figure.supylabel("Probability", fontsize=10.5)
    if not binary:
        shown = sorted(lines)
        figure.legend(
            [lines[x] for x in shown],
            [f"{x:g}" for x in shown],
            loc="upper center",
            ncols=7,
            borderaxespad=0,
            columnspacing=1.2,
            handlelength=1.4,
        )
    return figure


def plot_people_and_items(fit: Fit) -> Figure:
    """The Wright map of the first trait."""
    figure = plot_wright_map(fit, traits(fit)[0])
    figure.axes[-1].set_xlabel("Trait (θ)")
    return figure


def plot_information(curves: Mapping[str, Any]) -> Figure:
    """Each trait's, with a line where a score's reliability reaches the benchmark."""
    axes = axes_or_new(None, height=3)
    lines = [axes.plot(model.LEVELS, curve)[0] for curve in curves.values()]
    needed = RELIABLE_FOR_GROUPS / (1 - RELIABLE_FOR_GROUPS)
    lines.append(axes.axhline(needed, color=MUTED, linestyle="--", linewidth=1))
    names = list(curves) if len(curves) > 1 else ["Information"]
    top_legend(axes, lines, [*names, f"Reliability {RELIABLE_FOR_GROUPS:.2f}"])
    axes.set(xlabel=_TRAIT, ylabel="Information", ylim=(0, 1.05 * axes.get_ylim()[1]))
    axes.margins(x=0)
    return figure_of(axes)


def plot_style(sums: Mapping[str, Sequence[float] | np.ndarray]) -> Figure:
    """From `thetas.style_sums`."""
    axes = axes_or_new(None, height=3)
    lines = axes.plot(thetas.LEVELS, sums["favours"], color=BLUE)
    lines += axes.plot(thetas.LEVELS, sums["avoids"], color=ORANGE, linestyle="--")
    top_legend(axes, lines, ["Favours the ends", "Avoids the ends"])
    axes.set(xlabel=_TRAIT, ylabel="Expected sum score", xticks=range(-2, 3))
    axes.margins(x=0)
    return figure_of(axes)
