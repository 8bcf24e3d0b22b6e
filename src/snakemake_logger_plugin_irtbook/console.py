"""The logger behind `snakemake --logger irtbook`: a line for each job, then any failures.

Snakemake's full output still goes to its log file, and to the console with --verbose. Log records
are recognised by their event and level, never by their wording. The events are a public interface,
but the attributes of the records and the order in which they arrive are not.
"""

import logging
import sys
from pathlib import Path
from typing import Any

from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent

from irtbook.course.processes.failures import (
    DISK_FULL,
    FAILED,
    cause_of_failure,
    mentions_full_disk,
)

_LAUNCHER = "irtbook/course/processes/run.py"
_INTERRUPTED = "Interrupted. Run snakemake again to carry on."


class LogHandler(LogHandlerBase):
    """The console of a build.

    `Build` sets `planning_error`, `interrupted` and `rerun_reasons`, and calls `build_summary`.
    """

    writes_to_stream = True
    writes_to_file = False
    needs_rulegraph = False
    has_formatter = False  # Snakemake then supplies its own formatter.

    def __post_init__(self) -> None:
        self.name = "irtbook"
        # This is a mistake that was found before any job ran.
        self.planning_error: str | None = None
        self.interrupted = False
        self.rerun_reasons: dict[str, str] = {}  # Why each result is made again, by its path.
        # Messages are kept by job, so that a retry can remove one.
        self._failures: dict[str, str] = {}
        self._errors: list[Any] = []
        self._job_names: dict[int, str] = {}
        self._has_started = False
        self._total = self._done = 0

    @property
    def has_filter(self) -> bool:
        return True  # The handler needs every record, and applies --quiet itself.

    @property
    def succeeded(self) -> bool:
        return not (self._failures or self._errors or self._was_interrupted)

    @property
    def _was_interrupted(self) -> bool:
        is_unfinished = self._done < self._total and not self.common_settings.dryrun
        return self.interrupted or (is_unfinished and not (self._failures or self._errors))

    def emit(self, record: Any) -> None:
        line = self._handle_event(getattr(record, "event", None), record)
        if self.common_settings.verbose or self.common_settings.debug_dag:
            line = self.format(record)
        elif self.common_settings.quiet and record.levelno < logging.WARNING:
            line = line if self.common_settings.dryrun and hasattr(record, "stats") else ""
        self._show(line)

    def close(self) -> None:
        """Show the errors that were held back, except those that only repeat a job's failure."""
        errors, self._errors = self._errors, []
        for record in errors:
            text = self.format(record)
            if message := DISK_FULL if mentions_full_disk(text) else self.planning_error:
                self._failures[message] = message
            elif not (self.interrupted or self._repeats_a_failure(record, text)):
                self._errors.append(record)
                self._show("" if self.common_settings.verbose or hasattr(record, "shown") else text)
                record.shown = True
        if self._has_started and not self._total and self.succeeded:
            self._show("" if self.common_settings.quiet else "Nothing to be done.")
        self._has_started = False
        super().close()

    def build_summary(self) -> list[str]:
        """Return the lines that report an interruption or the failures. A success has none."""
        if self._was_interrupted:
            return [_INTERRUPTED]
        messages = dict.fromkeys(self._failures.values())
        return [FAILED, *(f"\n{message}" for message in messages)] if messages else []

    def _handle_event(self, event: LogEvent | None, record: Any) -> str:
        """Update the counts for a record, and return the line to show for it, or "" for none."""
        match event:
            case LogEvent.WORKFLOW_STARTED:
                self._has_started = True
            case LogEvent.RUN_INFO if not self._total:
                self._total = getattr(record, "stats", {}).get("total", 1)
                return self.format(record)
            case LogEvent.JOB_INFO:
                return self._on_job_start(record)
            case LogEvent.JOB_FINISHED:
                self._done += 1
                count = f"{self._done:>{len(str(self._total))}}/{self._total}"
                return f"[{count}] {self._job_names.get(record.job_id, '')}"
            case LogEvent.JOB_ERROR:
                return self._on_job_error(record)
            case LogEvent.SHELLCMD if self.common_settings.printshellcmds:
                return self.format(record)
            case _ if record.levelno >= logging.ERROR:
                self._errors.append(record)
            case None if record.levelno >= logging.WARNING or not self._is_routine(record):
                return self.format(record)
        return ""

    def _on_job_start(self, record: Any) -> str:
        name = self._job_names[record.jobid] = " ".join(
            [record.rule_name, *record.wildcards.values()]
        )
        self._failures.pop(name, None)
        if not (self.common_settings.dryrun and record.output):
            return ""
        rerun_reasons = [self.rerun_reasons.get(output.split(" (")[0]) for output in record.output]
        return ": ".join([name, *filter(None, rerun_reasons)])

    def _on_job_error(self, record: Any) -> str:
        name = self._job_names.get(record.jobid, record.rule_name)
        if _LAUNCHER not in (record.shellcmd or ""):
            self._failures[name] = f"The course's own rule {name} failed, as shown above."
            return self.format(record)
        self._failures[name] = cause_of_failure(name, record.log)
        return "" if self.interrupted else f"[failed] {name}"

    def _is_routine(self, record: Any) -> bool:
        """Return whether this is a routine message from Snakemake, not a Snakefile or a plugin."""
        is_snakemakes = "snakemake" in Path(record.pathname).parts[-4:-1]
        is_during_run = self._has_started or record.module == "api"
        return record.levelno < logging.INFO or (is_snakemakes and is_during_run)

    def _repeats_a_failure(self, record: Any, text: str) -> bool:
        is_summary = getattr(record, "exception", "WorkflowError") == "WorkflowError"
        return _LAUNCHER in text or (is_summary and bool(self._failures))

    def _show(self, line: str) -> None:
        if line and line != "None":
            print(line, file=sys.stdout if self.common_settings.stdout else sys.stderr, flush=True)
