"""Lists the course's pages: one for each notebook, and a report for each dataset."""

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
_SOLUTIONS_SUFFIX = "-solutions"


@dataclass(frozen=True)
class Page:
    """A page of the site, with the notebook that it is made from and that notebook's parameters."""

    name: str
    source: Path
    section: str = "Lessons"
    parameters: dict[str, Any] = field(default_factory=dict)

    @property
    def file(self) -> str:
        """The notebook's name as messages show it."""
        return display_name(self.source)

    @property
    def private(self) -> bool:
        """Whether the page is only for instructors, as every page made from a solution is."""
        return self.source.is_relative_to(SOLUTIONS)

    @property
    def site(self) -> str:
        """The name of the folder in results/ that the page is built into."""
        return "solutions" if self.private else "site"

    @property
    def ledger(self) -> Path:
        """The file of reviewed values. A private page's has a path that .gitignore excludes."""
        is_at_top = self.name.endswith(_SOLUTIONS_SUFFIX) or not self.private
        return LEDGERS / ("" if is_at_top else SOLUTIONS.name) / f"{self.name}.yaml"

    @property
    def published(self) -> Path:
        """The file of published figures that the page must reproduce."""
        return PUBLISHED / f"{self.name}.yaml"


def display_name(notebook: Path) -> str:
    """Return a notebook's name for messages, hiding the path of a report that irtbook ships."""
    return f"irtbook's {notebook.name}" if notebook.is_absolute() else str(notebook)


def all_pages(config: dict[str, Any]) -> dict[str, Page]:
    """Return all pages by name, in reading order."""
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


def ledger_predates_full_report(ledger: Path, notebook: Path) -> bool:
    """Return whether a full report's ledger was written for a different report.

    The full report is now the default, but did not exist when ledgers had format 1. Such a ledger
    holds another report's values, which must not be compared with this one's.
    """
    is_full = notebook.stem == REPORTS["full"]
    return is_full and ledger.exists() and b"format: 1" in ledger.read_bytes().splitlines()


def require_pages_of_published_figures(pages: dict[str, Page]) -> None:
    """Raise ConfigError if a file of published figures has no page, as after renaming a page."""
    expected = {page.published for page in pages.values()}
    for path in sorted([*PUBLISHED.glob("[!.]*.yaml"), *PUBLISHED.glob("[!.]*.yml")]):
        is_of_absent_solution = path.stem.endswith(_SOLUTIONS_SUFFIX) and not SOLUTIONS.exists()
        if path not in expected and not is_of_absent_solution:
            raise ConfigError(
                f"{path} holds published figures that no page checks."
                f"{did_you_mean(path.name, [page.name for page in expected])} "
                "Name it after its page, as PAGE.yaml, or delete it."
            )


def _lessons(config: dict[str, Any]) -> list[Page]:
    """Return the pages that the config lists, followed by one for each remaining notebook."""
    notebooks, solutions = _find_notebooks(NOTEBOOKS), _find_notebooks(SOLUTIONS)
    templates = {name: _report_notebook(name, notebooks) for name in REPORTS.values()}
    templates |= {f"{name}{_SOLUTIONS_SUFFIX}": path for name, path in solutions.items()}
    templates |= {f"{SOLUTIONS.name}/{name}": path for name, path in solutions.items()} | notebooks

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
    unlisted = [
        *notebooks.items(),
        *((f"{name}{_SOLUTIONS_SUFFIX}", path) for name, path in solutions.items()),
    ]
    return pages + [
        page(name, path, {})
        for name, path in unlisted
        if path not in taken and not name.startswith("_")
    ]


def _reports(config: dict[str, Any]) -> list[Page]:
    """Return a report page for each dataset that asks for one."""
    pages, notebooks = [], _find_notebooks(NOTEBOOKS)
    for name, dataset in config["datasets"].items():
        if (
            report := dataset.get("report", "bayes" if "formula" in dataset else "full")
        ) in REPORTS:
            parameters = {
                "dataset": name,
                "title": dataset.get("title", name),
                "description": dataset.get("description", ""),
            }
            source = _report_notebook(REPORTS[report], notebooks)
            pages.append(Page(f"report-{name}", source, "Reports", parameters))
    return pages


def _report_notebook(name: str, notebooks: dict[str, Path]) -> Path:
    """Return the course's own version of a report if it has one, or else irtbook's."""
    return notebooks.get(name, SHIPPED / NOTEBOOKS / f"{name}.md")


def _find_notebooks(folder: Path) -> dict[str, Path]:
    """Return a folder's notebooks by name, including templates, whose names begin with _."""
    found: dict[str, Path] = {}
    paths = [path for path in folder.glob("[!.]*") if path.suffix in _SUFFIXES]
    for path in sorted(paths, key=_natural_sort_key):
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


def _natural_sort_key(path: Path) -> list[Any]:
    """Return a key that sorts week-2 before week-10."""
    parts = re.split(r"(\d+)", path.name)
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]


def _is_empty(path: Path) -> bool:
    """Return whether this is a new file from JupyterLab in which nothing has been written."""
    # A damaged file counts as not empty, so that reading it reports the fault.
    with suppress(OSError, ValueError, KeyError, TypeError):
        if path.stat().st_size > 4096:
            return False
        if not (content := path.read_bytes().strip()):
            return path.stem.lower().startswith("untitled")
        if path.suffix == ".ipynb":
            return not any("".join(cell["source"]).strip() for cell in json.loads(content)["cells"])
    return False
