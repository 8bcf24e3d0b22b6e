"""Passes a failed job's message from its log file to the summary at the end of the build."""

import errno
import os
import shutil
from pathlib import Path

FAILED = "The build failed."
DISK_FULL = "The disk is full. Make room, then run snakemake again."
FAILURE_MARK = "\n---- This job failed ----\n"  # In a log, the user's message follows this.
# This environment variable is set if the build's summary will show the message.
CONSOLE_VARIABLE = "IRTBOOK_CONSOLE"


def mentions_full_disk(text: str) -> bool:
    return any(os.strerror(code) in text for code in (errno.ENOSPC, errno.EDQUOT))


def explain_os_error(error: OSError) -> str:
    is_full = mentions_full_disk(str(error))
    return DISK_FULL if is_full else f"{error}. Put that right and run again."


def cause_of_failure(job: str, logs: list[str]) -> str:
    """Return the message at the end of a failed job's log. If there is none, the job was killed."""
    log = Path(logs[0])
    text = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
    _, mark, message = text.rpartition(FAILURE_MARK)
    if shutil.disk_usage(".").free < 2**16 or mentions_full_disk(message):
        return DISK_FULL
    if mark and message.strip():
        return message.strip()
    return (
        f"{job} was stopped from outside, perhaps for lack of memory or time. "
        f"Run snakemake again, with fewer --cores if this repeats. See {' and '.join(logs)}."
    )
