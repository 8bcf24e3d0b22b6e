"""What surrounds a script or a function of the course's author while a step runs it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from irtbook.course.processes.seeding import seed_everything
from irtbook.course.receipts.uses import is_installed
from irtbook.course.steps.step import Work
from irtbook.errors import ConfigError


@contextmanager
def running_own_code(work: Work, seed: int = 0) -> Iterator[None]:
    """Seed it, and name among the result's origins the data files that it reads."""
    before, path, modules = work.watch.uses().files, list(sys.path), set(sys.modules)
    if work.is_alone:  # in a notebook, this would disturb the notebook's own random numbers
        seed_everything(seed)
    try:
        yield
        uses = work.watch.uses()
    finally:
        # In a notebook the next run must meet the author's modules as they are by then.
        sys.path[:] = path
        for name in sys.modules.keys() - modules:
            file = getattr(sys.modules[name], "__file__", None)
            if file and Path(file).resolve().is_relative_to(work.root.resolve()) and work.root.name:
                del sys.modules[name]
    for key in work.undeclared_results(uses):
        if key not in before and ".partial." not in key:
            raise ConfigError(
                f"It reads {key}, which the build would not bring up to date first. "
                "List the file under `files` of a step, or make this a rule in your Snakefile."
            )
    work.origins += [
        f"Data: {Path(key).name}, SHA-256 {state}"
        for key, state in uses.files.items()
        if state not in (None, "folder") and key not in before and not is_installed(key)
        if not key.endswith(".py") and ".partial." not in key
    ]
