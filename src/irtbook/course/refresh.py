"""Bringing the site up to date in this process, when no page needs to run again.

It runs the build's own steps and leaves their receipts, so the bytes are a build's, and the next
build has nothing to do.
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
from irtbook.course.processes.run import skip_slow_imports
from irtbook.course.receipts.fingerprints import (
    file_state,
    files_of_tree,
    library_versions,
    tree_state,
)
from irtbook.course.receipts.receipt import Receipt
from irtbook.course.receipts.uses import is_installed
from irtbook.course.steps.pages import THEME, execute
from irtbook.course.steps.site import assemble, exported_tables, pages_of


def _installation() -> Any:
    modules = {path: file_state(path) for path in PACKAGE.rglob("*.py")}
    return modules, tree_state(THEME), library_versions()


_AS_IMPORTED = _installation()


def warm_up() -> None:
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
    """Check, render and assemble what is stale. Or do nothing, and say why it takes Snakemake."""
    lock = lock_course()
    try:
        course, last = Course.open(), _last_build()
        course.unreachable = last.get("unreachable", {})
        if reason := _why_snakemake(course, site, last):
            return reason
        with redirect_stdout(io.StringIO()):
            assemble.at(course, site).update()
        return None
    finally:
        lock.release()


def watched() -> set[Path]:
    """The files, there or not, and the folders whose change could alter a page."""
    last = _last_build()
    keys = {*last.get("inputs", []), *last.get("own_rules", [])}
    keys |= {
        str(RESOURCES / file) for file, remedy in last.get("unreachable", {}).items() if remedy
    }
    for receipt in filter(None, map(Receipt.read, RECEIPTS.rglob("*.json"))):
        keys |= {*receipt.uses.files, *receipt.uses.listings, *receipt.uses.trees}
        for tree in (Path(key) for key in receipt.uses.trees if not is_installed(key)):
            keys |= {str(path) for path in files_of_tree(tree)}
    paths = {Path(key) for key in keys if not is_installed(key)}
    paths = {path for path in paths if not path.is_relative_to(RESULTS)}
    return {path.absolute() for path in (*paths, CONFIG.parent, NOTEBOOKS, Path("Snakefile"))}


def _why_snakemake(course: Course, site: str, last: dict[str, Any]) -> str | None:
    if not last:
        return "the course has not been built"
    if _installation() != _AS_IMPORTED:
        return "irtbook or a library has changed since this process began"
    for path, state in last["own_rules"].items():
        if tree_state(path) != state:
            return f"{path} changed"
    if last["own_rules_failed"]:
        return "the last build did not finish the course's own rules"
    pages = pages_of(course, site)
    for result in [*(execute.at(course, page) for page in pages), *exported_tables(course, site)]:
        if reason := result.why_stale():
            return f"{result.step.name} {' '.join(result.names)} must run, as {reason}"
    return None


def _last_build() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return dict(json.loads(LAST_BUILD.read_bytes()))
    return {}
