"""Parses columns of response times and covariates, with a point or a comma as decimal mark."""

import re
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.formats.text_columns import count_texts, drop_unused_texts, map_cells
from irtbook.data.settings.parsed import PER_SECOND, Settings
from irtbook.data.text import NO_VALUE, counted, fold, listing, normalise
from irtbook.errors import DataError

# This matches what a failed calculation leaves in a cell, such as #DIV/0! or inf.
_ERROR_VALUE = re.compile(r"(?i)#[a-z/0]+[!?]|n/a|[+-]?inf(inity)?")


def read_seconds(
    table: Table, column: pd.Series, settings: Settings, log: ReadingLog
) -> NDArray[np.float64]:
    """Returns a column of response times in seconds, with NaN for a missing or negative time."""
    column = _without_declared_missing(table, column)
    numbers, not_numbers = _numbers(table, column, settings)
    if not_numbers:
        raise DataError(
            f"{_place(table, column, not_numbers[0])} is not a response time. Correct it, add it "
            f"to {settings.show('missing')}, or read no times with {settings.show('times', [])}."
        )
    log.drop((numbers < 0).sum(), "response time", "below zero")
    return np.where(numbers < 0, np.nan, numbers) / PER_SECOND[settings.time_unit]


def read_covariate(
    table: Table, column: pd.Series, settings: Settings, log: ReadingLog, *, merge_case: bool = True
) -> NDArray[Any]:
    """Returns a column as floats if all its values are numbers, and otherwise as text.

    In a text column, "NA" is not missing, because it may be a value such as Namibia's country code.
    With `merge_case`, spellings that differ only in case all become the commonest one.
    """
    name, column = str(column.name), _without_declared_missing(table, column)
    recoded, labels = (settings.covariates or {}).get(name, {}), table.labels(name)

    def meaning(text: str) -> str:
        label = labels.get(text, text)
        return recoded.get(fold(text), recoded.get(fold(label), label))

    if recoded or labels:
        column = column.map(meaning).astype("category")
    numbers, not_numbers = _numbers(table, column, settings)
    is_number = ~np.isnan(numbers)
    if is_number.any() and not not_numbers:
        return numbers
    counts = Counter(count_texts(column))
    # Digits with a leading zero, such as the postcode 01234, are text but not a typing error.
    words = [text for text in not_numbers if not text.isdecimal()]
    # One typing error would turn a numeric covariate into a factor with hundreds of levels, so it
    # is refused. A column with at most 12 distinct numbers may really be a factor, so it is
    # allowed.
    few_words = 0 < 5 * sum(counts[word] for word in words) < is_number.sum()
    only_errors = is_number.any() and words and all(map(_ERROR_VALUE.fullmatch, words))
    if only_errors or (few_words and len(np.unique(numbers[is_number])) > 12):
        raise DataError(
            f"{_place(table, column, words[0])} is not a number, though the column's other "
            f"values are. Correct it, or add it to {settings.show('missing')}."
        )
    if not merge_case:
        return map_cells(column, lambda text: text or None, object)
    commonest: dict[str, str] = {}
    for text in sorted(counts, key=lambda text: (-counts[text], text)):
        commonest.setdefault(normalise(text).casefold(), text)
    if merged := len(counts) - len(commonest):
        log.notes.append(
            f"{name}: {counted(merged, 'spelling')} in another case took the usual one."
        )
    return map_cells(column, lambda text: commonest.get(normalise(text).casefold()) or None, object)


def _without_declared_missing(table: Table, column: pd.Series) -> pd.Series:
    """Returns the column with the values that an SPSS or Stata file declares missing made empty."""
    if not table.missing_ranges:
        return column
    name = str(column.name)
    return column.map(lambda x: "" if table.declares_missing(name, x) else x).astype("category")


def _numbers(
    table: Table, column: pd.Series, settings: Settings
) -> tuple[NDArray[np.float64], list[str]]:
    """Returns the column as floats, and the texts that are neither numbers nor missing values.

    Unless the settings name the decimal mark, it uses the one under which more values are numbers.
    It raises if a value such as 1,234 is ambiguous and no other value decides the matter.
    """
    column = drop_unused_texts(column)
    texts = column.cat.categories.to_numpy(object)
    cells = pa.array(list(map(normalise, texts)), pa.string())
    readings = [_parse(cells, mark) for mark in settings.decimal or ".,"]
    readings.sort(key=lambda reading: np.isnan(reading).sum())
    best, other = readings[0], readings[-1]
    absent = NO_VALUE.union(map(fold, settings.missing))
    not_numbers = [text for text in texts[np.isnan(best)] if fold(text) not in absent]
    if not not_numbers and np.array_equal(np.isnan(best), np.isnan(other)):
        for at in np.flatnonzero(np.abs(best - other) > 0):
            if table.may_group_by_point or "," in texts[at]:
                raise DataError(
                    f"{_place(table, column, texts[at])} may be {best[at]:g} or {other[at]:g}. "
                    f"Name the decimal mark: {settings.show('decimal', '.')} or "
                    f"{settings.show('decimal', ',')}."
                )
    return best[column.cat.codes], not_numbers


def _parse(cells: pa.Array, mark: str) -> NDArray[np.float64]:
    """Returns the cells as floats under this decimal mark, with NaN for any other text."""
    group = "[, ']" if mark == "." else "[. ']"
    whole = rf"(0|[1-9]\d*|[1-9]\d{{0,2}}({group}\d{{3}})+)"
    pattern = rf"^[+-]?({whole}([{mark}]\d*)?|[{mark}]\d+)([eE][+-]?\d\d?)?$"
    valid = pc.if_else(pc.match_substring_regex(cells, pattern), cells, None)
    digits = pc.replace_substring(pc.replace_substring_regex(valid, group, ""), mark, ".")
    return digits.cast(pa.float64()).to_numpy(zero_copy_only=False)


def _place(table: Table, column: pd.Series, text: str) -> str:
    """Returns the file, row and column where the text first occurs, for an error message."""
    row = (column == text).idxmax()
    return f"{table.path}, row {row} of column {column.name}: '{listing([text])}'"
