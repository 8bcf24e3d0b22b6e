"""Links each statement of a page to the earlier statements that it may depend on.

A statement depends on those that last assigned or changed the names that it reads. The origin of a
value is the statement that named it, all that this depends on, and what those statements loaded.
That is a static backward slice: it can hold code and data that have no effect on the value.
"""

import ast
import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

from irtbook.quotes.recording.names import NameUsage

# The state of the global random generators is followed like a variable with this name.
GLOBAL_GENERATORS = "<global random generators>"
# Code that reads one of these can use any variable. IPython turns a magic into `get_ipython()`.
_DYNAMIC_NAMES = re.compile(r"eval|exec|globals|locals|get_ipython|In|Out|_{1,3}|_\d+")


@dataclass(frozen=True)
class PageInput:
    """A result, a file or a seed that a page's code loaded or used."""

    sources: tuple[str, ...]  # its data files and seeds, in words for the reader
    computation: str  # identifies it, and is the same on every machine


SEED_IN_CODE = PageInput(("Seed set in the code",), "")


@dataclass(eq=False)
class Statement:
    """A piece of a cell: usually one top-level statement, or one argument of `quote`."""

    code: str  # without comments or layout
    lines: tuple[int, int, int] | None  # the cell's number, and the first and last line from 1
    usage: NameUsage
    inputs: set[PageInput]
    depends_on: set["Statement"] = field(default_factory=set)  # directly or through others


class DependencyGraph:
    """The statements that a page has run so far, and those that gave each name its value."""

    def __init__(self, namespace: Mapping[str, Any]) -> None:
        self._namespace = namespace
        self._order: dict[Statement, int] = {}
        self._writers: dict[str, set[Statement]] = {}
        # Two names may refer to one object if their sets of statements overlap.
        self._creators: dict[str, set[Statement]] = {}
        self._common: set[Statement] = set()  # every later statement depends on these

    def link(self, statement: Statement) -> set[str]:
        """Finds what the statement depends on, and returns the names that it may read."""
        usage = statement.usage
        if usage.sets_seed:
            statement.inputs.add(SEED_IN_CODE)
        found, names = set(self._common), set[str]()
        # A function reads its global names when it is called, so they are looked up again here.
        unresolved = usage.reads | usage.reads_when_called
        while unresolved:
            names |= unresolved
            for writer in self._writers_of(unresolved):
                found |= {writer, *writer.depends_on}
            unresolved = set().union(*(each.usage.reads_when_called for each in found)) - names
        statement.depends_on = set(self._order) if self._is_dynamic(names) else found
        self._order[statement] = len(self._order)
        return names

    def add(self, statement: Statement, affects_all: bool = False) -> None:
        """Links the statement, and records the names that it assigns or may change."""
        usage, names = statement.usage, self.link(statement)
        if affects_all or self._is_dynamic(names) or "*" in usage.binds:
            self._common |= {statement, *statement.depends_on}

        changed = set(usage.changes)
        may_call = bool(usage.reads)  # a plain `def` reads no name, and so calls nothing
        changed |= usage.changes_when_called if may_call else set()
        for name in names if may_call else ():
            for writer in self._writers.get(name, ()):
                changed |= writer.usage.changes_when_called
                if writer.usage.changes_arguments:  # which may include a default argument
                    changed |= {name, *usage.arguments}
        # A call such as np.fill_diagonal(m, np.nan) does not change the module np.
        changed = {n for n in changed if n and not isinstance(self._namespace.get(n), ModuleType)}
        if usage.seeds_global_generator:
            changed.add(GLOBAL_GENERATORS)

        aliased = self._creators_of(usage.aliases)
        objects = self._creators_of(changed) | (aliased if changed & usage.binds else set())
        changed |= {name for name, creators in self._creators.items() if creators & objects}
        for name in changed | usage.binds:
            if name in usage.always_binds:
                self._writers[name] = set()
                if name not in usage.changes:
                    self._creators[name] = set()
            self._writers.setdefault(name, set()).add(statement)
        for name in usage.binds | usage.changes:
            self._creators.setdefault(name, set()).update(
                {statement, *aliased} if name in usage.binds else aliased
            )

    def origin(self, statements: Iterable[Statement], modules: Sequence[str]) -> dict[str, Any]:
        """Returns the origin of what the statements computed, as `review.origins.Origin` reads it.

        `modules` are digests of the course's own Python files that the page has imported.
        """
        found = {each for statement in statements for each in (statement, *statement.depends_on)}
        ordered = sorted(found, key=self._order.__getitem__)
        inputs = {each for statement in ordered for each in statement.inputs}
        # The order of imports, which have no lines, does not matter.
        computation = [
            [statement.code for statement in ordered if statement.lines],
            sorted({statement.code for statement in ordered if not statement.lines}),
            sorted({each.computation for each in inputs}),
            sorted(modules),
        ]
        return {
            "sources": sorted({source for each in inputs for source in each.sources}),
            "lines": sorted({statement.lines for statement in ordered if statement.lines}),
            "computation": hashlib.sha256(repr(computation).encode()).hexdigest()[:10],
        }

    def add_import(self, node: ast.Import | ast.ImportFrom) -> list[Statement]:
        """Adds one statement for each imported name, so that one more name changes no origin."""
        statements = []
        for alias in node.names:
            code = f"import {getattr(node, 'module', '')} {ast.unparse(alias)}"
            statements.append(Statement(code, None, NameUsage([alias], self._namespace), set()))
            self.add(statements[-1])
        return statements

    def _is_dynamic(self, names: set[str]) -> bool:
        return any(map(_DYNAMIC_NAMES.fullmatch, names - self._writers.keys()))

    def _writers_of(self, names: Iterable[str]) -> set[Statement]:
        return set().union(*(self._writers.get(name, ()) for name in names))

    def _creators_of(self, names: Iterable[str]) -> set[Statement]:
        return set().union(*(self._creators.get(name, ()) for name in names))
