"""Bringing the site up to date after each save: in this process if no code need run."""

import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from irtbook.course.processes.failures import FAILED
from irtbook.course.refresh import refresh, warm_up
from irtbook.errors import IrtbookError
from irtbook.preview.watching import Snapshot, Watcher, is_written_by_hand

_LINES_OF_A_CRASH = 20


class Rebuilder:
    def __init__(self, cores: str) -> None:
        self._cores = cores
        self._watcher = Watcher()
        self._rewritten: set[Path] = set()
        self.building = True
        self.progress = ""
        self.failure = ""

    def run(self) -> None:
        warm_up()
        self._watcher.follow_last_build()
        build = self._run_snakemake  # the first time, the course's own rules may have work to do
        while True:
            seen = self._watcher.look()
            self.building, self.progress = True, ""
            failure = build(seen)
            build = self._refresh
            # Of files that have since been saved again, a failure says nothing.
            if failure is None or self._is_a_save(self._watcher.changed_since(seen)):
                continue
            self.failure, self.building = failure, False
            self._watcher.follow_last_build()
            now = self._watcher.look()
            seen |= {path: now[path] for path in now if path not in seen or path in self._rewritten}
            next(self._watcher.saves(seen))
            self._rewritten.clear()

    def _refresh(self, seen: Snapshot) -> str | None:
        """What failed, if anything did; None if a save cancelled the build."""
        try:
            needs_snakemake = refresh()
        except (IrtbookError, OSError) as error:
            print(f"{FAILED}\n\n{error}", flush=True)
            return str(error)
        if needs_snakemake:
            return self._run_snakemake(seen)
        print("The site is up to date.", flush=True)
        return ""

    def _run_snakemake(self, seen: Snapshot) -> str | None:
        command = [sys.executable, "-P", "-m", "snakemake", "--cores", self._cores]
        lines: list[str] = []
        ended = threading.Event()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as build:
            relay = threading.Thread(target=self._relay, args=[build.stdout, lines, ended])
            relay.start()
            try:
                if any(map(self._is_a_save, self._watcher.saves(seen, ended))):
                    print("A file was saved, so the build starts again.", flush=True)
                    return None
                build.wait()
            finally:
                build.kill()  # its jobs follow, and the next build carries on
                relay.join()
        _, explained, message = "".join(lines).partition(f"{FAILED}\n")
        crash = "".join(lines[-_LINES_OF_A_CRASH:]) or "Snakemake was stopped."
        return (message if explained else crash).strip() if build.returncode else ""

    def _relay(self, output: Iterable[str], lines: list[str], ended: threading.Event) -> None:
        for line in output:
            print(line, end="", flush=True)
            lines.append(line)
            self.progress = line.strip() if line.startswith("[") else self.progress
        ended.set()

    def _is_a_save(self, changed: set[Path]) -> bool:
        """A lesson may write a file at every run, so a data file cancels a build only once."""
        new = changed - self._rewritten
        self._rewritten |= {path for path in new if not is_written_by_hand(path)}
        return bool(new)
