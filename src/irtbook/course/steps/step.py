"""A step: a function that makes one kind of result, and leaves a receipt for it.

A build's order is in workflow/rules/. Where there is no Snakemake, in a downloaded notebook or a
preview, a step that asks for a stale result gets it made on the spot.
"""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from string import Formatter
from typing import Any

from irtbook.course.definition.course import Course
from irtbook.course.layout import RESOURCES, RESULTS
from irtbook.course.receipts.fingerprints import digest, library_versions, tree_state
from irtbook.course.receipts.hooks import unwatched
from irtbook.course.receipts.receipt import Receipt
from irtbook.course.receipts.uses import Uses, is_installed
from irtbook.course.receipts.watch import Watch
from irtbook.errors import ConfigError, IrtbookError, PageError

Settings = dict[str, Any]
STEPS: dict[str, "Step"] = {}
# Settings that say where something is or how work is split, not what is computed.
_INCIDENTAL = ("sources", "mirror", "replicates", "notebook", "timeout")


@dataclass(frozen=True)
class Step:
    pattern: str  # of its result's path; the fields are the names that tell its results apart
    settings: Callable[..., Settings]  # from the course and the names
    function: Callable[..., None]  # of the work and the names
    own_code: bool = False  # whether it runs code of the course's author
    loaded_as: tuple[str, ...] = ()  # the functions of `load` that give its result
    sections: tuple[str, ...] = ()  # of the config, in which their arguments are entries

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def fields(self) -> list[str]:
        return [name for _, name, _, _ in Formatter().parse(self.pattern) if name]

    def path(self, *names: str) -> Path:
        return Path(self.pattern.format_map(dict(zip(self.fields, names, strict=True))))

    def names_in(self, path: str) -> tuple[str, ...]:
        found = re.fullmatch(re.sub(r"\\\{\w+\\\}", "(.+)", re.escape(self.pattern)), path)
        assert found, f"The rule {self.name} and its step disagree about {path}."
        return found.groups()

    def at(self, course: Course, *names: str) -> "Result":
        return Result(self, course, names)


def step(
    pattern: str, settings: Callable[..., Settings], **traits: Any
) -> Callable[[Callable[..., None]], Step]:
    def register(function: Callable[..., None]) -> Step:
        STEPS[function.__name__] = Step(pattern, settings, function, **traits)
        return STEPS[function.__name__]

    return register


@dataclass(frozen=True)
class Result:
    step: Step
    course: Course
    names: tuple[str, ...]

    @property
    def path(self) -> Path:
        return self.course.root / self.step.path(*self.names)

    @cached_property
    def settings(self) -> Settings:
        """As the step gets them, through JSON."""
        return dict(json.loads(json.dumps(self.step.settings(self.course, *self.names))))

    @cached_property
    def receipt(self) -> Receipt | None:
        return Receipt.of(self.path, self.course.root)

    def what_changed(self) -> str | None:
        """Since it was made, taking the results before it as they are."""
        if self.receipt is None:
            return "nothing shows how it was made" if self.path.exists() else "it has not been made"
        return self.course.present.difference(self.receipt, self.settings)

    def why_stale(self) -> str | None:
        """The first change to anything that it rests on; None if it is current."""
        verdicts = self.course.verdicts
        if self.path not in verdicts:
            verdicts[self.path] = self.what_changed() or next(self._stale_needs(), None)
        return verdicts[self.path]

    def _stale_needs(self) -> Iterator[str]:
        for name, *names in self.receipt.needs if self.receipt else []:
            before = STEPS[name].at(self.course, *names)
            try:
                reason = before.why_stale()
            except ConfigError as error:
                reason = str(error)
            if reason:
                yield re.sub(r"^its (.*) changed$", rf"the \1 of {'/'.join(names)} changed", reason)

    def update(self) -> Path:
        """Make it in this process, unless it is current."""
        with unwatched():
            if self.why_stale():
                Work(self.step, self.names, self.settings, course=self.course).do()
                self.course.look_again()
        return self.path


class Work:
    """One run of a step. Without a `course`, Snakemake has made the results that it needs."""

    def __init__(
        self,
        step: Step,
        names: tuple[str, ...],
        settings: Settings,
        threads: int = 1,
        course: Course | None = None,
    ) -> None:
        self.step, self.names, self.settings, self.threads = step, names, settings, threads
        self.root = course.root if course else Path()
        self.output = self.root / step.path(*names)
        self.resources = self.root / RESOURCES
        self.is_alone = course is None  # in a process of its own
        self.origins: list[str] = []
        self.made = [self.output]
        self.watch = Watch(Path(), step.own_code)
        self.elsewhere = Uses()  # by a process that watched itself
        self._course = course
        self._needs: dict[Path, list[str]] = {}
        self._declared: set[str] = set()

    def __str__(self) -> str:
        return f"{self.step.name} {'/'.join(self.names)}".strip()

    def need(self, before: Step, *names: str) -> Path:
        path = self.root / before.path(*names)
        if self._course:
            before.at(self._course, *names).update()
        self._needs[path] = [before.name, *names]
        made = [Path(key) for receipt in self.receipts([path]) for key in receipt.made]
        self.depend_on(*dict.fromkeys([path, *made]))
        return path

    def seed(self, name: str) -> int:
        """The seed in the settings, which is thereby one of the result's origins."""
        self.origins.append(f"Seed of {name}: {self.settings['seed']}")
        return int(self.settings["seed"])

    def depend_on(self, *paths: Path) -> None:
        """Files and whole folders whose reading the watch may not see, or that are results."""
        for path in paths:
            self.watch.depend_on(path)
            self._declared.add(path.as_posix())

    def receipts(self, paths: Iterable[Path]) -> list[Receipt]:
        with unwatched():
            found = [Receipt.of(path, self.root) for path in paths]
        return [receipt for receipt in found if receipt]

    def do(self) -> None:
        self.watch.start()
        try:
            self.step.function(self, *self.names)
        except IrtbookError as error:
            if not hasattr(error, "step"):  # which a step before this one has named already
                error.step, error.args = self.step, (self._introduced(error),)  # type: ignore[attr-defined]
            raise
        finally:
            self.watch.stop()
        with unwatched():
            self._receipt().save(self.output, self.root)

    def uses(self) -> Uses:
        uses = self.watch.uses()
        uses.add(self.elsewhere)
        for states in (uses.files, uses.listings, uses.trees):
            for key in [key for key in states if self._is_passing(key)]:
                del states[key]
        if uses.blind:
            uses.trees["."] = tree_state(Path())
        return uses

    def computation(self, uses: Uses) -> str:
        own = [
            state
            for key, state in (uses.files | uses.trees).items()
            if state not in (None, "folder") and not is_installed(key) and key != "."
            if Path(key) not in self._needs
        ]
        asked = {key: value for key, value in self.settings.items() if key not in _INCIDENTAL}
        before = {receipt.computation for receipt in self.receipts(self._needs)}
        return digest([self.step.name, asked, sorted(before), sorted(map(str, own))])[:16]

    def undeclared_results(self, uses: Uses) -> list[str]:
        """Those read although nothing told Snakemake to bring them up to date first."""
        return [
            key
            for key, state in uses.files.items()
            if state not in (None, "folder") and self._is_undeclared_result(key)
        ]

    def _introduced(self, error: IrtbookError) -> str:
        if not isinstance(error, PageError):
            return f"Could not {self}: {error}"
        # Reports share one notebook, so its name alone does not say which page failed.
        return f"Page {self.names[0]}:\n{error}" if "notebook" in self.settings else str(error)

    def _is_undeclared_result(self, key: str) -> bool:
        path = Path(key)
        return path.is_relative_to(self.root / RESULTS) and self._declared.isdisjoint(
            part.as_posix() for part in (path, *path.parents)
        )

    def _is_passing(self, key: str) -> bool:
        """The build's own bookkeeping, and temporary files."""
        is_temporary = key.startswith(tempfile.gettempdir()) and not Path(key).exists()
        return is_temporary or self._is_undeclared_result(key)

    def _receipt(self) -> Receipt:
        uses, versions = self.uses(), library_versions()
        inherited = [origin for receipt in self.receipts(self._needs) for origin in receipt.origins]
        return Receipt(
            self.settings,
            list(self._needs.values()),
            {path.as_posix(): tree_state(path) for path in self.made},
            uses,
            {name: versions.get(name) for name in ["Python", *uses.libraries]},
            list(dict.fromkeys([*inherited, *self.origins])),
            self.computation(uses),
        )
