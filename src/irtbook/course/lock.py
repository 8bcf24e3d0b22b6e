"""Lets only one process at a time build or review a course."""

import sys

from filelock import FileLock, Timeout

from irtbook.course.layout import LEDGERS, RESOURCES, RESULTS
from irtbook.files import remove_scratch, write_text


def lock_course() -> FileLock:
    """Wait until the course is free, lock it, and return the lock.

    This also deletes the partial files that a killed build left. The operating system releases the
    lock when its process ends for any reason.
    """
    lock = FileLock(RESULTS / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print("Waiting for another build of this course to finish.", file=sys.stderr, flush=True)
        lock.acquire()
    for folder in (RESULTS, RESOURCES, LEDGERS):
        remove_scratch(folder)
    # Results hold respondents' data, so Git must ignore them whatever the course's .gitignore says.
    if not (RESULTS / ".gitignore").exists():
        write_text(RESULTS / ".gitignore", "*\n")
    return lock
