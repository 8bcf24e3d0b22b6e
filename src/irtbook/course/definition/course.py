"""A course as its files describe it at one moment."""

import zlib
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from irtbook.course.layout import CONFIG
from irtbook.course.receipts.receipt import Present

if TYPE_CHECKING:
    from irtbook.course.definition.config import Config
    from irtbook.course.definition.loads import Load
    from irtbook.course.definition.pages import Page
    from irtbook.quotes.notebooks.notebook import Notebook

REPLICATES = 200
BATCH = 200


class Course:
    """Paths go from the working directory, but results and downloads lie under `root`."""

    def __init__(self, config: "Config", root: Path = Path()) -> None:
        self.config, self.root = config, root
        self.unreachable: dict[str, str | None] = {}  # the remedy, by a source's file
        self._notebooks: dict[Path, Notebook] = {}
        self._loads: dict[str, list[Load]] = {}
        self.look_again()

    @classmethod
    def open(cls) -> Self:
        from irtbook.course.definition.config import checked_config, read_config

        return cls(checked_config(read_config(CONFIG)))

    def look_again(self) -> None:
        """Forget which results were current, as after making one."""
        self.present = Present()
        self.verdicts: dict[Path, str | None] = {}

    @cached_property
    def pages(self) -> "dict[str, Page]":
        from irtbook.course.definition.pages import all_pages

        return all_pages(self.config)

    def page(self, name: str) -> "Page":
        from irtbook.errors import ConfigError, did_you_mean

        if name not in self.pages:
            raise ConfigError(f"There is no page '{name}'.{did_you_mean(name, self.pages)}")
        return self.pages[name]

    def notebook(self, name: str) -> "Notebook":
        from irtbook.quotes.notebooks.notebook import read_notebook

        page = self.page(name)
        if page.source not in self._notebooks:
            self._notebooks[page.source] = read_notebook(page.source, page.file)
        return self._notebooks[page.source]

    def loads(self, name: str) -> "list[Load]":
        from irtbook.course.definition.loads import find_loads

        if name not in self._loads:
            self._loads[name] = find_loads(self.notebook(name), self.page(name).parameters)
        return self._loads[name]

    def entry(self, section: str, name: str) -> Any:
        from irtbook.course.definition.config import entry

        return entry(self.config, section, name)

    def seed(self, name: str) -> int:
        """From the course's seed and a name, never from the order that jobs run in."""
        return zlib.crc32(f"{self.config['seed']}/{name}".encode())

    def batches(self, simulation: str) -> list[tuple[int, int]]:
        """The first and the last replicate of each."""
        described = self.entry("simulations", simulation)
        total, size = described.get("replicates", REPLICATES), described.get("batch", BATCH)
        return [(first, min(first + size, total) - 1) for first in range(0, total, size)]

    def sources(self, dataset: str) -> list[tuple[str, dict[str, Any]]]:
        """The name and the entry of its source, then of those that its script also reads."""
        described = self.entry("datasets", dataset)
        return [
            (given, self.entry("sources", given)) if isinstance(given, str) else (dataset, given)
            for given in [described["source"], *described.get("prepare", {}).get("with", [])]
        ]
