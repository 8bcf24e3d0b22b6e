"""Prose as plain Markdown with its values filled in, for reading in Jupyter."""

import re
from collections.abc import Mapping

from irtbook.quotes.markdown.syntax import QUOTE
from irtbook.quotes.values import MINUS, Value

_HEADING_ID = re.compile(r"\s*\{#[\w-]+\}$")
_CODE = r"(?P<code>(?P<ticks>`+|~~~).*?(?P=ticks))"
_MATH = r"(?<!\\)(?P<math>\$\$.+?\$\$|\$[^\s$][^$]*\$)"
_PIECE = re.compile(f"{_CODE}|{_MATH}|{QUOTE.pattern}", re.DOTALL)
_SPAN = re.compile(
    _CODE + r"|\[(?P<words>(?:[^\[\]]|\[[^\[\]]*\](?!\{))*)\]\{(?P<attributes>[^{}]*)\}", re.DOTALL
)


def plain_markdown(text: str, values: Mapping[str, Value]) -> str:
    """A reference to an unknown name is left as it is."""

    def unwrapped(span: re.Match[str]) -> str:
        tests = re.findall(r"\b(if|unless)=(\w+)", span["attributes"] or "")
        shown = all(bool(values.get(name, Value(0)).value) == (key == "if") for key, name in tests)
        return span["code"] or span["words"] * shown

    def in_text(quote: re.Match[str]) -> str:
        if quote["name"] not in values:
            return quote[0]
        shown = values[quote["name"]].show(quote["spec"] or "")
        # Jupyter finds math before it reads backslash escapes, so a dollar needs an element.
        return re.sub(r"[\\`*_\[\]<>&|~#{}]", r"\\\g<0>", shown).replace("$", "<span>$</span>")

    def in_math(quote: re.Match[str]) -> str:
        if quote["name"] not in values:
            return quote[0]
        value = values[quote["name"]]
        shown = value.show(quote["spec"] or "")
        if not value.is_number:
            return r"\text{" + re.sub(r"[\\${}<>]", " ", shown) + "}"
        return "{" + shown.replace(",", "{,}").replace("%", r"\%").replace(MINUS, "-") + "}"

    def filled(piece: re.Match[str]) -> str:
        return piece["code"] or (QUOTE.sub(in_math, piece[0]) if piece["math"] else in_text(piece))

    while (simpler := _SPAN.sub(unwrapped, text)) != text:
        text = simpler
    lines = [_HEADING_ID.sub("", line) if line[:1] == "#" else line for line in text.split("\n")]
    return _PIECE.sub(filled, "\n".join(lines))
