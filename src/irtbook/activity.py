"""Lets the processes of a build tell the preview what they are running and which files they write.

The preview names a file in an environment variable, and each process appends one line of JSON to it
for each event. In any other build the variable is not set, and these functions do nothing.
"""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any

VARIABLE = "IRTBOOK_ACTIVITY"


@contextmanager
def job(name: str) -> Iterator[None]:
    """Report that this process runs the named job during the block, and report its writes."""
    report_writes()
    _report(running=name)
    try:
        yield
    finally:
        _report(running=None)


def report_cell(place: str) -> None:
    """Report the file and line of the cell that this process's job has started."""
    _report(cell=place)


@cache
def report_writes() -> None:
    """From now on, report each file that Python writes or deletes, just before it does so."""
    if _journal() is not None:
        sys.addaudithook(_on_audit_event)


def _on_audit_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
        paths = arguments[:1]
    elif event in ("os.rename", "os.remove", "sqlite3.connect"):
        paths = arguments[:2]
    else:
        return
    for path in paths:
        if isinstance(path, str | bytes | os.PathLike):
            with suppress(OSError):  # The working directory may have been deleted.
                _report(wrote=os.path.abspath(os.fsdecode(path)))  # noqa: PTH100


def _report(**event: str | None) -> None:
    if (journal := _journal()) is not None:
        with suppress(OSError):  # A full disk is reported by whatever job meets it.
            os.write(journal, f"{json.dumps({'process': os.getpid(), **event})}\n".encode())


@cache
def _journal() -> int | None:
    """Return a descriptor that appends to the preview's file, or None if there is no such file."""
    try:
        return os.open(os.environ[VARIABLE], os.O_WRONLY | os.O_APPEND)
    except (KeyError, OSError):
        return None
