"""Tables and simple plots for live cells, which readers edit and run in their browser.

The browser has NumPy but neither pandas nor matplotlib, so these functions write HTML directly. The
same code runs in the build and in the browser.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from irtbook.errors import PageError, did_you_mean
from irtbook.live import markup

__all__ = ["bars", "lines", "table"]

MAX_VALUES = 20_000  # the most values in one table or plot
# While `runner.run` runs a cell, it puts a function here that receives the HTML instead of Jupyter.
receivers: list[Callable[[str], None]] = []


def table(
    columns: Mapping[str, ArrayLike],
    rows: Sequence[Any] | None = None,
    formats: str | Mapping[str, str] = ".2f",
) -> None:
    """Show a table.

    Args:
        columns: Maps each heading to the column's entries. None and NaN show as a dash.
        rows: The rows' names. Without them the rows are numbered from 1.
        formats: One format for all numbers, or one for each heading.
    """
    entries = {str(name): _column(name, column) for name, column in columns.items()}
    length = len(rows) if rows is not None else max(map(len, entries.values()), default=0)
    _check_size(length * len(entries))
    for name, column in entries.items():
        if len(column) != length:
            raise PageError(f"The column '{name}' has {len(column)} entries for {length} rows.")
    specs = dict.fromkeys(entries, formats) if isinstance(formats, str) else formats
    for name in specs:
        if name not in entries:
            raise PageError(f"The table has no column '{name}'.{did_you_mean(name, entries)}")
    names = [str(row) for row in (range(1, length + 1) if rows is None else rows)]
    formatted = {
        name: [markup.format_value(entry, specs.get(name, ".2f")) for entry in column]
        for name, column in entries.items()
    }
    is_text = [any(isinstance(entry, str) for entry in column) for column in entries.values()]
    _show(markup.table(names, formatted, is_text), _as_text(names, formatted))


def lines(
    curves: Mapping[str, ArrayLike],
    x: ArrayLike,
    x_label: str = "",
    y_label: str = "",
    y_range: tuple[float, float] | None = None,
) -> None:
    """Show a line plot.

    Args:
        curves: Maps each line's name to its height at each `x`, or to a single height for a
            horizontal line. NaN leaves a gap.
        x: The positions along the horizontal axis.
        x_label: The name of the horizontal axis.
        y_label: The name of the vertical axis.
        y_range: The two ends of the vertical axis. By default it covers all the lines.
    """
    grid = np.asarray(x, dtype=float)
    if grid.ndim != 1 or grid.size < 2 or not np.isfinite(grid).all():
        raise PageError("A line plot needs x to be a row of two or more finite numbers.")
    _check_size(grid.size * len(curves))
    heights = {}
    for name, curve in curves.items():
        line = np.asarray(curve, dtype=float)
        if line.shape not in ((), grid.shape):
            raise PageError(f"The line '{name}' has {line.size} heights for {grid.size} x values.")
        heights[str(name)] = np.broadcast_to(line, grid.shape)
    finite = [height for line in heights.values() for height in line if np.isfinite(height)]
    if not finite:
        raise PageError("There is nothing to plot: no line has a finite height.")
    if y_range is not None and not -np.inf < y_range[0] < y_range[1] < np.inf:
        raise PageError(f"y_range must run upwards between finite numbers, not {y_range}.")
    x_axis = markup.axis(x_label, grid.min(), grid.max(), widen=False)
    low, high = y_range or (min(finite), max(finite))
    y_axis = markup.axis(y_label, low, high, widen=not y_range)
    spec = markup.axis_format(y_axis)
    formatted = {
        name: [markup.format_value(y, spec) for y in line] for name, line in heights.items()
    }
    text = _as_text(
        [markup.format_value(each, markup.axis_format(x_axis)) for each in grid], formatted
    )
    _show(markup.line_plot(x_axis, y_axis, grid, heights), text)


def bars(lengths: Mapping[str, float], spec: str = ".2f", longest: float | None = None) -> None:
    """Show labelled bars.

    Args:
        lengths: Maps each bar's name to its length, which must not be negative.
        spec: The format of the number beside each bar.
        longest: The length of a full bar. Without it the longest bar is full.
    """
    _check_size(len(lengths))
    values = {str(name): float(length) for name, length in lengths.items()}
    for name, value in values.items():
        if not 0 <= value < np.inf:
            raise PageError(f"The bar '{name}' cannot be {value:g} long. Use live.table for it.")
    full = longest or max(values.values(), default=0) or 1
    formatted = [markup.format_value(value, spec) for value in values.values()]
    html = markup.bar_plot(list(values), [value / full for value in values.values()], formatted)
    _show(html, _as_text(list(values), {"": formatted}))


def _column(name: str, column: Any) -> list[Any]:
    if np.ndim(column) != 1:
        raise PageError(f"The column '{name}' must be one list or array of entries.")
    return list(column)


def _check_size(count: int) -> None:
    if count > MAX_VALUES:
        raise PageError(f"That is {count:,} numbers to show, and the limit is {MAX_VALUES:,}.")


def _as_text(rows: Sequence[str], columns: Mapping[str, Sequence[str]]) -> str:
    """Return the table as tab-separated text, for places that cannot show HTML."""
    body = zip(rows, *columns.values(), strict=True)
    return "\n".join("\t".join(line) for line in [["", *columns], *body])


def _show(html: str, text: str) -> None:
    """Send the output to the live cell's runner, or else to Jupyter, or else print it."""
    if receivers:
        receivers[-1](html)
    elif "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        from IPython.display import display

        display({"text/html": html, "text/plain": text}, raw=True)
    else:
        print(text)
