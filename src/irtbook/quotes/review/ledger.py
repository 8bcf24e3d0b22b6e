"""The ledger: what was reviewed of a page, one value or line of output to a line."""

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
from irtbook.quotes.review.snapshots import Sight
from irtbook.quotes.series import Series
from irtbook.quotes.values import Value

FORMAT = 2  # format 1 had only `values`
_HEADER = "# The reviewed values of this page. Written only by `irtbook accept`."
_SHOWN = "shown:  # data: count, least, mean, greatest, and two sums that notice any one change"
_RUNS = "runs:  # which computation was reviewed, and on what kind of machine"
_LONGEST_KEY = 1024  # YAML needs another form beyond it
_REMEDY = "Restore it from version control, or delete it and review the page again."


class Run(NamedTuple):
    computation: str
    machine: str


@dataclass(frozen=True)
class Ledger:
    values: Mapping[str, Value] = field(default_factory=dict)
    sights: Mapping[str, Sight] = field(default_factory=dict)  # by cell
    runs: Mapping[str, Run] = field(default_factory=dict)  # by cell, or by quoted value


def read_ledger(path: Path) -> Ledger:
    """Empty if the page has not been reviewed yet."""
    if not path.exists():
        return Ledger()
    try:
        stored = yaml.load(path.read_text(encoding="utf-8-sig"), yaml.CSafeLoader)
        if stored["format"] not in (1, FORMAT):
            raise PageError(f"{path} has format {stored['format']}. Upgrade irtbook to read it.")
        return Ledger(
            {str(name): _value(entry) for name, entry in (stored["values"] or {}).items()},
            {str(name): _sight(entry) for name, entry in stored.get("shown", {}).items()},
            {str(name): Run(*run.split(" on ")) for name, run in stored.get("runs", {}).items()},
        )
    except (yaml.YAMLError, ValueError, TypeError, KeyError, AttributeError) as error:
        cause = " ".join(str(error).split())
        raise PageError(f"{path} is not a readable ledger ({cause}). {_REMEDY}") from error


def write_ledger(path: Path, ledger: Ledger, shown: Mapping[str, str]) -> None:
    """`shown` is what the reader sees of each value; it goes in a comment, for the diff."""
    lines = [_HEADER, f"format: {FORMAT}", "values:"]
    for name in sorted(ledger.values, key=lambda name: (" / " in name, name)):
        value = ledger.values[name]
        entry = _scalar(value.value)
        if value.mcse is not None:
            entry = f"{{value: {entry}, mcse: {_scalar(value.mcse, digits=2)}}}"
        comment = f"  # {shown[name]}" if isinstance(value.value, float) else ""
        lines.append(f"  {_key(name)}: {entry}{comment}")
    lines += [_SHOWN] if ledger.sights else []
    for name, sight in sorted(ledger.sights.items()):
        lines += [f"  {_key(name)}:", *(f"    {line}" for line in _sight_lines(sight))]
    lines += [_RUNS] if ledger.runs else []
    lines += [f"  {_key(name)}: {' on '.join(run)}" for name, run in sorted(ledger.runs.items())]
    write_text(path, "\n".join(lines) + "\n")


def _value(entry: Any) -> Value:
    value = Value(entry["value"], float(entry["mcse"])) if isinstance(entry, dict) else Value(entry)
    is_finite = isinstance(value.value, float) and math.isfinite(value.value)
    if not (is_finite or isinstance(value.value, bool | int | str)):
        raise ValueError(f"{entry!r} is not a number, a word or a flag")
    return value


def _sight(entry: Mapping[str, Any]) -> Sight:
    lists: Any = {key: tuple(map(str, entry.get(key, ()))) for key in ("rows", "columns", "text")}
    data = tuple(
        {str(name): Series(int(size), *map(float, rest)) for name, (size, *rest) in panel.items()}
        for panel in entry.get("data", ())
    )
    return Sight(**{**entry, **lists, "data": data})


def _sight_lines(sight: Sight) -> Iterator[str]:
    for key, labels in (("rows", sight.rows), ("columns", sight.columns)):
        if labels:
            yield f"{key}: [{', '.join(map(_quoted, labels))}]"
    if sight.text:
        yield from ("text:", *(f"- {_quoted(line)}" for line in sight.text))
    if sight.data:
        yield "data:"
    for panel in sight.data:
        for number, (name, series) in enumerate(panel.items()):
            numbers = ", ".join(_scalar(each, digits=15) for each in series)
            yield f"{' ' if number else '-'} {_key(name, indent=6)}: [{numbers}]"
    for key, digest in (("words", sight.words), ("rest", sight.rest)):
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
