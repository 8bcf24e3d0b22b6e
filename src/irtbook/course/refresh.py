"""Updates the site without starting Snakemake, when no page's code has to run again.

It runs the same steps as a build and saves their receipts. The site therefore has the same bytes as
after a build, and the next build has nothing to do.
"""

import io
import json
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

from irtbook.course.definition.course import Course
from irtbook.course.layout import (
    CONFIG,
    LAST_BUILD,
    NOTEBOOKS,
    PACKAGE,
    RECEIPTS,
    RESOURCES,
    RESULTS,
)
from irtbook.course.lock import lock_course
from irtbook.course.processes.worker import skip_slow_imports
from irtbook.course.receipts.fingerprints import (
    file_state,
    files_of_tree,
    library_versions,
    tree_state,
)
from irtbook.course.receipts.receipt import Receipt
from irtbook.course.receipts.uses import is_irtbook_file
from irtbook.course.steps.pages import THEME, execute
from irtbook.course.steps.site import assemble, exported_tables, pages_of


def _installation_state() -> Any:
    """Return a value that changes when irtbook's code, its theme or a library's version does."""
    modules = {path: file_state(path) for path in PACKAGE.rglob("*.py")}
    return modules, tree_state(THEME), library_versions()


_INSTALLATION_AT_IMPORT = _installation_state()


def preload_modules() -> None:
    """Import what `refresh` needs, so that the first edit is as quick as the rest."""
    skip_slow_imports()
    for module in (
        "course.definition.config",
        "quotes.review.check",
        "site.formats.web",
        "site.assembly.assemble",
    ):
        import_module(f"irtbook.{module}")
    import_module("jsonschema")


def refresh(site: str = "site") -> str | None:
    """Check, render and assemble the stale parts of the site, and return None.

    If that is not enough to update the site, change nothing and return the reason why Snakemake has
    to run.
    """
    lock = lock_course()
    try:
        course, last_build = Course.open(), _read_last_build()
        course.unreachable = last_build.get("unreachable", {})
        if reason := _why_snakemake_is_needed(course, site, last_build):
            return reason
        with redirect_stdout(io.StringIO()):
            assemble.result(course, site).update()
        return None
    finally:
        lock.release()


def watched_paths() -> set[Path]:
    """Return the files and folders whose change could alter a page. Some may not exist yet."""
    last_build = _read_last_build()
    keys = {*last_build.get("inputs", []), *last_build.get("own_rules", [])}
    keys |= {
        str(RESOURCES / file)
        for file, remedy in last_build.get("unreachable", {}).items()
        if remedy
    }
    for receipt in filter(None, map(Receipt.read, RECEIPTS.rglob("*.json"))):
        keys |= {*receipt.uses.files, *receipt.uses.listings, *receipt.uses.trees}
        for tree in (Path(key) for key in receipt.uses.trees if not is_irtbook_file(key)):
            keys |= {str(path) for path in files_of_tree(tree)}
    paths = {Path(key) for key in keys if not is_irtbook_file(key)}
    paths = {path for path in paths if not path.is_relative_to(RESULTS)}
    return {path.absolute() for path in (*paths, CONFIG.parent, NOTEBOOKS, Path("Snakefile"))}


def _why_snakemake_is_needed(course: Course, site: str, last_build: dict[str, Any]) -> str | None:
    if not last_build:
        return "the course has not been built"
    if _installation_state() != _INSTALLATION_AT_IMPORT:
        return "irtbook or a library has changed since this process began"
    for path, state in last_build["own_rules"].items():
        if tree_state(path) != state:
            return f"{path} changed"
    if last_build["own_rules_failed"]:
        return "the last build did not finish the course's own rules"
    pages = pages_of(course, site)
    for result in [
        *(execute.result(course, page) for page in pages),
        *exported_tables(course, site),
    ]:
        if reason := result.why_stale():
            return f"{result.step.name} {' '.join(result.names)} must run, as {reason}"
    return None


def _read_last_build() -> dict[str, Any]:
    """Return the record that the last build saved, or an empty one if there is none."""
    with suppress(OSError, ValueError):
        return dict(json.loads(LAST_BUILD.read_bytes()))
    return {}
