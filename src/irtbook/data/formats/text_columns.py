"""Operations on categorical columns of text, which process each distinct text only once."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from irtbook.data.layouts import match
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import NO_VALUE, fold_answer, whole_number

# This matches ids such as 007 and 1.000, which must stay text and not become 7 and 1.
_NAME_IN_DIGITS = re.compile(r"[+]|-?0[0-9]|.*[.,]000$")


def map_cells(column: pd.Series, read: Callable[[str], Any], dtype: Any = bool) -> NDArray[Any]:
    """Returns an array with the result of `read` for every cell."""
    return np.array([read(text) for text in column.cat.categories.tolist()], dtype)[
        codes_of(column)
    ]


def count_texts(column: pd.Series, weights: NDArray[np.float64] | None = None) -> dict[str, int]:
    """Returns the weighted count of each text, without the texts whose count is 0."""
    totals = np.bincount(codes_of(column), weights, len(column.cat.categories))
    counts = totals.round().astype(np.int64).tolist()
    return {text: n for text, n in zip(column.cat.categories.tolist(), counts, strict=True) if n}


def drop_unused_texts(column: pd.Series) -> pd.Series:
    """Returns the column without unused categories. pandas' method is slower, as it sorts cells."""
    used = used_texts(column)
    return column if used.all() else column.cat.set_categories(column.cat.categories[used])


def is_empty(column: pd.Series) -> NDArray[np.bool_]:
    """Returns, for each cell, whether it is empty."""
    return np.asarray(column.array == "")


def used_texts(column: pd.Series) -> NDArray[np.bool_]:
    """Returns, for each of the column's categories, whether any cell holds it."""
    used = np.zeros(len(column.cat.categories), bool)
    used[codes_of(column)] = True
    return used


def plain_integers(texts: pa.Array) -> NDArray[np.int64] | None:
    """Returns the texts as integers if each is written just as that integer is, or else None."""
    if not pc.all(pc.ascii_is_decimal(texts), skip_nulls=False).as_py():
        return None
    lengths = pc.binary_length(texts)
    padded = pc.and_(pc.starts_with(texts, "0"), pc.greater(lengths, 1))
    if pc.max(lengths).as_py() > 18 or pc.any(padded).as_py():
        return None
    return np.asarray(texts.cast(pa.int64()))


def codes_of(column: pd.Series) -> NDArray[np.signedinteger]:
    return column.array.codes


def read_ids(column: pd.Series) -> tuple[NDArray[np.int32], pd.Index]:
    """Returns each row's position among the distinct ids, and those ids in sorted order.

    The ids are integers if all of them are whole numbers, and otherwise text.
    """
    column = drop_unused_texts(column)
    texts = column.cat.categories.tolist()
    if (numbers := _whole_numbers(texts)) is not None:
        distinct, ranks = np.unique(numbers, return_inverse=True)
        return ranks.astype(np.int32)[codes_of(column)], pd.Index(distinct, name="id")
    ids = pd.Index(sorted(texts), name="id")
    return ids.get_indexer(pd.Index(texts)).astype(np.int32)[codes_of(column)], ids


def _whole_numbers(texts: list[str]) -> NDArray[np.int64] | None:
    """Returns ids as integers, or None if any of them has to stay text."""
    if (plain := plain_integers(pa.array(texts, pa.string()))) is not None:
        return plain
    numbers = []
    for text in texts:
        number = None if _NAME_IN_DIGITS.match(text) else whole_number(text)
        if number is None or abs(number) >= 2**63:
            return None
        numbers.append(number)
    return np.array(numbers, np.int64)


def looks_like_item(column: pd.Series, settings: Settings, code: str | None = None) -> bool:
    """Returns whether over 90% of the column's values could be answers.

    They must be on the declared scale. If there is none, they must be 0 to 10 or the letters A to
    E. A value that matches `code`, the layout's pattern of answer codes, also counts.
    """
    counts = {
        text: n for text, n in count_texts(column).items() if fold_answer(text) not in NO_VALUE
    }

    def plausible(text: str) -> bool:
        if match(code, text):
            return True
        if settings.default_answers.categories:
            return fold_answer(text) in settings.default_answers.categories
        number = fold_answer(text).removesuffix(".5")
        return whole_number(number) in range(11) or (len(text) == 1 and text in "ABCDEabcde")

    return sum(n for text, n in counts.items() if plausible(text)) > 0.9 * sum(counts.values())
