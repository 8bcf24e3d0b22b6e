"""How a failed job's message gets from its log to the end of the build's output."""

import errno
import os
import shutil
from pathlib import Path

FAILED = "The build failed."
DISK_FULL = "The disk is full. Make room, then run snakemake again."
FAILURE_MARK = "\n---- This job failed ----\n"  # in the log, before the message for the user
CONSOLE = "IRTBOOK_CONSOLE"  # in the environment, if the build will show that message


def tells_of_full_disk(text: str) -> bool:
    return any(os.strerror(code) in text for code in (errno.ENOSPC, errno.EDQUOT))


def explain_os_error(error: OSError) -> str:
    is_full = tells_of_full_disk(str(error))
    return DISK_FULL if is_full else f"{error}. Put that right and run again."


def cause_of_failure(job: str, logs: list[str]) -> str:
    """What the job wrote at the end of its log. One that was killed wrote nothing."""
    log = Path(logs[0])
    text = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
    _, mark, message = text.rpartition(FAILURE_MARK)
    if shutil.disk_usage(".").free < 2**16 or tells_of_full_disk(message):
        return DISK_FULL
    if mark and message.strip():
        return message.strip()
    return (
        f"{job} was stopped from outside, perhaps for lack of memory or time. "
        f"Run snakemake again, with fewer --cores if this repeats. See {' and '.join(logs)}."
    )
