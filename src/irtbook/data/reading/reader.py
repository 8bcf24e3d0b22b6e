"""Reads a wide or a long file into a table of responses, before any item is reversed.

A wide file has a row for each respondent, and a long file has a row for each answer.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.core.responses import MISSING, Responses
from irtbook.data import limits
from irtbook.data.formats.numeric import read_covariate, read_seconds
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.formats.text_columns import (
    codes_of,
    count_texts,
    is_empty,
    map_cells,
    read_ids,
    used_texts,
)
from irtbook.data.keying.multiple_choice import mark
from irtbook.data.reading.answers import AnswerReader
from irtbook.data.reading.columns import (
    Columns,
    choose_columns,
    expected_names,
    known_spelling,
    match_items,
)
from irtbook.data.reading.covariates import CovariateReader
from irtbook.data.reading.item_answers import Key, answers_by_item, read_key
from irtbook.data.reading.marks import read_marks
from irtbook.data.reading.rows import (
    deciding_columns,
    drop_headers,
    keep_rows,
    refuse_patterns,
    select_rows,
    with_person_variables,
)
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import counted, fold, listing, natural_order, whole_number
from irtbook.errors import ConfigError, DataError


class UnkeyedData(NamedTuple):
    """What a file holds, before any item is reversed or any blank is scored."""

    responses: Responses  # A blank cell has the code `OMITTED`.
    answers: list[AllowedAnswers]  # These are in the order of the items.
    texts: dict[str, str]  # The items' wording, if the file has it.
    rows_read: int


def read_responses(
    path: Path, settings: Settings, log: ReadingLog, root: Path, variables: Sequence[str] = ()
) -> UnkeyedData:
    """Returns the responses of everyone in the file who answered at least one item.

    `root` is the folder of the other files that the settings name, and `variables` are the
    variables that formulas use.
    """
    table = open_table(path, expected_names(settings), settings, log)
    try:
        columns = choose_columns(table, settings, lambda: read_key(settings, table.header, root))
    except DataError:
        if table.advice:
            raise DataError(table.advice) from None
        raise
    covariate_reader = CovariateReader(table, columns, settings, log, root, variables)
    long = columns.item is not None
    names = [columns.id, columns.item, columns.counts, *columns.answers, *columns.times]
    names += columns.spare_ids
    max_rows = limits.MAX_CELLS // len(columns.answers)
    rows = table.load(
        [*filter(None, names), *covariate_reader.names, *deciding_columns(table, settings)],
        max_rows if long else min(max_rows, limits.MAX_RESPONDENTS),
    )
    reader = _ResponseReader(table, columns, settings, log, root, covariate_reader)
    answers = [] if long else reader.answers(columns.answers)
    rows, texts, last_heading_row = drop_headers(table, rows, columns, answers, log)
    if rows.empty:
        raise DataError(f"{path} has column names but no rows. Export it again, with its data.")
    # In a file without ids, a row of empty cells between other rows is a respondent who answered
    # nothing. It keeps its number, so that the later ids do not shift.
    blank = [
        row
        for row in table.blank_rows
        if last_heading_row < row < rows.index[-1] and not columns.id
    ]
    log.drop(len(table.blank_rows) - len(blank), "row", "left empty")
    log.drop(len(blank), "respondent", "with no answer")
    every_row = rows.index.union(pd.Index(blank, dtype=np.int64)) if blank else rows.index
    rows = with_person_variables(
        table, rows, columns.id, [*covariate_reader.names, *settings.where]
    )
    rows = keep_rows(rows, select_rows(table, rows, columns, settings, log))
    if long:
        return UnkeyedData(*reader.long(rows), {}, len(every_row))
    refuse_patterns(table, rows, columns, settings)
    if table.points and len(rows):
        rows, answers = read_marks(table, rows, columns.answers, answers, settings, log)
    if table.layout.ids and columns.id and not settings.id:
        reader = replace(reader, columns=replace(columns, id=_filled_id(rows, columns)))
    for item in columns.answers:
        if text := table.texts.get(known_spelling(item, table.header)):
            texts[item] = text
    return UnkeyedData(reader.wide(rows, every_row, answers), answers, texts, len(every_row))


def _filled_id(rows: pd.DataFrame, columns: Columns) -> str | None:
    """Returns the first of a platform's columns of ids that is filled in for everyone.

    If there is none, it returns one that is filled in for some, or else None to number the rows.
    """
    filled = {name: map_cells(rows[name], bool) for name in (columns.id, *columns.spare_ids)}
    usable = [name for name in filled if filled[name].all()]
    return next(iter(usable + [name for name in filled if filled[name].any()]), None)


@dataclass(frozen=True)
class _ResponseReader:
    """Builds `Responses` from the selected rows of a wide or a long file."""

    table: Table
    columns: Columns
    settings: Settings
    log: ReadingLog
    root: Path
    covariate_reader: CovariateReader

    def answers(self, items: list[str]) -> list[AllowedAnswers]:
        key: Key = read_key(self.settings, items, self.root)
        if isinstance(key, list) and self.columns.item and not self.settings.items:
            raise ConfigError(
                f"A long file has no order of items for {self.settings.show('answer_key')} to "
                f"follow. List them in {self.settings.show('items')}, or give the key by item."
            )
        return answers_by_item(items, key, self.settings)

    def wide(
        self, rows: pd.DataFrame, every_row: pd.Index, answers: list[AllowedAnswers]
    ) -> Responses:
        """Returns the responses of a wide file. Without ids, `every_row` numbers the rows."""
        items, frequencies = self.columns.answers, self._frequencies(rows)
        reader = AnswerReader(self.table, self.settings, self.log)
        codes = np.empty((len(rows), len(items)), np.int8)
        for position, (item, allowed) in enumerate(zip(items, answers, strict=True)):
            codes[:, position] = reader.read(item, rows[item], allowed, frequencies)
        reader.refuse_invalid([*rows.index[:1], *rows.index[-1:]])
        kept = codes.max(axis=1) >= 0
        self._need_answers(kept)
        no_answer = (~kept).sum() if frequencies is None else round(frequencies[~kept].sum())
        self.log.drop(no_answer, "respondent", "with no answer")
        if self.columns.id is None:
            ids = pd.Index(every_row.get_indexer(rows.index[kept]) + 1, name="id")
        else:
            column = rows[self.columns.id][kept]
            person, distinct = self._ids(column)
            order, single = self._by_attempt(rows)[kept].argsort(kind="stable"), kept[kept]
            single[order] = self._without_repeats(
                person[order], column.index[order], lambda key: f"id {distinct[key]}"
            )
            ids = distinct[person[single]]
            kept[kept] = single
        rows, codes = keep_rows(rows, kept), codes if kept.all() else codes[kept]
        described = self.covariate_reader.read(rows, ids, items)
        return self._responses(codes, ids, items, answers, reader, self._seconds(rows), described)

    def _by_attempt(self, rows: pd.DataFrame) -> NDArray[np.int64]:
        """Returns each row's attempt, which decides what `repeats` counts as first and last."""
        if attempt := self.table.find(self.table.layout.attempt):
            return map_cells(rows[attempt], lambda text: whole_number(text) or 0, np.int64)
        return np.zeros(len(rows), np.int64)

    def long(self, rows: pd.DataFrame) -> tuple[Responses, list[AllowedAnswers]]:
        """Returns the responses of a long file, and each item's allowed answers."""
        rows, items, item = self._items(rows)
        answers, reader = self.answers(items), AnswerReader(self.table, self.settings, self.log)
        given = self._long_answers(rows, items, item, answers, reader)
        self._need_answers(given >= 0)
        everyone = used_texts(rows[self.columns.id]) & (rows[self.columns.id].cat.categories != "")
        kept = given >= 0
        if self.settings.omitted == "wrong" or self.settings.answer_key is not None:
            id_codes = codes_of(rows[self.columns.id])
            kept = (given != MISSING) & np.isin(id_codes, id_codes[kept])
        rows, item, given = keep_rows(rows, kept), item[kept], given[kept]
        no_answer = everyone & ~used_texts(rows[self.columns.id])
        self.log.drop(no_answer.sum(), "respondent", "with no answer")
        person, ids = self._ids(rows[self.columns.id])
        shape = len(ids), len(items)
        limits.refuse_beyond(self.table.path, len(ids), limits.MAX_RESPONDENTS, "respondents")
        limits.refuse_beyond(self.table.path, shape[0] * shape[1], limits.MAX_CELLS, "cells")

        single = self._without_repeats(
            person * len(items) + item,  # `MAX_CELLS` keeps this within 32 bits.
            rows.index,
            lambda key: f"id {ids[key // len(items)]} with item {items[key % len(items)]}",
        )
        if not single.all():
            rows, person, item, given = rows[single], person[single], item[single], given[single]
        codes = np.full(shape, MISSING, np.int8)
        codes[person, item] = given
        seconds = None
        if (times := self._seconds(rows)) is not None:
            seconds = np.full(shape, np.nan)
            seconds[person, item] = times[:, 0]
        described = self.covariate_reader.read(rows, ids, items, person, item)
        responses = self._responses(codes, ids, items, answers, reader, seconds, described)
        left = codes.max(axis=1) >= 0
        self.log.drop((~left).sum(), "respondent", "with only repeated answers")
        return responses if left.all() else responses.take(np.flatnonzero(left)), answers

    def _long_answers(
        self,
        rows: pd.DataFrame,
        items: list[str],
        item: NDArray[np.int16],
        answers: list[AllowedAnswers],
        reader: AnswerReader,
    ) -> NDArray[np.int8]:
        """Returns the code of the answer in each row of a long file."""
        column, frequencies = rows[self.columns.answers[0]], self._frequencies(rows)
        if all(each is self.settings.default_answers for each in answers):
            given = reader.read(
                str(column.name), column, self.settings.default_answers, frequencies
            )
        else:
            given, order = np.empty(len(rows), np.int8), np.argsort(item, kind="stable")
            by_item = np.split(order, np.bincount(item, minlength=len(items)).cumsum()[:-1])
            for name, allowed, at in zip(items, answers, by_item, strict=True):
                weights = None if frequencies is None else frequencies[at]
                given[at] = reader.read(name, column.iloc[at], allowed, weights)
        reader.refuse_invalid(())
        return given

    def _responses(
        self,
        codes: NDArray[np.int8],
        ids: pd.Index,
        items: list[str],
        answers: list[AllowedAnswers],
        reader: AnswerReader,
        seconds: NDArray[np.float64] | None,
        described: tuple[dict[str, NDArray[Any]], dict[str, NDArray[Any]]],
    ) -> Responses:
        # Every item has a scale by now, because an answer without one has already raised an error.
        scales = [each.scale for each in answers if each.scale]
        covariates, properties = described
        responses = Responses(
            codes, ids, items, None, covariates, seconds, scales=scales, item_properties=properties
        )
        if not reader.options:
            return responses
        options = [reader.options.get(item, ()) for item in items]
        return mark(responses, answers, options, self.table.path, self.settings)

    def _frequencies(self, rows: pd.DataFrame) -> NDArray[np.float64] | None:
        """Returns the rows' frequency weights, or None. `Responses.weighted` checks them later."""
        if self.settings.weighting != "frequency":
            return None
        counts = read_covariate(
            self.table, rows[self.settings.weights], self.settings, ReadingLog()
        )
        return np.nan_to_num(counts).clip(0) if counts.dtype == float else None

    def _items(self, rows: pd.DataFrame) -> tuple[pd.DataFrame, list[str], NDArray[np.int16]]:
        """Returns the rows of the chosen items, those items, and each row's position among them."""
        column = rows[self.columns.item]
        nameless = is_empty(column)
        if nameless.any():
            self._refuse_blank(nameless & map_cells(rows[self.columns.answers[0]], bool), column)
        self.log.drop(nameless.sum(), "row", "with neither an item nor an answer")
        present = sorted(filter(None, count_texts(column)), key=natural_order)
        items = match_items(present, self.table, "item", self.settings) or present
        limits.refuse_beyond(self.table.path, len(items), limits.MAX_ITEMS, "items")
        # Names that differ only in case are the same item, unless the settings list both.
        positions = {fold(name): at for at, name in enumerate(items)}
        if len(positions) < len(items) and not self.settings.items:
            duplicates = [name for at, name in enumerate(items) if positions[fold(name)] != at]
            raise DataError(
                f"{self.table.path} spells an item both '{duplicates[0]}' and "
                f"'{items[positions[fold(duplicates[0])]]}'. In {self.settings.show('items')}, "
                "list one spelling if they are the same item, or both if they are two."
            )
        exact = {name: at for at, name in enumerate(items)}
        item = map_cells(
            column, lambda text: exact.get(text, positions.get(fold(text), -1)), np.int16
        )
        self.log.drop(((item < 0) & ~nameless).sum(), "row", "of other items")
        chosen = item >= 0
        return (rows, items, item) if chosen.all() else (rows[chosen], items, item[chosen])

    def _need_answers(self, answered: NDArray[np.bool_]) -> None:
        if not answered.any():
            raise DataError(
                f"{self.table.path} has no answer in {listing(self.columns.answers)}. "
                "Check that these are the right columns."
            )

    def _refuse_blank(self, blank: NDArray[np.bool_], column: pd.Series, other: str = "") -> None:
        if blank.any():
            raise DataError(
                f"{self.table.path}: the column {column.name} is empty in "
                f"{counted(blank.sum(), 'row')} with answers ({listing(column.index[blank][:5])}). "
                f"Fill it in{other}."
            )

    def _ids(self, column: pd.Series) -> tuple[NDArray[np.int32], pd.Index]:
        other = f", or number the rows with {self.settings.show('id', False)}"
        self._refuse_blank(is_empty(column), column, "" if self.columns.item else other)
        return read_ids(column)

    def _without_repeats(
        self, keys: NDArray[Any], row_numbers: pd.Index, describe: Callable[[int], str]
    ) -> NDArray[np.bool_]:
        """Returns which rows to keep when keys repeat, or raises if `repeats` is not set."""
        seen = np.zeros(keys.max() + 1, bool)
        seen[keys] = True
        if np.count_nonzero(seen) == len(keys):
            return np.ones(len(keys), bool)
        show, how = self.settings.show, self.settings.repeats
        what = "id and item" if self.columns.item else "id"
        if how is None:
            in_order = np.sort(keys)
            repeated = np.unique(in_order[1:][in_order[1:] == in_order[:-1]])
            examples = "; ".join(
                f"{describe(key)} in rows {listing(row_numbers[keys == key], 4)}"
                for key in repeated[:3]
            )
            if_different_people = f" If they are different people, use {show('id', False)}."
            raise DataError(
                f"{self.table.path} repeats an {what} in {counted(len(repeated), 'case')}: "
                f"{examples}. Keep one row of each with {show('repeats', 'first')} or "
                f"{show('repeats', 'last')}, or none with {show('repeats', 'drop')}; or choose an "
                f"occasion with {show('where')}.{'' if self.columns.item else if_different_people}"
            )
        single = ~pd.Index(keys).duplicated(False if how == "drop" else how)
        kept = "none" if how == "drop" else f"the {how}"
        self.log.drop((~single).sum(), "row", f"with a repeated {what} ({kept} was kept)")
        if not single.any():
            raise DataError(f"{self.table.path}: {show('repeats', how)} leaves no row.")
        return single

    def _seconds(self, rows: pd.DataFrame) -> NDArray[np.float64] | None:
        if not self.columns.times:
            return None
        seconds = np.empty((len(rows), len(self.columns.times)))
        for position, name in enumerate(self.columns.times):
            seconds[:, position] = read_seconds(self.table, rows[name], self.settings, self.log)
        return seconds
