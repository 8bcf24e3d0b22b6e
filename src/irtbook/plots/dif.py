"""Pictures of differential item functioning."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import expit

from irtbook.analysis.fairness.dif import Dif, expected_answers
from irtbook.errors import ModelError, did_you_mean
from irtbook.plots.parts import (
    figure_of,
    furthest,
    labelled_rows,
    side_legend,
    theta_label,
    top_legend,
)
from irtbook.plots.style import BLUE, MUTED, PALETTE, RED, axes_or_new


def plot_dif(result: Dif, *, axes: Axes | None = None) -> Figure:
    """Each item's effect in score points, on a bar that reaches its unsigned effect each way.

    Args:
        result: From `dif`. Of a long test, the largest effects are shown.
        axes: Where to draw; by default a new figure.
    """
    table = result.table.set_axis(result.names)
    shown, groups = furthest(table, table["unsigned"]), result.equal.groups
    labels = list(
        shown.index + " (" + shown["group"].fillna("–") + ")" if groups[2:] else shown.index
    )
    axes, rows = labelled_rows(axes, labels, of=len(table)), np.arange(len(shown))
    flagged, values = shown["flagged"].to_numpy(), shown["signed"].to_numpy()
    axes.axvline(0, color=MUTED, linewidth=0.8)
    bars = axes.hlines(rows, -shown["unsigned"], shown["unsigned"], color=MUTED, lw=5, alpha=0.3)
    marks = axes.plot(values[flagged], rows[flagged], "D", color=RED, markersize=5)
    marks += axes.plot(values[~flagged], rows[~flagged], "o", color=BLUE, markersize=5)
    top_legend(axes, [*marks, bars], ["Flagged", "Not flagged", "Unsigned"])
    other = "the group" if groups[2:] else groups[1]
    axes.set_xlabel(f"Score points at equal θ: {other} less {groups[0]}", parse_math=False)
    axes.locator_params(axis="x", nbins=6)
    return figure_of(axes)


def plot_dif_curves(result: Dif, item: str, *, axes: Axes | None = None) -> Figure:
    """Each group's curve for one item, from the fit in which that item was free.

    Args:
        result: From `dif`.
        item: Its name, for its expected answer; of a tree, "item:node", for that node's chance.
        axes: Where to draw; by default a new figure.
    """
    if item not in result.freed:
        example = next(iter(result.freed), "")
        raise ModelError(
            f"'{item}' was not tested.{did_you_mean(item, result.freed)} Name one, as {example}."
        )
    fit, nodes = result.freed[item], result.equal.item_nodes
    name, node, along = next(n for n in nodes if ":".join(filter(None, n[:2])) == item)
    line, place = np.linspace(-3, 3, 61) * fit.sd[along], fit.items.index(name)
    theta = np.outer(line, np.array(fit.dimensions) == along)
    axes, lines = axes_or_new(axes), []
    for group, colour, dashes in zip(fit.by_group, cycle(PALETTE), cycle(["-", "--", ":"])):
        if fit.trees:
            at = place, fit.trees.nodes.index(node)
            curve = expit(group.arrays.slope[at] * (line - group.arrays.difficulty[at]))
        else:
            curve = expected_answers(fit, theta, group.position, place)
        lines += axes.plot(line, curve, color=colour, linestyle=dashes)
    side_legend(axes, lines, fit.groups)
    axes.set_title(item, parse_math=False)
    axes.set_xlabel(theta_label(along, fit.dimensions), parse_math=False)
    axes.set_ylabel("Chance of a 1 at the node" if fit.trees else "Expected answer")
    axes.margins(x=0)
    return figure_of(axes)
