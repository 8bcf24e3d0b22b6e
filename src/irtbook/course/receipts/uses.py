"""What a run used, and the keys that name its files wherever the course and irtbook lie."""

import os
import sys
import sysconfig
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from irtbook.course.layout import PACKAGE, SHIPPED
from irtbook.course.receipts.fingerprints import library_folders

# Receipts name irtbook's own files apart from where it is installed.
_INSTALLED = {"irtbook:": PACKAGE, "shipped:": SHIPPED}
_SYSTEM = (
    "/bin", "/dev", "/etc", "/lib", "/lib64", "/proc", "/run/user", "/sbin", "/sys", "/usr",
    "/var/cache", "/System", "/Library", "/private/etc", "~/.cache", "~/.config", "~/.fonts",
    "~/.ipython", "~/.jupyter", "~/.local", "~/.matplotlib", "~/Library/Caches", "~/Library/Fonts",
)  # fmt: skip


@dataclass
class Uses:
    """States by path: from the course's folder, or with a prefix for irtbook's own files."""

    files: dict[str, str | None] = field(default_factory=dict)
    listings: dict[str, str | None] = field(default_factory=dict)
    trees: dict[str, str | None] = field(default_factory=dict)  # a folder with all that it holds
    libraries: list[str] = field(default_factory=list)
    blind: str = ""  # why some reads may have gone unseen

    def add(self, other: "Uses") -> None:
        self.files |= other.files
        self.listings |= other.listings
        self.trees |= other.trees
        self.libraries = sorted({*self.libraries, *other.libraries})
        self.blind = self.blind or other.blind


def path_of(key: str) -> Path:
    prefix, colon, rest = key.partition(":")
    return _INSTALLED[prefix + colon] / rest if prefix + colon in _INSTALLED else Path(key)


def is_installed(key: str) -> bool:
    return key.startswith(tuple(_INSTALLED))


class Keys:
    """Python's, the libraries' and the system's files have none."""

    def __init__(self, course: Path) -> None:
        self.course = course
        self._keys: dict[str, str | None] = {}
        python = [sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "scripts")]
        python += [f"{prefix}/share" for prefix in (sys.prefix, sys.base_prefix)]
        self._libraries = _prefixes(*library_folders())
        self._ignored = _prefixes(*python, course / ".snakemake") + self._libraries
        self._system = _prefixes(*(os.path.expanduser(folder) for folder in _SYSTEM))  # noqa: PTH111

    def of(self, given: Any) -> str | None:
        if not isinstance(given, str | bytes | os.PathLike):
            return None
        name = os.fsdecode(given)
        path = os.path.abspath(name)  # noqa: PTH100
        if path not in self._keys:
            self._keys[path] = self._classified(path, was_relative=not Path(name).is_absolute())
        return self._keys[path]

    def library(self, file: str) -> str | None:
        """The top-level module of the installed library that the file belongs to."""
        folder = next(filter(file.startswith, self._libraries), None)
        if folder is None or file.startswith(f"{PACKAGE}{os.sep}"):
            return None
        return file.removeprefix(folder).replace(os.sep, ".").partition(".")[0]

    def _classified(self, name: str, was_relative: bool) -> str | None:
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


def _prefixes(*folders: str | Path) -> tuple[str, ...]:
    return tuple(f"{os.path.abspath(folder)}{os.sep}" for folder in folders)  # noqa: PTH100
