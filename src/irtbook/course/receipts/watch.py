"""Seeing what running code uses, as a compiler notes the headers that it opened.

What no hook shows, such as a subprocess's reads, makes the watch *blind*: the step then depends on
all the course's data files.
"""

import os
import shlex
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import CodeType
from typing import Any
from urllib.parse import unquote, urlsplit

from irtbook.course.receipts.fingerprints import (
    file_state,
    libraries_by_module,
    listing_state,
    tree_state,
)
from irtbook.course.receipts.hooks import Listener, install, listeners, unheard
from irtbook.course.receipts.uses import Keys, Uses, is_installed, path_of

# Compiled libraries that read no data, or whose reads are seen. Any other blinds the watch.
_SEEN_THROUGH = frozenset({
    "PIL", "_argon2_cffi_bindings", "_brotli", "_cffi_backend", "_pydevd_bundle", "bottleneck",
    "charset_normalizer", "chardet", "contourpy", "debugpy", "fontTools", "h5py", "kiwisolver",
    "markupsafe", "math_core", "matplotlib", "numexpr", "numpy", "nutpie",
    "pandas", "psutil", "pyarrow", "pydantic_core", "pyreadstat", "python_calamine", "regex",
    "rpds", "scipy", "sklearn", "statsmodels", "tornado", "wrapt", "yaml", "zmq",
})  # fmt: skip
# Libraries run these to learn about the machine.
_HARMLESS_PROGRAMS = frozenset({"fc-list", "ldconfig", "lscpu", "sysctl", "uname"})
# These list the folders on the import path, which would tie a page to all its neighbours.
_IMPORT_MACHINERY = (
    "importlib",
    "_frozen_importlib",
    "pkgutil",
    "irtbook.course.receipts.fingerprints",
)

_as_loaded: dict[str, str | None] = {}  # a module's file as it was when first seen loaded


class Watch:
    """With `own_code`, what runs is the user's: any thread, library or program may read."""

    def __init__(self, course: Path, own_code: bool) -> None:
        install()
        self.course, self.own_code = course.resolve(), own_code
        self.observers: list[Callable[[str, str], None]] = []  # of each read: a key and a digest
        self.on_blinding: Callable[[], None] = lambda: None
        self._uses = Uses()
        self._keys = Keys(self.course)
        self._read: set[str] = set()
        self._written: set[str] = set()
        self._databases: set[str] = set()
        self._modules: set[str] = set()

    def start(self) -> None:
        handlers: dict[str, Callable[..., Any]] = {
            "looked at": self._looked_at,
            "named": self._named,
            "open": self._opened,
            "import": self._imported,
            "exec": self._executed,
            "os.listdir": self._listed,
            "os.scandir": self._listed,
            "os.rename": self._renamed,
            "os.remove": self._wrote,
            "sqlite3.connect": self._connected,
            "subprocess.Popen": lambda _program, arguments, *_: self._ran(arguments),
            "os.posix_spawn": lambda _program, arguments, *_: self._ran(arguments),
            "os.system": self._ran,
            "os.fork": lambda: self._ran("fork"),
            "os.forkpty": lambda: self._ran("fork"),
        }
        listeners.append(Listener(handlers, None if self.own_code else threading.get_ident()))

    def stop(self) -> None:
        listeners.pop()

    def depend_on(self, path: Path) -> None:
        """A file or a whole folder, for what a subprocess or a cache reads."""
        with unheard():
            if key := self._keys.of(path):
                states = self._uses.trees if path.is_dir() else self._uses.files
                states.setdefault(key, tree_state(path))

    def uses(self) -> Uses:
        """So far. A file counts as it was when first read, so an edit during the run is noticed."""
        with unheard():
            self._note_modules()
            seen, made = self._uses, self._written - self._read
            files = {key: state for key, state in seen.files.items() if key not in made}
            # What a compiled library creates, or changes in a database, is not announced.
            for key, state in files.items():
                if state is None or key in self._databases:
                    files[key] = file_state(self.course / path_of(key))
            filled = {Path(key).parent.as_posix() for key in self._written}
            listings = {
                key: listing_state(self.course / key) if key in filled else state
                for key, state in seen.listings.items()
            }
            return Uses(files, listings, dict(seen.trees), sorted({*seen.libraries}), seen.blind)

    def _looked_at(self, path: Any) -> str | None:
        if (key := self._keys.of(path)) is None or key in self._written:
            return None
        if key not in self._uses.files:
            self._uses.files[key] = file_state(path)
        if not is_installed(key) and self._uses.files[key] not in (None, "folder"):
            for observer in self.observers:
                observer(key, str(self._uses.files[key]))
        return key

    def _named(self, path: Any) -> None:
        """A folder given to a reader is a dataset in parts."""
        key = self._looked_at(path)
        if not (key and self.own_code) or self._uses.files[key] != "folder":
            return
        folder = Path(os.fsdecode(path)).resolve()
        is_wide = any(at.is_relative_to(folder) for at in (Path.cwd(), Path.home().resolve()))
        if not is_wide and key not in self._uses.trees:
            self._uses.trees[key] = tree_state(folder)

    def _opened(self, path: Any, _mode: Any, flags: int) -> None:
        if flags & (os.O_TRUNC | os.O_EXCL):
            self._wrote(path)
        elif not flags & os.O_WRONLY and (key := self._looked_at(path)):
            self._read.add(key)
        elif isinstance(path, str) and path.endswith(".pyc") and self._is_in_course(path):
            # Bytecode goes by seconds and size, and would hide a quick edit of the same length.
            raise FileNotFoundError(path)

    def _is_in_course(self, bytecode: str) -> bool:
        key = self._keys.of(Path(bytecode).parent.parent)
        return bool(key) and not (str(key).startswith("/") or is_installed(str(key)))

    def _wrote(self, path: Any, *_: Any) -> None:
        if key := self._keys.of(path):
            self._written.add(key)

    def _renamed(self, source: Any, target: Any, *_: Any) -> None:
        self._wrote(source)
        self._wrote(target)

    def _listed(self, folder: Any) -> None:
        frame: Any = sys._getframe(2)
        if frame.f_globals.get("__name__", "").startswith(_IMPORT_MACHINERY):
            return
        folder = "." if folder is None else folder
        if (key := self._keys.of(folder)) and key not in self._uses.listings:
            self._uses.listings[key] = listing_state(os.fsdecode(folder))

    def _connected(self, database: Any) -> None:
        name = os.fsdecode(database)
        name = unquote(urlsplit(name).path) if name.startswith("file:") else name
        if name not in ("", ":memory:") and (key := self._looked_at(name)):
            self._databases.add(key)
            with suppress(OSError):  # another program's changes may still be in the log
                if Path(f"{name}-wal").stat().st_size:
                    self._looked_at(f"{name}-wal")

    def _ran(self, command: Any) -> None:
        """Note a subprocess, and the files that its command line names."""
        parts = [command] if isinstance(command, str | bytes | os.PathLike) else command
        words = [os.fsdecode(part) for part in parts]
        if words and (top := self._keys.library(words[0])):  # such as Pandoc
            self._uses.libraries += libraries_by_module().get(top, [])
        if self.own_code and words and Path(words[0]).name not in _HARMLESS_PROGRAMS:
            self._uses.blind = self._uses.blind or "it runs another program"
            with suppress(ValueError):
                words += [word for part in words for word in shlex.split(part)]
            for word in filter(os.path.isfile, words):
                self._looked_at(word)

    def _imported(self, module: str, file: str | None, *_: Any) -> None:
        """Python names the file only of a compiled module."""
        if not (self.own_code and file) or (
            self._keys.of(file) is None and not self._keys.library(file)
        ):
            return
        top = self._keys.library(file) or module
        if top not in _SEEN_THROUGH and "__mypyc" not in top:
            self._uses.blind = self._uses.blind or f"it uses the compiled library {top}"
            self.on_blinding()

    def _executed(self, code: Any) -> None:
        """Arrow's file systems are the one way past the wrapped functions in a library we know."""
        if not (self.own_code and isinstance(code, CodeType)) or self._keys.library(
            code.co_filename
        ):
            return
        if any(name.endswith("FileSystem") for name in code.co_names):
            self._uses.blind = self._uses.blind or "it uses a file system of Arrow's"
            self.on_blinding()
        for constant in code.co_consts:
            self._executed(constant)

    def _note_modules(self) -> None:
        for name, module in list(sys.modules.items()):
            file = (
                None if name in self._modules else getattr(module, "__dict__", {}).get("__file__")
            )
            self._modules.add(name)
            if not isinstance(file, str):
                continue
            if top := self._keys.library(file):
                self._uses.libraries += libraries_by_module().get(top, [])
            elif key := self._keys.of(file):
                if is_installed(key) and file not in _as_loaded:
                    _as_loaded[file] = file_state(file)
                self._uses.files.setdefault(key, _as_loaded.get(file) or file_state(file))
