"""A receipt: all that one run of a step used and made. A result is stale once any of it differs."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

from irtbook.course.layout import RECEIPTS, RESULTS
from irtbook.course.receipts.fingerprints import (
    file_state,
    library_versions,
    listing_state,
    tree_state,
)
from irtbook.course.receipts.uses import Uses, is_installed, path_of
from irtbook.files import write_text

FORMAT = 1


@dataclass(frozen=True)
class Receipt:
    settings: dict[str, Any]
    needs: list[list[str]]  # the results before it, each as its step and its names
    made: dict[str, str | None]
    uses: Uses
    versions: dict[str, str | None]
    origins: list[str]  # the data and seeds behind the result, as a reader is told them
    computation: str  # the same wherever the same thing is asked of the same data

    def save(self, result: Path, root: Path) -> None:
        write_text(_place(result, root), json.dumps({"format": FORMAT, **asdict(self)}, indent=1))

    @classmethod
    def of(cls, result: Path, root: Path = Path()) -> Self | None:
        return cls.read(_place(result, root))

    @classmethod
    def read(cls, path: Path) -> Self | None:
        """A receipt that cannot be read vouches for nothing."""
        try:
            saved = json.loads(path.read_bytes())
            is_ours = saved.pop("format") == FORMAT
            return cls(**saved | {"uses": Uses(**saved["uses"])}) if is_ours else None
        except (OSError, ValueError, KeyError, TypeError):
            return None


class Present:
    """How things stand now. Each is looked at once, so take a new one when time has passed."""

    def __init__(self) -> None:
        self._file, self._listing, self._tree = map(
            _by_key, (file_state, listing_state, tree_state)
        )
        self._versions = cache(library_versions)

    def difference(self, receipt: Receipt, settings: dict[str, Any]) -> str | None:
        """The first way in which the receipt no longer holds."""
        for key in dict.fromkeys([*settings, *receipt.settings]):
            if key == "mirror":  # another way to the same file
                continue
            # As text, because the order of a mapping's keys can matter, as a tree's nodes' does.
            if json.dumps(settings.get(key)) != json.dumps(receipt.settings.get(key)):
                return f"its {key} changed"
        for key, state in receipt.made.items():
            if (now := self._tree(key)) != state:
                return f"{key} {'was altered' if now else 'is missing'}"
        uses = receipt.uses
        for key, state in uses.files.items():
            if (now := self._file(key)) != state:
                name = "irtbook" if is_installed(key) else key
                return f"{name} {'changed' if now or is_installed(key) else 'is missing'}"
        for states, present in ((uses.listings, self._listing), (uses.trees, self._tree)):
            for key, state in states.items():
                if present(key) != state:
                    folder = "the course's folder" if key == "." else key
                    cause = "irtbook" if is_installed(key) else f"a file in {folder}"
                    return f"{cause} changed" + f", and {uses.blind}" * bool(uses.blind)
        for library, version in receipt.versions.items():
            if self._versions().get(library) != version:
                return f"{library} is no longer version {version}"
        return None


def _by_key(state: Callable[[Path], str | None]) -> Callable[[str], str | None]:
    return cache(lambda key: state(path_of(key)))


def _place(result: Path, root: Path) -> Path:
    return root / RECEIPTS / f"{result.relative_to(root / RESULTS)}.json"
