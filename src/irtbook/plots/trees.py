"""A tree as a diagram."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from irtbook.core.responses import Scale
from irtbook.core.trees import Tree
from irtbook.errors import ConfigError
from irtbook.plots.layout import figure_of
from irtbook.plots.style import BLUE, INK, MUTED, PAPER, axes_or_new

Point = tuple[float, float]


def plot_tree(
    tree: Tree,
    response: int | str | None = None,
    scale: Scale | None = None,
    axes: Axes | None = None,
) -> Figure:
    """Decisions from the top down, lower responses to the left. The path of `response` is lit.

    Args:
        tree: A `Tree`.
        response: A value of the scale.
        scale: For the responses' values and labels; by default they count from 1.
        axes: Where to draw; by default a new figure.
    """
    paths = tree.to_frame(scale)
    if response is not None and response not in paths.index:
        known = ", ".join(map(str, paths.index))
        raise ConfigError(f"The tree has no response {response!r}. It has {known}.")
    depth = int(paths.notna().sum(axis=1).max())
    drawn = axes_or_new(axes, height=1 + 0.7 * depth)
    words = dict(zip(scale.values, scale.labels, strict=True)) if scale and scale.labels else {}
    leaves = 0

    def label(at: Point, text: str, lit: bool, box: str) -> None:
        style = {"boxstyle": box, "fc": BLUE if lit else PAPER, "ec": BLUE if lit else MUTED}
        colour = PAPER if lit else INK
        drawn.text(*at, text, ha="center", va="center", size=14, color=colour, bbox=style)

    def branch(start: Point, end: Point, value: int, lit: bool) -> None:
        colour = BLUE if lit else MUTED
        drawn.plot(*zip(start, end, strict=True), color=colour, linewidth=3.5 if lit else 1)
        middle = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
        gap = {"boxstyle": "circle,pad=0.15", "fc": PAPER, "ec": "none"}
        drawn.text(*middle, str(value), ha="center", va="center", size=13, color=colour, bbox=gap)

    def grow(remaining: pd.DataFrame, level: int) -> Point:
        nonlocal leaves
        lit = response in remaining.index
        undecided = [node for node, column in remaining.items() if set(column) == {0, 1}]
        if not undecided:
            leaves += 1
            text = "\n".join(words.get(name, str(name)) for name in remaining.index)
            label((leaves, level), text, lit, "square,pad=0.45")
            return leaves, level
        outcomes = remaining[undecided[0]]
        sides = {int(value): remaining[outcomes == value] for value in outcomes.unique()}
        ends = {value: grow(side, level + 1) for value, side in sides.items()}
        here = (ends[0][0] + ends[1][0]) / 2, level
        for value, side in sides.items():
            branch(here, ends[value], value, response in side.index)
        label(here, f"{undecided[0]}?", lit, "round,pad=0.35")
        return here

    grow(paths.astype(float), 0)
    drawn.set(xlim=(0.6, leaves + 0.4), ylim=(depth + 0.3, -0.3))
    drawn.set_axis_off()
    return figure_of(drawn)
