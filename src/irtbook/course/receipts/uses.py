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


class _Imports:
    """The modules of this process. Each is looked at once, and a worker inherits its server's."""

    def __init__(self) -> None:
        self._names: set[str] = set()
        self._irtbook: dict[str, str | None] = {}
        self._libraries: set[str] = set()
        self._others: dict[str, str] = {}

    def code(self) -> Uses:
        """Return the imported libraries and irtbook's modules, as they were when first seen."""
        self._update()
        return Uses(dict(self._irtbook), libraries=sorted(self._libraries))

    def other_files(self) -> list[str]:
        """Return the files of the remaining modules, which are Python's and the author's."""
        self._update()
        return [file for name, file in self._others.items() if name in sys.modules]

    def _update(self) -> None:
        for name in sorted(set(sys.modules) - self._names):
            self._names.add(name)
            file = getattr(sys.modules.get(name), "__dict__", {}).get("__file__")
            if not isinstance(file, str):
                continue
            if top_module := library_of(file):
                self._libraries.update(libraries_by_module().get(top_module, []))
            elif file.startswith(_PACKAGE_PREFIX):
                self._irtbook[f"irtbook:{file.removeprefix(_PACKAGE_PREFIX)}"] = file_state(file)
            else:
                self._others[name] = file


imports = _Imports()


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
