"""Normalises the text of cells, and formats lists and counts for messages."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal

# These are what R, pandas, databases, Excel and SPSS write for a missing value, in lower case.
NO_VALUE = frozenset({"", "na", "nan", "<na>", "null", "#n/a", "#null!", "."})
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f"))
_WHOLE = re.compile(r"[+-]?(\d{1,18}([.,]0*)?|\d([.,]\d+)?[eE]\+[01]\d)", re.ASCII)
_FRACTION = re.compile(r"[+-]?(\d{0,9}[.,]\d+(e[+-]?\d\d?)?|\d{1,9}e[+-]?\d\d?)", re.ASCII)


def as_text(cell: object) -> str:
    """Returns a cell as text, so that 4.0 becomes "4" and None or NaN becomes "".

    Invisible characters and extra white space are removed.
    """
    if isinstance(cell, float):
        return "" if cell != cell else str(int(cell)) if cell.is_integer() else repr(cell)
    text = "" if cell is None else str(cell)
    if not text.isascii():
        text = unicodedata.normalize("NFC", text.translate(_INVISIBLE))
    return " ".join(text.split())


def whole_number(text: str) -> int | None:
    """Returns the integer in text such as "4", "4.0", "4,0" or R's "1e+05", or else None."""
    text = normalise(text)
    if text.isdecimal() and len(text) <= 18:
        return int(text)
    if not _WHOLE.fullmatch(text):
        return None
    number = Decimal(text.replace(",", "."))
    return int(number) if number == int(number) else None


def normalise(text: str) -> str:
    """Returns the text with full-width characters, minus signs and curly apostrophes made ASCII."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).replace("−", "-").replace("’", "'")


def fold(text: str) -> str:
    """Returns the form in which labels, codes and column names are compared.

    It ignores case and the way that a whole number is written: "Yes" equals "YES", and "4.0" is
    "4".
    """
    number = whole_number(text)
    return normalise(text).casefold() if number is None else str(number)


def fold_answer(text: str) -> str:
    """Returns the same as `fold`, but fractions such as 0.5, 0,5 and 5E-01 are also equal."""
    folded = fold(text)
    if not _FRACTION.fullmatch(folded):
        return folded
    return fold(as_text(round(float(folded.replace(",", ".")), 9)))


def is_word(text: str) -> bool:
    """Returns whether the text contains a letter."""
    return any(map(str.isalpha, text))


def natural_order(text: str) -> tuple[list[str | tuple[int, str]], str]:
    """Returns a sort key that puts C2 before C10."""
    parts = re.split(r"([0-9]+)", text)
    return [(len(part), part) if odd % 2 else part for odd, part in enumerate(parts)], text


def listing(things: Iterable[object], most: int = 8) -> str:
    """Returns up to `most` things separated by commas, followed by the number of the others."""
    texts = [str(thing) for thing in things]
    shown = ", ".join(text if len(text) <= 100 else f"{text[:99]}…" for text in texts[:most])
    return shown + (f" and {len(texts) - most:,} more" if len(texts) > most else "")


def counted(count: int, unit: str) -> str:
    """Returns a count with its unit, such as "1 row" or "1,200 rows"."""
    return f"{count:,} {unit}{'' if count == 1 else 's'}"
