"""Writes the HTML and SVG of a live cell's tables and plots.

On the site, the widgets' style sheet styles them. A line plot also has its sizes and colours
inline, so that it is readable in Jupyter, which lacks that style sheet.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np

COLOURS = ("0072b2", "e69f00", "009e73", "cc79a7", "22262b", "d55e00")
_DASHES = ("none", "7 6", "1 5", "9 5 1 5", "16 7", "6 5 1 4 1 5")


@dataclass(frozen=True)
class Axis:
    """One axis of a line plot: its label, its two ends and the distance between its ticks."""

    label: str
    low: float
    high: float
    step: float

    @property
    def ticks(self) -> list[float]:
        first = math.ceil(self.low / self.step - 1e-9)
        return [n * self.step for n in range(first, math.floor(self.high / self.step + 1e-9) + 1)]

    def percent(self, value: float) -> float:
        """Return the position of `value`, from 0 at the low end to 100 at the high end."""
        return 100 * (value - self.low) / (self.high - self.low)


def axis(label: str, low: float, high: float, widen: bool) -> Axis:
    """Return an axis from `low` to `high` with a few ticks at round numbers.

    If `widen` is true, each end moves outwards to the nearest tick.
    """
    if math.isclose(low, high, rel_tol=1e-9, abs_tol=1e-300):
        low, high = low - (abs(low) / 2 or 1), high + (abs(high) / 2 or 1)
    min_step = (high - low) / 6 * (1 - 1e-9)
    power = 10.0 ** math.floor(math.log10(min_step))
    step = next(power * multiple for multiple in (1, 2, 5, 10) if power * multiple >= min_step)
    if widen:
        low, high = step * math.floor(low / step + 1e-9), step * math.ceil(high / step - 1e-9)
    return Axis(label, low, high, step)


def axis_format(scale: Axis) -> str:
    """Return a number format that is one digit more precise than the distance between the ticks."""
    return f".{max(0, 1 - math.floor(math.log10(scale.step)))}f"


def format_value(entry: Any, spec: str) -> str:
    """Return an entry as text. A missing value is a dash, and zero never has a minus sign."""
    if isinstance(entry, str | bool | np.bool_):
        return str(entry)
    if entry is None or entry != entry:
        return "–"
    return (
        format(entry, spec).replace("-", "−")
        if _is_nonzero_when_rounded(entry, spec)
        else format(0, spec)
    )


def table(
    rows: Sequence[str], columns: Mapping[str, Sequence[str]], is_text: Sequence[bool]
) -> str:
    """Return an HTML table. `is_text` says of each column whether it holds text."""
    kinds = ["" if flag else ' class="number"' for flag in is_text]
    head = "".join(
        f'<th scope="col"{kind}>{escape(name)}</th>'
        for name, kind in zip(columns, kinds, strict=True)
    )
    body = "".join(
        f'<tr><th scope="row">{escape(name)}</th>'
        + "".join(f"<td{kind}>{escape(cell)}</td>" for cell, kind in zip(cells, kinds, strict=True))
        + "</tr>"
        for name, *cells in zip(rows, *columns.values(), strict=True)
    )
    return f"<table><thead><tr><td></td>{head}</tr></thead><tbody>{body}</tbody></table>"


def line_plot(x: Axis, y: Axis, grid: np.ndarray, heights: Mapping[str, np.ndarray]) -> str:
    """Return the HTML of a line plot with its legend.

    The SVG gives positions as percentages, so its text keeps its size at any width of the page.
    """
    parts, legend = [], []
    for tick in y.ticks:
        at = f"{100 - y.percent(tick):.1f}%"
        parts.append(f'<line x2="100%" y1="{at}" y2="{at}" stroke="var(--rule,#dfe2e5)"/>')
        parts.append(
            f'<text x="-6" y="{at}" dy=".3em" text-anchor="end">{_tick_label(tick)}</text>'
        )
    for tick in x.ticks:
        at = f"{x.percent(tick):.1f}%"
        parts.append(
            f'<text x="{at}" y="100%" dy="1.3em" text-anchor="middle">{_tick_label(tick)}</text>'
        )
    parts.append(f'<text x="50%" y="100%" dy="2.7em" text-anchor="middle">{escape(x.label)}</text>')
    parts.append('<svg viewBox="0 0 100 100" preserveAspectRatio="none">')
    for position, (name, line) in enumerate(heights.items()):
        stroke = _stroke_attributes(position)
        parts.append(f'<path d="{_path_data(x, y, grid, line)}" {stroke}/>')
        sample = f'<svg width="38" height="10"><path d="M2 5H34" {stroke}/></svg>'
        legend.append(
            f'<span style="margin-right:1em;white-space:nowrap">{sample}{escape(name)}</span>'
        )
    left_margin = 1 + max(len(_tick_label(tick)) for tick in y.ticks)
    description = escape(f"{y.label} ({', '.join(heights)}) / {x.label}".strip(" /"))
    return (
        f'<div class="line-plot"><div>{" ".join(legend)}</div><div>{escape(y.label)}</div>'
        f'<div style="padding:.8em 1em 3.2em {left_margin}ch">'
        f'<svg role="img" aria-label="{description}" width="100%" height="200" fill="currentColor" '
        f'style="display:block;overflow:visible">{"".join(parts)}</svg></svg></div></div>'
    )


def bar_plot(names: Sequence[str], shares: Sequence[float], value_labels: Sequence[str]) -> str:
    """Return the HTML of labelled bars. Each share is a fraction of the full width."""
    rows = "".join(
        f'<div><span>{escape(name)}</span> <i style="--share:{share:.3f}"></i> '
        f"<span>{escape(text)}</span></div>"
        for name, share, text in zip(names, shares, value_labels, strict=True)
    )
    return f'<div class="bars">{rows}</div>'


def _is_nonzero_when_rounded(entry: Any, spec: str) -> bool:
    """Return False for a number that rounds to zero, which could otherwise show as −0.00."""
    return format(abs(entry), spec) != format(0, spec)


def _tick_label(value: float) -> str:
    return format_value(value, ",.10g")


def _stroke_attributes(position: int) -> str:
    """Return the SVG attributes that give the line at this position its colour and dashes."""
    colour, dash = COLOURS[position % 6], _DASHES[(position + position // 6) % 6]
    return (
        f'fill="none" stroke="var(--plot-{colour},#{colour})" stroke-width="2.5" '
        f'stroke-dasharray="{dash}" stroke-linecap="round" vector-effect="non-scaling-stroke"'
    )


def _path_data(x: Axis, y: Axis, grid: np.ndarray, line: np.ndarray) -> str:
    """Return the `d` attribute of a line's SVG path, with a gap at each non-finite height."""
    steps, drawing = [], False
    for x_value, y_value in zip(grid, line, strict=True):
        if math.isfinite(y_value):
            point = f"{x.percent(x_value):z.1f} {100 - y.percent(y_value):z.1f}"
            steps.append(f"L{point}" if drawing else f"M{point}h0")  # a lone point shows as a dot
        drawing = math.isfinite(y_value)
    return "".join(steps)
