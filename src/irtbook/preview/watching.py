"""Detects that a file was saved, added or deleted anywhere in the course's folder."""

import os
import stat
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import watchfiles

from irtbook.course.layout import RESULTS

_QUIET_MS = 15  # An editor may save a file in several steps.
_POLL_MS = 1000  # Network and container mounts send no events, so files are also polled.
_LARGEST_FILE_READ = 2**20  # A larger file is compared by its size and times.
# Some file systems keep times to two seconds, so a file this new may change and keep its times.
_UNSETTLED_NS = 3 * 10**9
# These are hidden files, caches, logs, and the temporary files of editors, Office and browsers.
_IGNORED_STARTS = (".", "#", "~$", "__pycache__", "node_modules", "nohup.out")
_IGNORED_ENDS = ("~", ".log", ".tmp", ".crdownload", ".part")


class _State(NamedTuple):
    content: object
    status: tuple[int, ...]  # The time of the last write comes first.
    is_settled: bool


class Changes(NamedTuple):
    """The paths whose content changed, and those that were saved again with the same content."""

    edited: set[Path]
    touched: set[Path]


class FolderWatcher:
    """Finds changes by comparing the state of every file with its state at the last look.

    File system events only prompt a look, so a save is found even if its event is missed.
    `other_paths` are watched as well as the folder, even if they are hidden or outside it.
    """

    def __init__(self, other_paths: Iterable[Path] = ()) -> None:
        self._other_paths = set(other_paths)
        self._folders: set[str] = set()
        self._states: dict[str, _State] = {}
        self._own_output = _files_behind_output()
        self.look()

    def follow(self, paths: set[Path], since_ns: int) -> None:
        """Watch these paths too. The next look reports those that have changed since that time."""
        for path in {str(path) for path in paths - self._other_paths} - self._folders:
            if (state := self._state(path)) and state.status[0] < since_ns:
                self._states.setdefault(path, state)
        self._other_paths |= paths

    def look(self) -> Changes:
        """Return what has changed since the last look. Each change is returned exactly once."""
        files = set(self._walk())
        # The walk already notices what is added to its own folders.
        files |= {str(path) for path in self._other_paths} - self._folders
        earlier = self._states
        self._states = {path: state for path in files if (state := self._state(path))}
        changes = Changes({Path(path) for path in earlier.keys() ^ self._states.keys()}, set())
        for path in earlier.keys() & self._states.keys():
            if earlier[path].content != self._states[path].content:
                changes.edited.add(Path(path))
            elif earlier[path].status[0] != self._states[path].status[0]:
                changes.touched.add(Path(path))
        return changes

    def changes(self, until: threading.Event | None = None) -> Iterator[Changes]:
        """Look now and after every event, and yield what changed, until `until` is set."""
        yield from filter(any, [self.look()])
        yield from filter(any, (self.look() for _ in self._events(until or threading.Event())))

    def _events(self, until: threading.Event) -> Iterator[object]:
        folders = self._folders | {str(path.parent) for path in self._other_paths}
        # A folder may vanish before it is watched, and the system limits the number of watches.
        with suppress(OSError):
            yield from watchfiles.watch(
                *filter(os.path.isdir, folders),
                watch_filter=None,
                recursive=False,
                step=_QUIET_MS,
                debounce=20 * _QUIET_MS,
                rust_timeout=_POLL_MS,
                yield_on_timeout=True,
                ignore_permission_denied=True,
                stop_event=until,
            )
        while not until.wait(_POLL_MS / 1000):
            yield None

    def _walk(self) -> Iterator[str]:
        """Yield the course's files, except its results and any Python environment in it."""
        self._folders, visited = set(), {os.path.realpath(RESULTS)}
        for folder, children, names in os.walk(Path.cwd(), followlinks=True):
            real = os.path.realpath(folder)
            is_environment = "pyvenv.cfg" in names or "conda-meta" in children
            if real in visited or (is_environment and self._folders):
                children.clear()
                continue
            visited.add(real)
            self._folders.add(folder)
            children[:] = _visible(children)
            yield from (f"{folder}{os.sep}{name}" for name in _visible(names))

    def _state(self, path: str) -> _State | None:
        """Return the state of a file or folder, or None if there is none that can be read."""
        try:
            found = os.stat(path)  # noqa: PTH116
            if stat.S_ISDIR(found.st_mode):
                return _State(_visible(os.listdir(path)), (0,), False)  # noqa: PTH208
            if not stat.S_ISREG(found.st_mode) or (found.st_dev, found.st_ino) in self._own_output:
                return None
            status = (found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino)
            if (known := self._states.get(path)) and known.is_settled and known.status == status:
                return known
            is_settled = time.time_ns() - found.st_ctime_ns > _UNSETTLED_NS
            is_large = found.st_size > _LARGEST_FILE_READ
            return _State(status if is_large else hash(Path(path).read_bytes()), status, is_settled)
        except (OSError, ValueError):
            return None


def _visible(names: Iterable[str]) -> list[str]:
    return sorted(
        n for n in names if not (n.startswith(_IGNORED_STARTS) or n.endswith(_IGNORED_ENDS))
    )


def _files_behind_output() -> set[tuple[int, int]]:
    """Identify the files that this process prints to, as after `irtbook preview > notes.txt`."""
    return {(found.st_dev, found.st_ino) for found in map(os.fstat, (1, 2))}
