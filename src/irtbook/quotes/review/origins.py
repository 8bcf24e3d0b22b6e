"""Where a value came from, as the kernel recorded it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Derivation:
    sources: tuple[str, ...] = ()  # data and seeds, in words
    lines: tuple[tuple[int, int, int], ...] = ()  # a code cell, and a first and last line from 1
    shared: bool = False  # the sources are those of a larger computation, and not all need count
    untraced: bool = True
    computation: str = "unknown"  # a digest of the code, settings, data and seeds

    @classmethod
    def read(cls, described: Mapping[str, Any] | None, cells: Mapping[int, int]) -> "Derivation":
        """`cells` gives the code cell of each of the kernel's runs, but for the parameters'."""
        if not described:
            return cls()
        lines = [
            (cells[run], first, last) for run, first, last in described["lines"] if run in cells
        ]
        return cls(**{**described, "sources": tuple(described["sources"]), "lines": tuple(lines)})

    @property
    def is_random(self) -> bool:
        return any(source.startswith("Seed") for source in self.sources)
