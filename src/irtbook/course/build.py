"""One run of Snakemake on a course: its lock, its workers, what it reruns, and its last word."""

import atexit
import functools
import json
import logging
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from irtbook.course.definition.config import checked_config
from irtbook.course.definition.course import Course
from irtbook.course.layout import CONFIG, LAST_BUILD, RECEIPTS, RESULTS
from irtbook.course.lock import lock_course
from irtbook.course.processes import run
from irtbook.course.processes.failures import CONSOLE, explain_os_error
from irtbook.course.processes.fork_server import start_servers
from irtbook.course.receipts.fingerprints import tree_state
from irtbook.course.steps.site import (
    RUNTIME,
    assemble,
    left_out,
    refuse_edited_site,
    summary_of,
    wants_runtime,
)
from irtbook.course.steps.step import STEPS, Result
from irtbook.errors import ConfigError, IrtbookError
from irtbook.files import write_text
from irtbook.site import runtime

# `snakemake --touch` passes old outputs off as new. Ours have receipts; the course's own have not.
_TOUCHED = RECEIPTS / "touched"
_NO_CONSOLE = (
    "For a shorter account, add the line `logger: irtbook` to profiles/default/config.yaml."
)


class Build:
    def __init__(self, workflow: Any, config: Callable[[], Mapping[str, Any]]) -> None:
        self._workflow = workflow
        self._loggers = workflow.logger_manager.get_log_handlers()
        self._console = next((each for each in self._loggers if each.name == "irtbook"), None)
        self._sites: list[str] = []
        self._notices: list[str] = []
        self._results: dict[tuple[str, ...], Result] = {}  # each works out its settings once
        self._is_publishing = False
        self.course = Course({})
        if workflow.is_main_process:
            self._take_charge()
        else:
            os.environ.pop(run.SERVERS, None)  # a cluster's job stays on its node
        with self._one_message():
            if workflow.is_main_process:
                # Before anything is read, so that a build which has waited starts from what is new.
                self._lock = lock_course()
            self.course = Course(checked_config(config()))

    def explained(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """A mistake that the function finds is shown in place of Snakemake's traceback."""

        @functools.wraps(function)
        def explaining(*arguments: Any, **options: Any) -> Any:
            with self._one_message():
                return function(*arguments, **options)

        return explaining

    def blame(self, mistake: str) -> None:
        """The first mistake is the build's last word, in place of Snakemake's account of it."""
        if self._console:
            self._console.mistake = self._console.mistake or mistake

    def result(self, step: str, wildcards: Any) -> Result:
        names = [wildcards[field] for field in STEPS[step].fields]
        return self._results.setdefault((step, *names), STEPS[step].at(self.course, *names))

    def rerun(self, result: Result, reason: str | None) -> None:
        """As `--forcerun` would, if there is a reason, but only if something needs the result."""
        if reason:
            self._workflow.dag.forcefiles.add(result.path.as_posix())
            if self._console:
                self._console.reasons.setdefault(result.path.as_posix(), reason)

    def will_show(self, site: str) -> None:
        """Note the site for the last word, and get Python for the browser if it needs that."""
        if site in self._sites:
            return
        self._sites.append(site)
        missing = left_out(self.course, site)
        self._notices += [f"Left out {name}. {' '.join(ways)}" for name, ways in missing.items()]
        if (
            self._is_building
            and not runtime.is_complete(RUNTIME)
            and wants_runtime(self.course, site)
        ):
            mirror = self.course.config["mirror"]
            self._notices += filter(None, [runtime.fetch(RUNTIME, mirror and Path(mirror))])

    def will_publish(self, pages: Iterable[Result]) -> None:
        if self._workflow.touch:
            raise ConfigError("publish runs every page afresh, so it cannot go with --touch.")
        self._is_publishing = True
        refuse_edited_site()
        for page in pages:
            self.rerun(page, "publish runs every page afresh")
        if _TOUCHED.exists():
            own = [rule for rule in self._workflow.rules if rule.output and rule.name not in STEPS]
            self._workflow.dag.forcerules.update(own)

    @property
    def _is_building(self) -> bool:
        workflow = self._workflow
        is_real = workflow.executor_plugin is not None and not (workflow.dryrun or workflow.touch)
        return bool(is_real and workflow.is_main_process)

    def _take_charge(self) -> None:
        # Unlike Snakemake's own hooks, this runs when there was nothing to do, and a course's
        # `onsuccess` does not replace it.
        atexit.register(self._end)
        logging.raiseExceptions = False  # a full disk would give a traceback for each line
        if self._console:
            os.environ[CONSOLE] = "1"
            sys.excepthook = _quiet_about_ctrl_c
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                signal.signal(signal.SIGINT, self._on_ctrl_c)
        self._servers = None if self._workflow.output_settings.dryrun else start_servers()

    def _on_ctrl_c(self, *_: Any) -> None:
        assert self._console
        self._console.interrupted = True
        raise KeyboardInterrupt

    @contextmanager
    def _one_message(self) -> Iterator[None]:
        try:
            yield
        except (IrtbookError, OSError) as error:
            self.blame(str(error) if isinstance(error, IrtbookError) else explain_os_error(error))
            raise

    def _end(self) -> None:
        console, lines = self._console, []
        succeeded = console.succeeded if console else self._sites_are_current()
        with suppress(OSError):  # a full disk has been reported
            if self._workflow.touch:
                write_text(_TOUCHED, "")
            elif self._is_building and self._workflow.dag is not None:
                self._record(succeeded)
        for site in self._sites if succeeded and self._is_building else []:
            if summary := summary_of(site):
                lines.append(f"Open {RESULTS / site / 'index.html'}")
                if drafts := ", ".join(summary["drafts"]):
                    lines.append(f"Drafts: {drafts}. Read them, then run: irtbook accept")
        lines += self._notices
        lines += console.build_summary() if console else [_NO_CONSOLE] * (not self._loggers)
        if lines and (console or self._is_building):
            print("", *lines, sep="\n", file=sys.stderr)

    def _sites_are_current(self) -> bool:
        self.course.look_again()
        try:
            return not any(assemble.at(self.course, site).why_stale() for site in self._sites)
        except (IrtbookError, OSError):
            return False

    def _record(self, succeeded: bool) -> None:
        """What a preview needs, to tell whether an edit calls for Snakemake."""
        dag = self._workflow.dag
        jobs = list(dag.jobs)
        own = [job for job in jobs if job.rule.name not in STEPS and job.output]
        paths = [Path(self._workflow.main_snakefile), *([CONFIG] if own else [])]
        paths += [Path(file) for file in self._workflow.linemaps if Path(file).is_file()]
        paths += [Path(file) for job in own for file in (*job.input, *job.output)]
        scripts = {job.rule.basedir.join(str(job.rule.script)) for job in own if job.rule.script}
        paths += [Path(script.get_path_or_uri(secret_free=True)) for script in scripts]
        inputs = {str(file) for job in jobs for file in job.input}
        record = {
            "own_rules_failed": not all(dag.finished(job) or not dag.needrun(job) for job in own),
            "own_rules": {_from_course(path): tree_state(path) for path in paths},
            "inputs": sorted(file for file in inputs if not Path(file).is_relative_to(RESULTS)),
            "unreachable": self.course.unreachable,
        }
        write_text(LAST_BUILD, json.dumps(record, indent=1))
        if succeeded and self._is_publishing:
            _TOUCHED.unlink(missing_ok=True)


def _from_course(path: Path) -> str:
    """So that the record still holds when the course is moved."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def _quiet_about_ctrl_c(kind: type[BaseException], *details: Any) -> None:
    if kind is not KeyboardInterrupt:
        sys.__excepthook__(kind, *details)
