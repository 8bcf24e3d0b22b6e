"""Tells `irtbook.leaks` what a course publishes, and which of its tables are not public."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from irtbook.course.definition.course import Course
from irtbook.course.layout import LEDGERS, NOTEBOOKS, RESOURCES, RESULTS
from irtbook.course.steps.analyses import prepare
from irtbook.course.steps.pages import THEME, execute
from irtbook.data.sources import Source, all_sources, is_public
from irtbook.errors import DataError
from irtbook.site import runtime

if TYPE_CHECKING:
    from irtbook.leaks.scan import PrivateTable

_DATA = Path("data")  # Git ignores this folder in a new course.


def leaks(course: Course) -> list[str]:
    """Return a reason for each place where the site or a ledger holds something private."""
    from irtbook.leaks.scan import cells_of, find_leaks

    site, pages = RESULTS / "site", course.pages.values()
    ours = {site / path.relative_to(THEME) for path in THEME.rglob("*")}
    skipped = {".git", runtime.FOLDER}
    files = [p for p in site.rglob("*") if p not in ours and skipped.isdisjoint(p.parts)]
    files = [path for path in files if path.suffix != ".whl" and path != site / runtime.LAZY_LOADER]
    solutions = {page.ledger for page in pages if page.private}
    files += [path for path in LEDGERS.glob("*.yaml") if path not in solutions]
    runs = {page.name: execute.path(page.name) for page in pages if not page.private}
    cells = [cell for n, run in runs.items() for cell in cells_of(n, course.notebook(n), run)]
    datasets = course.config["datasets"].values()
    wording = [[d.get(key) for key in ("texts", "labels", "missing", "title")] for d in datasets]
    return find_leaks(
        sorted(path for path in files if path.is_file()),
        cells,
        list(_private_tables(course)),
        [json.dumps(wording, ensure_ascii=False)],
        sorted(NOTEBOOKS.glob("*.ipynb")),  # Jupyter saves its outputs in these.
    )


def _private_tables(course: Course) -> Iterator["PrivateTable"]:
    """Yield each source that is not public, and each other table in the folder data/."""
    from irtbook.data.settings.parsed import Settings
    from irtbook.leaks.scan import PrivateTable
    from irtbook.leaks.values import private_columns

    datasets = course.config["datasets"]
    items = [item for entry in datasets.values() for item in Settings(entry).items]

    def columns(readings: Sequence[tuple[Path, Any]], named_only: bool = False) -> Iterator[Any]:
        for path, dataset in readings:
            with suppress(DataError):  # A file that only the author's code reads may be no table.
                yield from private_columns(path, dataset, items, named_only)

    paths = set()
    for name, entry in all_sources(course.config):
        paths.add((path := Source.from_config(name, entry).path(RESOURCES)).resolve())
        users = {key: d for key, d in datasets.items() if (name, entry) in course.sources(key)}
        readings = [(prepare.path(key), d) for key, d in users.items() if "prepare" in d]
        readings += [(path, d) for d in users.values() if "prepare" not in d] or [(path, {})]
        if not is_public(entry):
            remedy = f"add `may_show: [{{column}}]` to the source {name}"
            may_show = entry.get("may_show", ())
            yield PrivateTable(f"the source {name}", columns(readings), may_show, remedy)
    for path in sorted(_DATA.rglob("*.*")):
        if path.is_file() and path.resolve() not in paths:
            remedy = "list the file under `sources`, with `may_show: [{column}]`"
            yield PrivateTable(str(path), columns([(path, {})], named_only=True), (), remedy)
