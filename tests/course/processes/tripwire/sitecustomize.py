"""When on PYTHONPATH, this stops a build twice in each step, and notes each stop in $TRIPWIRE.

First it sends Ctrl-C to the build's process group, when the job first opens one of its files. On
the next run it kills only Snakemake, just before the job moves its finished output into place.
"""

import os
import signal
import sys
import time
from pathlib import Path

WORKERS = {"analysis", "author", "pages", "site"}


def first_time(step, how):
    mark = Path(os.environ["TRIPWIRE"], f"{step} {how}")
    return not mark.exists() and (mark.touch() or True)


def trip(event, arguments):
    if event not in ("open", "os.rename") or not WORKERS.intersection(sys.argv[1:2]):
        return
    snakemake, step, path = int(sys.argv[2]), sys.argv[3], str(arguments[0])
    if not os.path.relpath(path).startswith(("results/", "resources/")) or path.endswith(".log"):
        return
    if event == "open" and first_time(step, "SIGINT"):
        os.killpg(os.getpgid(snakemake), signal.SIGINT)
        time.sleep(600)
    elif event == "os.rename" and first_time(step, "SIGKILL"):
        os.kill(snakemake, signal.SIGKILL)
        time.sleep(600)


if (
    "irtbook.course.processes.fork_server" in sys.orig_argv
    or "irtbook.course.processes.worker" in sys.orig_argv
):
    sys.addaudithook(trip)
