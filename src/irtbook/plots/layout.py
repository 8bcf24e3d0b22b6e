"""What several plots share."""

from collections.abc import Sequence
from typing import cast

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from irtbook.plots.style import axes_or_new

MARKERS = "osD^vP"
MOST_ROWS = 40  # of a plot with a row for each item
LONGEST_LABEL = 46
_LEGEND_ROWS = 13
_LEGEND_WIDTH = 56  # characters


def figure_of(axes: Axes) -> Figure:
    return cast(Figure, axes.get_figure(root=True))


def side_legend(axes: Axes, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """A legend beside the axes, whose labels stay text even with a "$" or a leading "_"."""
    legend = axes.legend(
        handles,
        labels,
        loc="center left",
        bbox_to_anchor=(1, 0.5),
        ncols=-(-len(labels) // _LEGEND_ROWS),
        fontsize=10,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def top_legend(axes: Axes, handles: Sequence[Artist], labels: Sequence[str]) -> None:
    """Likewise, above the axes."""
    labels = list(map(shortened, labels))
    fits = sum(len(label) + 4 for label in labels) <= _LEGEND_WIDTH
    legend = axes.legend(
        handles,
        labels,
        loc="lower right",
        bbox_to_anchor=(1, 1),
        ncols=len(labels) if fits else max(_LEGEND_WIDTH // (max(map(len, labels)) + 4), 1),
        fontsize=10,
        frameon=False,
        borderaxespad=0,
        handlelength=1.4,
        handletextpad=0.4,
        columnspacing=1,
    )
    for text in legend.get_texts():
        text.set_parse_math(False)


def labelled_rows(axes: Axes | None, labels: Sequence[str], series: int = 1, of: int = 0) -> Axes:
    """Axes with one row for each label, the first on top. They may be some `of` a longer list."""
    axes = axes_or_new(axes, height=min(1 + len(labels) * (0.22 + 0.04 * series), 40))
    axes.set_yticks(range(len(labels)), map(shortened, labels), parse_math=False)
    axes.set_ylim(len(labels) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    if of > len(labels):
        axes.set_ylabel(f"The {len(labels)} furthest out of {of:,}")
    return axes


def furthest(table: pd.DataFrame, size: pd.Series, most: int = MOST_ROWS) -> pd.DataFrame:
    """The rows of the largest size, in their own order."""
    return table[size.rank(method="first", ascending=False, na_option="bottom") <= most]


def shortened(name: object) -> str:
    text = str(name)
    return text if len(text) <= LONGEST_LABEL else f"{text[: LONGEST_LABEL - 1]}…"


def theta_label(name: str, dimensions: Sequence[str]) -> str:
    return "θ" if len(dimensions) == 1 or name == "theta" else f"θ {name}"
