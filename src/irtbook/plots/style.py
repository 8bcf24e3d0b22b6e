"""The colours, sizes and matplotlib settings that all plots share.

In dark mode, the site finds these exact colours in a figure and replaces them.
"""

import sys

import matplotlib as mpl
from cycler import cycler
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# These colours follow Okabe and Ito, and stay distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK, SKY, RED, GOLD = PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#8a7d00",
)
INK, MUTED, RULE, PAPER = "#22262b", "#5f6770", "#dfe2e5", "#ffffff"
# The width of the page's text column, in inches. At this width, text in a figure needs at least
# 10 points to be readable on a phone.
WIDTH = 6.0

STYLE = {
    "figure.figsize": (WIDTH, 3.4),
    "figure.constrained_layout.use": True,
    "figure.facecolor": "none",
    "axes.facecolor": "none",
    "axes.prop_cycle": cycler(color=PALETTE),
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlesize": 11,
    "axes.titlelocation": "left",
    "grid.color": RULE,
    "text.color": INK,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "patch.edgecolor": INK,
    "font.size": 10.5,
    "legend.frameon": False,
    "lines.linewidth": 2,
    "text.parse_math": False,  # an item called "$5 or $10" is not a formula
    "svg.fonttype": "none",
    "svg.hashsalt": "irtbook",
}


def use_style() -> None:
    mpl.rcParams.update(STYLE)  # type: ignore[arg-type]


def new_figure(height: float = 3.4) -> Figure:
    """Return a figure as wide as the text column, without registering it with pyplot.

    A notebook normally learns to display figures when pyplot is first used. If that has not
    happened, this function sets up the display.
    """
    if (ipython := sys.modules.get("IPython")) and (shell := ipython.get_ipython()):
        formatters = shell.display_formatter.formatters
        if not any(Figure in formatters[kind] for kind in ("image/png", "image/svg+xml")):
            from IPython.core.pylabtools import select_figure_formats

            select_figure_formats(shell, {"retina"})
    return Figure(figsize=(WIDTH, height), layout="constrained")


def axes_or_new(axes: Axes | None, height: float = 3.4) -> Axes:
    """Return the given axes, or the axes of a new figure if none are given."""
    return axes or new_figure(height).subplots()
