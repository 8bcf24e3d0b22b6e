"""One of Snakemake's jobs, in its worker: a step, with its settings on the standard input."""

import gc
import json
import os
import sys
import time
import traceback
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path

from irtbook.course.processes.failures import CONSOLE, FAILURE_MARK
from irtbook.course.steps.step import STEPS, Work
from irtbook.errors import IrtbookError

_STEPS_IN = {
    "analysis": ("irtbook.course.steps.authors", "irtbook.course.steps.exports"),
    "pages": ("irtbook.course.steps.site",),
}


def main(family: str, name: str, output: str, log: str, threads: str) -> int:
    gc.set_threshold(50_000)
    for module in _STEPS_IN[family]:
        import_module(module)
    step = STEPS[name]
    work = Work(step, step.names_in(output), json.load(sys.stdin.buffer), int(threads))
    try:
        with Path(log).open("w", encoding="utf-8") as file, redirect_stdout(file):
            return _attempt(work, log)
    except OSError as error:
        print(f"Could not keep the log {log}: {error.strerror}", file=sys.stderr)
        return 1


def _attempt(work: Work, log: str) -> int:
    try:
        work.do()
    except Exception as error:
        if not isinstance(error, IrtbookError) or error.__cause__:
            print(traceback.format_exc())
        if isinstance(error, IrtbookError):
            message = str(error)
        elif isinstance(error, OSError):
            message = f"Could not {work}: {error}. Put that right and run again."
        else:
            message = f"Could not {work}: {error!r}. The traceback is in {log}."
        print(FAILURE_MARK + message)
        if CONSOLE not in os.environ:
            print(message, file=sys.stderr)
        return 1
    print(f"This job took {time.process_time():.2f} CPU seconds.")
    return 0
