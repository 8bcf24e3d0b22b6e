"""Hearing of every path that running code touches.

Python's audit events report what Python opens and lists. Compiled readers (Parquet, SPSS, HDF5)
open files themselves, but first hand the path to one of a few functions in `os`. Those are wrapped,
and raise the events "looked at" and "named".
"""

import functools
import os
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Listener:
    handlers: Mapping[str, Callable[..., Any]]  # by event
    thread: int | None = None  # the only one that it hears, if not all


# Python raises many more, such as one for each call of id(), so the rest are dropped at once.
_AUDITED = frozenset({
    "open", "import", "exec", "os.listdir", "os.scandir", "os.rename", "os.remove", "os.system",
    "os.posix_spawn", "os.fork", "os.forkpty", "sqlite3.connect", "subprocess.Popen",
})  # fmt: skip
listeners: list[Listener] = []  # only the last one hears
_busy = threading.local()


@contextmanager
def unwatched() -> Iterator[None]:
    listeners.append(Listener({}))
    try:
        yield
    finally:
        listeners.pop()


@contextmanager
def unheard() -> Iterator[None]:
    """In this thread alone, as when a listener itself reads files."""
    before, _busy.now = getattr(_busy, "now", False), True
    try:
        yield
    finally:
        _busy.now = before


@functools.cache
def install() -> None:
    """For good, as an audit hook cannot be taken out. It does nothing while nobody listens."""
    sys.addaudithook(_audit)
    for name in ("stat", "access", "fsencode"):
        _wrap(os, name, "looked at")
    _wrap(os.path, "expanduser", "named")
    connect = sqlite3.connect

    @functools.wraps(connect)
    def connect_watched(*arguments: Any, **options: Any) -> Any:
        connection = connect(*arguments, **options)
        if _handler("sqlite3.connect"):
            connection.set_authorizer(_note_attached)
        return connection

    sqlite3.connect = sqlite3.dbapi2.connect = connect_watched


def _handler(event: str) -> Callable[..., Any] | None:
    for listener in listeners[-1:]:
        if event in listener.handlers and not getattr(_busy, "now", False):
            is_heard = listener.thread in (None, threading.get_ident())
            return listener.handlers[event] if is_heard else None
    return None


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in _AUDITED and (handler := _handler(event)):
        with unheard():
            handler(*arguments)


def _wrap(module: Any, name: str, event: str) -> None:
    original = getattr(module, name)

    @functools.wraps(original)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        if arguments and options.get("dir_fd") is None and (handler := _handler(event)):
            # To start a program, these encode the whole environment, with whatever secrets it has.
            is_path = sys._getframe(1).f_globals.get("__name__") not in ("subprocess", "os")
            with unheard():
                if is_path or name != "fsencode":
                    handler(original(arguments[0]) if name == "expanduser" else arguments[0])
        return original(*arguments, **options)

    setattr(module, name, wrapper)
    for able in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        able.update([wrapper] if original in able else [])


def _note_attached(action: int, database: str | None, *_: Any) -> int:
    if action == sqlite3.SQLITE_ATTACH and database:
        _audit("sqlite3.connect", (database,))
    return sqlite3.SQLITE_OK
