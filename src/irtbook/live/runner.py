"""Running a live cell by itself: in the reader's browser, and in the build's rehearsal of that."""

import ast
import io
import json
import sys
import threading
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from irtbook import live
from irtbook.errors import IrtbookError, PageError

MOST_CHARACTERS = 1_000_000  # of one run's output
MOST_OUTPUTS = 200  # tables and plots
_FILE = "<cell>"
_PACKAGES = {"numpy", "lazy_loader", "irtbook"}  # what the site gives the browser
_NEW_PROCESS = {"subprocess.Popen", "os.fork", "os.system"}  # audit events

Send = Callable[[str, str, int], None]  # a kind (text, warning, html or error), its text, a line


class _Output(io.TextIOBase):
    def __init__(self, send: Callable[[str], None]) -> None:
        self.send = send

    def write(self, text: str) -> int:
        self.send(text)
        return len(text)


def run(source: str, send: Send) -> None:
    """Run the code with no names defined, and send each output as it appears."""
    characters = exhibits = 0

    def output(kind: str, text: str, line: int = 0) -> None:
        nonlocal characters, exhibits
        characters, exhibits = characters + len(text), exhibits + (kind == "html")
        if characters > MOST_CHARACTERS or exhibits > MOST_OUTPUTS:
            raise PageError("This is too much output to show. Print less, or less often.")
        send(kind, text, line)

    live.receivers.append(lambda html: output("html", html))
    try:
        with (
            redirect_stdout(_Output(lambda text: output("text", text))),
            redirect_stderr(_Output(lambda text: output("warning", text))),
            warnings.catch_warnings(),
        ):
            warnings.showwarning = lambda message, *_: output("warning", f"{message}\n")
            _execute(source)
    except BaseException as error:  # sys.exit too must leave Python running
        send("error", _message(error), _line(error))
    finally:
        live.receivers.pop()


def _execute(source: str) -> None:
    """As in Jupyter, a last expression is shown, unless a semicolon follows it."""
    tree = ast.parse(source, _FILE)
    names: dict[str, Any] = {"__name__": "__main__"}
    last = tree.body[-1] if tree.body else None
    if not isinstance(last, ast.Expr):
        exec(compile(tree, _FILE, "exec"), names)
        return
    exec(compile(ast.Module(tree.body[:-1], []), _FILE, "exec"), names)
    value = eval(compile(ast.Expression(last.value), _FILE, "eval"), names)
    rest = source.encode().splitlines()[(last.end_lineno or 1) - 1][last.end_col_offset :]
    if value is not None and not rest.lstrip().startswith(b";"):
        print(repr(value))


def _line(error: BaseException) -> int:
    if isinstance(error, SyntaxError) and error.filename == _FILE:
        return error.lineno or 1
    frames = traceback.walk_tb(error.__traceback__)
    return [1, *(line for frame, line in frames if frame.f_code.co_filename == _FILE)][-1]


def _message(error: BaseException) -> str:
    if isinstance(error, IrtbookError):
        return str(error)
    if isinstance(error, ModuleNotFoundError) and not str(error.name).startswith("irtbook."):
        return (
            f"This needs {error.name}, which a live cell does not have. It has Python's standard "
            "library, NumPy, and the parts of irtbook that need no more."
        )
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return traceback.format_exception_only(error)[0].strip()


class _OnlyWhatTheBrowserHas:
    """One of Python's finders of modules, blind to the packages that a browser lacks."""

    def __init__(self, finder: Any) -> None:
        self.finder = finder

    def __getattr__(self, name: str) -> Any:
        return getattr(self.finder, name)

    def find_spec(self, name: str, *where: Any) -> Any:
        package = name.partition(".")[0]
        is_standard = package in sys.stdlib_module_names or package.startswith("_sysconfigdata")
        return self.finder.find_spec(name, *where) if is_standard or package in _PACKAGES else None


def _cannot_start(*_: Any, **__: Any) -> None:
    raise PageError("A browser cannot start a thread or a process, so a live cell cannot.")


def _rehearse() -> None:
    """Read a cell from standard input, and write its outputs as JSON."""
    outputs: list[tuple[str, str, int]] = []
    sys.meta_path[:] = map(_OnlyWhatTheBrowserHas, sys.meta_path)
    threading.Thread.start = _cannot_start  # type: ignore[method-assign]
    sys.addaudithook(lambda event, _: _cannot_start() if event in _NEW_PROCESS else None)
    run(sys.stdin.read(), lambda kind, text, line: outputs.append((kind, text, line)))
    print(json.dumps(outputs))


if __name__ == "__main__":
    _rehearse()
