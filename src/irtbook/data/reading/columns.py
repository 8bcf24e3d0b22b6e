"""Which of a file's columns are the ids, the answers and the times."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

from irtbook.data.formats.table import Table
from irtbook.data.formats.values import looks_like_item
from irtbook.data.limits import MAX_CELLS, MAX_ITEMS, refuse_beyond
from irtbook.data.settings.declarations import USUAL_IDS
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import counted, fold, listing, natural_order
from irtbook.errors import ConfigError, DataError, did_you_mean

_COUNTS = ("count", "counts", "freq", "frequency", "n")


@dataclass(frozen=True)
class Columns:
    id: str | None  # None: rows are numbered
    item: str | None  # in a long file, the column that names each row's item
    answers: list[str]
    times: list[str]
    counts: str | None = None  # a column that looks like counts, and was not declared


def expected_names(settings: Settings) -> list[str]:
    keyed = settings.answer_key if isinstance(settings.answer_key, Mapping) else ()
    return [*_long_names(settings), *settings.items, *keyed, *(settings.covariates or ())]


def _long_names(settings: Settings) -> tuple[str, str, str]:
    long = settings.long
    return settings.id or "id", long.get("item", "item"), long.get("response", "resp")


def choose_columns(table: Table, settings: Settings, answer_key: Callable[[], Any]) -> Columns:
    id_column, item, response = _long_names(settings)
    if settings.long or (table.has(item) and table.has(response)):
        times = ["rt"] * table.has("rt") if settings.times is None else settings.times
        if len(times) > 1:
            raise ConfigError(f"{table.path} is long, so {settings.say('times')} is one column.")
        if not table.has(id_column) and settings.id is None:
            raise DataError(
                f"{table.path} is long but has no column 'id'. Name the column that says who "
                f"answered, among {listing(table.header)}, in {settings.say('id')}."
            )
        return Columns(id_column, item, [response], times)

    usual = [name for name in USUAL_IDS if table.has(name)]
    if table.has("redcap_event_name"):
        usual.append(table.header[0])  # a project may give its record ids any name
    wide_id = settings.id or (None if settings.number_rows else next(iter(usual), None))
    others = [wide_id, *usual, settings.groups, settings.weights, *(settings.covariates or ())]
    taken = {"", *(fold(name) for name in [*others, *settings.where] if name)}
    rest = [n for n in table.header if fold(n) not in taken and not fold(n).startswith("cov_")]
    items = match_items(table.header, table, "column", settings)
    items = items or _keyed_items(rest, answer_key(), table, settings)
    if not items:
        raise _no_items(table, settings, rest)
    times = match(settings.times or [], table.header, table.path, "column")
    if times and len(times) != len(items):
        raise ConfigError(
            f"{settings.say('times')} names {counted(len(times), 'column')} for "
            f"{counted(len(items), 'item')}. "
            "Give one for each item, in the items' order."
        )
    # A table of patterns has its items, their counts and nothing else.
    unused = {fold(name) for name in rest} - set(map(fold, items))
    counts = [name for name in table.header if fold(name) in _COUNTS and unused <= {fold(name)}]
    decided = settings.weights or settings.unweighted or {*map(fold, counts)} & {*map(fold, items)}
    return Columns(wide_id, None, items, times, None if decided else next(iter(counts), None))


def _keyed_items(rest: list[str], key: Any, table: Table, settings: Settings) -> list[str]:
    """The items of a test, where its answer key leaves no doubt about them."""
    if key is None:
        return []
    patterns = [name for names, _ in settings.item_scales for name in names]
    scaled = among("item_scales", patterns, rest, settings)
    if isinstance(key, list):
        keyed = [name for name in rest if name not in scaled]
        in_order = keyed == sorted(keyed, key=lambda name: natural_order(name.casefold()))
        return rest if in_order and len(key) in (len(keyed), len(rest)) else []
    if settings.usual.scale:
        return []
    names = settings.columns("answer_key", list(key))
    keyed = [spelled(name, rest) for name in match(names, rest, table.path, "column")]
    refuse_beyond(table.path, len(keyed), MAX_ITEMS, "items")
    return [name for name in rest if name in {*keyed, *scaled}]


def among(key: str, names: Sequence[str], items: Sequence[str], settings: Settings) -> list[str]:
    """The chosen items that a setting names."""
    try:
        where = f"{settings.say(key)} must name chosen items, but the dataset"
        return list(dict.fromkeys(spelled(n, items) for n in match(names, items, where, "item")))
    except DataError as error:
        raise ConfigError(str(error)) from None


def match_items(known: Sequence[str], table: Table, kind: str, settings: Settings) -> list[str]:
    items = match(settings.items, known, table.path, kind)
    refuse_beyond(table.path, len(items), MAX_ITEMS, "items")
    for item, times in Counter(spelled(item, known) for item in items).items():
        if times > 1 and known.count(item) == 1:
            key = "subscales" if settings.subscales else "items"
            raise ConfigError(f"{settings.say(key)} names {item} more than once.")
    return items


def match(patterns: Sequence[str], known: Sequence[str], where: object, kind: str) -> list[str]:
    """The names, with each wildcard replaced by the known names that it stands for."""
    if set(patterns) <= set(known):
        return list(patterns)
    folded = [fold(name) for name in known]
    present = set(folded)
    names = []
    for pattern in patterns:
        if fold(pattern) in present:
            names.append(pattern)
            continue
        star_only = re.sub(r"[\[?]", r"[\g<0>]", fold(pattern))
        found = [n for n, f in zip(known, folded, strict=True) if n and fnmatchcase(f, star_only)]
        if not found:
            hint = did_you_mean(pattern, known) or f" It has {listing(filter(None, known), 12)}."
            raise DataError(f"{where} has no {kind} '{pattern}'.{hint}")
        names += found
    return names


def spelled(name: str, known: Sequence[str]) -> str:
    """A matched name as it stands among the known ones."""
    return name if name in known else next(each for each in known if fold(each) == fold(name))


def _no_items(table: Table, settings: Settings, rest: list[str]) -> DataError:
    times = Counter(table.header)
    names = [name for name in rest if times[name] == 1]
    rows = table.load(names, MAX_CELLS, one_batch=True) if names else pd.DataFrame()
    likely = [name for name in names if looks_like_item(rows[name], settings)]
    # Runs such as C1, C2, … are the likeliest scales, and short to write.
    runs: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for name in likely:
        if parts := re.fullmatch(r"(\D*)([0-9]{1,9})(\D*)", name):
            runs.setdefault((parts[1], parts[3]), []).append((int(parts[2]), name))
    choices = [
        [f"{run[0][1]}..{run[-1][1]}"]
        if [number for number, _ in run] == list(range(run[0][0], run[-1][0] + 1))
        else [name for _, name in run]
        for run in runs.values()
        if len(run) > 1
    ] or [likely]
    offers = " or ".join(settings.say("items", choice) for choice in choices[:8])
    long = settings.say("long", {"item": "COLUMN", "response": "COLUMN"})
    advice = (
        f"Judging by their values, you may want {offers}."
        if likely
        else f"Name them in {settings.say('items')}, from {listing(names, 20)}."
    )
    return DataError(
        f"{table.path}: which columns are the items? {advice} If the file has a row for each "
        f"answer, name its columns: {long}."
    )
