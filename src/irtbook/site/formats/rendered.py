"""One rendered page, as handed from the render stage to the stage that builds the site."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from irtbook.files import write_text


@dataclass(frozen=True)
class RenderedPage:
    name: str
    title: str
    summary: str
    body: str
    headings: list[dict[str, Any]]
    origins: dict[str, dict[str, Any]]  # the code and data behind each cell's numbers
    numbers: int
    claims: int
    drafts: list[str]
    published: list[dict[str, Any]]
    download: str  # the page as an .ipynb; empty for a page without code
    about: dict[str, Any] = field(default_factory=dict)  # module, status, authors, prerequisites
    file: str = ""  # the notebook's name in messages
    links: dict[str, str] = field(default_factory=dict)  # the file and line of each address

    def save(self, path: Path) -> None:
        write_text(path, json.dumps(asdict(self), ensure_ascii=False, indent=1))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(**json.loads(path.read_text(encoding="utf-8")))
