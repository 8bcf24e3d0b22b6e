"""From a wide or a long file to respondents by items, before any keying."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.core.responses import MISSING, Responses
from irtbook.data import limits
from irtbook.data.formats.measures import read_covariate, read_seconds
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import Log, Table
from irtbook.data.formats.values import codes_of, each, read_ids, tally
from irtbook.data.keying.multiple_choice import mark
from irtbook.data.reading.answers import AnswerReader
from irtbook.data.reading.columns import (
    Columns,
    choose_columns,
    expected_names,
    match_items,
    spelled,
)
from irtbook.data.reading.covariates import Describer
from irtbook.data.reading.item_answers import Key, answers_by_item, read_key
from irtbook.data.reading.rows import (
    deciding_columns,
    drop_headers,
    keep,
    refuse_patterns,
    select_rows,
)
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import counted, fold, listing, natural_order
from irtbook.errors import ConfigError, DataError


class Reading(NamedTuple):
    responses: Responses  # with `OMITTED` where a cell was blank
    answers: list[AllowedAnswers]  # by item
    texts: dict[str, str]  # those that the file itself gives
    rows_read: int


def read_responses(
    path: Path, settings: Settings, log: Log, root: Path, variables: Sequence[str] = ()
) -> Reading:
    """Everyone in the file who answered anything. `variables` are what a formula will need."""
    table = open_table(path, expected_names(settings), settings, log)
    columns = choose_columns(table, settings, lambda: read_key(settings, table.header, root))
    describer = Describer(table, columns, settings, log, root, variables)
    long = columns.item is not None
    names = [columns.id, columns.item, columns.counts, *columns.answers, *columns.times]
    names += ["ResponseId"] * table.has("ResponseId")
    most = limits.MAX_CELLS // len(columns.answers)
    rows = table.load(
        [*filter(None, names), *describer.names, *deciding_columns(table, settings)],
        most if long else min(most, limits.MAX_RESPONDENTS),
    )
    reader = _Reader(table, columns, settings, log, root, describer)
    answers = [] if long else reader.answers(columns.answers)
    rows, texts, below = drop_headers(table, rows, columns, answers, log)
    if rows.empty:
        raise DataError(f"{path} has column names but no rows. Export it again, with its data.")
    # Without ids, a row of empty cells among the others is someone who answered nothing.
    blank = [row for row in table.blank_rows if below < row < rows.index[-1] and not columns.id]
    log.drop(len(table.blank_rows) - len(blank), "row", "left empty")
    log.drop(len(blank), "respondent", "with no answer")
    every_row = rows.index.union(pd.Index(blank, dtype=np.int64))
    rows = keep(rows, select_rows(table, rows, settings, log))
    if long:
        return Reading(*reader.long(rows), {}, len(every_row))
    refuse_patterns(table, rows, columns, settings)
    for item in columns.answers:
        if text := table.texts.get(spelled(item, table.header)):
            texts[item] = text
    return Reading(reader.wide(rows, every_row, answers), answers, texts, len(every_row))


@dataclass(frozen=True)
class _Reader:
    table: Table
    columns: Columns
    settings: Settings
    log: Log
    root: Path
    describer: Describer

    def answers(self, items: list[str]) -> list[AllowedAnswers]:
        key: Key = read_key(self.settings, items, self.root)
        if isinstance(key, list) and self.columns.item and not self.settings.items:
            raise ConfigError(
                f"A long file has no order of items for {self.settings.say('answer_key')} to "
                f"follow. List them in {self.settings.say('items')}, or give the key by item."
            )
        return answers_by_item(items, key, self.settings)

    def wide(
        self, rows: pd.DataFrame, every_row: pd.Index, answers: list[AllowedAnswers]
    ) -> Responses:
        items, people = self.columns.answers, self._people(rows)
        reader = AnswerReader(self.table, self.settings, self.log)
        codes = np.empty((len(rows), len(items)), np.int8)
        for position, (item, own) in enumerate(zip(items, answers, strict=True)):
            codes[:, position] = reader.read(item, rows[item], own, people)
        reader.refuse_strays(rows.index[[0, -1]].tolist())
        kept = codes.max(axis=1) >= 0
        self._need_answers(kept)
        silent = (~kept).sum() if people is None else round(people[~kept].sum())
        self.log.drop(silent, "respondent", "with no answer")
        if self.columns.id is None:
            ids = pd.Index(every_row.get_indexer(rows.index[kept]) + 1, name="id")
        else:
            column = rows[self.columns.id][kept]
            person, distinct = self._ids(column)
            single = self._without_repeats(person, column.index, lambda key: f"id {distinct[key]}")
            ids = distinct[person[single]]
            kept[kept] = single
        rows, codes = keep(rows, kept), codes if kept.all() else codes[kept]
        described = self.describer.describe(rows, ids, items)
        return self._responses(codes, ids, items, answers, reader, self._seconds(rows), described)

    def long(self, rows: pd.DataFrame) -> tuple[Responses, list[AllowedAnswers]]:
        rows, items, item = self._items(rows)
        answers, reader = self.answers(items), AnswerReader(self.table, self.settings, self.log)
        given = self._long_answers(rows, items, item, answers, reader)
        self._need_answers(given >= 0)
        everyone = {text for text in tally(rows[self.columns.id]) if text}
        counts = given >= 0
        if self.settings.omitted == "wrong" or self.settings.answer_key is not None:
            who = codes_of(rows[self.columns.id])
            counts = (given != MISSING) & np.isin(who, who[counts])
        rows, item, given = keep(rows, counts), item[counts], given[counts]
        silent = everyone.difference(tally(rows[self.columns.id]))
        self.log.drop(len(silent), "respondent", "with no answer")
        person, ids = self._ids(rows[self.columns.id])
        shape = len(ids), len(items)
        limits.refuse_beyond(self.table.path, len(ids), limits.MAX_RESPONDENTS, "respondents")
        limits.refuse_beyond(self.table.path, shape[0] * shape[1], limits.MAX_CELLS, "cells")

        single = self._without_repeats(
            person * len(items) + item,
            rows.index,
            lambda key: f"id {ids[key // len(items)]} with item {items[key % len(items)]}",
        )
        rows, person, item = keep(rows, single), person[single], item[single]
        codes = np.full(shape, MISSING, np.int8)
        codes[person, item] = given[single]
        seconds = None
        if (times := self._seconds(rows)) is not None:
            seconds = np.full(shape, np.nan)
            seconds[person, item] = times[:, 0]
        described = self.describer.describe(rows, ids, items, person, item)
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
        column, people = rows[self.columns.answers[0]], self._people(rows)
        if all(each is self.settings.usual for each in answers):
            given = reader.read(str(column.name), column, self.settings.usual, people)
        else:
            given, order = np.empty(len(rows), np.int8), np.argsort(item, kind="stable")
            by_item = np.split(order, np.bincount(item, minlength=len(items)).cumsum()[:-1])
            for name, own, at in zip(items, answers, by_item, strict=True):
                weights = None if people is None else people[at]
                given[at] = reader.read(name, column.iloc[at], own, weights)
        reader.refuse_strays(())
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
        # Without a scale, no answer could have been read.
        scales = [each.scale for each in answers if each.scale]
        covariates, properties = described
        responses = Responses(
            codes, ids, items, None, covariates, seconds, scales=scales, item_properties=properties
        )
        if not reader.options:
            return responses
        options = [reader.options.get(item, ()) for item in items]
        return mark(responses, answers, options, self.table.path, self.settings)

    def _people(self, rows: pd.DataFrame) -> NDArray[np.float64] | None:
        """How many respondents each row stands for, if not one. The weights are checked later."""
        if self.settings.weighting != "frequency":
            return None
        counts = read_covariate(self.table, rows[self.settings.weights], self.settings, Log())
        return np.nan_to_num(counts).clip(0) if counts.dtype == float else None

    def _items(self, rows: pd.DataFrame) -> tuple[pd.DataFrame, list[str], NDArray[np.int16]]:
        """The rows of the chosen items, those items, and each row's position among them."""
        column = rows[self.columns.item]
        nameless = each(column, lambda text: not text)
        self._refuse_blank(nameless & each(rows[self.columns.answers[0]], bool), column)
        self.log.drop(nameless.sum(), "row", "with neither an item nor an answer")
        present = sorted(filter(None, tally(column)), key=natural_order)
        items = match_items(present, self.table, "item", self.settings) or present
        limits.refuse_beyond(self.table.path, len(items), limits.MAX_ITEMS, "items")
        # Another case is the same item, unless both spellings are asked for.
        positions = {fold(name): at for at, name in enumerate(items)}
        if len(positions) < len(items) and not self.settings.items:
            twins = [name for at, name in enumerate(items) if positions[fold(name)] != at]
            raise DataError(
                f"{self.table.path} spells an item both '{twins[0]}' and "
                f"'{items[positions[fold(twins[0])]]}'. In {self.settings.say('items')}, list one "
                "spelling if they are the same item, or both if they are two."
            )
        exact = {name: at for at, name in enumerate(items)}
        item = each(column, lambda text: exact.get(text, positions.get(fold(text), -1)), np.int16)
        self.log.drop(((item < 0) & ~nameless).sum(), "row", "of other items")
        return keep(rows, item >= 0), items, item[item >= 0]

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

    def _ids(self, column: pd.Series) -> tuple[NDArray[np.intp], pd.Index]:
        other = f", or number the rows with {self.settings.say('id', False)}"
        blank = each(column, lambda text: not text)
        self._refuse_blank(blank, column, "" if self.columns.item else other)
        return read_ids(column)

    def _without_repeats(
        self, keys: NDArray[Any], row_numbers: pd.Index, describe: Callable[[int], str]
    ) -> NDArray[np.bool_]:
        in_order = np.sort(keys)
        repeated = np.unique(in_order[1:][in_order[1:] == in_order[:-1]])
        single = np.ones(len(keys), bool)
        if not len(repeated):
            return single
        say, how = self.settings.say, self.settings.repeats
        what = "id and item" if self.columns.item else "id"
        if how is None:
            examples = "; ".join(
                f"{describe(key)} in rows {listing(row_numbers[keys == key], 4)}"
                for key in repeated[:3]
            )
            people = f" If they are different people, use {say('id', False)}."
            raise DataError(
                f"{self.table.path} repeats an {what} in {counted(len(repeated), 'case')}: "
                f"{examples}. Keep one row of each with {say('repeats', 'first')} or "
                f"{say('repeats', 'last')}, or none with {say('repeats', 'drop')}; or choose an "
                f"occasion with {say('where')}.{'' if self.columns.item else people}"
            )
        single = ~pd.Index(keys).duplicated(False if how == "drop" else how)
        kept = "none" if how == "drop" else f"the {how}"
        self.log.drop((~single).sum(), "row", f"with a repeated {what} ({kept} was kept)")
        if not single.any():
            raise DataError(f"{self.table.path}: {say('repeats', how)} leaves no row.")
        return single

    def _seconds(self, rows: pd.DataFrame) -> NDArray[np.float64] | None:
        if not self.columns.times:
            return None
        seconds = np.empty((len(rows), len(self.columns.times)))
        for position, name in enumerate(self.columns.times):
            seconds[:, position] = read_seconds(self.table, rows[name], self.settings, self.log)
        return seconds
