"""Reads and writes a page's ledger, the YAML file of what its author has reviewed.

The file has one line for each value or line of output, so that it reads well in a diff.
"""

import json
import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from irtbook.errors import PageError
from irtbook.files import write_text
from irtbook.quotes.review.snapshots import OutputSnapshot
from irtbook.quotes.series import SeriesSummary
from irtbook.quotes.values import Value

# Format 1 had only `values`. Format 2 made the digests in `runs` by another method.
FORMAT = 3
UNKNOWN_COMPUTATION = ""  # stands for a digest of format 2, which cannot be compared
_HEADER = "# The reviewed values of this page. Written only by `irtbook accept`."
_SHOWN = "shown:  # data: count, least, mean, greatest, and two sums that notice any one change"
_RUNS = "runs:  # which computation was reviewed, and on what kind of machine"
_LONGEST_KEY = 1024  # YAML needs the explicit `? key` form for a longer key
_REMEDY = "Restore it from version control, or delete it and review the page again."


class RunFingerprint(NamedTuple):
    """Digests of the code, data and seeds behind a value or output, and of the machine's kind."""

    computation: str
    machine: str


@dataclass(frozen=True)
class Ledger:
    """What the author has reviewed of one page."""

    values: Mapping[str, Value] = field(default_factory=dict)
    snapshots: Mapping[str, OutputSnapshot] = field(default_factory=dict)  # by cell
    runs: Mapping[str, RunFingerprint] = field(default_factory=dict)  # by cell, or by quoted value


def read_ledger(path: Path) -> Ledger:
    """Reads a ledger of any format. It is empty if the page has not been reviewed yet."""
    if not path.exists():
        return Ledger()
    try:
        stored = yaml.load(path.read_text(encoding="utf-8-sig"), yaml.CSafeLoader)
        if stored["format"] not in (1, 2, FORMAT):
            raise PageError(f"{path} has format {stored['format']}. Upgrade irtbook to read it.")
        runs = {
            str(name): RunFingerprint(*run.split(" on "))
            for name, run in stored.get("runs", {}).items()
        }
        if stored["format"] == 2:
            runs = {
                name: run._replace(computation=UNKNOWN_COMPUTATION) for name, run in runs.items()
            }
        return Ledger(
            {str(name): _value(entry) for name, entry in (stored["values"] or {}).items()},
            {str(name): _snapshot(entry) for name, entry in stored.get("shown", {}).items()},
            runs,
        )
    except (yaml.YAMLError, ValueError, TypeError, KeyError, AttributeError) as error:
        cause = " ".join(str(error).split())
        raise PageError(f"{path} is not a readable ledger ({cause}). {_REMEDY}") from error


def write_ledger(path: Path, ledger: Ledger, shown: Mapping[str, str]) -> None:
    """Writes the ledger. `shown` is each value as the page formats it, which goes in a comment."""
    lines = [_HEADER, f"format: {FORMAT}", "values:"]
    for name in sorted(ledger.values, key=lambda name: (" / " in name, name)):
        value = ledger.values[name]
        entry = _scalar(value.value)
        if value.mcse is not None:
            entry = f"{{value: {entry}, mcse: {_scalar(value.mcse, digits=2)}}}"
        comment = f"  # {shown[name]}" if isinstance(value.value, float) else ""
        lines.append(f"  {_key(name)}: {entry}{comment}")
    lines += [_SHOWN] if ledger.snapshots else []
    for name, snapshot in sorted(ledger.snapshots.items()):
        lines += [f"  {_key(name)}:", *(f"    {line}" for line in _snapshot_lines(snapshot))]
    lines += [_RUNS] if ledger.runs else []
    lines += [f"  {_key(name)}: {' on '.join(run)}" for name, run in sorted(ledger.runs.items())]
    write_text(path, "\n".join(lines) + "\n")


def _value(entry: Any) -> Value:
    value = Value(entry["value"], float(entry["mcse"])) if isinstance(entry, dict) else Value(entry)
    is_finite = isinstance(value.value, float) and math.isfinite(value.value)
    if not (is_finite or isinstance(value.value, bool | int | str)):
        raise ValueError(f"{entry!r} is not a number, a word or a flag")
    return value


def _snapshot(entry: Mapping[str, Any]) -> OutputSnapshot:
    lists: Any = {key: tuple(map(str, entry.get(key, ()))) for key in ("rows", "columns", "text")}
    data = tuple(
        {
            str(name): SeriesSummary(int(size), *map(float, rest))
            for name, (size, *rest) in panel.items()
        }
        for panel in entry.get("data", ())
    )
    return OutputSnapshot(**{**entry, **lists, "data": data})


def _snapshot_lines(snapshot: OutputSnapshot) -> Iterator[str]:
    for key, labels in (("rows", snapshot.rows), ("columns", snapshot.columns)):
        if labels:
            yield f"{key}: [{', '.join(map(_quoted, labels))}]"
    if snapshot.text:
        yield from ("text:", *(f"- {_quoted(line)}" for line in snapshot.text))
    if snapshot.data:
        yield "data:"
    for panel in snapshot.data:
        for number, (name, series) in enumerate(panel.items()):
            numbers = ", ".join(_scalar(each, digits=15) for each in series)
            yield f"{' ' if number else '-'} {_key(name, indent=6)}: [{numbers}]"
    for key, digest in (("words", snapshot.words), ("rest", snapshot.rest)):
        if digest:
            yield f"{key}: {_quoted(digest)}"


def _key(name: str, indent: int = 2) -> str:
    is_plain = re.fullmatch(r"[a-z]([\w /-]*\w)?", name, re.ASCII) and yaml.safe_load(name) == name
    key = name if is_plain else _quoted(name)
    return key if len(key) < _LONGEST_KEY else f"? {key}\n{' ' * indent}"


def _scalar(value: Any, digits: int = 9) -> str:
    if isinstance(value, str):
        return _quoted(value)
    if isinstance(value, float):
        return yaml.safe_dump(float(f"{value:.{digits}g}")).split("\n")[0]
    return json.dumps(value)


def _quoted(text: str) -> str:
    return yaml.safe_dump(text, default_style='"', allow_unicode=True, width=2**30).strip()
