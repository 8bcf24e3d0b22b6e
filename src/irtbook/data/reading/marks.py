"""Reads the marks in a quiz's export, whose headings or cells say what each question is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import pandas as pd

from irtbook.core.scales import MAX_CATEGORIES, Scale
from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.formats.text_columns import count_texts
from irtbook.data.layouts import NUMBER, match
from irtbook.data.reading.columns import known_spelling
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import NO_VALUE, as_text, counted, fold_answer, listing
from irtbook.errors import ConfigError, DataError


def read_marks(
    table: Table,
    rows: pd.DataFrame,
    items: Sequence[str],
    answers: Sequence[AllowedAnswers],
    settings: Settings,
    log: ReadingLog,
) -> tuple[pd.DataFrame, list[AllowedAnswers]]:
    """Returns the rows with plain numbers for marks, and the items' allowed answers.

    A question without a declared scale gets a category for each mark that was given. So one that is
    marked all or nothing is right or wrong, whatever it is worth.
    """
    worth = {item: table.points.get(known_spelling(item, table.header)) for item in items}
    reader, allowed = _MarkReader(table, settings, log), dict(zip(items, answers, strict=True))
    marks = {item: reader.plain(rows[item], allowed[item]) for item in items if worth[item]}
    _refuse_summary_row(table, [marks[item] for item in marks if not allowed[item].scale])
    for item, column in marks.items():
        allowed[item] = reader.allowed(column, worth[item] or 0, allowed[item])
    scales = {item: allowed[item].scale for item in marks}
    if partial := [item for item, scale in scales.items() if scale and len(scale.points or ()) > 2]:
        log.notes.append(
            f"Partial credit was given on {listing(partial, 3)}. Each mark that occurs is one step "
            "of the question's scale, counted from 0."
        )
    if reader.unanswered:
        log.notes.append(
            f"Marked 0, as in {table.layout.name}'s totals: "
            f"{counted(reader.unanswered, 'question')} left unanswered. To treat those as missing, "
            f"use {settings.show('omitted', 'missing')}."
        )
    return rows.assign(**marks), list(allowed.values())


@dataclass
class _MarkReader:
    table: Table
    settings: Settings
    log: ReadingLog
    unanswered: int = 0  # The number of unanswered questions that were given the mark 0.

    def plain(self, column: pd.Series, answers: AllowedAnswers) -> pd.Series:
        """Returns the column with each mark as a plain number, and "" for a missing one."""
        marks, omitted = self.table.layout.marks, self.settings.omitted
        assert marks is not None
        declared_missing = set(map(fold_answer, answers.missing))
        plain = dict.fromkeys(column.cat.categories, "")
        for text, count in count_texts(column).items():
            mark = fold_answer(found["mark"] if (found := match(marks.cell, text)) else text)
            if mark in declared_missing:
                plain[text] = mark
            elif match(marks.unmarked, mark):
                self.log.drop(count, "answer", "not yet marked")
                plain[text] = ""
            elif match(marks.unanswered, mark) and omitted != "missing":
                self.unanswered += count
                plain[text] = "0"
            elif match(marks.unanswered, mark) or mark in NO_VALUE:
                plain[text] = "0" if omitted == "wrong" else ""
            else:
                plain[text] = mark if match(NUMBER, mark) else text
        return column.map(plain).astype("category")

    def allowed(self, column: pd.Series, points: float, declared: AllowedAnswers) -> AllowedAnswers:
        """Returns a question's allowed answers: the declared ones, or else the marks given."""
        show, place = self.settings.show, f"{self.table.path}: {column.name}"
        missing = NO_VALUE.union(map(fold_answer, declared.missing))
        texts = [text for text in count_texts(column) if text not in missing]
        marks = sorted(float(text) for text in texts if match(NUMBER, text))
        if declared.scale:
            if declared is self.settings.default_answers and declared.scale.high != points:
                raise ConfigError(
                    f"{place} is worth {counted_points(points)}, so it is not on "
                    f"{show('scale', str(declared.scale))}. Leave that out: "
                    f"{self.table.layout.name} says what each question is worth."
                )
            if len(marks) == 2 < declared.scale.size:
                self.log.notes.append(
                    f"{column.name} has only the marks {marks[0]:g} and {marks[1]:g}, but "
                    f"counts as {declared.scale.size - 1} steps. Declare no scale for it, to read "
                    "it as right or wrong."
                )
            return declared
        if others := [text for text in texts if not match(NUMBER, text)]:
            raise DataError(
                f"{place} has '{listing(others[:1])}' in row {(column == others[0]).idxmax()}, "
                "which is not a mark. Correct it, or if it stands for no mark, declare it with "
                f"{show('missing', [*self.settings.missing, others[0]])}."
            )
        if len(marks) > MAX_CATEGORIES:
            raise DataError(
                f"{place} has {len(marks):,} different marks, and the limit is {MAX_CATEGORIES}. "
                f"Round them, or leave the question out of {show('items')}."
            )
        if len(marks) < 2:  # Everyone has the same mark, and a scale needs two categories.
            marks = sorted({0.0, *marks}) if any(marks) else [0.0, points]
        all_or_nothing = marks == [0, points]
        labels = ("wrong", "right") if all_or_nothing else tuple(map(counted_points, marks))
        scale = Scale(0, len(marks) - 1, labels, points=tuple(marks))
        categories = {fold_answer(as_text(mark)): code for code, mark in enumerate(marks)}
        return replace(declared, scale=scale, categories=categories)


def counted_points(points: float) -> str:
    return f"{as_text(points)} point{'s' * (points != 1)}"


def _refuse_summary_row(table: Table, columns: list[pd.Series]) -> None:
    """Raises if the first or last row seems to hold totals or averages, which would pass as marks.

    In such a row, most questions have a mark that nobody else got, although few marks are in use.
    """
    counts = [count_texts(column) for column in columns]
    for edge in (-1, 0) if len(columns) > 1 else ():
        unique = [
            bool(match(NUMBER, text := column.iloc[edge]))
            and times[text] == 1
            and 4 * len(times) <= len(column)
            and (text not in ("0", as_text(table.points.get(str(column.name)))))
            for column, times in zip(columns, counts, strict=True)
        ]
        if 2 * sum(unique) > len(columns):
            raise DataError(
                f"{table.path}, row {columns[0].index[edge]}: most of its marks are ones that "
                "nobody else got, so it seems to hold totals or averages. Delete it. If it is a "
                "student's, move it among the other rows."
            )
