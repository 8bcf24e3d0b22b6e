"""The course's pages: its notebooks, and a report for each dataset."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from irtbook.course.layout import LEDGERS, NOTEBOOKS, PUBLISHED, SHIPPED, SOLUTIONS
from irtbook.errors import ConfigError, did_you_mean

REPORTS = {"full": "full-report", "tree": "tree-report", "bayes": "bayes-report"}
_LAST_SECTIONS = ("Reports", "About")
_SUFFIXES = (".md", ".qmd", ".ipynb")
_SOLVED = "-solutions"


@dataclass(frozen=True)
class Page:
    name: str
    source: Path
    section: str = "Lessons"
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def file(self) -> str:
        return in_messages(self.source)

    @property
    def private(self) -> bool:
        """Whether it is for instructors, as is every page made from a solution."""
        return self.source.is_relative_to(SOLUTIONS)

    @property
    def site(self) -> str:
        return "solutions" if self.private else "site"

    @property
    def ledger(self) -> Path:
        """A private page's is where a course's .gitignore keeps it out of Git."""
        is_plainly_named = self.name.endswith(_SOLVED) or not self.private
        return LEDGERS / ("" if is_plainly_named else SOLUTIONS.name) / f"{self.name}.yaml"

    @property
    def published(self) -> Path:
        return PUBLISHED / f"{self.name}.yaml"


def in_messages(notebook: Path) -> str:
    """A shipped report lies deep within the installation, where nobody should edit it."""
    return f"irtbook's {notebook.name}" if notebook.is_absolute() else str(notebook)


def all_pages(config: dict[str, Any]) -> dict[str, Page]:
    """In reading order."""
    pages: dict[str, Page] = {}
    found = [*_lessons(config), *_reports(config)]
    sections = [*(p.section for p in found if p.section not in _LAST_SECTIONS), *_LAST_SECTIONS]
    found.sort(key=lambda page: (page.private, page.name != "index", sections.index(page.section)))
    for page in found:
        if pages.setdefault(page.name, page) is not page:
            raise ConfigError(
                f"{pages[page.name].file} and {page.file} both give the page '{page.name}'. "
                "Rename one of them."
            )
    return pages


def public_pages(config: dict[str, Any]) -> list[Page]:
    return [page for page in all_pages(config).values() if not page.private]


def is_of_another_report(ledger: Path, notebook: Path) -> bool:
    """Ledgers of format 1 are older than the full report, which is now the default."""
    is_full = notebook.stem == REPORTS["full"]
    return is_full and ledger.exists() and b"format: 1" in ledger.read_bytes().splitlines()


def require_pages_of_published_figures(pages: dict[str, Page]) -> None:
    """Renaming a page must not drop its assertions."""
    claimed = {page.published for page in pages.values()}
    for path in sorted([*PUBLISHED.glob("[!.]*.yaml"), *PUBLISHED.glob("[!.]*.yml")]):
        is_kept_elsewhere = path.stem.endswith(_SOLVED) and not SOLUTIONS.exists()
        if path not in claimed and not is_kept_elsewhere:
            raise ConfigError(
                f"{path} holds published figures that no page checks."
                f"{did_you_mean(path.name, [page.name for page in claimed])} "
                "Name it after its page, as PAGE.yaml, or delete it."
            )


def _lessons(config: dict[str, Any]) -> list[Page]:
    own, solved = _notebooks(NOTEBOOKS), _notebooks(SOLUTIONS)
    templates = {name: _report_notebook(name, own) for name in REPORTS.values()}
    templates |= {f"{name}{_SOLVED}": path for name, path in solved.items()}
    templates |= {f"{SOLUTIONS.name}/{name}": path for name, path in solved.items()} | own

    def page(name: str, source: Path, settings: dict[str, Any]) -> Page:
        section = "Solutions" if source.is_relative_to(SOLUTIONS) else "Lessons"
        return Page(name, source, settings.get("section", section), settings.get("parameters", {}))

    pages = []
    for name, settings in config["pages"].items():
        notebook = (settings or {}).get("notebook", name)
        if notebook not in templates:
            raise ConfigError(
                f"The config lists the page '{name}', but there is no {NOTEBOOKS}/{notebook}.md."
                f"{did_you_mean(notebook, templates) or ' Add the notebook or remove the entry.'}"
            )
        pages.append(page(name, templates[notebook], settings or {}))
    taken = {page.source for page in pages} | {templates[name] for name in REPORTS.values()}
    unlisted = [*own.items(), *((f"{name}{_SOLVED}", path) for name, path in solved.items())]
    return pages + [
        page(name, path, {})
        for name, path in unlisted
        if path not in taken and not name.startswith("_")
    ]


def _reports(config: dict[str, Any]) -> list[Page]:
    pages, own = [], _notebooks(NOTEBOOKS)
    for name, dataset in config["datasets"].items():
        if (
            report := dataset.get("report", "bayes" if "formula" in dataset else "full")
        ) in REPORTS:
            parameters = {
                "dataset": name,
                "title": dataset.get("title", name),
                "description": dataset.get("description", ""),
            }
            source = _report_notebook(REPORTS[report], own)
            pages.append(Page(f"report-{name}", source, "Reports", parameters))
    return pages


def _report_notebook(name: str, own: dict[str, Path]) -> Path:
    return own.get(name, SHIPPED / NOTEBOOKS / f"{name}.md")


def _notebooks(folder: Path) -> dict[str, Path]:
    """With those whose names begin with _, which are no pages but may be templates."""
    found: dict[str, Path] = {}
    paths = [path for path in folder.glob("[!.]*") if path.suffix in _SUFFIXES]
    for path in sorted(paths, key=_counting_up):
        if _is_empty(path):
            continue
        if path.name.startswith("_"):
            found.setdefault(path.stem, path)
        elif not re.fullmatch(r"\w[\w-]*", path.stem):
            raise ConfigError(
                f"{path} cannot name a page. Rename it with letters, digits and hyphens only, "
                "or begin its name with _ to leave it out."
            )
        elif found.setdefault(path.stem, path) != path:
            raise ConfigError(f"{found[path.stem]} and {path} are the same page. Keep only one.")
    return found


def _counting_up(path: Path) -> list[Any]:
    """So that week-2 comes before week-10."""
    parts = re.split(r"(\d+)", path.name)
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def _is_empty(path: Path) -> bool:
    """As JupyterLab leaves a new file that nothing was written in."""
    with suppress(OSError, ValueError, KeyError, TypeError):  # reading it will say what is wrong
        if path.stat().st_size > 4096:
            return False
        if not (content := path.read_bytes().strip()):
            return path.stem.lower().startswith("untitled")
        if path.suffix == ".ipynb":
            return not any("".join(cell["source"]).strip() for cell in json.loads(content)["cells"])
    return False
