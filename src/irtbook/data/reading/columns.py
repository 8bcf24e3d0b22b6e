"""Decides whether a file is wide or long, and which columns hold the ids, answers and times."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

from irtbook.data.formats.table import Table
from irtbook.data.formats.text_columns import count_texts, looks_like_item
from irtbook.data.layouts import USUAL_IDS, match
from irtbook.data.limits import MAX_CELLS, MAX_ITEMS, refuse_beyond
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import counted, fold, listing, natural_order
from irtbook.errors import ConfigError, DataError, did_you_mean

_COUNTS = ("count", "counts", "freq", "frequency", "n")


@dataclass(frozen=True)
class Columns:
    """The names of the columns that have a role in the responses.

    Attributes:
        id: The column of ids, or None if the rows are to be numbered.
        item: The column that names each row's item in a long file. It is None in a wide file.
        answers: The items' columns in a wide file, or the one column of answers in a long file.
        times: The columns of response times, in the order of `answers`.
        counts: A column that looks like frequency weights but was not declared as such.
        spare_ids: The columns to take the ids from if `id` is not filled in for everyone.
    """

    id: str | None
    item: str | None
    answers: list[str]
    times: list[str]
    counts: str | None = None
    spare_ids: tuple[str, ...] = ()


def expected_names(settings: Settings) -> list[str]:
    """Returns the column names that the settings suggest, which help to find the header."""
    keyed = settings.answer_key if isinstance(settings.answer_key, Mapping) else ()
    return [*_long_names(settings), *settings.items, *keyed, *(settings.covariates or ())]


def _long_names(settings: Settings) -> tuple[str, str, str]:
    """Returns the names that the id, item and response columns would have in a long file."""
    long = settings.long
    return settings.id or "id", long.get("item", "item"), long.get("response", "resp")


def choose_columns(table: Table, settings: Settings, answer_key: Callable[[], Any]) -> Columns:
    """Returns the columns' roles. It calls `answer_key` only if the settings name no items."""
    id_column, item, response = _long_names(settings)
    if settings.long or (table.has(item) and table.has(response)):
        times = ["rt"] * table.has("rt") if settings.times is None else settings.times
        if len(times) > 1:
            raise ConfigError(f"{table.path} is long, so {settings.show('times')} is one column.")
        if not table.has(id_column) and settings.id is None:
            raise DataError(
                f"{table.path} is long but has no column 'id'. Name the column that says who "
                f"answered, among {listing(table.header)}, in {settings.show('id')}."
            )
        return Columns(id_column, item, [response], times)

    id_candidates = _id_candidates(table, settings)
    wide_id = settings.id or (None if settings.number_rows else next(iter(id_candidates), None))
    others = [
        wide_id,
        *id_candidates,
        settings.groups,
        settings.weights,
        settings.clusters,
        settings.strata,
        *(settings.covariates or ()),
    ]
    taken = {"", *(fold(name) for name in [*others, *settings.where] if name)}
    rest = [n for n in table.header if fold(n) not in taken and not fold(n).startswith("cov_")]
    settings.expand_grids(table.top.grids)
    items = match_items(table.header, table, "column", settings)
    if not items and not settings.reads_chosen_options:
        if lost := table.top.without_points:
            raise DataError(
                f"{table.path}: the column after '{listing(lost[:1])}' should be headed with the "
                f"question's points. Correct it, or name the others in {settings.show('items')}."
            )
        items = list(table.points)
        refuse_beyond(table.path, len(items), MAX_ITEMS, "items")
    items = items or _keyed_items(rest, answer_key(), table, settings)
    if not items:
        raise _no_items_error(table, settings, rest)
    times = match_names(settings.times or [], table.header, table.path, "column")
    if times and len(times) != len(items):
        raise ConfigError(
            f"{settings.show('times')} names {counted(len(times), 'column')} for "
            f"{counted(len(items), 'item')}. "
            "Give one for each item, in the items' order."
        )
    # A table of response patterns has only the items and one column of counts.
    unused = {fold(name) for name in rest} - set(map(fold, items))
    counts = [name for name in table.header if fold(name) in _COUNTS and unused <= {fold(name)}]
    decided = settings.weights or settings.unweighted or {*map(fold, counts)} & {*map(fold, items)}
    spare_ids = () if settings.id or settings.number_rows else tuple(id_candidates[1:])
    undeclared_counts = None if decided else next(iter(counts), None)
    return Columns(wide_id, None, items, times, undeclared_counts, spare_ids)


def _id_candidates(table: Table, settings: Settings) -> list[str]:
    """Returns the columns that may hold the ids of a wide file, best first."""
    usual = [name for name in USUAL_IDS if table.has(name)][:1]
    first = table.header[:1] * table.layout.first_column_is_id
    if first and (match(table.layout.own_columns, first[0]) or first[0] in settings.items):
        first = []
    return usual or [*filter(None, map(table.find, table.layout.ids)), *first]


def _keyed_items(rest: list[str], key: Any, table: Table, settings: Settings) -> list[str]:
    """Returns a test's items if its answer key identifies them, or else an empty list."""
    if key is None:
        return []
    patterns = [name for names, _ in settings.item_scales for name in names]
    scaled = named_items("item_scales", patterns, rest, settings)
    if isinstance(key, list):
        keyed = [name for name in rest if name not in scaled]
        in_order = keyed == sorted(keyed, key=lambda name: natural_order(name.casefold()))
        return rest if in_order and len(key) in (len(keyed), len(rest)) else []
    if settings.default_answers.scale:
        return []
    names = settings.expand_ranges("answer_key", list(key))
    keyed = [known_spelling(name, rest) for name in match_names(names, rest, table.path, "column")]
    refuse_beyond(table.path, len(keyed), MAX_ITEMS, "items")
    return [name for name in rest if name in {*keyed, *scaled}]


def named_items(
    key: str, names: Sequence[str], items: Sequence[str], settings: Settings
) -> list[str]:
    """Returns the items that the setting `key` names, or raises if a name matches no item."""
    try:
        where = f"{settings.show(key)} must name chosen items, but the dataset"
        return list(
            dict.fromkeys(
                known_spelling(n, items) for n in match_names(names, items, where, "item")
            )
        )
    except DataError as error:
        raise ConfigError(str(error)) from None


def match_items(known: Sequence[str], table: Table, kind: str, settings: Settings) -> list[str]:
    """Returns the items that the settings choose from the known names, refusing duplicates."""
    items = match_names(settings.items, known, table.path, kind)
    refuse_beyond(table.path, len(items), MAX_ITEMS, "items")
    for item, times in Counter(known_spelling(item, known) for item in items).items():
        if times > 1 and known.count(item) == 1:
            key = "subscales" if settings.subscales else "items"
            raise ConfigError(f"{settings.show(key)} names {item} more than once.")
    return items


def match_names(
    patterns: Sequence[str], known: Sequence[str], where: object, kind: str
) -> list[str]:
    """Returns the names with each * pattern expanded, or raises if one matches no known name."""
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


def known_spelling(name: str, known: Sequence[str]) -> str:
    """Returns the known name that equals `name`, ignoring case if none equals it exactly."""
    return name if name in known else next(each for each in known if fold(each) == fold(name))


def _no_items_error(table: Table, settings: Settings, rest: list[str]) -> DataError:
    """Returns the error for settings that name no items, which suggests likely columns."""
    times = Counter(table.header)
    names = [
        name for name in rest if times[name] == 1 and not match(table.layout.own_columns, name)
    ]
    rows = table.load(names, MAX_CELLS, one_batch=True) if names else pd.DataFrame()
    # The parts of a grid share their question, and have a few answers, which may be words.
    grids = dict(table.top.grids)
    for name in names:
        if part := re.fullmatch(r"(.+)\[[^\]]+\]", name):
            grids.setdefault(f"{part[1]}[*]", []).append(name)
    grids = {
        question: parts
        for question, parts in grids.items()
        if len(parts) > 1
        and all(name in names and 2 < len(count_texts(rows[name])) <= 14 for name in parts)
    }
    in_grids = {name for parts in grids.values() for name in parts}
    likely = [
        name
        for name in names
        if name not in in_grids and looks_like_item(rows[name], settings, table.layout.answer_code)
    ]
    # A numbered series such as C1, C2, … is probably a subscale, and can be written as a range.
    runs: dict[tuple[str, str], list[tuple[int, str]]] = {}
    for name in likely:
        if parts := re.fullmatch(r"(\D*)([0-9]{1,9})(\D*)", name):
            runs.setdefault((parts[1], parts[3]), []).append((int(parts[2]), name))
    choices = [[question] for question in grids] + [
        [f"{run[0][1]}..{run[-1][1]}"]
        if [number for number, _ in run] == list(range(run[0][0], run[-1][0] + 1))
        else [name for _, name in run]
        for run in runs.values()
        if len(run) > 1
    ] or [likely]
    offers = " or ".join(settings.show("items", choice) for choice in choices[:8])
    long = settings.show("long", {"item": "COLUMN", "response": "COLUMN"})
    advice = (
        f"Judging by their values, you may want {offers}."
        if likely or grids
        else f"Name them in {settings.show('items')}, from {listing(names, 20)}."
    )
    return DataError(
        f"{table.path}: which columns are the items? {advice} If the file has a row for each "
        f"answer, name its columns: {long}."
    )
