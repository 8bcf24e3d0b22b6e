"""Widgets without JavaScript: Python works out every state, and the page only looks them up.

Each view and live value is a function whose arguments are named after the controls it follows,
so it is computed only over those.
"""

import inspect
import io
import math
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from irtbook.errors import PageError, did_you_mean
from irtbook.quotes.record import as_value, emit, named_values, table_content
from irtbook.quotes.recording.figures import contents, panel
from irtbook.quotes.values import MINUS, Value

MOST_STATES = 5_000  # of one view or value; every state is stored in the page
LINE_STYLES = 6  # the theme has so many colours, and so many kinds of dashes

Contents = tuple[list[str], list[tuple[str, Any]]]  # a state's words, and its numbers by name


@dataclass(frozen=True)
class Control:
    kind: str
    label: str
    options: Sequence[Any]
    default: Any

    def describe(self) -> dict[str, Any]:
        if self.default not in self.options:
            raise PageError(
                f"The control '{self.label}' cannot start at {self.default!r}: "
                f"its positions are {', '.join(map(str, self.options))}."
            )
        return {
            "kind": self.kind,
            "label": self.label,
            "options": [_shown(option) for option in self.options],
            "default": list(self.options).index(self.default),
        }


def slider(label: str, low: float, high: float, step: float, default: float) -> Control:
    if not (step > 0 and 0 < (high - low) / step < MOST_STATES):
        raise PageError(f"The slider '{label}' must run upwards in under {MOST_STATES:,} steps.")
    steps = range(math.floor((high - low) / step + 1e-9) + 1)
    return Control("slider", label, [round(low + step * count, 10) for count in steps], default)


def choice(label: str, options: Sequence[Any], default: Any = None) -> Control:
    options = list(options)
    return Control("choice", label, options, options[0] if default is None else default)


def switch(label: str, default: bool = False) -> Control:
    return Control("switch", label, [False, True], default)


@dataclass(frozen=True)
class View:
    kind: str
    function: Callable[..., Any]
    # From what `function` returns to what the page stores, and to what is reviewed of that.
    to_frame: Callable[[Any], tuple[Any, Contents]]
    settings: Mapping[str, Any]


def lines(
    curves: Callable[..., Mapping[str, ArrayLike]],
    x: ArrayLike,
    x_label: str,
    y_label: str,
    y_range: tuple[float, float],
) -> View:
    """A line plot. `curves` returns each line's heights over `x`, by the line's name."""
    grid = np.asarray(x, dtype=float)

    def to_frame(heights: Mapping[str, ArrayLike]) -> tuple[Any, Contents]:
        frame = {str(name): np.broadcast_to(line, grid.shape) for name, line in heights.items()}
        if not all(np.isfinite(line).all() for line in frame.values()):
            raise PageError(f"A line of the widget '{y_label}' has a height that is not finite.")
        stored = {name: line.astype(float).round(6).tolist() for name, line in frame.items()}
        numbers = [("x", grid), *(("y", line) for line in stored.values())]
        return stored, ([x_label, y_label, *stored], numbers)

    axes = {"x_axis": _axis(x_label, grid.min(), grid.max()), "y_axis": _axis(y_label, *y_range)}
    return View("lines", curves, to_frame, {"x": grid.tolist(), **axes})


def marker(position: Callable[..., float]) -> View:
    """A vertical line on the line plot before it."""
    return View("marker", position, lambda x: (float(x), ([], [("marker", x)])), {})


def bars(lengths: Callable[..., Mapping[str, Any]], spec: str, longest: float) -> View:
    """Labelled bars. `lengths` returns a number, or a `sampled` one, by each bar's name."""

    def to_frame(by_name: Mapping[str, Any]) -> tuple[Any, Contents]:
        return _tabled(pd.Series(by_name, dtype=object).to_frame("value"), spec)

    return View("bars", lengths, to_frame, {"longest": longest})


def rows(frame: Callable[..., pd.DataFrame], formats: str | Mapping[str, str] = "") -> View:
    """A table. `frame` returns a data frame, whose index names the rows."""
    return View("rows", frame, lambda result: _tabled(result, formats), {})


def picture(figure: Callable[..., Any]) -> View:
    """Any matplotlib figure; best kept to a few dozen states.

    `figure` returns the figure or its axes, or just draws with pyplot.
    """

    def to_frame(result: Any) -> tuple[Any, Contents]:
        pyplot = sys.modules.get("matplotlib.pyplot")
        drawn = getattr(result, "figure", result)
        if not isinstance(drawn, Figure):
            if not (pyplot and pyplot.get_fignums()):
                raise PageError("A widget's picture must return a figure, or draw one with pyplot.")
            drawn = pyplot.gcf()
        svg = io.StringIO()
        drawn.savefig(svg, format="svg")
        if pyplot:  # or else it would show every state under the cell
            pyplot.close(drawn)
        return svg.getvalue(), contents(drawn)

    return View("picture", figure, to_frame, {})


def widget(controls: Mapping[str, Control], *views: View, **live: Callable[..., Any]) -> None:
    """Show controls and the views that follow them. `live` values go in the cell's readout."""
    described = {name: control.describe() for name, control in controls.items()}
    panels = [panel(_control_words(described.values()), ())]

    def states(
        function: Callable[..., Any], store: Callable[[Any], tuple[Any, Contents]]
    ) -> dict[str, Any]:
        follows = list(inspect.signature(function).parameters)
        for name in follows:
            if name not in controls:
                raise PageError(
                    f"The widget has no control '{name}'.{did_you_mean(name, controls)} "
                    "Name each function's arguments after the controls it follows."
                )
        options = [controls[name].options for name in follows]
        if (count := math.prod(map(len, options))) > MOST_STATES:
            raise PageError(
                f"Following {', '.join(follows)} takes {count:,} states, and the limit is "
                f"{MOST_STATES:,}. Use longer steps, or fewer controls in one function."
            )
        default = 0
        for name in follows:
            default = default * len(controls[name].options) + described[name]["default"]
        frames, seen = zip(*(store(function(*state)) for state in product(*options)), strict=True)
        panels.append(_all_states(seen))
        return {"follows": follows, "default": default, "frames": list(frames)}

    def view_states(view: View) -> dict[str, Any]:
        found = {"kind": view.kind, **view.settings, **states(view.function, view.to_frame)}
        return found | {"styles": _line_styles(found["frames"])} if view.kind == "lines" else found

    def live_states(name: str, function: Callable[..., Any]) -> dict[str, Any]:
        found = states(function, lambda result: _live(name, as_value(name, result)))
        named_values[name] = found["frames"][found["default"]]
        return {**found, "frames": [[value.value, value.mcse] for value in found["frames"]]}

    content = {
        "controls": [{"name": name, **control} for name, control in described.items()],
        "views": [view_states(view) for view in views],
        "live": {name: live_states(name, function) for name, function in live.items()},
        "panels": panels,
    }
    labels = ", ".join(control.label for control in controls.values())
    emit("widget", content, {"text/plain": f"A widget on the built page, with controls: {labels}"})


def _tabled(frame: pd.DataFrame, formats: str | Mapping[str, str]) -> tuple[Any, Contents]:
    table = table_content(frame, formats)
    words, numbers = [*table["columns"], *table["rows"]], []
    for n, name in enumerate(table["columns"]):
        values = [Value(*row[n]) if row[n] else Value("") for row in table["cells"]]
        words += [value.show() for value in values if not value.is_number]
        numbers.append((name, [value.value if value.is_number else np.nan for value in values]))
    return table, (words, numbers)


def _live(name: str, value: Value) -> tuple[Value, Contents]:
    return value, ([], [(name, value.value)]) if value.is_number else ([value.show()], [])


def _control_words(controls: Iterable[Mapping[str, Any]]) -> list[str]:
    words = []
    for control in controls:
        options = control["options"]
        listed = (
            f"{options[0]} to {options[-1]}" if control["kind"] == "slider" else ", ".join(options)
        )
        words.append(f"{control['label']}: {listed}, at {options[control['default']]}")
    return words


def _all_states(states: Sequence[Contents]) -> dict[str, Any]:
    """Each word once, every number, and where the words differ, a code for those of each state."""
    codes = [zlib.crc32("|".join(words).encode()) % 1000 for words, _ in states]
    numbers = [each for _, named in states for each in named]
    numbers += [("wording", codes)] if len(set(codes)) > 1 else []
    return panel(dict.fromkeys(word for words, _ in states for word in words), numbers)


def _line_styles(frames: Sequence[Mapping[str, Any]]) -> dict[str, dict[str, int]]:
    """A line keeps its look in every state. Six differ in dashes, and then they are mixed."""
    names = list(dict.fromkeys(name for frame in frames for name in frame))
    return {
        name: {"colour": n % LINE_STYLES, "dash": (n + n // LINE_STYLES) % LINE_STYLES}
        for n, name in enumerate(names)
    }


def _shown(option: Any) -> str:
    if isinstance(option, bool | str):
        return str(option)
    return f"{float(option):z.10g}".replace("-", MINUS)


def _axis(label: str, low: float, high: float) -> dict[str, Any]:
    ticks = np.round(MaxNLocator(nbins=6, steps=[1, 2, 5, 10]).tick_values(low, high), 10)
    inside = [float(tick) for tick in ticks if low <= tick <= high]
    return {
        "label": label,
        "range": [float(low), float(high)],
        "ticks": [[tick, _shown(tick)] for tick in inside],
    }
