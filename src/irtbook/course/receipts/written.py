"""Keeps a lasting record of the files that an author's code wrote, and can set those files aside.

A file counts as written by a run only for as long as it has the content that the run left. Once the
author edits or renames it, it is the author's. The record is in resources/, so that it outlives
results/ as the files themselves do.
"""

import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from irtbook.course.layout import RESOURCES
from irtbook.course.receipts.fingerprints import course_data_files, digest, file_state, files_under
from irtbook.files import write_text

_RECORDS = RESOURCES / ".written"  # Each job that wrote anything has a file of JSON lines here.
_SET_ASIDE = _RECORDS / "set-aside"
_TO_PUT_BACK = _SET_ASIDE / "paths.json"


class Written(NamedTuple):
    """A file or a folder that a job's code wrote."""

    job: str  # The step's name and its arguments, such as "execute week-1".
    path: str  # It is relative to the course's folder, if it is inside that.
    was_seen: bool  # If this is false, the file only appeared while the job ran.
    state: str | None = None  # This is None until the build ends.

    def is_unchanged(self, course: Path = Path()) -> bool:
        current = file_state(course / self.path)
        return current not in (None, "stream") and self.state in (None, current)


def written_files(course: Path = Path(), job: str = "*") -> list[Written]:
    """Return what the runs of one job, or of all jobs, have written."""
    found: dict[tuple[str, str], Written] = {}
    for record in sorted((course / _RECORDS).glob(f"{job}.jsonl")):
        for line in record.read_bytes().splitlines():
            with suppress(ValueError, TypeError):  # A killed job may have left half a line.
                entry = Written(*json.loads(line))
                found[entry.job, entry.path] = entry
    return list(found.values())


def course_state() -> str:
    """Return a digest of the course's data files, without those that a run wrote."""
    written = {Path(entry.path) for entry in written_files() if entry.is_unchanged()}
    files = [path for path in course_data_files(Path()) if path not in written]
    return digest([(path.as_posix(), file_state(path)) for path in files])


class WriteRecorder:
    """Adds to one job's record. It does so before each write, because the job may be killed."""

    def __init__(self, course: Path, job: str) -> None:
        self._course, self._job = course, job
        self._noted: dict[str, bool] = {}
        self._searched: dict[Path, set[Path]] = {}  # Each folder, with the files that it had.
        for earlier in written_files(course, job):  # This run may change them unseen.
            if earlier.is_unchanged(course):
                self._note(earlier.path, earlier.was_seen)

    def on_write(self, path: str, keeps_content: bool) -> None:
        """Note a write, unless it only adds to or reworks a file of the author's."""
        if not (keeps_content and os.path.lexists(path)) or self.is_written(path):
            self._note(self._name(path), was_seen=True)

    def on_new_folder(self, path: str) -> None:
        if not os.path.lexists(path):
            self._searched[Path(path).resolve()] = set()
            self._note(self._name(path), was_seen=True)

    def is_written(self, path: str) -> bool:
        """Return whether this run or an earlier one wrote the file."""
        name = self._name(path)
        return name in self._noted or any(
            entry.path == name and entry.is_unchanged(self._course)
            for entry in written_files(self._course)
        )

    def expect_unseen_writes(self) -> None:
        """From now on, look for new files in the course and in the folders that this job made."""
        for folder in filter(Path.is_dir, (self._course / name for name in ("", *self._noted))):
            if folder not in self._searched:
                self._searched[folder] = set(self._files_in(folder))

    def note_new_files(self, appeared: Iterable[Path]) -> None:
        """Note the given files, and any others that have appeared in the searched folders."""
        new = [p for f, had in self._searched.items() for p in self._files_in(f) if p not in had]
        for name in map(self._name, [*appeared, *new]):
            # The build writes its results meanwhile, and the author may save a module.
            if not name.startswith(("results/", f"{RESOURCES}/")) and not name.endswith(".py"):
                self._note(name, was_seen=False)

    def _files_in(self, folder: Path) -> Iterator[Path]:
        is_course = folder == self._course
        return (course_data_files if is_course else files_under)(folder, with_hidden=True)

    def _name(self, given: str | Path) -> str:
        path = Path(given).resolve()
        return str(path.relative_to(self._course) if path.is_relative_to(self._course) else path)

    def _note(self, name: str, was_seen: bool) -> None:
        if name not in self._noted or was_seen > self._noted[name]:
            self._noted[name] = was_seen
            (folder := self._course / _RECORDS).mkdir(parents=True, exist_ok=True)
            with (folder / f"{self._job}.jsonl").open("a", encoding="utf-8") as record:
                record.write(f"\n{json.dumps(Written(self._job, name, was_seen))}")


def settle() -> None:
    """Put back what was set aside, and record the content of new files. No job may be running."""
    if _TO_PUT_BACK.exists():
        for number, (path, is_folder) in enumerate(json.loads(_TO_PUT_BACK.read_bytes())):
            stored = _SET_ASIDE / f"{number}-{Path(path).name}"
            if (is_folder or stored.exists()) and not os.path.lexists(path):
                Path(path if is_folder else Path(path).parent).mkdir(parents=True, exist_ok=True)
                if not is_folder:
                    shutil.move(stored, path)
        _TO_PUT_BACK.unlink()
    for record in _RECORDS.glob("*.jsonl"):
        entries = written_files(job=record.stem)
        if any(entry.state is None for entry in entries):
            settled = [e._replace(state=e.state or file_state(e.path)) for e in entries]
            if lines := [json.dumps(e) for e in settled if e.state not in (None, "stream")]:
                write_text(record, "\n".join(lines))
            else:
                record.unlink()
    with suppress(OSError):  # This removes the folder only if it is empty.
        _RECORDS.rmdir()


def set_aside(entries: Iterable[Written]) -> None:
    """Move the files away until `settle` is called, and remove the folders that this leaves empty.

    A file that has been written again by then is not put back. Its old version is kept until the
    next call, so a file that was wrongly taken for a run's is not lost.
    """
    paths = sorted({entry.path for entry in entries if entry.is_unchanged()}, reverse=True)
    if paths:
        shutil.rmtree(_SET_ASIDE, ignore_errors=True)
        write_text(_TO_PUT_BACK, json.dumps([(path, Path(path).is_dir()) for path in paths]))
    for number, path in enumerate(map(Path, paths)):  # A folder comes after all that is in it.
        if not path.is_dir():
            shutil.move(path, _SET_ASIDE / f"{number}-{path.name}")
        elif not any(path.iterdir()):
            path.rmdir()
