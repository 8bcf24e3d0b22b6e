"""Plots of the answers themselves."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from irtbook.core.responses import Responses
from irtbook.plots.layout import figure_of
from irtbook.plots.style import BLUE, MUTED, PAPER, RED, axes_or_new


def plot_answer_shares(responses: Responses, *, axes: Axes | None = None) -> Figure:
    """A stacked bar for each item: low answers in red, high ones in blue.

    Args:
        responses: Their weights count. Items on different scales get a row of the legend each.
        axes: Where to draw; by default a new figure.
    """
    responses = getattr(responses, "responses", responses)  # as read from a file
    items, weights = responses.items, responses.case_weights
    scales = list(dict.fromkeys(responses.scales if responses.mixed else [responses.scale]))
    axes = axes_or_new(axes, height=0.65 + 0.25 * len(scales) + 0.24 * len(items))
    widest, keys = max(scale.size for scale in scales), []
    for scale in scales:
        rows = [n for n, own in enumerate(responses.scales) if own == scale or len(scales) == 1]
        codes = responses.codes[:, rows]
        counts = np.array([weights @ (codes == code) for code in range(scale.size)])
        shares = counts / np.maximum(counts.sum(axis=0), 1e-300)
        leanings = np.linspace(-1, 1, scale.size).round(9)
        bars = []
        for label, share, end, leaning in zip(
            scale.labels or scale.values, shares, shares.cumsum(axis=0), leanings, strict=True
        ):
            colour = RED if leaning < 0 else BLUE if leaning > 0 else MUTED
            # Paler by transparency, which also works on a dark page.
            fill = colour, 0.25 + 0.75 * float(leaning) ** 2
            axes.barh(rows, share, left=end - share, facecolor=fill, edgecolor=PAPER)
            bars.append(Patch(label=str(label), facecolor=fill, edgecolor=PAPER))
        keys.append(bars + [Patch(visible=False, label=" ")] * (widest - scale.size))
    axes.set_yticks(range(len(items)), items, parse_math=False)
    axes.set(xlim=(0, 1), ylim=(len(items) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.spines["left"].set_visible(False)
    axes.tick_params(axis="y", length=0)
    columns = widest if len(scales) > 1 else 3 if scales[0].labels else 7
    handles = [key for column in zip(*keys, strict=True) for key in column]  # filled by columns
    axes.legend(
        handles=handles, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=columns, handlelength=1
    )
    return figure_of(axes)
