"""What a build tells a page's kernel about each of its calls of `load`."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

LOADS = "IRTBOOK_LOADS"  # in the environment: one of these for each call


@dataclass(frozen=True)
class Located:
    paths: list[Path]
    sources: list[str] = field(default_factory=list)  # the data and seeds, as a reader is told them
    computation: str = ""

    def to_json(self) -> list[Any]:
        return [[str(path) for path in self.paths], self.sources, self.computation]

    @classmethod
    def from_json(cls, saved: list[Any]) -> Self:
        return cls([Path(path) for path in saved[0]], *saved[1:])
