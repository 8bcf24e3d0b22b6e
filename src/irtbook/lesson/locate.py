"""Finding a loaded result's files: in a build, in JupyterLab, or in a downloaded notebook."""

import contextlib
import io
import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from irtbook.course.definition.located import LOADS, Located
from irtbook.course.layout import CONFIG
from irtbook.errors import PageError
from irtbook.files import replacing

_standalone: dict[str, Any] = {}  # the config that a downloaded notebook brought


def run_standalone(
    config: Mapping[str, Any],
    files: Mapping[str, str] | None = None,
    helpers: Mapping[str, str] | None = None,
    library: Mapping[str, str] | None = None,
    page: str | None = None,
) -> None:
    """From now on `load` computes what it is asked for, in the folder irtbook-work.

    `files`, which the config names, and the modules of `library` are written to that folder.
    `helpers` are modules that go beside the notebook. `page` seeds randomness as the build did.
    """
    from irtbook.course.definition.config import checked_config
    from irtbook.course.definition.course import Course
    from irtbook.course.distribution.portable import WORK
    from irtbook.course.processes.seeding import seed_everything

    for name, text in {**(files or {}), **(library or {})}.items():
        if _text(WORK / name) != text:
            _unpack(WORK / name, text)
    for name, text in (helpers or {}).items():
        if (found := _text(Path(name))) is None:
            _unpack(Path(name), text)
        elif found != text:
            print(f"Your {name} differs from the lesson's. Delete it to get that.", file=sys.stderr)
    # A package's module is imported from some folder above it.
    above = {folder for name in library or {} for folder in Path(name).parents}
    folders = [WORK / folder for folder in sorted({Path(), *above})]
    folders = [folder.absolute() for folder in folders if not (folder / "__init__.py").exists()]
    sys.path += [str(folder) for folder in folders if str(folder) not in sys.path]
    _standalone.clear()
    _standalone.update(checked_config({"mirror": ".", **config}))
    if page:
        seed_everything(Course(_standalone).seed(f"page/{page}"))


def locate(kind: str, *names: str) -> Located:
    """The files, and in a build the data and seeds that they came from."""
    if LOADS in os.environ:
        declared = json.loads(os.environ[LOADS]).get(" ".join([kind, *names]))
        if declared is None:
            raise PageError(
                f"The build did not foresee load.{kind}{names}. Call it by that name in the "
                "notebook itself, with written-out arguments or parameters."
            )
        return Located.from_json(declared)
    return Located(_made_here(kind, names) if _standalone else _in_course(kind, names))


def course_folder() -> Path:
    return next((at for at in (Path.cwd(), *Path.cwd().parents) if (at / CONFIG).exists()), Path())


def _made_here(kind: str, names: tuple[str, ...]) -> list[Path]:
    from irtbook.course.definition.course import Course
    from irtbook.course.definition.loadable import FILE, results_of
    from irtbook.course.distribution.portable import WORK

    if kind == FILE:
        if (carried := WORK / Path(*names)).is_file():
            return [carried]
        if not (path := Path(Path(*names).name)).exists():
            raise PageError(
                f"This notebook needs the file {path}. Put it in the notebook's folder."
            )
        return [path]
    with contextlib.redirect_stdout(io.StringIO()):
        return [result.update() for result in results_of(Course(_standalone, WORK), kind, names)]


def _in_course(kind: str, names: tuple[str, ...]) -> list[Path]:
    from irtbook.course.definition.course import Course
    from irtbook.course.definition.loadable import FILE, results_of

    with contextlib.chdir(course_folder()):
        results = [] if kind == FILE else results_of(Course.open(), kind, names)
        paths = [result.path.absolute() for result in results] or [Path(*names).absolute()]
        for path in paths:
            if not path.exists():
                raise PageError(f"{path} has not been built. Save the notebook and run snakemake.")
        if reason := next(filter(None, (result.why_stale() for result in results)), None):
            print(f"This result is out of date, as {reason}. Run snakemake.", file=sys.stderr)
    return paths


def _text(path: Path) -> str | None:
    return path.read_bytes().decode(errors="surrogateescape") if path.exists() else None


def _unpack(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(text.encode(errors="surrogateescape"))
