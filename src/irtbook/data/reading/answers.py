"""Converts the text of answers to category codes, and explains any answers that are invalid."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.core.responses import MISSING, OMITTED
from irtbook.core.scales import MAX_CATEGORIES
from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.formats.text_columns import codes_of, count_texts
from irtbook.data.layouts import match
from irtbook.data.reading.value_labels import check_value_labels
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import NO_VALUE, counted, fold_answer, is_word, listing, natural_order
from irtbook.errors import DataError, did_you_mean


@dataclass
class _InvalidAnswers:
    """The answers that are not on one declared scale.

    Attributes:
        counts: How often each invalid text occurs.
        places: The row and column where each text was first found.
        items: The items that have such answers, as an ordered set.
        rows: The numbers of the rows in `places`.
    """

    counts: Counter[str] = field(default_factory=Counter)
    places: dict[str, str] = field(default_factory=dict)
    items: dict[str, None] = field(default_factory=dict)
    rows: set[int] = field(default_factory=set)


@dataclass
class AnswerReader:
    """Reads items one at a time, and collects invalid answers to report them in one message."""

    table: Table
    settings: Settings
    log: ReadingLog
    # This holds the options of each multiple-choice item that has been read.
    options: dict[str, tuple[str, ...]] = field(default_factory=dict)
    _invalid: dict[AllowedAnswers, _InvalidAnswers] = field(default_factory=dict)
    _items: Counter[AllowedAnswers] = field(default_factory=Counter)

    def read(
        self,
        item: str,
        column: pd.Series,
        answers: AllowedAnswers,
        frequencies: NDArray[np.float64] | None,
    ) -> NDArray[np.int8]:
        """Returns each cell's category or option, counted from 0.

        A blank cell is `OMITTED`. A missing-value code or an invalid answer is `MISSING`, so call
        `refuse_invalid` afterwards. `frequencies` are the rows' frequency weights, if any.
        """
        name = str(column.name)
        labels, declared = self.table.labels(name), {fold_answer(c): c for c in answers.missing}
        known = {*answers.categories, *map(fold_answer, answers.right)}
        # If the value labels of an SPSS or Stata file match the declared labels, the answers are
        # read by label, because the file's codes may be in another order.
        by_label = any(fold_answer(x) in known and is_word(x) for x in labels.values())
        if labels and not by_label:
            check_value_labels(self.table, item, name, answers, self.settings)
        found: dict[str, int] = {}
        chosen: dict[str, str] = {}
        counts = count_texts(column)
        weighted_counts = counts if frequencies is None else count_texts(column, frequencies)
        for text, count in counts.items():
            shown = labels.get(text, text) if by_label else text
            code, answer = fold_answer(text), fold_answer(shown)
            total = weighted_counts.get(text, 0)
            if missing := declared.get(code) or declared.get(fold_answer(labels.get(text, text))):
                self.log.drop(total, "answer", f"coded {missing}, declared missing")
            elif self.table.declares_missing(name, text):
                self.log.drop(total, "answer", f"coded {text}, which the file declares missing")
            elif answer in answers.categories:
                found[text] = answers.categories[answer]
            elif code in NO_VALUE and answer not in known:
                found[text] = OMITTED
            elif answers.right:
                chosen[text] = shown
            elif (position := self._position(text, answers)) is not None:
                found[text] = position
            else:
                self._note_invalid(answers, item, column, text, shown, count)
        self._items[answers] += 1
        if answers.right:
            found |= self._options(item, chosen, counts, answers)
        lookup = [found.get(text, MISSING) for text in column.cat.categories.tolist()]
        return np.array(lookup, np.int8)[codes_of(column)]

    def _position(self, text: str, answers: AllowedAnswers) -> int | None:
        """Returns the category of a platform's code, such as 0 for AO01, or None for other text.

        Declared labels may be in another order than the codes, so they rule this reading out.
        """
        code, scale = match(self.table.layout.answer_code, text), answers.scale
        if not code or not scale or scale.labels or not 0 < int(code["position"]) <= scale.size:
            return None
        note = (
            f"{self.table.layout.name}'s answer codes were read in the order of their numbers. If "
            f"the answers have another order, list the codes in {self.settings.show('labels')}."
        )
        if note not in self.log.notes:
            self.log.notes.append(note)
        return int(code["position"]) - 1

    def _options(
        self, item: str, chosen: dict[str, str], counts: dict[str, int], answers: AllowedAnswers
    ) -> dict[str, int]:
        """Records a multiple-choice item's options, and returns each text's position among them."""
        spellings = [*sorted(chosen, key=lambda text: (-counts[text], text))]
        commonest: dict[str, str] = {}
        for shown in (*map(chosen.__getitem__, spellings), *answers.right):
            folded = fold_answer(shown)
            commonest.setdefault(folded, shown if is_word(shown) else folded)
        if len(commonest) > MAX_CATEGORIES:
            raise DataError(
                f"{self.table.path}: {item} has {len(commonest):,} different answers, too many for "
                f"multiple choice. Mark it yourself, and give its points in "
                f"{self.settings.show('item_scales')}."
            )
        order = sorted(commonest, key=natural_order)
        self.options[item] = tuple(commonest[folded] for folded in order)
        return {text: order.index(fold_answer(shown)) for text, shown in chosen.items()}

    def _note_invalid(
        self,
        answers: AllowedAnswers,
        item: str,
        column: pd.Series,
        text: str,
        shown: str,
        count: int,
    ) -> None:
        invalid = self._invalid.setdefault(answers, _InvalidAnswers())
        invalid.counts[shown] += count
        invalid.items[item] = None
        if shown not in invalid.places and len(invalid.places) < 1000:
            row = column.index[int((column == text).argmax())]
            invalid.places[shown] = f"row {row} of column {column.name}"
            invalid.rows.add(row)

    def refuse_invalid(self, edges: Sequence[int]) -> None:
        """Raises if any answer was invalid, with examples and advice.

        `edges` are the numbers of the first and the last row, which may hold headings or totals.
        """
        for answers, invalid in self._invalid.items():
            texts = sorted(invalid.counts, key=natural_order)
            if (scale := answers.scale) is None:
                raise DataError(
                    f"{self.table.path}: the scale is not declared, and it is never inferred from "
                    f"the answers, which are {listing(texts, 12)}. {self._advise_scale(texts)}"
                )
            placed = (pair for pair in invalid.counts.most_common() if pair[0] in invalid.places)
            examples = [
                f"'{listing([text])}' ({counted(count, 'time')}, as in {invalid.places[text]})"
                for text, count in list(placed)[:5]
            ]
            if len(texts) > 5:
                examples.append(counted(len(texts) - 5, "other value"))
            advice, total = self._advise_correction(answers, invalid, texts), invalid.counts.total()
            if (
                1 < total == len(invalid.items)
                and len(invalid.rows) == 1
                and invalid.rows & {*edges}
            ):
                advice += f" If row {min(invalid.rows)} holds totals or headings, delete it."
            raise DataError(
                f"{self.table.path} has {counted(total, 'answer')} outside the scale "
                f"{listing(scale.labels, 11) if scale.labels else scale}: {'; '.join(examples)}. "
                f"{advice}"
            )

    def _advise_scale(self, texts: list[str]) -> str:
        """Returns advice on declaring a scale that would fit these answers."""
        show = self.settings.show
        if _are_options(texts):
            return self._advise_answer_key()
        test = f" For multiple choice, give the right options in {show('answer_key')}."
        if self.table.points:
            return (
                f"To read {self.table.layout.name}'s marks, leave out {show('items')}, or name "
                f"only columns of marks, such as '{listing(list(self.table.points)[:1])}'.{test}"
            )
        codes = [match(self.table.layout.answer_code, text) for text in texts]
        if all(codes):
            example = show("scale", f"1-{max(int(code['position']) for code in codes if code)}")
            return f"If the codes are in order, give their range, as in {example}.{test}"
        if sum(map(is_word, texts)) > 1:
            return f"List the labels, lowest first, in {show('labels')}.{test}"
        if (numbers := _numbers(texts)) and (step := _step(numbers)):
            example = f"{min(numbers):g}-{max(numbers):g} by {step:g}"
            return f"Give its ends and its step, as in {show('scale', example)}."
        return f"Give its lowest and highest answer, as in {show('scale', '1-5')}.{test}"

    def _advise_answer_key(self) -> str:
        return (
            "If these are the options of multiple choice, give each item's right one in "
            f"{self.settings.show('answer_key')}."
        )

    def _advise_correction(
        self, answers: AllowedAnswers, invalid: _InvalidAnswers, texts: list[str]
    ) -> str:
        """Returns advice on the setting that would most likely make the invalid answers valid."""
        show, scale = self.settings.show, answers.scale
        assert scale is not None
        words = [text for text in texts if is_word(text)]
        key = "scale" if answers is self.settings.default_answers else "item_scales"
        if _are_options(texts):
            return self._advise_answer_key()
        between = [x for x in _numbers(texts) if scale.low < x < scale.high]
        if step := _step([*between, *scale.values]) if between else None:
            finer = f"{scale.low:g}-{scale.high:g} by {step:g}"
            some = len(invalid.items) < self._items[answers] or key == "item_scales"
            for_all = show("scale", finer)
            for_some = show("item_scales", dict.fromkeys(invalid.items, finer))
            return (
                f"If they are marks between the points, declare {for_some if some else for_all}. "
                "Otherwise correct the file."
            )
        codes = [
            *self.settings.missing,
            *dict.fromkeys(t if t in words else fold_answer(t) for t in texts),
        ]
        declare = show("missing", codes if len(codes) <= 8 else None)
        first = f"If such a value means no answer, declare it with {declare}."
        if scale.labels is None and len(words) > 1:
            first = f"If they are the scale's labels, list them lowest first in {show('labels')}."
            other = f"Declare any that means no answer in {show('missing')}."
        elif scale.labels is not None and words:
            hint = did_you_mean(words[0], scale.labels)
            other = f"Otherwise correct {show('labels')} or the file.{hint}"
        elif fold_answer(str(scale.low)) not in answers.categories:
            other = f"If they are answers, say which numbers the labels have in {show('scale')}."
        else:
            other = f"Otherwise correct {show(key)} or the file."
        if key == "scale" and len(invalid.items) < self._items[answers]:
            other += f" Items on a scale of their own go in {show('item_scales')}."
        return f"{first} {other}"


def _are_options(texts: list[str]) -> bool:
    """Returns whether the texts look like multiple-choice options, such as A, B, C or T, F."""
    letters = {text.casefold() for text in texts if len(text) == 1 and text.isalpha()}
    return {"a", "b", "c"} <= letters or letters in ({"a", "b"}, {"t", "f"})


def _numbers(texts: list[str]) -> list[float]:
    folded = map(fold_answer, texts)
    return [float(text) for text in folded if text.lstrip("-").replace(".", "", 1).isdecimal()]


def _step(numbers: list[float]) -> float | None:
    """Returns 0.5 or 0.25 if the numbers are multiples of it and not all whole, or else None."""
    step = next((step for step in (1, 0.5, 0.25) if all(x % step == 0 for x in numbers)), 1)
    return None if step == 1 else step
