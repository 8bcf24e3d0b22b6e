"""Rebuilds the site after each save, without Snakemake when no page's code has to run."""

import subprocess
import sys
import threading
from collections.abc import Iterable
from pathlib import Path

from irtbook.course.processes.failures import FAILED
from irtbook.course.refresh import preload_modules, refresh
from irtbook.errors import IrtbookError
from irtbook.preview.watching import SaveWatcher, Snapshot, is_written_by_hand

_CRASH_LINES_SHOWN = 20


class Rebuilder:
    """The preview's build loop. The server reads `building`, `progress` and `failure` from it."""

    def __init__(self, cores: str) -> None:
        self._cores = cores
        self._watcher = SaveWatcher()
        self._changed_data_files: set[Path] = set()
        self.building = True
        self.progress = ""
        self.failure = ""

    def run(self) -> None:
        """Build, wait for a save, and repeat until interrupted."""
        preload_modules()
        self._watcher.follow_last_build()
        # The first build uses Snakemake, because the author's own rules may have work to do.
        build = self._run_snakemake
        while True:
            snapshot = self._watcher.snapshot()
            self.building, self.progress = True, ""
            failure = build(snapshot)
            build = self._refresh
            # If files were saved during the build, its outcome is already out of date.
            if failure is None or self._should_restart(self._watcher.changed_since(snapshot)):
                continue
            self.failure, self.building = failure, False
            self._watcher.follow_last_build()
            current = self._watcher.snapshot()
            snapshot |= {
                path: current[path]
                for path in current
                if path not in snapshot or path in self._changed_data_files
            }
            next(self._watcher.saves(snapshot))
            self._changed_data_files.clear()

    def _refresh(self, snapshot: Snapshot) -> str | None:
        """Update the site. Return the failure's message, "" on success, or None if cancelled."""
        try:
            needs_snakemake = refresh()
        except (IrtbookError, OSError) as error:
            print(f"{FAILED}\n\n{error}", flush=True)
            return str(error)
        if needs_snakemake:
            return self._run_snakemake(snapshot)
        print("The site is up to date.", flush=True)
        return ""

    def _run_snakemake(self, snapshot: Snapshot) -> str | None:
        """Run Snakemake until it ends or a save cancels it. Return what `_refresh` returns."""
        command = [sys.executable, "-P", "-m", "snakemake", "--cores", self._cores]
        lines: list[str] = []
        ended = threading.Event()
        with subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
        ) as build:
            relay = threading.Thread(target=self._relay, args=[build.stdout, lines, ended])
            relay.start()
            try:
                if any(map(self._should_restart, self._watcher.saves(snapshot, ended))):
                    print("A file was saved, so the build starts again.", flush=True)
                    return None
                build.wait()
            finally:
                build.kill()  # Its jobs end with it, and the next build continues the work.
                relay.join()
        _, has_message, message = "".join(lines).partition(f"{FAILED}\n")
        crash = "".join(lines[-_CRASH_LINES_SHOWN:]) or "Snakemake was stopped."
        return (message if has_message else crash).strip() if build.returncode else ""

    def _relay(self, output: Iterable[str], lines: list[str], ended: threading.Event) -> None:
        """Print Snakemake's output, collect it in `lines`, and keep the latest progress line."""
        for line in output:
            print(line, end="", flush=True)
            lines.append(line)
            self.progress = line.strip() if line.startswith("[") else self.progress
        ended.set()

    def _should_restart(self, changed: set[Path]) -> bool:
        """Return whether these changes should restart the build.

        A lesson may write a data file on every run, so each data file restarts a build only once.
        """
        new = changed - self._changed_data_files
        self._changed_data_files |= {path for path in new if not is_written_by_hand(path)}
        return bool(new)
