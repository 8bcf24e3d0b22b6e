"""A value's origin, as the kernel recorded it: the code behind it, and what that code loaded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_UNKNOWN = "unknown"


@dataclass(frozen=True)
class Origin:
    """The code that a value may depend on, and the data and seeds that this code loads or uses.

    The value need not depend on every line or source. `recording.dependencies` finds them.
    """

    sources: tuple[str, ...] = ()  # data files and seeds, in words
    lines: tuple[tuple[int, int, int], ...] = ()  # a code cell, and a first and last line from 1
    computation: str = _UNKNOWN  # a digest of the code, settings, data and seeds

    @classmethod
    def read(cls, recorded: Mapping[str, Any] | None, cells: Mapping[int, int]) -> "Origin":
        """Reads the kernel's record of an origin.

        `cells` maps the kernel's cell numbers to the notebook's code cells. It lacks the cell that
        papermill adds for the parameters, whose lines are therefore dropped.
        """
        if not recorded:
            return cls()
        lines = [
            (cells[run], first, last) for run, first, last in recorded["lines"] if run in cells
        ]
        return cls(tuple(recorded["sources"]), tuple(lines), recorded["computation"])

    @property
    def is_known(self) -> bool:
        return self.computation != _UNKNOWN

    @property
    def is_random(self) -> bool:
        return any(source.startswith("Seed") for source in self.sources)
