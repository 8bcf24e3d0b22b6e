"""Reports every path that an author's code touches. All patches of `os` and `sqlite3` are here.

Python's audit events report the files that Python opens and the folders that it lists. Compiled
readers (Parquet, SPSS, HDF5) open files without such an event, but they first pass the path to one
of a few functions in `os`. Those functions are wrapped to raise two more events: "path checked" and
"path expanded".

No library promises to behave in this way. tests/patches/ and tests/course/receipts/ fail if Python
or one of the readers stops doing so.
"""

import functools
import os
import sqlite3
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

# Python raises many more events, such as one for each call of id(). All others are dropped at once.
AUDIT_EVENTS = frozenset({
    "open", "import", "exec", "os.listdir", "os.scandir", "os.rename", "os.remove", "os.system",
    "os.mkdir", "os.posix_spawn", "os.fork", "os.forkpty", "sqlite3.connect", "subprocess.Popen",
})  # fmt: skip
# A listener maps events to functions. This is a stack, and only the last one receives events.
listeners: list[Mapping[str, Callable[..., Any]]] = []
_this_thread = threading.local()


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
    is_listening = listeners and not getattr(_this_thread, "is_disabled", False)
    return listeners[-1].get(event) if is_listening else None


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
