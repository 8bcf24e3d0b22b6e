"""The kernel that runs a page in a build: seeded, watched, and strict about what fails."""

import json
import os
import sys
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from irtbook.course.definition.located import LOADS, Located
from irtbook.course.layout import RESULTS
from irtbook.course.processes.figures import set_up_figures
from irtbook.course.processes.seeding import seed_everything
from irtbook.course.receipts.hooks import unwatched
from irtbook.course.receipts.watch import Watch
from irtbook.quotes.recording import observer
from irtbook.quotes.recording.strict import make_strict

PAGE = "IRTBOOK_PAGE"  # in the environment: the course's folder, the seed, and where to report


def main(_family: str, connection_file: str, *options: str) -> int:
    from ipykernel.kernelapp import IPKernelApp

    sys.argv = ["ipykernel_launcher", "-f", connection_file, *options]
    application = IPKernelApp.instance(parent_handle=1)  # no banner, and no watch on a parent
    application.initialize(sys.argv[1:])
    if "" not in sys.path:
        sys.path.insert(0, "")
    _prepare(application.shell, json.loads(os.environ[PAGE]))
    application.start()
    return 0


def _prepare(shell: Any, page: dict[str, Any]) -> None:
    watch = Watch(Path(page["course"]), own_code=True)

    def report(_: Any) -> None:
        with unwatched():
            so_far = {"uses": asdict(watch.uses()), "seconds": time.process_time()}
            Path(page["report"]).write_text(json.dumps(so_far), encoding="utf-8")

    def seed(_: Any) -> None:
        """No sooner, as IPython draws a tip for its banner whenever it is asked if it is ready."""
        shell.events.unregister("pre_run_cell", seed)
        seed_everything(page["seed"], observer.note_seed)

    make_strict(shell)
    shell.events.register("pre_run_cell", seed)
    _trace_origins(shell, watch, page["seed"])
    set_up_figures(shell)
    shell.events.register("post_run_cell", report)
    watch.start()
    if Path("matplotlibrc").exists():  # a warm matplotlib was imported in another folder
        import matplotlib

        matplotlib.rc_file("matplotlibrc", use_default_template=False)


def _trace_origins(shell: Any, watch: Watch, seed: int) -> None:
    loads = [Located.from_json(saved) for saved in json.loads(os.environ[LOADS]).values()]
    by_path = {path: located for located in loads for path in located.paths}

    def read(key: str, sha256: str) -> None:
        path = watch.course / key
        if located := next(filter(None, map(by_path.get, (path, *path.parents))), None):
            observer.note_load(located.sources, located.computation)
        elif not Path(key).is_relative_to(RESULTS):
            observer.note_file(path, sha256)

    observer.watch(shell, f"Seed of this page: {seed}")
    watch.observers.append(read)
    watch.on_blinding = observer.note_untraced
