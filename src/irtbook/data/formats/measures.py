"""Response times and covariates, whose numbers may have either decimal mark."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from irtbook.data.formats.table import Log, Table
from irtbook.data.formats.values import compact, each, tally
from irtbook.data.settings.parsed import PER_SECOND, Settings
from irtbook.data.text import NO_VALUE, counted, fold, listing, plain
from irtbook.errors import DataError

_NO_GROUP = re.compile(r"(?i)#[a-z/0]+[!?]|n/a|[+-]?inf(inity)?")  # a number that went wrong


def read_seconds(
    table: Table, column: pd.Series, settings: Settings, log: Log
) -> NDArray[np.float64]:
    column = _without_declared_missing(table, column)
    numbers, strays = _numbers(table, column, settings)
    if strays:
        raise DataError(
            f"{_place(table, column, strays[0])} is not a response time. Correct it, add it to "
            f"{settings.say('missing')}, or read no times with {settings.say('times', [])}."
        )
    log.drop((numbers < 0).sum(), "response time", "below zero")
    return np.where(numbers < 0, np.nan, numbers) / PER_SECOND[settings.time_unit]


def read_covariate(
    table: Table, column: pd.Series, settings: Settings, log: Log, *, merge_case: bool = True
) -> NDArray[Any]:
    """Numbers if every value is one. Among words only an empty cell is missing: NA is Namibia."""
    name, column = str(column.name), _without_declared_missing(table, column)
    recoded, labels = (settings.covariates or {}).get(name, {}), table.labels(name)

    def meaning(text: str) -> str:
        label = labels.get(text, text)
        return recoded.get(fold(text), recoded.get(fold(label), label))

    if recoded or labels:
        column = column.map(meaning).astype("category")
    numbers, strays = _numbers(table, column, settings)
    is_number = ~np.isnan(numbers)
    if is_number.any() and not strays:
        return numbers
    counts = Counter(tally(column))
    words = [text for text in strays if not text.isdecimal()]  # a postcode such as 01234 is text
    # One slip would turn a measurement into hundreds of groups. A few codes may well be groups.
    few_words = 0 < 5 * sum(counts[word] for word in words) < is_number.sum()
    no_group = is_number.any() and words and all(map(_NO_GROUP.fullmatch, words))
    if no_group or (few_words and len(np.unique(numbers[is_number])) > 12):
        raise DataError(
            f"{_place(table, column, words[0])} is not a number, though the column's other "
            f"values are. Correct it, or add it to {settings.say('missing')}."
        )
    if not merge_case:
        return each(column, lambda text: text or None, object)
    usual: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        usual.setdefault(plain(text).casefold(), text)
    if merged := len(counts) - len(usual):
        log.notes.append(
            f"{name}: {counted(merged, 'spelling')} in another case took the usual one."
        )
    return each(column, lambda text: usual.get(plain(text).casefold()) or None, object)


def _without_declared_missing(table: Table, column: pd.Series) -> pd.Series:
    if not table.missing_ranges:
        return column
    name = str(column.name)
    return column.map(lambda x: "" if table.declares_missing(name, x) else x).astype("category")


def _numbers(
    table: Table, column: pd.Series, settings: Settings
) -> tuple[NDArray[np.float64], list[str]]:
    """The column with NaN where there is no number, and the texts that should have been one."""
    column = compact(column)
    texts = column.cat.categories.to_numpy(object)
    cells = pa.array(list(map(plain, texts)), pa.string())
    readings = [_parse(cells, mark) for mark in settings.decimal or ".,"]
    readings.sort(key=lambda reading: np.isnan(reading).sum())
    best, other = readings[0], readings[-1]
    absent = NO_VALUE.union(map(fold, settings.missing))
    strays = [text for text in texts[np.isnan(best)] if fold(text) not in absent]
    if not strays and np.array_equal(np.isnan(best), np.isnan(other)):
        for at in np.flatnonzero(np.abs(best - other) > 0):
            if table.may_group_by_point or "," in texts[at]:
                raise DataError(
                    f"{_place(table, column, texts[at])} may be {best[at]:g} or {other[at]:g}. "
                    f"Name the decimal mark: {settings.say('decimal', '.')} or "
                    f"{settings.say('decimal', ',')}."
                )
    return best[column.cat.codes], strays


def _parse(cells: pa.Array, mark: str) -> NDArray[np.float64]:
    group = "[, ']" if mark == "." else "[. ']"
    whole = rf"(0|[1-9]\d*|[1-9]\d{{0,2}}({group}\d{{3}})+)"
    pattern = rf"^[+-]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d\d?)?$"
    valid = pc.if_else(pc.match_substring_regex(cells, pattern), cells, None)
    digits = pc.replace_substring(pc.replace_substring_regex(valid, group, ""), mark, ".")
    return digits.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _place(table: Table, column: pd.Series, text: str) -> str:
    row = (column == text).idxmax()
    return f"{table.path}, row {row} of column {column.name}: '{listing([text])}'"
