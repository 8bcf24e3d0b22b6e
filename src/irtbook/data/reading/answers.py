"""From columns of text to categories and options. Each distinct text is read once."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.core.responses import MISSING, OMITTED
from irtbook.core.scales import MAX_CATEGORIES
from irtbook.data.formats.table import Log, Table
from irtbook.data.formats.values import codes_of, tally
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import NO_VALUE, counted, fold_answer, is_word, listing, natural_order
from irtbook.errors import DataError, did_you_mean


@dataclass
class _Strays:
    """The answers that are not on one declared scale."""

    counts: Counter[str] = field(default_factory=Counter)
    places: dict[str, str] = field(default_factory=dict)
    items: dict[str, None] = field(default_factory=dict)
    rows: set[int] = field(default_factory=set)  # where each is first seen


@dataclass
class AnswerReader:
    """Reads one item after another, and then tells of all the answers that it could not place."""

    table: Table
    settings: Settings
    log: Log
    options: dict[str, tuple[str, ...]] = field(default_factory=dict)  # by multiple-choice item
    _strays: dict[AllowedAnswers, _Strays] = field(default_factory=dict)
    _items: Counter[AllowedAnswers] = field(default_factory=Counter)

    def read(
        self,
        item: str,
        column: pd.Series,
        answers: AllowedAnswers,
        people: NDArray[np.float64] | None,
    ) -> NDArray[np.int8]:
        """Each cell's category or option, from 0; `OMITTED` if blank; or `MISSING`.

        `people` says how many respondents each row stands for.
        """
        name = str(column.name)
        labels, declared = self.table.labels(name), {fold_answer(c): c for c in answers.missing}
        known = {*answers.categories, *map(fold_answer, answers.right)}
        # Where a file's own labels are the declared ones, they say more than its codes do.
        by_label = any(fold_answer(x) in known and is_word(x) for x in labels.values())
        found: dict[str, int] = {}
        chosen: dict[str, str] = {}
        counts = tally(column)
        stands_for = counts if people is None else tally(column, people)
        for text, count in counts.items():
            shown = labels.get(text, text) if by_label else text
            code, answer = fold_answer(text), fold_answer(shown)
            total = stands_for.get(text, 0)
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
            else:
                self._note_stray(answers, item, column, text, shown, count)
        self._items[answers] += 1
        if answers.right:
            found |= self._options(item, chosen, counts, answers)
        lookup = [found.get(text, MISSING) for text in column.cat.categories.tolist()]
        return np.array(lookup, np.int8)[codes_of(column)]

    def _options(
        self, item: str, chosen: dict[str, str], counts: dict[str, int], answers: AllowedAnswers
    ) -> dict[str, int]:
        spellings = [*sorted(chosen, key=lambda text: (-counts[text], text))]
        usual: dict[str, str] = {}
        for shown in (*map(chosen.__getitem__, spellings), *answers.right):
            folded = fold_answer(shown)
            usual.setdefault(folded, shown if is_word(shown) else folded)
        if len(usual) > MAX_CATEGORIES:
            raise DataError(
                f"{self.table.path}: {item} has {len(usual):,} different answers, too many for "
                f"multiple choice. Mark it yourself, and give its points in "
                f"{self.settings.say('item_scales')}."
            )
        order = sorted(usual, key=natural_order)
        self.options[item] = tuple(usual[folded] for folded in order)
        return {text: order.index(fold_answer(shown)) for text, shown in chosen.items()}

    def _note_stray(
        self,
        answers: AllowedAnswers,
        item: str,
        column: pd.Series,
        text: str,
        shown: str,
        count: int,
    ) -> None:
        strays = self._strays.setdefault(answers, _Strays())
        strays.counts[shown] += count
        strays.items[item] = None
        if shown not in strays.places and len(strays.places) < 1000:
            row = column.index[int((column == text).argmax())]
            strays.places[shown] = f"row {row} of column {column.name}"
            strays.rows.add(row)

    def refuse_strays(self, edges: Sequence[int]) -> None:
        """`edges` are the first and the last row, where totals and headings stand."""
        for answers, strays in self._strays.items():
            texts = sorted(strays.counts, key=natural_order)
            if (scale := answers.scale) is None:
                raise DataError(
                    f"{self.table.path}: the scale is not declared, and it is never inferred from "
                    f"the answers, which are {listing(texts, 12)}. {self._declaring(texts)}"
                )
            placed = (pair for pair in strays.counts.most_common() if pair[0] in strays.places)
            examples = [
                f"'{listing([text])}' ({counted(count, 'time')}, as in {strays.places[text]})"
                for text, count in list(placed)[:5]
            ]
            if len(texts) > 5:
                examples.append(counted(len(texts) - 5, "other value"))
            advice, total = self._correcting(answers, strays, texts), strays.counts.total()
            if 1 < total == len(strays.items) and len(strays.rows) == 1 and strays.rows & {*edges}:
                advice += f" If row {min(strays.rows)} holds totals or headings, delete it."
            raise DataError(
                f"{self.table.path} has {counted(total, 'answer')} outside the scale "
                f"{listing(scale.labels, 11) if scale.labels else scale}: {'; '.join(examples)}. "
                f"{advice}"
            )

    def _declaring(self, texts: list[str]) -> str:
        say = self.settings.say
        if _are_options(texts):
            return self._keying()
        test = f" For multiple choice, give the right options in {say('answer_key')}."
        if sum(map(is_word, texts)) > 1:
            return f"List the labels, lowest first, in {say('labels')}.{test}"
        if (numbers := _numbers(texts)) and (step := _step(numbers)):
            example = f"{min(numbers):g}-{max(numbers):g} by {step:g}"
            return f"Give its ends and its step, as in {say('scale', example)}."
        return f"Give its lowest and highest answer, as in {say('scale', '1-5')}.{test}"

    def _keying(self) -> str:
        return (
            "If these are the options of multiple choice, give each item's right one in "
            f"{self.settings.say('answer_key')}."
        )

    def _correcting(self, answers: AllowedAnswers, strays: _Strays, texts: list[str]) -> str:
        say, scale = self.settings.say, answers.scale
        assert scale is not None
        words = [text for text in texts if is_word(text)]
        key = "scale" if answers is self.settings.usual else "item_scales"
        if _are_options(texts):
            return self._keying()
        between = [x for x in _numbers(texts) if scale.low < x < scale.high]
        if step := _step([*between, *scale.values]) if between else None:
            finer = f"{scale.low:g}-{scale.high:g} by {step:g}"
            some = len(strays.items) < self._items[answers] or key == "item_scales"
            every = say("scale", finer)
            own = say("item_scales", dict.fromkeys(strays.items, finer))
            return (
                f"If they are marks between the points, declare {own if some else every}. "
                "Otherwise correct the file."
            )
        codes = [
            *self.settings.missing,
            *dict.fromkeys(t if t in words else fold_answer(t) for t in texts),
        ]
        declare = say("missing", codes if len(codes) <= 8 else None)
        first = f"If such a value means no answer, declare it with {declare}."
        if scale.labels is None and len(words) > 1:
            first = f"If they are the scale's labels, list them lowest first in {say('labels')}."
            other = f"Declare any that means no answer in {say('missing')}."
        elif scale.labels is not None and words:
            hint = did_you_mean(words[0], scale.labels)
            other = f"Otherwise correct {say('labels')} or the file.{hint}"
        elif fold_answer(str(scale.low)) not in answers.categories:
            other = f"If they are answers, say which numbers the labels have in {say('scale')}."
        else:
            other = f"Otherwise correct {say(key)} or the file."
        if key == "scale" and len(strays.items) < self._items[answers]:
            other += f" Items on a scale of their own go in {say('item_scales')}."
        return f"{first} {other}"


def _are_options(texts: list[str]) -> bool:
    letters = {text.casefold() for text in texts if len(text) == 1 and text.isalpha()}
    return {"a", "b", "c"} <= letters or letters in ({"a", "b"}, {"t", "f"})


def _numbers(texts: list[str]) -> list[float]:
    folded = map(fold_answer, texts)
    return [float(text) for text in folded if text.lstrip("-").replace(".", "", 1).isdecimal()]


def _step(numbers: list[float]) -> float | None:
    """The half or quarter on which these numbers lie, if they are not all whole."""
    step = next((step for step in (1, 0.5, 0.25) if all(x % step == 0 for x in numbers)), 1)
    return None if step == 1 else step
