"""All the code that patches IPython, or relies on behaviour that IPython does not document.

`tests/quotes/recording/test_ipython_internals.py` fails if a new IPython changes any of it.
"""

import inspect
import re
import subprocess
import sys
import traceback
from typing import Any


class CommandError(Exception):
    """A `!command` ended with a status other than 0."""


def make_strict(shell: Any) -> None:
    """Makes a failed `!command`, and `exit()`, raise an error that names its line."""
    from IPython.utils.text import SList

    show_traceback = shell.showtraceback

    def run(command: str) -> str:
        expanded = shell.var_expand(command, depth=2)
        # Like IPython, this merges both streams. It uses no terminal, so the output has no colours.
        done = subprocess.run(
            expanded,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        shell.user_ns["_exit_code"] = done.returncode
        if done.returncode:
            last_line = done.stdout.strip().rpartition("\n")[2]
            raise CommandError(
                f"`{expanded}` ended with status {done.returncode}"
                f"{f' ({last_line})' if last_line else ''}. "
                "Mend it, or end it with `|| true` if it may fail."
            )
        return done.stdout

    def system(command: str) -> None:
        print(run(command), end="")

    def getoutput(command: str, split: bool = True, depth: int = 0) -> Any:
        output = run(command)
        return SList(output.splitlines()) if split else output

    def with_lines(*arguments: Any, **options: Any) -> None:
        """Shows the whole traceback, which IPython leaves out for SystemExit."""
        show_traceback(*arguments, **options | {"exception_only": False})

    shell.system, shell.getoutput, shell.showtraceback = system, getoutput, with_lines
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)


def add_formatter(shell: Any, formatter: Any) -> None:
    """Makes every displayed object go through one more formatter, which is given as a class."""
    parent = shell.display_formatter
    parent.formatters[formatter.format_type] = formatter(parent=parent)


def running_line(shell: Any) -> int:
    """Returns the line of the cell that made the current call, directly or through functions.

    Lines count from 1, after any blank lines at the top. Another thread gets 0.
    """
    lines = [
        line
        for frame, line in traceback.walk_stack(inspect.currentframe())
        if frame.f_globals is shell.user_global_ns and frame.f_code.co_name == "<module>"
    ]
    return lines[-1] if lines else 0


def leading_blank_lines(source: str) -> int:
    """Counts the lines at the top of a cell that IPython drops before it numbers the rest."""
    return source.removesuffix(source.lstrip()).count("\n")


def failing_line(source: str, trace: str, count: int | None) -> int:
    """Returns the line of the cell, from 0, that IPython's traceback `trace` blames.

    `count` is the cell's execution count. The traceback of a `%run` names only the script.
    """
    blank = leading_blank_lines(source)
    if found := re.search(rf"Cell In\[{count}\], line (\d+)", trace):
        return blank + int(found[1]) - 1
    runs = re.finditer(r"%run\b.*?([\w.-]+\.py)", source)
    return next((source.count("\n", 0, run.start()) for run in runs if run[1] in trace), blank)


def lines_in_files(trace: str) -> list[tuple[str, int]]:
    """Returns the file and line of each frame of IPython's traceback that is not in a cell."""
    frames = re.findall(r"(?m)^ *File (.+?):(\d+)(?:, in .*)?$", trace)
    return [(file, int(line)) for file, line in frames]
