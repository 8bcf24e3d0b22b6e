"""Pandoc's tree, as nodes that know their parents.

A node's kind is its HTML tag where it has one. The others are `plain` (a paragraph without a
tag), `heading`, `text`, `value`, `math`, `listing`, `raw`, `note`, and `cite`, which holds a
`citation` for each key, which holds a `prefix` and a `suffix`.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from irtbook.quotes.markdown.escape import ESCAPED
from irtbook.quotes.markdown.syntax import COMMENT, QUOTE

# These hold running text, and no blocks but a footnote's.
PASSAGES = ("p", "plain", "heading", "dt")

_TAGS = {
    "Para": "p",
    "Plain": "plain",
    "BlockQuote": "blockquote",
    "Emph": "em",
    "Strong": "strong",
    "Underline": "u",
    "Strikeout": "s",
    "Subscript": "sub",
    "Superscript": "sup",
    "Note": "note",
    "LineBreak": "br",
    "HorizontalRule": "hr",
}
_SPACES = {"Space": " ", "SoftBreak": "\n"}
_QUOTATION_MARKS = {"SingleQuote": ("‘", "’"), "DoubleQuote": ("“", "”")}
_LIST_TYPES = {"LowerAlpha": "a", "UpperAlpha": "A", "LowerRoman": "i", "UpperRoman": "I"}
_TEX_AS_FORMULA = re.compile(
    r"\\(begin\{(?!tabular|table|figure|itemize|enumerate|center)|(re)?newcommand|providecommand"
    r"|def\b|DeclareMathOperator|(eq)?ref\{)"
)


@dataclass(eq=False)
class Node:
    kind: str
    children: list["Node"] = field(default_factory=list)
    text: str = ""
    attributes: dict[str, str] = field(default_factory=dict)
    classes: list[str] = field(default_factory=list)
    parent: "Node | None" = field(default=None, repr=False)
    line: int = 0  # among the lines that Pandoc read

    def __post_init__(self) -> None:
        self.adopt(self.children)

    def adopt(self, children: Iterable["Node"]) -> None:
        self.children = list(children)
        for child in self.children:
            child.parent = self

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in order."""
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.children)

    def lineage(self) -> Iterator["Node"]:
        """This node and all above it."""
        node: Node | None = self
        while node:
            yield node
            node = node.parent


def is_alert(node: Node) -> bool:
    """Was it written as GitHub's `> [!NOTE]`? Pandoc then gives it a title."""
    return node.kind == "div" and [child.classes for child in node.children[:1]] == [["title"]]


def nodes(elements: Iterable[Any]) -> list[Node]:
    """From Pandoc's JSON. Words run together as one text, and comments are gone for good."""
    found: list[Node] = []
    pieces = (piece for element in elements for piece in _converted(element))
    for is_text, run in groupby(pieces, lambda piece: isinstance(piece, str)):
        group: list[Any] = list(run)
        found += text_nodes("".join(group)) if is_text else group
    if len(found) > 1 and all(node.kind == "plain" for node in found):  # a definition's paragraphs
        return [Node("p", node.children) for node in found]
    return found


def text_nodes(text: str) -> list[Node]:
    """An escaped character stands apart, so that it is never read as part of a mark."""
    if ESCAPED in text:
        return [node for piece in re.split(f"{ESCAPED}(.)", text) for node in text_nodes(piece)]
    found, at = [], 0
    for match in QUOTE.finditer(text):
        reference = {"name": match["name"], "spec": match["spec"] or ""}
        found += [
            Node("text", text=text[at : match.start()]),
            Node("value", [], match[0], reference),
        ]
        at = match.end()
    return [node for node in [*found, Node("text", text=text[at:])] if node.text]


def _converted(element: Any) -> list[Node | str]:
    kind, content = element["t"], element.get("c", [])
    match kind:
        case "Str":
            return [content]
        case "Space" | "SoftBreak":
            return [_SPACES[kind]]
        case "Quoted":
            opening, closing = _QUOTATION_MARKS[content[0]["t"]]
            return [opening, *(part for inner in content[1] for part in _converted(inner)), closing]
        case "RawInline" | "RawBlock":
            return list(_raw(content[0], content[1], is_block=kind == "RawBlock"))
    return [Node(_TAGS[kind], nodes(content)) if kind in _TAGS else _node(kind, content)]


def _node(kind: str, content: Any) -> Node:
    match kind:
        case "Div" | "Span":
            return _marked(kind.lower(), content[0], nodes(content[1]))
        case "SmallCaps":
            return Node("span", nodes(content), classes=["smallcaps"])
        case "Header":
            return _marked("heading", content[1], nodes(content[2]), level=str(content[0]))
        case "Code" | "CodeBlock":
            return _marked("code" if kind == "Code" else "listing", content[0], [], content[1])
        case "Math":
            display = ["display"] if content[0]["t"] == "DisplayMath" else []
            return Node("math", text=_as_typed(content[1]), classes=display)
        case "Link" | "Image":
            tag, (target, title) = "a" if kind == "Link" else "img", content[2]
            return _marked(tag, content[0], nodes(content[1]), target=target, title=title)
        case "Cite":
            return Node("cite", [_citation(citation) for citation in content[0]])
        case "BulletList":
            return Node("ul", [Node("li", nodes(item)) for item in content])
        case "OrderedList":
            (start, style, _), items = content
            numbering = {
                "start": str(start) * (start != 1),
                "type": _LIST_TYPES.get(style["t"], ""),
            }
            return _marked("ol", ("", [], []), [Node("li", nodes(i)) for i in items], **numbering)
        case "DefinitionList":
            entries = [
                [Node("dt", nodes(term)), *(Node("dd", nodes(meaning)) for meaning in meanings)]
                for term, meanings in content
            ]
            return Node("dl", [part for entry in entries for part in entry])
        case "LineBlock":
            broken = [inline for line in content for inline in [{"t": "LineBreak"}, *line]]
            return Node("p", nodes(broken[1:]))
    assert kind == "Table", kind
    return _table(*content)


def _marked(kind: str, marks: Any, children: list[Node], text: str = "", /, **more: str) -> Node:
    identifier, classes, pairs = marks
    given = {name: setting for name, setting in {"id": identifier, **more}.items() if setting}
    attributes = {name: each.replace(ESCAPED, "") for name, each in (dict(pairs) | given).items()}
    return Node(kind, children, _as_typed(text), attributes, list(classes))


def _as_typed(text: str) -> str:
    return text.replace(ESCAPED, "\\")


def _raw(language: str, text: str, is_block: bool) -> Iterator[Node]:
    text = _as_typed(text)
    if language == "tex" and _TEX_AS_FORMULA.match(text):
        formula = Node("math", text=text, classes=["display"] * text.startswith("\\begin"))
        yield Node("p", [formula]) if is_block else formula
    elif text := COMMENT.sub("", text) if language == "html" else text:
        yield Node("raw", text=text, attributes={"language": language})


def _citation(citation: Any) -> Node:
    parts = [
        Node(part, nodes(citation[f"citation{part.title()}"])) for part in ("prefix", "suffix")
    ]
    given = {"key": citation["citationId"], "mode": citation["citationMode"]["t"]}
    return Node("citation", parts, attributes=given)


def _table(marks: Any, caption: Any, columns: Any, head: Any, bodies: Any, foot: Any) -> Node:
    """A table with a caption becomes a figure, whose last child is the caption."""
    aligned = [column[0]["t"].removeprefix("Align").replace("Default", "") for column in columns]
    taken = [0] * len(columns)  # for how many more rows a cell from above fills each column

    def row(cells: Any, tag: str) -> Node:
        found, at = [], 0
        for _, _, rows, width, blocks in cells:
            at = next(free for free in range(at, len(taken)) if not taken[free])
            spans = {"rowspan": str(rows) * (rows > 1), "colspan": str(width) * (width > 1)}
            found.append(_marked(tag, ("", [], []), nodes(blocks), align=aligned[at], **spans))
            taken[at : at + width] = [rows] * width
        taken[:] = [max(0, rows - 1) for rows in taken]
        return Node("tr", found)

    parts = {"thead": head[1], "tbody": [r for b in bodies for r in b[2] + b[3]], "tfoot": foot[1]}
    sections = [
        Node(part, [row(cells, "th" if part == "thead" else "td") for _, cells in rows])
        for part, rows in parts.items()
        if rows
    ]
    words = [inline for block in nodes(caption[1]) for inline in block.children]
    if not words:
        return _marked("table", marks, sections)
    return _marked("figure", marks, [Node("table", sections), Node("p", words)])
