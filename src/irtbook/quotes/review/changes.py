"""Compares a page with its ledger, and makes the ledger that accepting the page would write."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from irtbook.quotes.notebooks.notebook import Code, Notebook
from irtbook.quotes.review.ledger import UNKNOWN_COMPUTATION, Ledger, RunFingerprint
from irtbook.quotes.review.mentions import Mention
from irtbook.quotes.review.origins import Origin
from irtbook.quotes.review.outputs import Results
from irtbook.quotes.review.snapshots import Allowance, OutputSnapshot
from irtbook.quotes.review.texts import has_decimals, texts_match
from irtbook.quotes.values import Value

MOST_DETAILS = 12
_RECOMPUTED = (
    "That is within its Monte Carlo error, which excuses only the reviewed computation on another "
    "kind of machine."
)
_UNKNOWN_RUN = "That is within its Monte Carlo error, but the ledger does not say what was run."
_OLDER_LEDGER = (
    "Another kind of machine may explain that, but an earlier irtbook wrote the ledger, so it does "
    "not say what was run. Run `irtbook accept` once on the machine where it was reviewed."
)
_ELSEWHERE = (
    "It was reviewed on another kind of machine, and its code, data or seed have changed since. "
    "If it has not moved there, accept it there."
)


@dataclass(frozen=True)
class Change:
    """One difference from the ledger.

    For a value, `old` and `new` are its formatted texts. For a cell's output both are empty, and
    `details` says what differs. `is_new` makes it a draft, which does not fail the build.
    """

    mention: Mention
    is_new: bool
    old: str = ""
    new: str = ""
    details: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        if self.old:
            return f"moved from {self.old} to {self.new}"
        if self.new:
            return f"is new: {self.new}"
        return "is new:" if self.is_new else "has changed:"

    @property
    def notes(self) -> list[str]:
        more = len(self.details) - MOST_DETAILS
        return [*self.details[:MOST_DETAILS], *([f"and {more:,} more lines"] if more > 0 else [])]

    def __str__(self) -> str:
        mention = self.mention
        cited = [f'"{mention.sentence}"'] if mention.sentence else []
        head = f"{mention.place}: '{mention.name}' {self.summary}"
        return "\n    ".join([head, *cited, *self.notes])


class Comparison:
    """A page compared with its ledger.

    Any change in `moved` fails the build. Those in `drafts` only keep it from being published.
    """

    def __init__(
        self,
        notebook: Notebook,
        results: Results,
        mentions: Sequence[Mention],
        cells: Sequence[int],
        reviewed: Ledger,
    ) -> None:
        self.results, self.reviewed = results, reviewed
        self.specs = {mention.name: mention.spec for mention in reversed(mentions)}
        self._cell_names = [result.name for result in results.cells]
        self.moved: list[Change] = []
        self.drafts: list[Change] = []
        self.redrawn: list[str] = []  # cells whose random draws were compared only roughly
        self._values: dict[str, Value] = {}
        self._snapshots: dict[str, OutputSnapshot] = {}
        self._runs: dict[str, RunFingerprint] = {}
        self._changed: set[str] = set()  # keys of `_runs` whose value or output has changed
        self._reported: set[str] = set()
        self._renamed: set[str] = set()

        for mention in mentions:
            if mention.name not in self._reported:
                self._compare_value(mention)
        for index in cells:
            self._compare_cell(index, notebook.code[index])

    @property
    def dropped(self) -> list[str]:
        """The names that are in the ledger but no longer on the page."""
        shown = {*self._values, *self._snapshots, *self._renamed}
        reported = self._reported
        gone = {*self.reviewed.values, *self.reviewed.snapshots} - shown - reported
        # A table's cells are not listed if the table is itself listed, or reported as changed.
        tables = (gone | reported) & self.reviewed.snapshots.keys()
        return sorted(n for n in gone if n in tables or n.partition(" / ")[0] not in tables)

    @property
    def recomputed(self) -> list[str]:
        """The names that look as reviewed, but whose computation is not the one in the ledger."""
        return sorted(
            name
            for name, run in self._runs.items()
            if name not in self._changed and not self._is_reviewed(name, run)
        )

    def accepted(self) -> tuple[Ledger, dict[str, str]]:
        """Returns the ledger to write, and its formatted values. Unchanged entries are kept."""
        kept = {
            name
            for name, run in self._runs.items()
            if name not in self._changed and self._is_reviewed(name, run)
        }
        values = {
            name: self._entry(name, value, is_kept=self._run_name(name) in kept)
            for name, value in self._values.items()
        }
        snapshots = {
            name: self.reviewed.snapshots[name]
            if self._keeps(name, snapshot, name in kept)
            else snapshot
            for name, snapshot in self._snapshots.items()
        }
        runs = {
            name: self.reviewed.runs[name] if name in kept else run
            for name, run in self._runs.items()
        }
        shown = {
            name: self._values[name].with_number_of(value, self.specs[name]).show(self.specs[name])
            for name, value in values.items()
        }
        return Ledger(values, snapshots, runs), shown

    def _entry(self, name: str, value: Value, is_kept: bool) -> Value:
        old = self.reviewed.values.get(name)
        if old is None or name in self._reported:
            return value
        is_same = not value.moved_from(old, self.specs[name], resampled=False)
        return old if is_kept or is_same else value

    def _keeps(self, name: str, snapshot: OutputSnapshot, is_kept: bool) -> bool:
        old = self.reviewed.snapshots.get(name)
        return old is not None and (is_kept or _looks_the_same(snapshot, old))

    def _compare_value(self, mention: Mention) -> None:
        name, spec = mention.name, mention.spec
        new, old = self.results.values[name], self.reviewed.values.get(name)
        self._values[name] = new
        run_name = self._run_name(name)
        is_text = isinstance(new.value, str)
        allowance = Allowance.NONE
        if new.mcse or (old and old.mcse) or (is_text and has_decimals(str(new.value))):
            cell = self.results.cells[self.results.cell_of[name]]
            origin = self.results.origin_of[name] if run_name == name else cell.origin
            allowance = self._allowance(run_name, origin)
        if old is None:
            self._add(Change(mention, True, new=new.show(spec) or '""'), run_name)
            return

        is_elsewhere = allowance is not Allowance.NONE
        if not new.moved_from(old, spec, resampled=is_elsewhere):
            return
        is_rounding = is_text and texts_match(str(old.value), str(new.value), True)
        if is_rounding and is_elsewhere:
            return
        before = new.with_number_of(old, spec).show(spec if old.is_number and new.is_number else "")
        change = Change(mention, False, before or '""', new.show(spec) or '""')
        is_noise = not new.moved_from(old, spec, resampled=True)
        if (is_noise or is_rounding) and self._is_unverifiable(run_name):
            change = replace(change, is_new=True, details=(_OLDER_LEDGER,))
        elif is_noise:
            is_known = run_name in self.reviewed.runs
            why = (
                (_RECOMPUTED, *self._other_machine_note(run_name)) if is_known else (_UNKNOWN_RUN,)
            )
            change = replace(change, is_new=not is_known, details=why)
        self._add(change, run_name)

    def _compare_cell(self, index: int, code: Code) -> None:
        name, result = self._cell_names[index], self.results.cells[index]
        snapshot, old = result.snapshot, self.reviewed.snapshots.get(name)
        mention = Mention(name, "", code.place, "")
        for emptied, spec in result.empty.items():
            if value := self.reviewed.values.get(emptied):
                before = value.show(spec if value.is_number and not spec.endswith("d") else "")
                cell = Mention(emptied, spec, code.place, "")
                self._add(Change(cell, old is None, before, "an empty cell"), name)
        if not snapshot:
            if old is not None:
                self._add(Change(mention, False, details=("it no longer shows anything",)), name)
            return

        self._snapshots[name] = snapshot
        is_plain_table = not (
            snapshot.text or snapshot.data or snapshot.rest or result.origin.is_random
        )
        allowance = Allowance.NONE if is_plain_table else self._allowance(name, result.origin)
        if old is None:
            if not self._was_reviewed_under_another_name(snapshot):
                self._add(Change(mention, True, details=tuple(snapshot.describe())), name)
        elif differences := snapshot.differences(old, allowance):
            details = (*differences, *snapshot.additions(old))
            is_excusable = not snapshot.differences(old, self._allowance_of(result.origin))
            is_draft = is_excusable and self._is_unverifiable(name)
            if is_excusable:
                details += (_OLDER_LEDGER,) if is_draft else self._other_machine_note(name)
            self._add(Change(mention, is_draft, details=details), name)
        elif additions := snapshot.additions(old):
            self._add(Change(mention, True, details=tuple(additions)), name)
        elif (
            allowance is Allowance.DRAWS
            and not snapshot.columns
            and not _looks_the_same(snapshot, old)
        ):
            self.redrawn.append(name)

    def _was_reviewed_under_another_name(self, snapshot: OutputSnapshot) -> bool:
        """Looks for the same output under a name that no cell has any more.

        A cell without a label is named after its last line, which an edit may have changed.
        """
        for name, old in self.reviewed.snapshots.items():
            is_free = name not in self._cell_names and name not in self._renamed
            if is_free and _looks_the_same(snapshot, old):
                self._renamed.add(name)
                return True
        return False

    def _add(self, change: Change, run_name: str) -> None:
        (self.drafts if change.is_new else self.moved).append(change)
        self._changed.add(run_name)
        self._reported.add(change.mention.name)

    def _run_name(self, name: str) -> str:
        """Returns a value's key in `runs`: its cell's name if it is in a table or widget."""
        index = self.results.cell_of[name]
        return self._cell_names[index] if name in self.results.cells[index].shown else name

    def _allowance(self, name: str, origin: Origin) -> Allowance:
        """Records this run, and returns what may excuse a difference from the reviewed one."""
        run = self._runs[name] = RunFingerprint(origin.computation, self.results.machine)
        if self._is_reviewed(name, run) and self.reviewed.runs[name].machine != run.machine:
            return self._allowance_of(origin)
        return Allowance.NONE

    @staticmethod
    def _allowance_of(origin: Origin) -> Allowance:
        return Allowance.DRAWS if origin.is_random else Allowance.ROUNDING

    def _is_reviewed(self, name: str, run: RunFingerprint) -> bool:
        return (
            name in self.reviewed.runs and self.reviewed.runs[name].computation == run.computation
        )

    def _is_unverifiable(self, name: str) -> bool:
        """Tells whether it was reviewed on another kind of machine, with a digest of format 2."""
        run = self.reviewed.runs.get(name)
        return bool(
            run and run.computation == UNKNOWN_COMPUTATION and self._other_machine_note(name)
        )

    def _other_machine_note(self, name: str) -> tuple[str, ...]:
        """Returns a note for the author if it was reviewed on another kind of machine."""
        run = self.reviewed.runs.get(name)
        return (_ELSEWHERE,) if run and run.machine != self.results.machine else ()


def _looks_the_same(new: OutputSnapshot, old: OutputSnapshot) -> bool:
    return not (new.differences(old, Allowance.NONE) or new.additions(old))
