"""Reports every path that running code touches. All patches of `os` and `sqlite3` are here.

Python's audit events report the files that Python opens and the folders that it lists. Compiled
readers (Parquet, SPSS, HDF5) open files without such an event, but they first pass the path to one
of a few functions in `os`. Those functions are wrapped to raise two more events: "path checked" and
"path expanded".

No library promises to behave in this way. tests/course/receipts/ fails if Python or one of the
readers stops doing so.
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
    """The functions to call for each event."""

    handlers: Mapping[str, Callable[..., Any]]
    thread: int | None = None  # If this is given, events from other threads are ignored.


# Python raises many more events, such as one for each call of id(). All others are dropped at once.
AUDIT_EVENTS = frozenset({
    "open", "import", "exec", "os.listdir", "os.scandir", "os.rename", "os.remove", "os.system",
    "os.posix_spawn", "os.fork", "os.forkpty", "sqlite3.connect", "subprocess.Popen",
})  # fmt: skip
listeners: list[Listener] = []  # This is a stack, and only the last listener receives events.
_this_thread = threading.local()


@contextmanager
def tracking_paused() -> Iterator[None]:
    """Record nothing that any thread reads inside this block."""
    listeners.append(Listener({}))
    try:
        yield
    finally:
        listeners.pop()


@contextmanager
def hooks_disabled_in_thread() -> Iterator[None]:
    """Report nothing that this thread reads inside this block, as when a handler hashes a file."""
    was_disabled, _this_thread.is_disabled = getattr(_this_thread, "is_disabled", False), True
    try:
        yield
    finally:
        _this_thread.is_disabled = was_disabled


@functools.cache
def install() -> None:
    """Install the hooks once. They cannot be removed, but do nothing while there is no listener."""
    sys.addaudithook(_audit)
    for name in ("stat", "access", "fsencode"):
        _wrap(os, name, "path checked")
    _wrap(os.path, "expanduser", "path expanded")
    connect = sqlite3.connect

    @functools.wraps(connect)
    def connect_and_report(*arguments: Any, **options: Any) -> Any:
        connection = connect(*arguments, **options)
        if _handler("sqlite3.connect"):
            connection.set_authorizer(_report_attached_database)
        return connection

    sqlite3.connect = sqlite3.dbapi2.connect = connect_and_report


def _handler(event: str) -> Callable[..., Any] | None:
    """Return the function that should receive this event from this thread, if there is one."""
    for listener in listeners[-1:]:
        if event in listener.handlers and not getattr(_this_thread, "is_disabled", False):
            is_own_thread = listener.thread in (None, threading.get_ident())
            return listener.handlers[event] if is_own_thread else None
    return None


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event in AUDIT_EVENTS and (handler := _handler(event)):
        with hooks_disabled_in_thread():
            handler(*arguments)


def _wrap(module: Any, name: str, event: str) -> None:
    """Replace a function by one that first reports its path argument as `event`."""
    original = getattr(module, name)

    @functools.wraps(original)
    def wrapper(*arguments: Any, **options: Any) -> Any:
        if arguments and options.get("dir_fd") is None and (handler := _handler(event)):
            # To start a program, these modules encode every environment variable. Those are not
            # paths, and may be secret.
            is_path = sys._getframe(1).f_globals.get("__name__") not in ("subprocess", "os")
            with hooks_disabled_in_thread():
                if is_path or name != "fsencode":
                    handler(original(arguments[0]) if name == "expanduser" else arguments[0])
        return original(*arguments, **options)

    setattr(module, name, wrapper)
    # shutil looks functions up in these sets to learn which arguments they accept.
    for supported in (os.supports_fd, os.supports_dir_fd, os.supports_follow_symlinks):
        supported.update([wrapper] if original in supported else [])


def _report_attached_database(action: int, database: str | None, *_: Any) -> int:
    """Report the file of an ATTACH statement. SQLite calls this to authorise each statement."""
    if action == sqlite3.SQLITE_ATTACH and database:
        _audit("sqlite3.connect", (database,))
    return sqlite3.SQLITE_OK
