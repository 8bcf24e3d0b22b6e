"""Finding each node's line. Pandoc's Markdown reader keeps none, but it keeps the words' order."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from html import unescape

from irtbook.quotes.markdown.escape import unshielded
from irtbook.quotes.markdown.syntax import DIV_OPENING
from irtbook.quotes.markdown.tree import Node, is_alert

_WORD = re.compile(r"[^\W_]+")
_FENCE = ":::"  # stands among the words for the opening of a block
_NOTE = re.compile(r" {0,3}\[\^[^\]]+\]:")
# Words of the source that are no words of the page.
_MARKUP = re.compile(
    r"(?<=\])(\([^()\s]*\)|\{[^{}]*\})|\[\^[^\]\s]+\]|^[\s>]*(\d+[.)]|[-+*] \[[xX]\])(?=\s)"
    r"|^\s*(```+|~~~+)[^`]*$|^ {0,3}\[[^\]]+\]:\s+\S+$"
)


class _Words:
    """Lines as one string of their words, to be read from start to end."""

    def __init__(self, lines: Iterable[tuple[int, str]]) -> None:
        self.starts, self.lines, self.at = [0], [0], 0
        pieces, length = [], 0
        for number, line in lines:
            words = _FENCE if DIV_OPENING.fullmatch(line) else _words(_MARKUP.sub(" ", line))
            if words:
                self.starts.append(length)
                self.lines.append(number)
                pieces.append(f" {words}")
                length += len(words) + 1
        self.text = "".join(pieces) + " "

    def are_next(self, words: str) -> bool:
        return self.text.startswith(f" {words} ", self.at)

    def read(self, words: str) -> int:
        """The line on which they begin; for words that are not found, the next to be read."""
        found = self.text.find(f" {words} ", self.at) if words else -1
        start = self.at if found < 0 else found
        self.at = self.at if found < 0 else found + len(words) + 1
        return self.lines[bisect_right(self.starts, start) - 1]


def locate(root: Node, lines: Sequence[str]) -> None:
    body: list[tuple[int, str]] = []
    notes: list[tuple[int, str]] = []
    in_note, after_blank = False, True
    for number, line in enumerate(map(unshielded, lines)):
        ends_note = after_blank and line[:1].strip()
        in_note = bool(_NOTE.match(line)) or (in_note and not ends_note)
        (notes if in_note else body).append((number, line))
        after_blank = not line.strip()
    _locate(root, _Words(body), _Words(notes))


def _locate(node: Node, source: _Words, notes: _Words) -> bool:
    """Does the node have a word to go by?"""
    if node.kind == "note" and not source.are_next(next(filter(None, map(_own, node.walk())), "")):
        source, notes.at = notes, 0
    start, own = source.at, _own(node)
    if node.kind == "citation":
        prefix, suffix = node.children
        _locate(prefix, source, notes)
        node.line = source.read(own)
        _locate(suffix, source, notes)
        return True
    node.line = source.read(own)
    if first := _WORD.search(node.text):
        node.line -= node.text.count("\n", 0, first.start())
    located = []
    for child in node.children:
        end = source.at
        if node.kind == "figure":  # a table's caption may stand before it
            source.at = start
        located += [child] * _locate(child, source, notes)
        source.at = max(source.at, end)
    if located and not own:
        node.line = located[0].line
    return bool(own or located) and node.kind != "note"


def _own(node: Node) -> str:
    if node.kind == "div":
        return "" if is_alert(node) or "title" in node.classes else _FENCE
    text = node.attributes["key"] if node.kind == "citation" else node.text
    return _words(" ".join(_MARKUP.sub(" ", line) for line in text.split("\n")))


def _words(text: str) -> str:
    return " ".join(_WORD.findall(unescape(text)))
