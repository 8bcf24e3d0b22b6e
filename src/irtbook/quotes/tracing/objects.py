"""Looking into a notebook's objects: has one changed in place, and does it hold a function?"""

import random
import site
import sys
import sysconfig
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

from irtbook.quotes.tracing.origin import MOST_PARTS

_DEPTH = 3
# Of anything larger, evenly spaced entries are compared. An assignment to one entry is known from
# the code itself.
_MOST_NUMBERS = 2_000_000
_MOST_CELLS = 5_000  # of text or categories
_PLAIN = (str, bytes, int, float, complex, bool, type(None), range, Path)
# Results that never change but fill caches, and figures, from which nothing is computed.
_UNWATCHED = ("irtbook", "matplotlib", "xarray")


def states(value: Any) -> dict[int, Any]:
    """By the identity of each changeable object in `value`, what changes when it does."""
    return {_identity(inner): _state(inner) for inner in _reached(value)}


def identities(value: Any) -> set[int]:
    return {_identity(inner) for inner in _reached(value)}


def is_sealed(value: Any) -> bool:
    """Is its state out of sight, as a database connection's or a buffer's is?"""
    return type(value).__module__ in ("sqlite3", "_io") or is_lazy(value)


def is_lazy(value: Any) -> bool:
    return hasattr(type(value), "__next__")


def holds_code(value: Any, depth: int = _DEPTH) -> bool:
    """Might using the value run one of the notebook's functions?"""
    kind = type(value)
    if callable(value) or kind.__module__ == "__main__" or is_lazy(value):
        return True
    if kind.__module__ == "irtbook.quotes.recording.widgets":
        return True
    return bool(depth) and any(holds_code(inner, depth - 1) for inner in _members(value))


def is_own_module(module: Any) -> bool:
    """One of the course's, and not Python's or a library's."""
    file = vars(module).get("__file__") if type(module) is ModuleType else None
    if not isinstance(file, str) or module.__name__.partition(".")[0] == "irtbook":
        return False
    return file.endswith(".py") and not file.startswith(_library_folders())


def within_library(path: Path) -> Path | None:
    folders = (folder for folder in reversed(_library_folders()) if path.is_relative_to(folder))
    return next(map(path.relative_to, folders), None)


@cache
def _library_folders() -> tuple[str, ...]:
    paths = sysconfig.get_paths()
    return (paths["stdlib"], *site.getsitepackages(), site.getusersitepackages())


def _reached(value: Any, depth: int = _DEPTH) -> Iterator[Any]:
    is_library = isinstance(value, ModuleType) and not is_own_module(value)
    if isinstance(value, _PLAIN) or is_library or _package(value) in _UNWATCHED:
        return
    yield value
    for inner in _members(value) if depth else ():
        yield from _reached(inner, depth - 1)


def _members(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return list(islice(value.values(), MOST_PARTS))
    if isinstance(value, list | tuple):
        return list(value[:MOST_PARTS])
    if isinstance(value, FunctionType):
        return _kept_by(value)
    is_library_class = isinstance(value, type) and value.__module__ != "__main__"
    if is_library_class or _package(value) in ("pandas", *_UNWATCHED):
        return []
    # A library keeps its caches under private names, or behind cached properties.
    is_own = _package(value) == "__main__" or isinstance(value, ModuleType | type)
    return [
        member
        for name, member in getattr(value, "__dict__", {}).items()
        if not str(name).startswith("__" if is_own else "_")
        and not isinstance(getattr(type(value), str(name), None), cached_property)
    ]


def _kept_by(function: FunctionType) -> list[Any]:
    """Where one of the author's functions can keep something from one call to the next."""
    module = sys.modules.get(function.__module__)
    if not (function.__module__ == "__main__" or is_own_module(module)):
        return []
    kept = [*(function.__defaults__ or ()), *([module] if is_own_module(module) else [])]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # not assigned yet
            kept.append(cell.cell_contents)
    return kept


def _package(value: Any) -> str:
    return str(type(value).__module__).partition(".")[0]


def _identity(value: Any) -> int:
    """A view of an array changes with the array."""
    is_view = _package(value) == "numpy" and getattr(value, "base", None) is not None
    return id(value.base if is_view else value)


def _state(value: Any) -> Any:
    kind = type(value).__name__
    if _package(value) == "numpy":
        if kind == "ndarray":
            return _array_state(value, _MOST_NUMBERS)
        if kind in ("Generator", "RandomState"):
            return _generator_state(value)
    if _package(value) == "pandas" and kind in ("DataFrame", "Series"):
        return _frame_state(value)
    if isinstance(value, random.Random) and not isinstance(value, random.SystemRandom):
        return value.getstate()
    if kind == "_lru_cache_wrapper":
        return value.cache_info().currsize
    size = len(value) if isinstance(value, list | dict | set) else None
    return size, [member if type(member) in _PLAIN else id(member) for member in _members(value)]


def _array_state(array: Any, most: int) -> Any:
    """An array of objects gives their addresses, so none of their own code runs."""
    some = array if array.size <= most else array.flat[:: array.size // most + 1]
    return array.shape, zlib.crc32(some.tobytes())


def _frame_state(frame: Any) -> Any:
    names = list(frame.columns) if frame.ndim == 2 else frame.name
    frame = frame.iloc[:, :: len(names) // MOST_PARTS + 1] if frame.ndim == 2 else frame
    columns = [column for _, column in frame.items()] if frame.ndim == 2 else [frame]
    step = len(frame) * len(columns) // _MOST_CELLS + 1
    return (
        frame.shape,
        repr([names, list(frame.index[::step])]),
        [
            _array_state(column.to_numpy(), _MOST_NUMBERS // len(columns))
            if _package(column.dtype) == "numpy"
            else repr(column.array[::step].tolist())
            for column in columns
        ],
    )


def generator_states() -> dict[str, Any]:
    """Of the global generators, which are followed like variables of these names."""
    numpy = sys.modules.get("numpy.random")
    return {"random's": random.getstate(), "NumPy's": numpy and _generator_state(numpy)}


def _generator_state(generator: Any) -> Any:
    if hasattr(generator, "bit_generator") and not isinstance(generator, ModuleType):
        return repr(generator.bit_generator.state)
    state = generator.get_state(legacy=False)
    return [
        entry.tobytes() if hasattr(entry, "tobytes") else entry
        for entry in (*state.pop("state").values(), *state.values())
    ]
