"""Pictures of the checks: dimensions, and misfit by item, by pair of items and by person."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_rgba
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from scipy.special import expit

from irtbook.analysis.checks.overall_fit import OverallFit
from irtbook.analysis.checks.residuals import Q3, PersonFit
from irtbook.analysis.classical.correlations import ParallelAnalysis
from irtbook.analysis.fairness.dif import Dif, expected_answers
from irtbook.errors import ModelError, did_you_mean
from irtbook.plots.layout import (
    figure_of,
    furthest,
    labelled_rows,
    shortened,
    side_legend,
    theta_label,
    top_legend,
)
from irtbook.plots.style import BLUE, INK, MUTED, ORANGE, PALETTE, RED, axes_or_new

_MOST_COMPONENTS = 15
_MOST_IN_A_MATRIX = 24  # more items than this leave no room for their names


def plot_parallel_analysis(result: ParallelAnalysis, *, axes: Axes | None = None) -> Figure:
    """The leading eigenvalues beside those of noise; the filled ones are dimensions.

    Args:
        result: From `parallel_analysis`.
        axes: Where to draw; by default a new figure.
    """
    table, axes = result.table.head(max(_MOST_COMPONENTS, result.dimensions + 2)), axes_or_new(axes)
    lines = axes.plot(table["adjusted"], "o-", color=BLUE, markerfacecolor="none", linewidth=1.2)
    axes.plot(table["adjusted"].head(result.dimensions), "o", color=BLUE)
    lines += axes.plot(table["chance"], "--", color=ORANGE)
    labels = ["Observed", "By chance (95th percentile)"]
    if ((table["observed"] > table["chance"]) != (table["adjusted"] > table["chance"])).any():
        lines += axes.plot(table["observed"], "x", color=MUTED, markersize=5)
        labels = ["Adjusted", "By chance (95%)", "Unadjusted"]
    top_legend(axes, lines, labels)
    axes.set(xlabel="Component", ylabel="Eigenvalue", ylim=(0, None))
    axes.locator_params(axis="x", integer=True)
    return figure_of(axes)


def plot_s_x2(table: pd.DataFrame, *, level: float = 0.05, axes: Axes | None = None) -> Figure:
    """Each item's misfit by S-X², as an RMSEA; of a long test, the worst items.

    Args:
        table: From `s_x2`.
        level: An item is flagged where its adjusted p value is below this.
        axes: Where to draw; by default a new figure.
    """
    shown = furthest(table, table["rmsea"])
    axes, rows = labelled_rows(axes, list(shown.index), of=len(table)), np.arange(len(shown))
    flagged, values = (shown["p_adjusted"] < level).to_numpy(), shown["rmsea"].to_numpy()
    axes.hlines(rows, 0, values, color=MUTED, linewidth=1)
    marks = axes.plot(values[flagged], rows[flagged], "D", color=RED, markersize=5, clip_on=False)
    marks += axes.plot(values[~flagged], rows[~flagged], "o", color=BLUE, ms=5, clip_on=False)
    top_legend(axes, marks, ["Flagged", "Not flagged"])
    axes.set(xlabel="RMSEA of S-X²", xlim=(0, max(axes.get_xlim()[1], 0.06)))
    return figure_of(axes)


def plot_infit_outfit(table: pd.DataFrame, *, axes: Axes | None = None) -> Figure:
    """Each item's mean squares; of a long test, those furthest from 1.

    Args:
        table: From `infit_outfit`.
        axes: Where to draw; by default a new figure.
    """
    shown = furthest(table, (table[["infit", "outfit"]] - 1).abs().max(axis=1))
    axes, rows = labelled_rows(axes, list(shown.index), of=len(table)), np.arange(len(shown))
    axes.axvline(1, color=MUTED, linewidth=0.8)
    axes.hlines(rows, shown["infit"], shown["outfit"], color=MUTED, linewidth=1)
    marks = axes.plot(shown["infit"], rows, "o", color=BLUE, markersize=5)
    marks += axes.plot(shown["outfit"], rows, "s", color=ORANGE, markersize=4.5)
    top_legend(axes, marks, ["Infit", "Outfit"])
    low, high = axes.get_xlim()
    axes.set(xlabel="Mean square", xlim=(min(low, 0.6), max(high, 1.4)))
    return figure_of(axes)


def plot_q3(result: Q3, *, axes: Axes | None = None) -> Figure:
    """Q3 less what the model expects, for each pair; of a long test, among the items most involved.

    Args:
        result: From `q3`.
        axes: Where to draw; by default a new figure.
    """
    return _triangle(result.matrix - result.expected, "Q3 less its expected value", 0.3, axes)


def plot_residual_correlations(result: OverallFit, *, axes: Axes | None = None) -> Figure:
    """Each pair's correlation less the model's; of a long test, among the items most involved.

    Args:
        result: From `overall_fit`.
        axes: Where to draw; by default a new figure.
    """
    return _triangle(result.residual_correlations, "Observed less implied correlation", 0.15, axes)


def plot_person_fit(result: PersonFit, *, axes: Axes | None = None) -> Figure:
    """The respondents' p values in ten bands, which a true model fills about evenly.

    Args:
        result: From `person_fit`. The plot shows no single respondent.
        axes: Where to draw; by default a new figure.
    """
    tested, edges = result.table["p_value"].notna(), np.linspace(0, 1, 11)
    counts = np.histogram(result.table["p_value"][tested], edges, weights=result.weights[tested])[0]
    axes = axes_or_new(axes, height=2.8)
    shares = counts / (counts.sum() or 1)
    axes.bar(edges[:-1] + 0.05, shares, width=0.092, color=[RED, *[BLUE] * 9], linewidth=0)
    top_legend(
        axes, [axes.axhline(0.1, color=INK, linestyle="--", lw=1.2)], ["If the model is true"]
    )
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.locator_params(axis="y", steps=[1, 2, 5, 10])
    axes.set(xlabel="p value of lz*: erratic answers are on the left", ylabel="Respondents")
    axes.set_xlim(0, 1)
    return figure_of(axes)


def _triangle(matrix: pd.DataFrame, label: str, least: float, axes: Axes | None) -> Figure:
    """The colours reach at least ±`least`, so that small residuals look small."""
    sizes = matrix.mask(np.eye(len(matrix), dtype=bool)).abs().max()
    names = list(furthest(matrix, sizes, _MOST_IN_A_MATRIX).index)
    values = matrix.loc[names, names].to_numpy()
    values = np.ma.masked_invalid(np.where(np.tri(len(names), k=-1), values, np.nan))[1:, :-1]
    reach = max(np.abs(values.filled(0)).max(initial=0), least)
    longest = max(len(shortened(name)) for name in names)
    height = 1.2 + 0.07 * longest + min(0.4 * len(names), 4.2)
    axes = labelled_rows(axes_or_new(axes, height), names[1:])
    if len(names) < len(matrix):
        axes.set_title(f"{len(names)} of {len(matrix):,} items", fontsize=10)
    # Paler by transparency, which also works on a dark page.
    ramp = (0.0, ORANGE, 1), (0.5, ORANGE, 0), (0.5, BLUE, 0), (1.0, BLUE, 1)
    stops = [(place, to_rgba(colour, alpha)) for place, colour, alpha in ramp]
    colours = LinearSegmentedColormap.from_list("residuals", stops, 41)
    edges = np.arange(len(names)) - 0.5
    axes.grid(False)
    mesh = axes.pcolormesh(edges, edges, values, cmap=colours, vmin=-reach, vmax=reach)
    axes.set_xticks(range(len(names) - 1), map(shortened, names[:-1]), fontsize=10)
    for text in axes.get_xticklabels():
        text.set(rotation=90, rotation_mode="anchor", ha="right", va="center", parse_math=False)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    bar = figure_of(axes).colorbar(mesh, ax=axes, label=label, fraction=0.05)
    bar.ax.spines[:].set_visible(False)
    return figure_of(axes)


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
