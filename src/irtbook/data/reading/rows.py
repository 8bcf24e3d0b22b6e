"""Decides which rows of a file hold responses, and drops the others."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.formats.text_columns import count_texts, map_cells
from irtbook.data.reading.columns import Columns
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import (
    NO_VALUE,
    fold,
    fold_answer,
    is_word,
    listing,
    natural_order,
    whole_number,
)
from irtbook.errors import DataError

_NOT_REAL = 1 | 2 | 8  # These bits of Qualtrics' `Status` mark a preview, a test and spam.
_OCCASIONS = {"wave": "waves", "redcap_event_name": "events", "Event Name": "events"}


def deciding_columns(table: Table, settings: Settings) -> list[str]:
    """Returns the columns that `select_rows` needs."""
    named = set(map(fold, settings.where))
    usual = [*_OCCASIONS, *["Status"] * table.has("ResponseId")]
    return [*settings.where, *(n for n in usual if table.has(n) and fold(n) not in named)]


def drop_headers(
    table: Table,
    rows: pd.DataFrame,
    columns: Columns,
    answers: Sequence[AllowedAnswers],
    log: ReadingLog,
) -> tuple[pd.DataFrame, dict[str, str], int]:
    """Drops rows that repeat the header, and up to two rows of question texts or import codes.

    Returns:
        The remaining rows, the items' texts if a dropped row had them, and the number of the last
        row of texts or codes (0 if there was none).
    """
    names = [name for name in (*columns.answers, columns.item, columns.id) if name]
    repeats_header = np.full(len(rows), any(whole_number(name) is None for name in names))
    for name in names:
        if repeats_header.any():
            repeats_header &= _holds_its_name(rows[name])
    log.drop(repeats_header.sum(), "row", "repeating the column names")
    rows = keep_rows(rows, ~repeats_header)

    texts: dict[str, str] = {}
    known, last = set(NO_VALUE), 0
    for allowed in set(answers):
        known |= {*allowed.categories, *map(fold_answer, (*allowed.missing, *allowed.right))}
    for _ in range(2):
        if len(rows) < 2 or columns.item is not None:
            break
        top = {name: text for name in columns.answers if (text := rows[name].iloc[0])}
        # A row holds question texts if most of its cells are filled, all with words that are not
        # allowed answers and that occur nowhere else in their columns.
        unique_words = 2 * len(top) > len(columns.answers) and all(
            fold_answer(text) not in known
            and is_word(text)
            and len(text) > 1
            and count_texts(rows[name])[text] == 1
            for name, text in top.items()
        )
        different = len(set(top.values())) == len(top) > 1
        qualtrics = table.has("ResponseId")
        heading = qualtrics and re.search(
            r"(?i)^response ?id$|ImportId", rows["ResponseId"].iloc[0]
        )
        if not (heading or (unique_words and (different or qualtrics))):
            break
        log.drop(1, "row", "of question texts or import codes under the column names")
        last, rows = rows.index[0], rows.iloc[1:]
        texts = texts or {name: text for name, text in top.items() if "ImportId" not in text}
    return rows, texts, last


def _holds_its_name(column: pd.Series) -> NDArray[np.bool_]:
    """Returns, for each cell, whether it repeats the column's name."""
    name = fold(str(column.name))
    return map_cells(column, lambda text: fold(text) == name)


def select_rows(
    table: Table, rows: pd.DataFrame, settings: Settings, log: ReadingLog
) -> NDArray[np.bool_]:
    """Returns which rows satisfy `where` and are not Qualtrics' previews, tests or spam.

    It raises if the file has several waves or events and `where` does not choose among them.
    """
    kept = np.ones(len(rows), bool)
    for name in deciding_columns(table, settings):
        labels = table.labels(name)
        present = sorted(count_texts(rows[name][kept]), key=natural_order)
        if name in settings.where:
            wanted = set(map(fold, settings.where[name]))
            chosen = {t for t in present if wanted & {fold(t), fold(labels.get(t, t))}}
            reason = f"whose {name} is not {' or '.join(settings.where[name])}"
            found = {fold(form) for text in chosen for form in (text, labels.get(text, text))}
            if wanted - found:
                raise DataError(
                    f"{table.path} has no row whose {name} is {listing(sorted(wanted - found))}. "
                    f"Correct {settings.show('where')}: the values are {listing(present)}."
                )
        elif name == "Status":
            chosen = {text for text in present if _is_real(text)}
            reason = "that Qualtrics marks as a preview, a test or spam"
        else:
            waves = list({fold(t): t for t in present if fold(t) not in NO_VALUE}.values())
            if len(waves) > 1:
                raise DataError(
                    f"{table.path} holds {len(waves)} {_OCCASIONS[name]}: {listing(waves)}. Choose "
                    f"one, as in {settings.show('where', {name: waves[0]})}, or list several there "
                    "if they are of different people."
                )
            continue
        passing = map_cells(rows[name], chosen.__contains__)
        log.drop((kept & ~passing).sum(), "row", reason)
        kept &= passing
    return kept


def _is_real(status: str) -> bool:
    code = whole_number(status)
    return not (re.search("preview|test|spam", fold(status)) if code is None else code & _NOT_REAL)


def refuse_patterns(table: Table, rows: pd.DataFrame, columns: Columns, settings: Settings) -> None:
    """Raises if the rows look like response patterns with counts, but `weights` is not set."""
    if columns.counts is None:
        return
    counts = [whole_number(text) for text in count_texts(rows[columns.counts])]
    if None not in counts and set(counts) - {0, 1}:
        raise DataError(
            f"{table.path} looks like patterns of answers, with the number of people in its column "
            f"{columns.counts}. If so, use {settings.show('weights', columns.counts)} and "
            f"{settings.show('weighting', 'frequency')}; if each row is one person, "
            f"{settings.show('weights', False)}."
        )


def keep_rows(rows: pd.DataFrame, mask: NDArray[np.bool_]) -> pd.DataFrame:
    """Returns the rows under the mask, without copying them if all are kept."""
    return rows if mask.all() else rows[mask]
