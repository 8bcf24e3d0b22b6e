"""The files and libraries that a run used, and the keys under which receipts name those files.

A key is a path relative to the course's folder, or to irtbook's with the prefix "irtbook:" or
"shipped:". It stays the same when either folder is moved. A file outside both keeps its path.
"""

import os
import sys
import sysconfig
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from irtbook.course.layout import PACKAGE, SHIPPED
from irtbook.course.receipts.fingerprints import file_state, libraries_by_module, library_folders

_IRTBOOK_FOLDERS = {"irtbook:": PACKAGE, "shipped:": SHIPPED}
_SYSTEM_FOLDERS = (
    "/bin", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run/user", "/sbin", "/sys", "/usr",
    "/var/cache", "/System", "/Library", "/private/etc", "~/.cache", "~/.config", "~/.fonts",
    "~/.ipython", "~/.jupyter", "~/.local", "~/.matplotlib", "~/Library/Caches", "~/Library/Fonts",
)  # fmt: skip
# The operating system's limits on the length of one name and of a whole path, in bytes.
_NAME_MAX, _PATH_MAX = 255, 1024 if sys.platform == "darwin" else 4096
_PACKAGE_PREFIX = f"{PACKAGE}{os.sep}"
# A process goes on running a module as it was imported, even after the file has been edited.
_first_state = cache(file_state)


@dataclass
class Uses:
    """What a run depended on. Each dictionary maps a path's key to its state at the time."""

    files: dict[str, str | None] = field(default_factory=dict)
    listings: dict[str, str | None] = field(default_factory=dict)  # The names in a folder.
    trees: dict[str, str | None] = field(default_factory=dict)  # A folder with all its contents.
    libraries: list[str] = field(default_factory=list)
    untracked_reason: str = ""  # Why some reads may have been missed, if any may have been.

    @property
    def has_untracked_reads(self) -> bool:
        return bool(self.untracked_reason)

    def add(self, other: "Uses") -> None:
        self.files |= other.files
        self.listings |= other.listings
        self.trees |= other.trees
        self.libraries = sorted({*self.libraries, *other.libraries})
        self.untracked_reason = self.untracked_reason or other.untracked_reason


def imported_code() -> Uses:
    """Return the modules of irtbook and the libraries that this process has imported."""
    uses = Uses()
    for file in module_files():
        if top_module := library_of(file):
            uses.libraries += libraries_by_module().get(top_module, [])
        elif file.startswith(_PACKAGE_PREFIX):
            uses.files[f"irtbook:{file.removeprefix(_PACKAGE_PREFIX)}"] = _first_state(file)
    uses.libraries = sorted(set(uses.libraries))
    return uses


def module_files() -> list[str]:
    """Return the file of each imported module."""
    files = [getattr(module, "__dict__", {}).get("__file__") for module in [*sys.modules.values()]]
    return [file for file in files if isinstance(file, str)]


@cache
def library_of(file: str) -> str | None:
    """Return the top-level module of the installed library that holds the file, if one does."""
    folder = next(filter(file.startswith, _library_prefixes()), None)
    if folder is None or file.startswith(_PACKAGE_PREFIX):
        return None
    return file.removeprefix(folder).replace(os.sep, ".").partition(".")[0]


def path_of(key: str) -> Path:
    """Return the path that a key stands for."""
    prefix, colon, rest = key.partition(":")
    return (
        _IRTBOOK_FOLDERS[prefix + colon] / rest if prefix + colon in _IRTBOOK_FOLDERS else Path(key)
    )


def is_irtbook_file(key: str) -> bool:
    return key.startswith(tuple(_IRTBOOK_FOLDERS))


class PathKeys:
    """Converts paths to keys."""

    def __init__(self, course: Path) -> None:
        self.course = course
        self._keys: dict[str, str | None] = {}
        python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "scripts")]
        python += [f"{prefix}/share" for prefix in (sys.prefix, sys.base_prefix)]
        self._ignored = _prefixes(*python, course / ".snakemake") + _library_prefixes()
        self._system = _prefixes(*(os.path.expanduser(folder) for folder in _SYSTEM_FOLDERS))  # noqa: PTH111

    def of(self, given: Any) -> str | None:
        """Return the key of a path, or None if it is not to be tracked.

        The files of Python, of libraries and of the operating system are not tracked. Nor is text
        that cannot be a path: IPython's `Markdown(text)`, for one, asks if its text names a file.
        """
        if not isinstance(given, str | bytes | os.PathLike):
            return None
        name = os.fsdecode(given)
        if "\0" in name:
            return None
        path = os.path.abspath(name)  # noqa: PTH100
        if path not in self._keys:
            was_relative = not Path(name).is_absolute()
            self._keys[path] = None if _is_too_long(path) else self._key(path, was_relative)
        return self._keys[path]

    def is_data(self, given: Any) -> bool:
        """Return whether this is a path, even in a system folder, but not of Python's own files."""
        if not isinstance(given, str | bytes | os.PathLike) or "\0" in os.fsdecode(given):
            return False
        path = os.path.abspath(os.fsdecode(given))  # noqa: PTH100
        others = (*self._ignored, _PACKAGE_PREFIX, "/dev/", "/proc/", "/sys/")
        return not (path.startswith(others) or "__pycache__" in path or _is_too_long(path))

    def _key(self, name: str, was_relative: bool) -> str | None:
        if name.startswith(self._ignored) and not name.startswith(str(PACKAGE)):
            return None  # Most paths are Python's own, so they are told apart first.
        path, name = Path(name), name + os.sep
        if "__pycache__" in path.parts:
            return None
        if path.is_relative_to(PACKAGE):
            return f"irtbook:{path.relative_to(PACKAGE).as_posix()}"
        if name.startswith(self._ignored):
            return None
        if path.is_relative_to(self.course):
            return path.relative_to(self.course).as_posix()
        if name.startswith(self._system) or path == Path(sys.prefix):
            return None
        if path.is_relative_to(SHIPPED):
            return f"shipped:{path.relative_to(SHIPPED).as_posix()}"
        return Path(os.path.relpath(path, self.course) if was_relative else path).as_posix()


def _is_too_long(path: str) -> bool:
    """Return whether no file can have this path. Some file systems exceed the usual limits."""
    encoded = path.encode(errors="replace")
    longest_name = max(map(len, encoded.split(os.sep.encode())))
    return (longest_name > _NAME_MAX or len(encoded) >= _PATH_MAX) and not os.path.lexists(path)


@cache
def _library_prefixes() -> tuple[str, ...]:
    return _prefixes(*library_folders())


def _prefixes(*folders: str | Path) -> tuple[str, ...]:
    return tuple(f"{os.path.abspath(folder)}{os.sep}" for folder in folders)  # noqa: PTH100
