"""Who is asking, when a file is opened or a program started."""

import sys
from collections.abc import Iterator
from itertools import takewhile
from types import FrameType

_WATCHING = ("irtbook.course.", "irtbook.quotes.tracing.", "irtbook.quotes.recording.observer")


def frames() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame:
        yield frame
        frame = frame.f_back


def module_of(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__"))


def is_importing() -> bool:
    """Libraries ask the system about itself as they load."""
    return any(frame.f_code.co_filename.startswith("<frozen importlib") for frame in frames())


def is_in_irtbook() -> bool:
    """Our own functions take no data from the libraries and programs that they start."""
    called = takewhile(lambda module: module != "__main__", map(module_of, frames()))
    return any(name.startswith("irtbook.") and not name.startswith(_WATCHING) for name in called)
