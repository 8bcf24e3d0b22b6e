"""Marks multiple-choice answers as right or wrong, and checks the answer key against the data."""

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

_MIN_RESPONDENTS = 5  # An option that fewer people chose is not used as evidence against the key.


def mark(
    responses: Responses,
    answers: Sequence[AllowedAnswers],
    options: Sequence[tuple[str, ...]],
    path: Path,
    settings: Settings,
) -> Responses:
    """Returns the responses with each chosen option replaced by 1 (right) or 0 (wrong).

    Blanks stay `OMITTED`, and the chosen options are kept in `choices`.
    """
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
    """Raises if nobody chose any keyed option, or if an answer looks like a missing-value code."""
    show, in_order = settings.show, sorted(used, key=natural_order)
    if not used & keys:
        raise DataError(
            f"{path}: nobody chose any option of {show('answer_key')}, which has "
            f"{listing(sorted(keys))}. Write it as the file writes answers: {listing(in_order)}."
        )
    if settings.omitted == "wrong" or any(len(key) > 1 for key in keys):
        return
    # Options are consecutive, such as 1, 2, 3 or a, b, c. A value after a gap, such as 9 or x, is
    # probably a code for a missing answer.
    first, last = min(keys), max(keys)
    while (following := chr(ord(last) + 1)) in used and following.isalnum():
        last = following
    first = "a" if first.isalpha() and first.isascii() else min(first, "1")
    unexpected = [text for text in in_order if len(text) > 1 or not first <= text <= last]
    # Many different numbers suggest that respondents typed their answers, which is allowed.
    if unexpected and (len(unexpected) <= 3 or first == "a"):
        raise DataError(
            f"{path} has the answer {listing(unexpected)} beside the options {first} to {last}. "
            "If it means no answer, declare "
            f"{show('missing', [*settings.missing, *unexpected[:8]])}; to mark "
            f"it wrong, like any blank, use {show('omitted', 'wrong')}."
        )


def refuse_undecided_blanks(blanks: int, path: Path, settings: Settings) -> None:
    """Raises if a test has blank answers and `omitted` does not say how to score them."""
    if blanks and settings.answer_key is not None and settings.omitted is None:
        raise DataError(
            f"{path} has {counted(blanks, 'blank answer')}. Say what a blank counts as: "
            f"{settings.show('omitted', 'wrong')}, or {settings.show('omitted', 'missing')} if the "
            "item may not have been shown or reached."
        )


def distractors(responses: Responses, marks: NDArray[np.int8] | None = None) -> pd.DataFrame:
    """Returns, by item and option, how many chose it and its correlation with the rest score.

    The rest score is the mean of a respondent's other answers, each centred on its item's mean.
    `marks` replaces the responses' codes in that score.
    """
    choices, weights = responses.choices, responses.case_weights
    marks = responses.codes if marks is None else marks
    given = marks >= 0
    means = [
        np.average(column[answered], weights=weights[answered]) if weights[answered].any() else 0.0
        for column, answered in zip(marks.T, given.T, strict=True)
    ]
    total, number = np.zeros(len(responses)), given.sum(axis=1)
    for column, answered, mean in zip(marks.T, given.T, means, strict=True):
        total += np.where(answered, column - mean, 0)
    rows = []
    for position, item in enumerate(responses.items if choices else ()):
        assert choices is not None
        if not (options := choices.options[position]):
            continue
        chosen, answered = choices.chosen[:, position], given[:, position]
        others = number - answered
        rest = (total - np.where(answered, marks[:, position] - means[position], 0)) / others.clip(
            1
        )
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
    """Returns the weighted point-biserial correlation of the score with choosing each option."""
    with np.errstate(invalid="ignore", divide="ignore"):
        weights = weights / weights.sum()
        centred, share = score - weights @ score, np.bincount(place, weights, size)
        spread = np.sqrt(share * (1 - share).round(12) * (weights @ centred**2).round(12))
        return np.where(spread > 0, np.bincount(place, weights * centred, size) / spread, np.nan)


def _suspect_keys(responses: Responses) -> pd.DataFrame:
    """Returns the items in which a wrong option has a higher correlation than the keyed option.

    The correlations are with the rest score, as in `distractors`. Each row gives the keyed option
    and the best wrong option with their correlations. `z` is the smaller of two test statistics:
    for the difference between the correlations, and for the wrong option's correlation against 0.
    """
    table = distractors(responses)
    # If the whole key is wrong, for example shifted by one item, the rest score is noise. A score
    # that counts each item's most popular option as right is then used instead.
    popular = distractors(responses, _marks_by_majority(responses))
    if _best(popular).mean() > _best(table).mean() + 0.1:
        table = popular
    rows = []
    for item, options in table.groupby("item", sort=False):
        options = options.droplevel("item").fillna({"r": 0.0})
        keyed = options[options["right"]].nlargest(1, "r").iloc[0]
        wrong = options[~options["right"] & (options["respondents"] >= _MIN_RESPONDENTS)]
        for option, distractor in (
            wrong.drop("omitted", errors="ignore").nlargest(1, "r").iterrows()
        ):
            if distractor["r"] > max(keyed["r"], NEGLIGIBLE):
                a, b = keyed["share"], distractor["share"]
                r_between_options = -np.sqrt(a * b / max((1 - a) * (1 - b), 1e-12))
                people = options["respondents"].sum() * effective_share(responses)
                z = (distractor["r"] - keyed["r"]) * np.sqrt(people / (2 * (1 - r_between_options)))
                z = min(z, distractor["r"] * np.sqrt(people))
                rows.append((item, keyed.name, keyed["r"], option, distractor["r"], z))
    return pd.DataFrame(rows, columns=["item", "keyed", "keyed_r", "option", "r", "z"])


def _best(table: pd.DataFrame) -> pd.Series:
    """Returns the highest correlation among each item's options."""
    return table["r"].groupby("item").max()


def _marks_by_majority(responses: Responses) -> NDArray[np.int8]:
    """Returns the marks that would result if each item's most popular option were the right one."""
    assert responses.choices is not None
    marks, weights = responses.codes.copy(), responses.case_weights
    for position, chosen in enumerate(responses.choices.chosen.T):
        if (given := chosen >= 0).any():
            marks[given, position] = (
                chosen[given] == np.bincount(chosen[given], weights[given]).argmax()
            )
    return marks


def check_answer_key(responses: Responses, where: str, settings: Settings) -> list[str]:
    """Raises if a wrong option is significantly better than the keyed one, or returns notes.

    The test has a Bonferroni correction for the number of wrong options. A difference that is not
    significant gives a note.
    """
    assert responses.choices is not None
    suspects = _suspect_keys(responses)
    comparisons = sum(max(len(options) - 1, 0) for options in responses.choices.options)
    significant = suspects[
        suspects["z"] > -NormalDist().inv_cdf(FALSE_ALARMS / max(comparisons, 1))
    ]

    def named(rows: pd.DataFrame) -> str:
        return listing(
            f"{row.item} ({row.option} has r = {row.r:.2f}, the keyed {row.keyed} has "
            f"{row.keyed_r:z.2f})".replace(" -0.", " −0.")
            for row in rows.itertuples()
        )

    if len(significant):
        raise DataError(
            f"{where}: a wrong option goes with the score on the other items more than the keyed "
            f"one does, on {named(significant)}. Read the item again and correct "
            f"{settings.show('answer_key')}; "
            f"{significant['keyed'].iloc[0]}|{significant['option'].iloc[0]} "
            f"accepts both. To go on regardless, use {settings.show('check_key', False)}."
        )
    note = (
        f"Check the key of {named(suspects)}: a wrong option goes with the score on the other "
        "items more than the keyed one does, though chance could do that in a sample of this size."
    )
    return [note] * (len(suspects) > 0)
