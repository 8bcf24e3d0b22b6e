"""From results to one page: running it, checking it, setting it. Each imports what it needs."""

import json
import os
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from irtbook.course.definition.course import Course
from irtbook.course.definition.loadable import FILE, results_of
from irtbook.course.definition.located import LOADS, Located
from irtbook.course.definition.pages import in_messages, is_of_another_report
from irtbook.course.distribution.portable import portable_config, set_up_cell
from irtbook.course.layout import BIBLIOGRAPHY, IMAGES, NOTEBOOKS, PACKAGE, SHIPPED_BIBLIOGRAPHY
from irtbook.course.processes import run
from irtbook.course.receipts.fingerprints import digest, file_state, tree_state
from irtbook.course.receipts.hooks import unwatched
from irtbook.course.receipts.uses import Uses
from irtbook.course.steps.analyses import existing
from irtbook.course.steps.exports import export
from irtbook.course.steps.step import STEPS, Result, Settings, Work, step
from irtbook.errors import ConfigError, PageError
from irtbook.files import replacing, write_text

if TYPE_CHECKING:
    from irtbook.quotes.review.check import CheckedPage

THEME = PACKAGE / "site" / "theme"
_TABLES = Path(export.pattern).parts[:2]
_INJECTED = "injected-parameters"  # the tag of the cell that papermill adds
_last_checked: dict[str, Any] = {}  # a preview checks and then renders a page in one process


def loaded_results(course: Course, page: str) -> dict[str, list[Result]]:
    """By call, such as "fit survey tree". A file counts if it is one of the exported tables."""
    found = {}
    for load in course.loads(page):
        try:
            if load.kind != FILE:
                found[load.call] = results_of(course, load.kind, load.arguments)
            elif len(load.arguments) != 1:
                raise ConfigError("load.file takes one path, from the course's folder.")
            elif len(parts := Path(*load.arguments).parts) > 3 and parts[:2] == _TABLES:
                found[load.call] = [export.at(course, *parts[2:4])]
            else:
                found[load.call] = []
        except ConfigError as error:
            raise PageError(f"{load.place}: {error}") from error
    return found


def _running(course: Course, page: str) -> Settings:
    described, loaded = course.page(page), loaded_results(course, page)
    return {
        "notebook": str(described.source),
        "code": course.notebook(page).code_digest,
        "parameters": described.parameters,
        "loads": {
            call: [[result.step.name, *result.names] for result in results]
            for call, results in loaded.items()
        },
        "seed": course.seed(f"page/{page}"),
        "timeout": course.config["cell_timeout"],
    }


@step("results/executed/{page}.ipynb", _running)
def execute(work: Work, page: str) -> None:
    from irtbook.course.processes.kernel import PAGE
    from irtbook.quotes.notebooks.notebook import read_notebook
    from irtbook.quotes.recording.execute import run_cells, save_run
    from irtbook.site.verify_live_cell import rehearse

    settings, source = work.settings, Path(work.settings["notebook"])
    with unwatched():  # its code is among the settings, and its prose must start no kernel
        notebook = read_notebook(source, in_messages(source))
    if notebook.code_digest != settings["code"]:
        raise PageError(f"{notebook.file} was edited during the build. Run snakemake again.")
    loads = {call: _located(work, call, needs) for call, needs in settings["loads"].items()}
    os.environ[LOADS] = json.dumps({call: located.to_json() for call, located in loads.items()})

    with unwatched(), tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "uses.json")
        told = {"course": str(Path.cwd()), "name": page, "seed": settings["seed"]}
        os.environ[PAGE] = json.dumps(told | {"report": str(report)})
        folder = NOTEBOOKS if NOTEBOOKS.is_dir() else Path()
        launcher = [*run.command("kernel"), str(os.getpid())]
        ran = run_cells(notebook, settings["parameters"], folder, settings["timeout"], launcher)
        if notebook.code:
            reported = json.loads(report.read_bytes())
            work.elsewhere = Uses(**reported["uses"])
            print(f"The kernel took {reported['seconds']:.2f} CPU seconds.")
        outputs = [cell.outputs for cell in ran.cells if _INJECTED not in cell.metadata.tags]
        cells = zip(notebook.code, outputs, strict=True)
        rehearse([(cell.source, cell.place, shown) for cell, shown in cells if "live" in cell.tags])
    for path in work.undeclared_results(work.elsewhere):
        raise PageError(
            f"{notebook.file} reads {path}, which the build would not bring up to date first. "
            f'Take the path from load.file("{path}").'
        )
    with unwatched():
        save_run(ran, notebook, work.computation(work.uses()), work.output)


def _located(work: Work, call: str, needs: list[list[str]]) -> Located:
    paths = [work.need(STEPS[name], *names) for name, *names in needs]
    receipts = work.receipts(paths)
    origins = [*dict.fromkeys(origin for receipt in receipts for origin in receipt.origins)]
    computation: Any = sorted({receipt.computation for receipt in receipts})
    # How many replicates there are matters, and how they are split into batches does not.
    computation += [receipt.settings.get("replicates", [0, 0])[1] for receipt in receipts[-1:]]
    kind, _, file = call.partition(" ")
    if kind == FILE:
        work.depend_on(*(paths := [Path(file)]))
        if not receipts:
            computation = tree_state(file)
            origins = [f"Data: {Path(file).name}, SHA-256 {computation}"]
    return Located([path.absolute() for path in paths], origins, digest(computation)[:16])


def _checking(course: Course, page: str) -> Settings:
    described = course.page(page)
    return {
        "notebook": str(described.source),
        "ledger": str(described.ledger),
        "published": str(described.published),
        "constants": [*map(str, course.config["constants"])],
        "language": course.config["language"],
    }


@step("results/checked/{page}.txt", _checking)
def check(work: Work, page: str) -> None:
    checked = _checked(work.settings, work.need(execute, page))
    if failures := checked.failures(page):
        print(*checked.moved, sep="\n")
        raise PageError("\n".join(failures))
    report = checked.report()
    write_text(work.output, report)
    print(report)


def checked_page(course: Course, page: str) -> "CheckedPage":
    """The page's last run, held against its prose, its ledger and its published figures."""
    return _checked(_checking(course, page), execute.at(course, page).path)


def _checked(settings: Settings, executed: Path) -> "CheckedPage":
    from irtbook.quotes.notebooks.notebook import read_notebook
    from irtbook.quotes.review.check import CheckedPage

    source, ledger, published = (Path(settings[k]) for k in ("notebook", "ledger", "published"))
    file, wording = in_messages(source), (settings["constants"], settings["language"])
    given: list[Any] = [read_notebook(source, file), wording]
    given += [(path, file_state(path)) for path in (executed, ledger, published)]
    if _last_checked.get("given") != given:
        reviewed = None if is_of_another_report(ledger, source) else ledger
        page = CheckedPage(source, file, executed, reviewed, published, *wording)
        _last_checked.update(given=given, page=page)
    return _last_checked["page"]


def _setting(course: Course, page: str) -> Settings:
    style = course.config["csl"]
    return _checking(course, page) | {
        "csl": style and existing(style),
        "words": course.config["words"],
    }


def _rendering(course: Course, page: str) -> Settings:
    loaded_results(course, page)  # for its message, if a load names no entry
    return _setting(course, page) | {
        "parameters": course.page(page).parameters,
        "download": portable_config(course, course.loads(page)),
    }


@step("results/rendered/{page}.json", _rendering)
def render(work: Work, page: str) -> None:
    from irtbook.site.formats.web import render as render_page

    checked, library, words = _ready_to_set(work, page)
    parameters = [f"{name} = {value!r}" for name, value in work.settings["parameters"].items()]
    (receipt,) = work.receipts([execute.path(page)])
    set_up = set_up_cell(page, checked.notebook, work.settings["download"], receipt.uses, words)
    rendered = render_page(page, checked, library, "\n".join(parameters), set_up, words)
    rendered.save(work.output)
    print(f"{rendered.title}: {rendered.numbers} numbers, {rendered.claims} claims")


@step("results/handouts/{page}.{form}", lambda course, page, form: _setting(course, page))
def typeset(work: Work, page: str, form: str) -> None:
    from irtbook.site.formats.handout import handout

    checked, library, words = _ready_to_set(work, page)
    with replacing(work.output) as scratch:
        scratch.write_bytes(handout(page, checked, library, IMAGES, form, words))


def _ready_to_set(work: Work, page: str) -> tuple["CheckedPage", Any, Any]:
    """The page, the works that it may cite, and the theme's words."""
    from irtbook.site.content.citations import Library
    from irtbook.site.words import Words

    settings = work.settings
    work.need(check, page)
    checked = _checked(settings, work.need(execute, page))
    style = Path(settings["csl"]) if settings["csl"] else None
    library = Library([SHIPPED_BIBLIOGRAPHY, BIBLIOGRAPHY], style)
    # Pandoc or a cache reads these, unseen.
    named = [checked.notebook.folder / name for name in checked.notebook.files]
    work.depend_on(THEME, *library.bibliographies, *named, *filter(None, [style]))
    return checked, library, Words(settings["language"], settings["words"])
