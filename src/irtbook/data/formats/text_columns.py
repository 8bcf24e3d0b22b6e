"""Operations on categorical columns of text, which process each distinct text only once."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.data.layouts import match
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import NO_VALUE, fold_answer, whole_number

# This matches ids such as 007 and 1.000, which must stay text and not become 7 and 1.
_NAME_IN_DIGITS = re.compile(r"[+]|-?0[0-9]|.*[.,]000$")


def map_cells(column: pd.Series, read: Callable[[str], Any], dtype: Any = bool) -> NDArray[Any]:
    """Returns an array with the result of `read` for every cell."""
    return np.array([read(text) for text in column.cat.categories], dtype)[codes_of(column)]


def count_texts(column: pd.Series, weights: NDArray[np.float64] | None = None) -> dict[str, int]:
    """Returns the weighted count of each text, without the texts whose count is 0."""
    totals = np.bincount(codes_of(column), weights, len(column.cat.categories))
    counts = totals.round().astype(np.int64).tolist()
    return {text: n for text, n in zip(column.cat.categories, counts, strict=True) if n}


def drop_unused_texts(column: pd.Series) -> pd.Series:
    """Returns the column without unused categories. pandas' method is slower, as it sorts cells."""
    return column.cat.set_categories(pd.Index(list(count_texts(column)), dtype=object))


def codes_of(column: pd.Series) -> NDArray[np.signedinteger]:
    return column.array.codes


def read_ids(column: pd.Series) -> tuple[NDArray[np.intp], pd.Index]:
    """Returns each row's position among the distinct ids, and those ids in sorted order.

    The ids are integers if all of them are whole numbers, and otherwise text.
    """
    column = drop_unused_texts(column)
    texts = list(column.cat.categories)
    numbers = [None if _NAME_IN_DIGITS.match(text) else whole_number(text) for text in texts]
    if all(number is not None and abs(number) < 2**63 for number in numbers):
        distinct, ranks = np.unique(np.array(numbers, np.int64), return_inverse=True)
        return ranks[codes_of(column)], pd.Index(distinct, name="id")
    ids = pd.Index(sorted(texts), name="id")
    return ids.get_indexer(pd.Index(texts))[codes_of(column)], ids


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
