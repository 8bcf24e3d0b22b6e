"""Plots of the two built-in simulation studies.

Each figure shows the first replicate above, and a summary of all replicates below.
"""

from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from irtbook.plots.style import BLUE, GREEN, INK, MUTED, ORANGE, PAPER, WIDTH

if TYPE_CHECKING:
    from irtbook.studies import Simulation

_MAX_POINTS = 400  # more points would hide each other and make the page larger
_MODELS = {"one": ("one θ", ORANGE), "per_node": ("a θ per node", BLUE)}
_TREATMENTS = {
    "incorrect": ("Incorrect", ORANGE),
    "ignored": ("Ignored", GREEN),
    "node": ("Skip node", BLUE),
}


def plot_recovery(simulation: "Simulation") -> Figure:
    """Plot the `recovery` study: scores against the true trait, and each estimate's errors."""
    figure = Figure(figsize=(WIDTH, 6))
    above, below = figure.subfigures(2, height_ratios=[1, 1.2], squeeze=False).flat
    people = simulation.draw().people
    # Standardise, because the model with one θ for all nodes has a different scale from the trait.
    people = ((people - people.mean()) / people.std()).head(_MAX_POINTS)
    panels = above.subplots(1, 2, sharex=True, sharey=True)
    for axes, (model, (title, colour)) in zip(panels, _MODELS.items(), strict=True):
        axes.plot(people["true"], people[model], ".", color=colour, alpha=0.5, markeredgewidth=0)
        axes.axline((0, 0), slope=1, color=MUTED, linewidth=1, linestyle="--")
        axes.set(title=f"One draw: {title}", xlabel="True content θ")
    panels[0].set_ylabel("Score")

    truth, axes = simulation.design.truth, below.subplots()
    errors = simulation.results[list(truth)] - list(truth.values())
    rows = np.arange(len(truth))
    low, high = errors.quantile([0.025, 0.975]).to_numpy()
    axes.hlines(rows, low, high, color=BLUE, alpha=0.45, linewidth=9, label="Middle 95%")
    axes.plot(errors.mean(), rows, "o", color=INK, markersize=5, label="Mean", zorder=3)
    axes.plot(errors.iloc[0], rows, "D", color=ORANGE, markeredgecolor=PAPER, label="One draw")
    names = [name.replace("sd ", "SD ", 1).replace(":", "–") for _, name in truth]
    axes.set_yticks(rows, names)
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel="Estimate minus true value")
    _mark_zero(axes, max(0.3, errors.iloc[0].abs().max(), -low.min(), high.max()))
    below.legend(loc="outside lower right", ncols=3)
    axes.set_title(f"All {len(errors):,} replicates: a θ per node")
    return figure


def plot_skips(simulation: "Simulation") -> Figure:
    """Plot the `skips` study, for each of its three ways of treating a skipped item.

    The upper panels show each score's error against the number of items skipped. The lower one
    shows the mean error of those who skip most, over all replicates.
    """
    figure = Figure(figsize=(WIDTH, 5.4))
    above, below = figure.subfigures(2, squeeze=False).flat
    people, results = simulation.draw().people, simulation.results
    panels, axes = above.subplots(1, 3, sharex=True, sharey=True), below.subplots()
    heavy_errors = results.xs("heavy_error", axis=1, level="measure").to_numpy()
    limit = max(0.6, np.abs(heavy_errors).max())
    for panel, (model, (title, colour)) in zip(panels, _TREATMENTS.items(), strict=True):
        error, skipped = people[model] - people["true"], people["skipped"]
        points = skipped.head(_MAX_POINTS), error.head(_MAX_POINTS)
        panel.plot(*points, ".", color=colour, alpha=0.4, markeredgewidth=0)
        by_skips = error.groupby(skipped).agg(["mean", "size"]).query("size >= 5")
        panel.plot(by_skips["mean"], color=INK, linewidth=1.5)
        panel.axhline(0, color=MUTED, linewidth=1, linestyle="--")
        panel.set_title(title)
        means = results[model, "heavy_error"]
        counts, edges = np.histogram(means, 60, (-limit, limit))
        axes.stairs(counts, edges, fill=True, color=colour, alpha=0.75, label=title)
    panels[0].set_ylabel("Estimate minus ability")
    panels[1].set_xlabel("Items skipped, in one draw")
    axes.set(xlabel="Mean error of the tenth who skip most", ylabel="Replicates")
    axes.set_title(f"All {len(results):,} replicates")
    _mark_zero(axes, limit)
    below.legend(loc="outside lower center", ncols=3)
    return figure


def _mark_zero(axes: Axes, limit: float) -> None:
    """Draw a line at zero, and make the horizontal axis cover ±`limit`."""
    axes.axvline(0, color=MUTED, linewidth=1, linestyle="--")
    axes.set_xlim(-1.05 * limit, 1.05 * limit)
