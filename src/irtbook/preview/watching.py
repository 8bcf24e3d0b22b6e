"""Detects that a file of the course was saved."""

import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

import watchfiles

from irtbook.course.layout import CONFIG, NOTEBOOKS
from irtbook.course.refresh import watched_paths

Snapshot = dict[Path, object]

_WRITTEN_BY_HAND = {".md", ".qmd", ".ipynb", ".py", ".smk", ".yaml", ".yml", ".bib"}
_QUIET_MS = 15  # An editor may save a file in several steps.
_POLL_MS = 1000  # Network and container mounts send no events, so files are also polled.


def is_written_by_hand(path: Path) -> bool:
    return path.suffix in _WRITTEN_BY_HAND or path.name == "Snakefile"


class SaveWatcher:
    """Finds saved files by comparing snapshots of their states.

    File system events only prompt a new snapshot, so a save is found even if its event is missed.
    """

    def __init__(self) -> None:
        self._used_paths: set[Path] = set()

    def follow_last_build(self) -> None:
        """Start watching the paths that the last build used."""
        # Earlier paths are kept. A build that fails early reads few files, and the fix may be in
        # another.
        self._used_paths |= watched_paths()

    def snapshot(self) -> Snapshot:
        """Return the current state of every watched path."""
        paths = set(self._used_paths)
        for top in (NOTEBOOKS, CONFIG.parent):
            for folder, children, names in os.walk(top.absolute()):
                children[:] = _visible(children)
                paths.update(Path(folder, name) for name in _visible(names))
        return {path: _state(path) for path in paths}

    def changed_since(self, earlier: Snapshot) -> set[Path]:
        current = self.snapshot()
        return {
            path
            for path in current.keys() | earlier.keys()
            if current.get(path) != earlier.get(path)
        }

    def saves(self, earlier: Snapshot, until: threading.Event | None = None) -> Iterator[set[Path]]:
        """Yield the paths that differ from `earlier` whenever any do, until the event is set."""
        folders = {path.parent for path in self.snapshot()} | self._used_paths
        events = watchfiles.watch(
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
        if changed := self.changed_since(earlier):
            yield changed
        yield from filter(None, (self.changed_since(earlier) for _ in events))


def _visible(names: Iterable[str]) -> list[str]:
    """Return the sorted names without hidden files, editors' backups and Python's caches."""
    return sorted(n for n in names if not n.startswith((".", "#", "__pycache__")) and n[-1] != "~")


def _state(path: Path) -> object:
    """Return a value that changes when the path does, or None if nothing is there.

    Text files are compared by content, because a build may rewrite one without changing it.
    """
    try:
        if path.is_dir():
            return _visible(child.name for child in path.iterdir())
        if is_written_by_hand(path):
            return hash(path.read_bytes())
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
