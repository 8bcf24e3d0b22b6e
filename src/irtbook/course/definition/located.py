"""What a build tells a page's kernel about each of its calls of `load`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

# This environment variable holds JSON, with one entry for each call, such as "fit survey tree".
LOADS = "IRTBOOK_LOADS"
# This one holds JSON too: the course's folder, the page's seed, and the file to report to.
PAGE = "IRTBOOK_PAGE"


@dataclass(frozen=True)
class LoadedResult:
    """The files of one loaded result, and what it was computed from."""

    paths: list[Path]
    sources: list[str] = field(default_factory=list)  # its data files and seeds, in words
    computation: str = ""  # a digest of its settings, data and seeds

    def to_json(self) -> list[Any]:
        return [[str(path) for path in self.paths], self.sources, self.computation]

    @classmethod
    def from_json(cls, saved: list[Any]) -> Self:
        return cls([Path(path) for path in saved[0]], *saved[1:])
