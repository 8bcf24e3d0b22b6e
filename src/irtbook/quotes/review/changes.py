"""How what a page shows differs from its ledger, and the ledger that accepting it would give."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from irtbook.quotes.notebooks.notebook import Code, Notebook
from irtbook.quotes.review.ledger import Ledger, Run
from irtbook.quotes.review.mentions import Mention
from irtbook.quotes.review.origins import Derivation
from irtbook.quotes.review.outputs import Results
from irtbook.quotes.review.snapshots import Allowance, Sight
from irtbook.quotes.review.texts import has_decimals, says_the_same
from irtbook.quotes.values import Value

MOST_DETAILS = 12
_RECOMPUTED = (
    "That is within its Monte Carlo error, which excuses only the reviewed computation on another "
    "kind of machine."
)
_UNKNOWN_RUN = "That is within its Monte Carlo error, but the ledger does not say what was run."
_ELSEWHERE = (
    "It was reviewed on another kind of machine, and its code, data or seed have changed since. "
    "If it has not moved there, accept it there."
)


@dataclass(frozen=True)
class Change:
    """Of a value, from `old` to `new` as the reader sees them; or of a cell, with neither."""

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
    """`moved` fails a build; `drafts` only keep it from being published."""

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
        self.redrawn: list[str] = []  # cells whose numbers could not be compared in full
        self._values: dict[str, Value] = {}
        self._sights: dict[str, Sight] = {}
        self._runs: dict[str, Run] = {}
        self._changed: set[str] = set()  # the names that runs are kept under
        self._reported: set[str] = set()
        self._renamed: set[str] = set()

        for mention in mentions:
            if mention.name not in self._reported:
                self._compare_value(mention)
        for index in cells:
            self._compare_cell(index, notebook.code[index])

    @property
    def dropped(self) -> list[str]:
        """What was reviewed, and is no longer on the page."""
        shown = {*self._values, *self._sights, *self._renamed}
        told = self._reported
        gone = {*self.reviewed.values, *self.reviewed.sights} - shown - told
        # A table's cells go unlisted if the table is, or if their row is reported as gone.
        tables = (gone | told) & self.reviewed.sights.keys()
        return sorted(n for n in gone if n in tables or n.partition(" / ")[0] not in tables)

    @property
    def recomputed(self) -> list[str]:
        """What looks as it was reviewed, though other code, data or seeds now compute it."""
        return sorted(
            name
            for name, run in self._runs.items()
            if name not in self._changed and not self._is_reviewed(name, run)
        )

    def accepted(self) -> tuple[Ledger, dict[str, str]]:
        """The new ledger, and its values as shown. What has not moved keeps its entry."""
        kept = {
            name
            for name, run in self._runs.items()
            if name not in self._changed and self._is_reviewed(name, run)
        }
        values = {
            name: self._entry(name, value, is_kept=self._run_name(name) in kept)
            for name, value in self._values.items()
        }
        sights = {
            name: self.reviewed.sights[name] if self._keeps(name, sight, name in kept) else sight
            for name, sight in self._sights.items()
        }
        runs = {
            name: self.reviewed.runs[name] if name in kept else run
            for name, run in self._runs.items()
        }
        shown = {
            name: self._values[name].in_place(value, self.specs[name]).show(self.specs[name])
            for name, value in values.items()
        }
        return Ledger(values, sights, runs), shown

    def _entry(self, name: str, value: Value, is_kept: bool) -> Value:
        old = self.reviewed.values.get(name)
        if old is None or name in self._reported:
            return value
        is_same = not value.moved_from(old, self.specs[name], resampled=False)
        return old if is_kept or is_same else value

    def _keeps(self, name: str, sight: Sight, is_kept: bool) -> bool:
        old = self.reviewed.sights.get(name)
        return old is not None and (is_kept or _looks_the_same(sight, old))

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
        if is_text and is_elsewhere and says_the_same(str(old.value), str(new.value), True):
            return
        before = new.in_place(old, spec).show(spec if old.is_number and new.is_number else "")
        change = Change(mention, False, before or '""', new.show(spec) or '""')
        if not new.moved_from(old, spec, resampled=True):
            is_known = run_name in self.reviewed.runs
            why = (_RECOMPUTED, *self._elsewhere(run_name)) if is_known else (_UNKNOWN_RUN,)
            change = replace(change, is_new=not is_known, details=why)
        self._add(change, run_name)

    def _compare_cell(self, index: int, code: Code) -> None:
        name, result = self._cell_names[index], self.results.cells[index]
        sight, old = result.sight, self.reviewed.sights.get(name)
        mention = Mention(name, "", code.place, "")
        for emptied, spec in result.empty.items():
            if value := self.reviewed.values.get(emptied):
                before = value.show(spec if value.is_number and not spec.endswith("d") else "")
                cell = Mention(emptied, spec, code.place, "")
                self._add(Change(cell, old is None, before, "an empty cell"), name)
        if not sight:
            if old is not None:
                self._add(Change(mention, False, details=("it no longer shows anything",)), name)
            return

        self._sights[name] = sight
        is_plain_table = not (sight.text or sight.data or sight.rest or result.origin.is_random)
        allowance = Allowance.NONE if is_plain_table else self._allowance(name, result.origin)
        if old is None:
            if not self._was_reviewed_under_another_name(sight):
                self._add(Change(mention, True, details=tuple(sight.describe())), name)
        elif differences := sight.differences(old, allowance):
            details = (*differences, *sight.additions(old))
            is_excusable = not sight.differences(old, self._allowance_of(result.origin))
            details += self._elsewhere(name) if is_excusable else ()
            self._add(Change(mention, False, details=details), name)
        elif additions := sight.additions(old):
            self._add(Change(mention, True, details=tuple(additions)), name)
        elif allowance is Allowance.DRAWS and not sight.columns and not _looks_the_same(sight, old):
            self.redrawn.append(name)

    def _was_reviewed_under_another_name(self, sight: Sight) -> bool:
        """A cell without a label is known by its last line, which an edit may have changed."""
        for name, old in self.reviewed.sights.items():
            is_free = name not in self._cell_names and name not in self._renamed
            if is_free and _looks_the_same(sight, old):
                self._renamed.add(name)
                return True
        return False

    def _add(self, change: Change, run_name: str) -> None:
        (self.drafts if change.is_new else self.moved).append(change)
        self._changed.add(run_name)
        self._reported.add(change.mention.name)

    def _run_name(self, name: str) -> str:
        """A table's or a widget's values share their cell's run."""
        index = self.results.cell_of[name]
        return self._cell_names[index] if name in self.results.cells[index].shown else name

    def _allowance(self, name: str, origin: Derivation) -> Allowance:
        run = self._runs[name] = Run(origin.computation, self.results.machine)
        if self._is_reviewed(name, run) and self.reviewed.runs[name].machine != run.machine:
            return self._allowance_of(origin)
        return Allowance.NONE

    @staticmethod
    def _allowance_of(origin: Derivation) -> Allowance:
        return Allowance.DRAWS if origin.is_random else Allowance.ROUNDING

    def _is_reviewed(self, name: str, run: Run) -> bool:
        return (
            name in self.reviewed.runs and self.reviewed.runs[name].computation == run.computation
        )

    def _elsewhere(self, name: str) -> tuple[str, ...]:
        run = self.reviewed.runs.get(name)
        return (_ELSEWHERE,) if run and run.machine != self.results.machine else ()


def _looks_the_same(new: Sight, old: Sight) -> bool:
    return not (new.differences(old, Allowance.NONE) or new.additions(old))
