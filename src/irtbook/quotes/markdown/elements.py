"""Functions that build the elements of Pandoc's JSON format, which Pandoc's writers take.

The element types are described at https://pandoc.org/lua-filters.html#lua-type-reference.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

Element = dict[str, Any]
Elements = list[Element]

_BLOCK_TYPES = {
    "BlockQuote", "BulletList", "CodeBlock", "DefinitionList", "Div", "Header", "HorizontalRule",
    "OrderedList", "Para", "Plain", "RawBlock", "Table",
}  # fmt: skip


@dataclass(frozen=True)
class RawHtml:
    """The text of a raw element, which is written exactly as it is."""

    html: str


def element(kind: str, content: Any = None) -> Element:
    return {"t": kind} if content is None else {"t": kind, "c": content}


def attributes(
    anchor: str = "", classes: Iterable[str] = (), pairs: Mapping[str, str] | None = None
) -> list[Any]:
    """Returns an element's id, classes and other attributes. Empty attributes are left out."""
    return [anchor, list(classes), [pair for pair in (pairs or {}).items() if pair[1]]]


def text(characters: str) -> Elements:
    """Returns the text as a single element, which is enough for the HTML writer."""
    return [element("Str", characters)] if characters else []


def split_words(characters: str) -> Elements:
    """Returns the text as words and spaces, which the Markdown writer and citeproc need."""
    return [
        element("Space") if piece[0] in " \t\r\n" else element("Str", piece)
        for piece in re.findall(r"[ \t\r\n]+|[^ \t\r\n]+", characters)
    ]


def raw_inline(html: str) -> Elements:
    return [element("RawInline", ["html", RawHtml(str(html))])] if html else []


def raw_block(html: str) -> Elements:
    return [element("RawBlock", ["html", RawHtml(str(html))])] if html else []


def paragraph(inlines: Elements) -> Elements:
    """Returns a paragraph, or nothing if it would hold only spaces."""
    is_blank = all(e["t"] == "Space" or (e["t"] == "Str" and e["c"].isspace()) for e in inlines)
    return [] if is_blank else [element("Para", inlines)]


def strong(inlines: Elements) -> Elements:
    return [element("Strong", inlines)]


def emphasis(inlines: Elements) -> Elements:
    return [element("Emph", inlines)]


def heading(level: int, anchor: str, inlines: Elements) -> Elements:
    return [element("Header", [level, attributes(anchor), inlines])]


def code_block(code: str, language: str) -> Elements:
    return [element("CodeBlock", [attributes(classes=[language or "text"]), code])]


def span(
    inlines: Elements,
    anchor: str = "",
    classes: Iterable[str] = (),
    pairs: Mapping[str, str] | None = None,
) -> Elements:
    """Returns the inlines in a span, or as they are if the span would have no attributes."""
    given = attributes(anchor, classes, pairs)
    return [element("Span", [given, inlines])] if any(given) else inlines


def div(
    blocks: Elements,
    anchor: str = "",
    classes: Iterable[str] = (),
    pairs: Mapping[str, str] | None = None,
) -> Elements:
    """Returns the blocks in a div, or as they are if the div would have no attributes."""
    if not any(given := attributes(anchor, classes, pairs)):
        return blocks
    # Pandoc would turn a div that begins with a heading into a section, and move the heading's id.
    guard = [element("Plain", [])] if blocks and blocks[0]["t"] == "Header" else []
    return [element("Div", [given, guard + blocks])]


def ordered_list(
    items: Sequence[Elements], style: str = "DefaultStyle", start: int = 1
) -> Elements:
    return [element("OrderedList", [[start, element(style), element("DefaultDelim")], items])]


@dataclass(frozen=True)
class TableCell:
    blocks: Elements
    align: str = ""  # Left, Center or Right
    rowspan: int = 1
    colspan: int = 1
    pairs: Mapping[str, str] | None = None


TableRows = Sequence[Sequence[TableCell]]


def table(
    head: TableRows, body: TableRows, foot: TableRows = (), pairs: Mapping[str, str] | None = None
) -> Elements:
    """Returns a table. The cells of its first row give the columns their alignment."""

    def alignment(cell: TableCell) -> Element:
        return element(f"Align{cell.align or 'Default'}")

    def cell_json(cell: TableCell) -> list[Any]:
        given = attributes(pairs=cell.pairs)
        return [given, alignment(cell), cell.rowspan, cell.colspan, cell.blocks]

    def rows_json(rows: TableRows) -> list[Any]:
        return [[attributes(), [cell_json(cell) for cell in row]] for row in rows]

    first_row = next(iter([*head, *body, *foot]), ())
    columns = [
        [alignment(cell), element("ColWidthDefault")]
        for cell in first_row
        for _ in range(cell.colspan)
    ]
    parts = [
        [attributes(), rows_json(head)],
        [[attributes(), 0, [], rows_json(body)]] if body else [],
        [attributes(), rows_json(foot)],
    ]
    return [element("Table", [attributes(pairs=pairs), [None, []], columns, *parts])]


def as_blocks(elements: Iterable[Element]) -> Elements:
    """Returns the elements as blocks. Each run of inlines among them becomes a `Plain` block."""
    blocks: Elements = []
    for are_blocks, run in groupby(elements, lambda each: each["t"] in _BLOCK_TYPES):
        group = list(run)
        blocks += group if are_blocks else [element("Plain", group)]
    return blocks


def sections(blocks: Iterable[Element]) -> list[Elements]:
    """Splits the blocks before each heading."""
    found: list[Elements] = []
    for block in blocks:
        if block["t"] == "Header" or not found:
            found.append([])
        found[-1].append(block)
    return found
