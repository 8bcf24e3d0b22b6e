"""Columns of text, in which each distinct text is read once."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.data.settings.parsed import Settings
from irtbook.data.text import NO_VALUE, fold_answer, whole_number

_NAME_IN_DIGITS = re.compile(r"[+]|-?0[0-9]|.*[.,]000$")  # the ids 007 and 1.000 are not 7 and 1


def each(column: pd.Series, read: Callable[[str], Any], dtype: Any = bool) -> NDArray[Any]:
    """`read` applied to every cell."""
    return np.array([read(text) for text in column.cat.categories], dtype)[codes_of(column)]


def tally(column: pd.Series, weights: NDArray[np.float64] | None = None) -> dict[str, int]:
    """How often each text occurs, leaving out those of rows that are gone."""
    totals = np.bincount(codes_of(column), weights, len(column.cat.categories))
    counts = totals.round().astype(np.int64).tolist()
    return {text: n for text, n in zip(column.cat.categories, counts, strict=True) if n}


def compact(column: pd.Series) -> pd.Series:
    """Without the texts of rows that are gone. Pandas' own method sorts every cell."""
    return column.cat.set_categories(pd.Index(list(tally(column)), dtype=object))


def codes_of(column: pd.Series) -> NDArray[np.signedinteger]:
    return column.array.codes


def read_ids(column: pd.Series) -> tuple[NDArray[np.intp], pd.Index]:
    """The distinct ids in order, as numbers if all are, and each row's position among them."""
    column = compact(column)
    texts = list(column.cat.categories)
    numbers = [None if _NAME_IN_DIGITS.match(text) else whole_number(text) for text in texts]
    if all(number is not None and abs(number) < 2**63 for number in numbers):
        distinct, ranks = np.unique(np.array(numbers, np.int64), return_inverse=True)
        return ranks[codes_of(column)], pd.Index(distinct, name="id")
    ids = pd.Index(sorted(texts), name="id")
    return ids.get_indexer(pd.Index(texts))[codes_of(column)], ids


def looks_like_item(column: pd.Series, settings: Settings) -> bool:
    """Whether nine in ten of its values are on the scale, or else small numbers or letters."""
    counts = {text: n for text, n in tally(column).items() if fold_answer(text) not in NO_VALUE}

    def plausible(text: str) -> bool:
        if settings.usual.categories:
            return fold_answer(text) in settings.usual.categories
        number = fold_answer(text).removesuffix(".5")
        return whole_number(number) in range(11) or (len(text) == 1 and text in "ABCDEabcde")

    return sum(n for text, n in counts.items() if plausible(text)) > 0.9 * sum(counts.values())
