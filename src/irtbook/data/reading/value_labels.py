"""Checks that the value labels of an SPSS or Stata file agree with reading its codes as ratings.

A code such as 5 may be labelled "Don't know". A declared scale that includes it would place those
answers above "Always". So the codes are trusted only if their labels plainly run in order.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from irtbook.data.formats.table import Table
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.text import fold, fold_answer, is_word, listing
from irtbook.errors import DataError

_NO_ANSWER = re.compile(
    r"\b(do ?n[o']?t know|dk|can ?n?[o']?t (say|choose|tell|decide|judge)|no (answer|response)"
    r"|refus\w+|declined?|(prefer|rather) not|not (applicable|asked|answered|stated|reached)"
    r"|inapplicable|n/a|missing|skipped|omitted|unknown)\b"
)
_DEGREES = (
    "slightly|a little|a bit|mildly|tend to",
    "somewhat|fairly|partly|partially|rather",
    "|moderately|mostly|quite",
    "strongly|very",
    "very strongly|extremely|completely|totally|entirely|definitely|absolutely",
)
_POSITIVE = (
    "agree|satisfied|accurate|likely|true|important|characteristic|happy|comfortable|approve"
    "|acceptable|effective|helpful|interested|confident|like me|good|easy|positive|support|well"
)
_NEGATIVE = rf"(?:dis|un|in)(?:{_POSITIVE})|false|bad|poor|difficult|negative|oppose"
_NEUTRAL = "neutral|neither.*|undecided|uncertain|unsure|not sure|fair|average"


def _poles(words: str) -> list[str]:
    return [rf"(?:{degree}) ?(?:{words})|(?:{words}) (?:{degree})" for degree in _DEGREES]


# Each sequence lists patterns of labels from the lowest to the highest.
_SEQUENCES = (
    (*reversed(_poles(_NEGATIVE)), _NEUTRAL, *_poles(_POSITIVE), "excellent"),
    (
        "never|not at all|none of the time",
        "almost never|hardly ever|very rarely",
        "rarely|seldom|a little of the time|several days",
        "occasionally",
        "sometimes|some of the time",
        "about half the time|fairly often|a good bit of the time",
        "often|frequently|more than half the days",
        "very often|very frequently|usually|most of the time",
        "almost always|nearly always|nearly every day",
        "always|all of the time|every day",
    ),
    tuple(
        rf"(?:{degree})(?: (?:{_POSITIVE}|\w+(?:ed|ful|ant|ent|ive|ble)))?"
        for degree in (
            "not at all|not|none",
            "very slightly or not at all|not very|not so|very little",
            "slightly|a little|a little bit|mild|mildly",
            "somewhat|some",
            "moderately|moderate|fairly|a moderate amount",
            "quite|quite a bit|quite a lot",
            "very|much|a lot|severe|severely",
            "very much|a great deal|very severe",
            "extremely|extreme|completely",
        )
    ),
    ("very low", "low", "medium|moderate|average", "high", "very high"),
    ("no", "perhaps|maybe|partly|sometimes", "yes"),
    ("wrong|incorrect", "partly (?:right|correct)|partial(?:ly correct| credit)?", "right|correct"),
)


def check_value_labels(
    table: Table, item: str, column: str, answers: AllowedAnswers, settings: Settings
) -> None:
    """Raises unless the labels of the codes that the declared scale includes run in order.

    A scale that `item_scales` declares is trusted, unless one of its labels means no answer.
    """
    missing = set(map(fold_answer, answers.missing))
    labels = {
        code: label
        for code, label in table.labels(column).items()
        if fold_answer(code) in answers.categories
        and fold_answer(label) not in missing
        and not table.declares_missing(column, code)
    }
    codes = sorted(labels, key=lambda code: answers.categories[fold_answer(code)])
    if not codes or (scale := answers.scale) is None:
        return
    show, is_default = settings.show, answers is settings.default_answers
    no_answer = [code for code in codes if _NO_ANSWER.search(fold(labels[code]))]
    ends = [fold_answer(str(value)) for value in (scale.low, scale.high)]
    if not no_answer and (not is_default or _in_order({c: labels[c] for c in codes}, ends)):
        return
    shown = listing((f"{code} = {labels[code]}" for code in codes), 11)
    start = f"{table.path} labels the answers to {item} as {shown}."
    ordered = [labels[code] for code in codes if code not in no_answer]
    by_label = show("labels", ordered if len(codes) == scale.size else None)
    if not no_answer:
        raise DataError(
            f"{start} irtbook cannot tell whether those run in order. If they do for every item, "
            f"say so with {show('item_scales', {'*': str(scale)})} in place of {show('scale')}. "
            f"Otherwise list the ordered ones, lowest first, as in {by_label}, and any others in "
            f"{show('missing')}."
        )
    left = [value for value in scale.values if fold_answer(str(value)) not in no_answer]
    if len(left) > 1 and abs(left[-1] - left[0] - (len(left) - 1) * scale.step) < 1e-9:
        shorter = str(type(scale)(left[0], left[-1], None, scale.step))
        remedy = show("scale", shorter) if is_default else show("item_scales", {item: shorter})
    else:
        remedy = f"{by_label} in place of {show('scale')},"
    raise DataError(
        f"{start} On the scale {scale}, '{labels[no_answer[0]]}' would be fitted as one of the "
        f"ratings. Use {remedy} with {show('missing', [*settings.missing, *no_answer])}. Items "
        f"that differ in this go in {show('item_scales')}. If it is a rating, list all the labels "
        f"in {show('labels')}."
    )


def _in_order(labels: Mapping[str, str], ends: list[str]) -> bool:
    """Returns whether the labels, which are sorted by code, plainly rise or plainly fall."""
    # A label may repeat its code, as in "1 = Never".
    words = {
        code: re.sub(rf"^\(?{re.escape(code)}\b\W*|\W*\({re.escape(code)}\)$", "", fold(label))
        for code, label in labels.items()
    }
    worded = {code: text.strip(" .") for code, text in words.items() if is_word(text)}
    if not worded or list(worded) == ends:
        return True
    amounts = [re.search(r"\d+|^(?:none|never)$", fold(label)) for label in labels.values()]
    numbers = [int(each[0]) if each[0].isdecimal() else 0 for each in amounts if each]
    if (
        len(numbers) == len(labels)
        and list(map(str, numbers)) != list(labels)
        and _monotone(numbers)
    ):
        return True
    for sequence in _SEQUENCES:
        ranks = [
            next((rank for rank, each in enumerate(sequence) if re.fullmatch(each, text)), -1)
            for text in worded.values()
        ]
        if -1 not in ranks and _monotone(ranks):
            return True
    return False


def _monotone(numbers: Sequence[int]) -> bool:
    return all(a < b for a, b in pairwise(numbers)) or all(a > b for a, b in pairwise(numbers))
