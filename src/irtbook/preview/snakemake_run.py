"""One run of Snakemake for the preview: what it is running, what it wrote, and how it ended."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from irtbook import activity
from irtbook.course.processes.failures import FAILED

_OUTPUT_LINES_SHOWN = 30
_SECONDS_BEFORE_TIME_IS_SHOWN = 3


@dataclass
class _RunningJob:
    name: str
    cell: str = ""
    since: float = field(default_factory=time.monotonic)

    def __str__(self) -> str:
        seconds = int(time.monotonic() - self.since)
        page = f"the page {self.name.partition(' ')[2]}, at the cell in {self.cell}"
        duration = f", for {seconds} s" if seconds >= _SECONDS_BEFORE_TIME_IS_SHOWN else ""
        return f"{page if self.cell else self.name}{duration}"


class SnakemakeRun:
    """Snakemake, which runs from the start of a `with` block until it ends or the block does."""

    def __init__(self, cores: str) -> None:
        self.ended = threading.Event()
        self.jobs_done = ""  # This is a count such as "3/12".
        self._command = [sys.executable, "-P", "-m", "snakemake", "--cores", cores, "--keep-going"]
        self._lines: list[str] = []
        self._jobs: dict[int, _RunningJob] = {}  # The key is the id of the job's process.
        self._written: set[Path] = set()
        self._unfinished_event = b""
        self._reading = threading.Lock()  # The server's threads read the journal too.

    def __enter__(self) -> Self:
        self._journal = tempfile.NamedTemporaryFile("rb", prefix="irtbook-activity-")
        self._process = subprocess.Popen(
            self._command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            env=os.environ | {activity.VARIABLE: self._journal.name},
            # Ctrl-C reaches only the preview, which then stops Snakemake. If it reached Snakemake
            # while that was starting or ending, the author would see a traceback.
            process_group=0,
        )
        self._relay = threading.Thread(target=self._print_output)
        self._relay.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._process:
            if not self.ended.is_set():
                with suppress(ProcessLookupError):  # The next build continues the work.
                    os.killpg(self._process.pid, signal.SIGKILL)
            self._relay.join()
        self._read_journal()
        with self._reading:
            self._journal.close()

    def running(self) -> list[str]:
        """Describe each of irtbook's jobs that is running now, with the cell that a page is in."""
        self._read_journal()
        return [str(job) for process, job in list(self._jobs.items()) if _is_alive(process)]

    def has_written(self, path: Path) -> bool:
        """Return whether a job has reported a write to this file. Only Python's are reported."""
        self._read_journal()
        return path.resolve() in self._written

    def failure(self) -> str:
        """Return the message of the finished build's failure, or "" if it succeeded."""
        if not self._process.returncode:
            return ""
        output, has_message, message = "".join(self._lines).partition(f"{FAILED}\n")
        # A crash has no message, and that of an author's rule only points at the rule's output.
        if not has_message or "as shown above" in message:
            lines = [line for line in output.splitlines() if line.strip() and line[0] != "["]
            message = "\n".join([*lines[-_OUTPUT_LINES_SHOWN:], message])
        return message.strip() or "Snakemake was stopped."

    def _print_output(self) -> None:
        assert self._process.stdout
        for line in self._process.stdout:
            print(line, end="", flush=True)
            self._lines.append(line)
            count, closed, _ = line.removeprefix("[").partition("] ")
            if closed and count.strip().replace("/", "").isdigit():
                self.jobs_done = count.strip()
        self.ended.set()

    def _read_journal(self) -> None:
        with self._reading:
            if self._journal.closed:
                return
            *lines, self._unfinished_event = (self._unfinished_event + self._journal.read()).split(
                b"\n"
            )
            for line in lines:
                match json.loads(line):
                    case {"wrote": path}:
                        self._written.add(Path(os.path.realpath(path)))
                    case {"process": process, "running": None}:
                        self._jobs.pop(process, None)
                    case {"process": process, "running": name}:
                        self._jobs[process] = _RunningJob(name)
                    case {"process": process, "cell": cell} if process in self._jobs:
                        self._jobs[process] = _RunningJob(self._jobs[process].name, cell)


def _is_alive(process: int) -> bool:
    """Return whether a process exists. A job that is killed cannot report its end."""
    try:
        os.kill(process, 0)
    except OSError:
        return False
    return True
