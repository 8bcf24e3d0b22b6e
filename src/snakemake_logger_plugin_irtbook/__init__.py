"""`snakemake --logger irtbook`: a line for each job, and last whatever needs attention.

Snakemake's full account goes to its log file, and to the console with --verbose. Records are told
apart by their event and level, never by their wording.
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
    tells_of_full_disk,
)

_OUR_COMMAND = "irtbook.course.processes.run"
_INTERRUPTED = "Interrupted. Run snakemake again to carry on."


class LogHandler(LogHandlerBase):
    """The workflow sets `mistake`, `interrupted` and `reasons`, and calls `build_summary`."""

    writes_to_stream = True
    writes_to_file = False
    needs_rulegraph = False
    has_formatter = False  # so Snakemake gives it its own

    def __post_init__(self) -> None:
        self.name = "irtbook"
        self.mistake: str | None = None  # found while Snakemake was asking for a job's inputs
        self.interrupted = False
        self.reasons: dict[str, str] = {}  # why a result is made again, by its path
        self._failures: dict[str, str] = {}  # by job, so that a retry can take one back
        self._errors: list[Any] = []
        self._names: dict[int, str] = {}
        self._has_started = False
        self._total = self._done = 0

    @property
    def has_filter(self) -> bool:
        return True  # every record is noted, and --quiet only decides what is shown

    @property
    def succeeded(self) -> bool:
        return not (self._failures or self._errors or self._was_cut_short)

    @property
    def _was_cut_short(self) -> bool:
        is_unfinished = self._done < self._total and not self.common_settings.dryrun
        return self.interrupted or (is_unfinished and not (self._failures or self._errors))

    def emit(self, record: Any) -> None:
        line = self._noted(getattr(record, "event", None), record)
        if self.common_settings.verbose or self.common_settings.debug_dag:
            line = self.format(record)
        elif self.common_settings.quiet and record.levelno < logging.WARNING:
            line = line if self.common_settings.dryrun and hasattr(record, "stats") else ""
        self._show(line)

    def close(self) -> None:
        """Errors wait until now, when it is known which of them only repeat a job's failure."""
        errors, self._errors = self._errors, []
        for record in errors:
            text = self.format(record)
            if message := DISK_FULL if tells_of_full_disk(text) else self.mistake:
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
        if self._was_cut_short:
            return [_INTERRUPTED]
        messages = dict.fromkeys(self._failures.values())
        return [FAILED, *(f"\n{message}" for message in messages)] if messages else []

    def _noted(self, event: LogEvent | None, record: Any) -> str:
        """The line to show for a record, if any."""
        match event:
            case LogEvent.WORKFLOW_STARTED:
                self._has_started = True
            case LogEvent.RUN_INFO if not self._total:
                self._total = getattr(record, "stats", {}).get("total", 1)
                return self.format(record)
            case LogEvent.JOB_INFO:
                return self._began(record)
            case LogEvent.JOB_FINISHED:
                self._done += 1
                count = f"{self._done:>{len(str(self._total))}}/{self._total}"
                return f"[{count}] {self._names.get(record.job_id, '')}"
            case LogEvent.JOB_ERROR:
                return self._failed(record)
            case LogEvent.SHELLCMD if self.common_settings.printshellcmds:
                return self.format(record)
            case _ if record.levelno >= logging.ERROR:
                self._errors.append(record)
            case None if record.levelno >= logging.WARNING or not self._is_routine(record):
                return self.format(record)
        return ""

    def _began(self, record: Any) -> str:
        name = self._names[record.jobid] = " ".join([record.rule_name, *record.wildcards.values()])
        self._failures.pop(name, None)
        if not (self.common_settings.dryrun and record.output):
            return ""
        reasons = [self.reasons.get(output.split(" (")[0]) for output in record.output]
        return ": ".join([name, *filter(None, reasons)])

    def _failed(self, record: Any) -> str:
        name = self._names.get(record.jobid, record.rule_name)
        if _OUR_COMMAND not in (record.shellcmd or ""):
            self._failures[name] = f"The course's own rule {name} failed, as shown above."
            return self.format(record)
        self._failures[name] = cause_of_failure(name, record.log)
        return "" if self.interrupted else f"[failed] {name}"

    def _is_routine(self, record: Any) -> bool:
        """Snakemake's own remarks during a run; not those of a Snakefile or a cluster's plugin."""
        is_snakemakes = "snakemake" in Path(record.pathname).parts[-4:-1]
        is_of_a_run = self._has_started or record.module == "api"
        return record.levelno < logging.INFO or (is_snakemakes and is_of_a_run)

    def _repeats_a_failure(self, record: Any, text: str) -> bool:
        is_summary = getattr(record, "exception", "WorkflowError") == "WorkflowError"
        return _OUR_COMMAND in text or (is_summary and bool(self._failures))

    def _show(self, line: str) -> None:
        if line and line != "None":
            print(line, file=sys.stdout if self.common_settings.stdout else sys.stderr, flush=True)
