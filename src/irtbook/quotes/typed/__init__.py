"""Which typed numbers count or measure something, and so may be results.

A number that names or dates something passes. One that could be either is flagged.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from irtbook.quotes.typed import digits, formulas, words
from irtbook.quotes.typed.context import MINUS, OTHER, VALUE, Span, outside

__all__ = ["OTHER", "VALUE", "Allowed", "Typed", "in_code", "in_formula", "in_text"]


@dataclass(frozen=True)
class Allowed:
    scale: Collection[float] = ()  # the labels of the page's rating scale
    constants: Collection[str] = ()  # numbers and phrases that the course lists


@dataclass(frozen=True)
class Typed:
    start: int
    end: int
    text: str
    in_words: bool = False


def in_text(text: str, allowed: Allowed) -> list[Typed]:
    """In a whole block, with VALUE for each computed value and OTHER for what else is no text."""
    found = _typed(text, digits.quantities(text, allowed.scale), allowed)
    found += _typed(text, words.quantities(text), allowed, in_words=True)
    return sorted(found, key=lambda typed: typed.start)


def in_formula(tex: str, allowed: Allowed, before: str = "") -> list[Typed]:
    """`before` is the text of the block up to the formula."""
    return _typed(tex, formulas.in_tex(tex, before), allowed)


def in_code(code: str, allowed: Allowed) -> list[Typed]:
    """Between backticks, which do not make `r = 0.68` code."""
    return _typed(code, formulas.in_backticks(code), allowed)


def _typed(
    text: str, spans: Iterable[Span], allowed: Allowed, in_words: bool = False
) -> list[Typed]:
    constants = [
        match.span()
        for constant in allowed.constants
        if constant.strip()
        for match in re.finditer(_as_typed(constant), text, re.IGNORECASE)
    ]
    return [Typed(a, b, text[a:b], in_words) for a, b in outside(spans, constants, len(text))]


def _as_typed(constant: str) -> str:
    """A pattern for it with any spacing, in text or in TeX, and never within a longer number."""
    forms = {"%": r"\\?%", ",": r"(?:,|\{,\})", "-": f"[-–{MINUS}]"}
    pieces = re.findall(r"[\w.]+|\S", re.sub(f"[–{MINUS}]", "-", constant))
    phrase = r"(?:\s|\\[,; ])*".join(forms.get(piece, re.escape(piece)) for piece in pieces)
    return rf"(?<![\w.]){phrase}(?![^\W_]|[.,]\d)"
