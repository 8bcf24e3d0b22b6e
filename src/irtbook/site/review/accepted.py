"""Keeps what each cell showed when it was accepted, so that a change can be shown beside it.

A ledger holds only a summary of a figure, so the figure itself is kept among the results. Each file
is named by a digest of its entry in the ledger. A file is therefore found only while the ledger
still has that entry, whichever branch is checked out and wherever the folder was copied from.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from irtbook.files import write_text
from irtbook.quotes.review.ledger import Ledger


class AcceptedOutputs:
    """The stored outputs and images of one page, whose ledger is `reviewed`."""

    def __init__(self, folder: Path, reviewed: Ledger) -> None:
        self._folder = folder
        self._files = self._files_of(reviewed)

    def html(self, name: str) -> str | None:
        """Returns the HTML of the output or image as it was reviewed, if that is at hand."""
        file = self._files.get(name)
        return file.read_text(encoding="utf-8") if file and file.exists() else None

    def update(
        self, shown: Mapping[str, Callable[[], str]], changed: Collection[str], accepted: Ledger
    ) -> None:
        """Stores what the page shows now, and deletes what no ledger can ask for.

        `shown` gives the HTML of each output and image. Those in `changed` are stored under their
        entries in `accepted`, the ledger that accepting the page would write.
        """
        pending = self._files_of(accepted)
        for name, html in shown.items():
            if name in changed and name in pending:
                write_text(pending[name], html())
            elif name not in changed:
                for file in {self._files.get(name), pending.get(name)}:
                    if file and not file.exists():
                        write_text(file, html())
        for file in set(self._folder.glob("[!.]*.html")) - {
            *self._files.values(),
            *pending.values(),
        }:
            file.unlink(missing_ok=True)

    def _files_of(self, ledger: Ledger) -> dict[str, Path]:
        values: dict[str, list[Any]] = defaultdict(list)  # those of each table and widget
        for name, value in sorted(ledger.values.items()):
            texts = sorted(ledger.texts.get(name, {}).items())
            values[name.partition(" / ")[0]].append((name, texts or value.value))
        entries = {name: (name, each, values[name]) for name, each in ledger.snapshots.items()}
        return {
            name: self._folder / f"{hashlib.sha256(repr(entry).encode()).hexdigest()[:16]}.html"
            for name, entry in entries.items()
        }
