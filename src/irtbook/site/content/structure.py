"""Reading the parts of a block from its children: a quiz's options, tabs, a table's last rows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import Document

TASK = re.compile(r"(<p>)?([☐☒])\s*")  # as Pandoc gives - [ ] and - [x]

_TOTAL = re.compile(r"(grand )?totals?|totales|all|sum|overall", re.IGNORECASE)


@dataclass(frozen=True)
class Option:
    right: bool
    wording: Sequence[Node]
    feedback: Sequence[Node]


@dataclass(frozen=True)
class Quiz:
    kind: str  # quiz or predict
    question: Sequence[Node]
    options: Sequence[Option]
    reveal: Sequence[Node]


def read_quiz(document: Document, node: Node, kind: str) -> Quiz:
    children = document.shown_in(node)
    # The question may have a list of its own.
    lists = [n for n, child in enumerate(children) if child.kind == "ul"]
    at = next((n for n in lists if TASK.match(document.text(children[n]))), lists and lists[0])
    options = [_option(document, item) for item in children[at].children] if at else []
    if not at or sum(option.right for option in options) != 1:
        raise document.error(node, "a quiz is a question, then options of which one is '- [x]'.")
    return Quiz(kind, children[:at], options, children[at + 1 :])


def _option(document: Document, item: Node) -> Option:
    wording, *feedback = item.children or [item]
    first, *rest = wording.children or [wording]
    if not (mark := TASK.match(first.text)) or not feedback:
        raise document.error(
            item, "write an option as '- [ ] words', with its feedback indented below."
        )
    return Option(mark[2] == "☒", [Node("text", text=first.text[mark.end() :]), *rest], feedback)


def read_tabs(document: Document, node: Node) -> list[tuple[Node, list[Node]]]:
    """Each tab's heading and content."""
    children = document.shown_in(node)
    if not children or children[0].kind != "heading":
        raise document.error(node, "begin each tab with a heading.")
    level = children[0].attributes["level"]
    starts = [n for n, child in enumerate(children) if child.attributes.get("level") == level]
    ends = [*starts[1:], len(children)]
    return [(children[at], children[at + 1 : end]) for at, end in zip(starts, ends, strict=True)]


def table_settings(table: Node) -> dict[str, str]:
    return {**(table.parent.attributes if table.parent else {}), **table.attributes}


def table_rows(document: Document, table: Node) -> dict[str, list[Node]]:
    """By the tag that holds them."""
    head, body, foot = (
        [row for part in table.children if part.kind == kind for row in part.children]
        for kind in ("thead", "tbody", "tfoot")
    )
    if not (asked := table_settings(table).get("footer", "")).isdecimal() and asked:
        raise document.error(table, "footer is the number of rows that stay last, such as 1.")
    names = [document.text(row.children[0]) for row in body if row.children]
    split = len(body) - footer_rows(names, asked)
    return {"thead": head, "tbody": body[:split], "tfoot": body[split:] + foot}


def footer_rows(names: Sequence[str], asked: str) -> int:
    """How many rows of a table stay last, however it is sorted."""
    if asked:
        return min(int(asked), len(names))
    return int(len(names) > 1 and bool(_TOTAL.fullmatch(names[-1].strip())))
