"""Marking the options chosen, and checking the answer key in the data."""

from collections.abc import Sequence
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.core.responses import MISSING, OMITTED, Choices, Responses
from irtbook.data.keying.reversal import FALSE_ALARMS, NEGLIGIBLE, effective_share
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import counted, fold_answer, listing, natural_order
from irtbook.errors import DataError

_FEWEST = 5  # an option that fewer people chose says nothing about the key


def mark(
    responses: Responses,
    answers: Sequence[AllowedAnswers],
    options: Sequence[tuple[str, ...]],
    path: Path,
    settings: Settings,
) -> Responses:
    """From each option's place to right or wrong. Blanks stay `OMITTED`."""
    keyed = [position for position, each in enumerate(answers) if each.right]
    codes, chosen = responses.codes.copy(), np.full_like(responses.codes, MISSING)
    chosen[:, keyed] = codes[:, keyed]
    right: list[tuple[str, ...]] = [()] * len(answers)
    used: set[str] = set()
    for position in keyed:
        wanted, column = set(map(fold_answer, answers[position].right)), chosen[:, position]
        right[position] = tuple(o for o in options[position] if fold_answer(o) in wanted)
        marks = [option in right[position] for option in options[position]]
        codes[:, position] = np.array([*marks, OMITTED, MISSING], np.int8)[column]
        used |= {fold_answer(options[position][k]) for k in np.unique(column[column >= 0])}
    keys = {fold_answer(option) for each in right for option in each}
    _check_options(used, keys, path, settings)
    return responses.replace(codes=codes, choices=Choices(chosen, tuple(options), tuple(right)))


def _check_options(used: set[str], keys: set[str], path: Path, settings: Settings) -> None:
    say, in_order = settings.say, sorted(used, key=natural_order)
    if not used & keys:
        raise DataError(
            f"{path}: nobody chose any option of {say('answer_key')}, which has "
            f"{listing(sorted(keys))}. Write it as the file writes answers: {listing(in_order)}."
        )
    if settings.omitted == "wrong" or any(len(key) > 1 for key in keys):
        return
    # Options run 1, 2, 3 or a, b, c. What lies beyond a gap, such as 9 or x, is a code.
    first, last = min(keys), max(keys)
    while (following := chr(ord(last) + 1)) in used and following.isalnum():
        last = following
    first = "a" if first.isalpha() and first.isascii() else min(first, "1")
    strays = [text for text in in_order if len(text) > 1 or not first <= text <= last]
    if strays and (len(strays) <= 3 or first == "a"):  # with many numbers, they were typed in
        raise DataError(
            f"{path} has the answer {listing(strays)} beside the options {first} to {last}. If it "
            f"means no answer, declare {say('missing', [*settings.missing, *strays[:8]])}; to mark "
            f"it wrong, like any blank, use {say('omitted', 'wrong')}."
        )


def refuse_undecided_blanks(blanks: int, path: Path, settings: Settings) -> None:
    if blanks and settings.answer_key is not None and settings.omitted is None:
        raise DataError(
            f"{path} has {counted(blanks, 'blank answer')}. Say what a blank counts as: "
            f"{settings.say('omitted', 'wrong')}, or {settings.say('omitted', 'missing')} if the "
            "item may not have been shown or reached."
        )


def distractors(responses: Responses, marks: NDArray[np.int8] | None = None) -> pd.DataFrame:
    """By item and option: who chose it, and its correlation with the score on the other items.

    That score is the mean of the other answers given, each taken from its item's mean.
    """
    choices, weights = responses.choices, responses.case_weights
    marks = responses.codes if marks is None else marks
    given = marks >= 0
    means = [
        np.average(column[seen], weights=weights[seen]) if weights[seen].any() else 0.0
        for column, seen in zip(marks.T, given.T, strict=True)
    ]
    total, number = np.zeros(len(responses)), given.sum(axis=1)
    for column, seen, mean in zip(marks.T, given.T, means, strict=True):
        total += np.where(seen, column - mean, 0)
    rows = []
    for position, item in enumerate(responses.items if choices else ()):
        assert choices is not None
        if not (options := choices.options[position]):
            continue
        chosen, seen = choices.chosen[:, position], given[:, position]
        others = number - seen
        rest = (total - np.where(seen, marks[:, position] - means[position], 0)) / others.clip(1)
        place = np.where(chosen == OMITTED, len(options), chosen)
        shown, size = chosen != MISSING, len(options) + 1
        people = np.bincount(place[shown], weights[shown], size)
        scored = shown & (others > 0)
        r = _correlations(place[scored], rest[scored], weights[scored], size)
        for k, option in enumerate((*options, "omitted")):
            if k < len(options) or people[k]:
                right = k < len(options) and option in choices.right[position]
                rows.append((item, option, right, people[k], people[k] / (people.sum() or 1), r[k]))
    columns = ["item", "option", "right", "respondents", "share", "r"]
    return pd.DataFrame(rows, columns=columns).set_index(["item", "option"])


def _correlations(
    place: NDArray[np.int8], score: NDArray[np.float64], weights: NDArray[np.float64], size: int
) -> NDArray[np.float64]:
    with np.errstate(invalid="ignore", divide="ignore"):
        weights = weights / weights.sum()
        centred, share = score - weights @ score, np.bincount(place, weights, size)
        spread = np.sqrt(share * (1 - share).round(12) * (weights @ centred**2).round(12))
        return np.where(spread > 0, np.bincount(place, weights * centred, size) / spread, np.nan)


def rival_options(responses: Responses) -> pd.DataFrame:
    """By item, the wrong option that goes with the other answers more than the keyed one does."""
    table = distractors(responses)
    # Under a key that is wrong throughout, as when it is shifted, the score itself is noise.
    popular = distractors(responses, _marks_by_majority(responses))
    if _best(popular).mean() > _best(table).mean() + 0.1:
        table = popular
    rows = []
    for item, options in table.groupby("item", sort=False):
        options = options.droplevel("item").fillna({"r": 0.0})
        keyed = options[options["right"]].nlargest(1, "r").iloc[0]
        wrong = options[~options["right"] & (options["respondents"] >= _FEWEST)]
        for option, rival in wrong.drop("omitted", errors="ignore").nlargest(1, "r").iterrows():
            if rival["r"] > max(keyed["r"], NEGLIGIBLE):
                a, b = keyed["share"], rival["share"]
                overlap = -np.sqrt(a * b / max((1 - a) * (1 - b), 1e-12))
                people = options["respondents"].sum() * effective_share(responses)
                z = (rival["r"] - keyed["r"]) * np.sqrt(people / (2 * (1 - overlap)))
                z = min(z, rival["r"] * np.sqrt(people))
                rows.append((item, keyed.name, keyed["r"], option, rival["r"], z))
    return pd.DataFrame(rows, columns=["item", "keyed", "keyed_r", "option", "r", "z"])


def _best(table: pd.DataFrame) -> pd.Series:
    return table["r"].groupby("item").max()


def _marks_by_majority(responses: Responses) -> NDArray[np.int8]:
    assert responses.choices is not None
    marks, weights = responses.codes.copy(), responses.case_weights
    for position, chosen in enumerate(responses.choices.chosen.T):
        if (given := chosen >= 0).any():
            marks[given, position] = (
                chosen[given] == np.bincount(chosen[given], weights[given]).argmax()
            )
    return marks


def check_answer_key(responses: Responses, where: str, settings: Settings) -> list[str]:
    """Raise if an item's key is clearly not its best option; return a note on doubtful ones."""
    assert responses.choices is not None
    rivals = rival_options(responses)
    comparisons = sum(max(len(options) - 1, 0) for options in responses.choices.options)
    clear = rivals[rivals["z"] > -NormalDist().inv_cdf(FALSE_ALARMS / max(comparisons, 1))]

    def named(rows: pd.DataFrame) -> str:
        return listing(
            f"{row.item} ({row.option} has r = {row.r:.2f}, the keyed {row.keyed} has "
            f"{row.keyed_r:z.2f})".replace(" -0.", " −0.")
            for row in rows.itertuples()
        )

    if len(clear):
        raise DataError(
            f"{where}: a wrong option goes with the score on the other items more than the keyed "
            f"one does, on {named(clear)}. Read the item again and correct "
            f"{settings.say('answer_key')}; {clear['keyed'].iloc[0]}|{clear['option'].iloc[0]} "
            f"accepts both. To go on regardless, use {settings.say('check_key', False)}."
        )
    note = (
        f"Check the key of {named(rivals)}: a wrong option goes with the score on the other items "
        "more than the keyed one does, though chance could do that in a sample of this size."
    )
    return [note] * (len(rivals) > 0)
