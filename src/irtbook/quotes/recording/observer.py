"""What a build's kernel records beyond what a page asks for: origins, and the data in outputs.

Outside a build nothing is watched, and the `note_` functions do nothing.
"""

import ast
import builtins
import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from IPython.core.formatters import BaseFormatter
from IPython.display import display

from irtbook.quotes.recording.machine import this_machine
from irtbook.quotes.tracing.marks import BUILT_IN_NAME
from irtbook.quotes.tracing.origin import UNTRACED, Input, Origin, Step
from irtbook.quotes.tracing.recorded import Recorded
from irtbook.quotes.tracing.tracer import Tracer
from irtbook.quotes.values import DATA_TYPE, RECORD_TYPE

_watchers: list["Watcher"] = []


def watch(shell: Any, seed: str) -> None:
    """Follow every cell from now on. `seed` names the page's seed, as the reader is told it."""
    if not hasattr(builtins, BUILT_IN_NAME):
        sys.addaudithook(_audit)
    watcher = Watcher(Tracer(shell.user_ns, seed))
    _watchers[:] = [watcher]
    setattr(builtins, BUILT_IN_NAME, watcher.tracer)
    shell.ast_transformers.append(watcher)
    shell.events.register("pre_run_cell", watcher.before_cell)
    shell.events.register("post_run_cell", watcher.after_cell)
    shell.display_formatter.formatters[DATA_TYPE] = DataFormatter(parent=shell.display_formatter)


def note_load(sources: Sequence[str], computation: str, scale: Iterable[float] = ()) -> None:
    """A result was loaded. `computation` says what was asked for, the same on every machine."""
    for watcher in _watchers:
        loaded = Input(tuple(sources), computation)
        watcher.inputs.add(loaded)
        watcher.tracer.note(Origin.of(loaded))
        watcher.scale.update(scale)


def note_file(path: Path, sha256: str) -> None:
    """The page's own code read a file. What it wrote itself has the origin of what was written."""
    for watcher in _watchers:
        if path.suffix != ".py" and os.path.normpath(path.absolute()) not in watcher.tracer.written:
            note_load([f"Data: {path.name}, SHA-256 {sha256}"], sha256)


def note_seed() -> None:
    """A generator was made from the page's seed."""
    for watcher in _watchers:
        watcher.tracer.note(watcher.tracer.page_seed)


def note_untraced() -> None:
    """Something was read, and there is no telling what."""
    for watcher in _watchers:
        watcher.tracer.note_untraced()


def note_record(kind: str, content: Any) -> int | None:
    """Returns the number under which the cell's last record will give this one's origins."""
    for watcher in _watchers:
        watcher.tracer.record(kind, content)
        return len(watcher.tracer.records) - 1
    return None


class Watcher:
    def __init__(self, tracer: Tracer) -> None:
        self.tracer, self.machine = tracer, this_machine()
        self.scale: set[float] = set()
        # All that the page has used, for when its values cannot be traced.
        self.inputs: set[Input] = set()
        self.code: list[str] = []
        self.depth = 0  # a magic such as %%capture runs a cell within a cell
        self.is_marked = True

    def before_cell(self, cell: Any) -> None:
        self.depth += 1
        if self.depth == 1:
            self.tracer.start_cell(cell.raw_cell)
            self.code.append(cell.raw_cell)
            self.is_marked = False

    def visit(self, code: ast.Module) -> ast.Module:
        """IPython also brings code here that a magic is about to run."""
        is_cell, self.is_marked = not self.is_marked, True
        return self.tracer.marked(code) if is_cell else code

    def after_cell(self, result: Any) -> None:
        self.depth -= 1
        if self.depth:
            self.depth = max(self.depth, 0)  # the cell that called watch() has only an end
            return
        tracer = self.tracer
        tracer.end()
        everything = Origin.of(*self.inputs, *map(Step, self.code)) | UNTRACED
        content = {
            "run": tracer.cell,
            "machine": self.machine,
            "scale": sorted(self.scale),
            "cell": (everything if tracer.is_lost else tracer.touched.part()).describe(),
            "records": [{} if tracer.is_lost else _described(each) for each in tracer.records],
            "result": {} if tracer.is_lost else self._result(result),
        }
        bundle = {RECORD_TYPE: {"kind": "origins", "content": content}, "text/plain": ""}
        display(bundle, raw=True)

    def _result(self, result: Any) -> dict[str, Any]:
        """The origins of a data frame that the cell ends on, should a caption make it a table."""
        trace, shape = self.tracer.last, getattr(getattr(result, "result", None), "shape", ())
        if trace is None:
            return {}
        lines = zip(("rows", "columns"), shape if type(shape) is tuple else (), strict=False)
        labels = {name: range(count) for name, count in lines}
        return _described(Recorded("table", labels, True, trace.whole, [trace]))


class DataFormatter(BaseFormatter):
    """Puts a figure's or a data frame's numbers beside its picture or its HTML."""

    format_type = DATA_TYPE

    def __call__(self, shown: Any) -> Any:
        try:
            return self._data(shown)
        except Exception as error:  # it is then reviewed as a picture or as text
            print(f"The data of a {type(shown).__name__} cannot be read: {error}", file=sys.stderr)
            return None

    def _data(self, shown: Any) -> Any:
        kinds = {f"{k.__module__.partition('.')[0]}.{k.__name__}" for k in type(shown).__mro__}
        if "matplotlib.Figure" in kinds:
            from irtbook.quotes.recording.figures import panels

            return {"panels": panels(shown)}
        if kinds & {"pandas.DataFrame", "pandas.Series", "pandas.Styler"}:
            from irtbook.quotes.recording.frames import displayed

            return displayed(shown)
        return None


def _described(record: Recorded) -> dict[str, Any]:
    if record.whole is None:
        return {}
    return {key: origin.describe() for key, origin in record.origins().items()}


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    for watcher in _watchers:
        watcher.tracer.audit(event, arguments)
