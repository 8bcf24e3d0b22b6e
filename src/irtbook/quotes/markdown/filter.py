"""The way back from the document tree to the elements that Pandoc's writers take."""

from collections.abc import Iterable, Sequence

from irtbook.quotes.markdown import elements
from irtbook.quotes.markdown.elements import Elements, TableCell, element
from irtbook.quotes.markdown.tree import BLOCKS, ELEMENT_KINDS, LIST_TYPES, Node

_ELEMENT_TYPES = {kind: name for name, kind in ELEMENT_KINDS.items()}
_LIST_STYLES = {letter: style for style, letter in LIST_TYPES.items()}


class Filter:
    """A conversion of nodes to Pandoc's elements, which leaves the tree unchanged.

    This class converts the nodes that standard Markdown has. A subclass overrides `block` and
    `inline` for the others, such as values and citations, and for those that its format changes.
    """

    def is_shown(self, node: Node) -> bool:
        return True

    def blocks(self, nodes: Iterable[Node]) -> Elements:
        found: Elements = []
        for node in filter(self.is_shown, nodes):
            is_block = node.kind in BLOCKS or node.kind == "raw"
            found += self.block(node) if is_block else elements.as_blocks(self.inline(node))
        return found

    def inlines(self, nodes: Iterable[Node]) -> Elements:
        """Returns the nodes as running text. Of a block, only the text in it is kept."""
        found: Elements = []
        for node in filter(self.is_shown, nodes):
            found += self.inlines(node.children) if node.kind in BLOCKS else self.inline(node)
        return found

    def block(self, node: Node) -> Elements:
        match node.kind:
            case "p":
                return elements.paragraph(self.inlines(node.children))
            case "plain":
                return elements.as_blocks(self.inlines(node.children))
            case "heading":
                level = int(node.attributes["level"])
                return elements.heading(level, "", self.inlines(node.children))
            case "listing":
                return self.listing(node.text, next(iter(node.classes), ""))
            case "raw":
                return elements.raw_block(self.raw_html(node))
            case "hr":
                return [element("HorizontalRule")]
            case "blockquote":
                return [element("BlockQuote", self.blocks(node.children))]
            case "ul":
                return [element("BulletList", [self.list_item(item) for item in node.children])]
            case "ol":
                return elements.ordered_list(
                    [self.list_item(item) for item in node.children],
                    _LIST_STYLES.get(node.attributes.get("type", ""), "DefaultStyle"),
                    int(node.attributes.get("start", 1)),
                )
            case "dl":
                return self._definition_list(node)
            case "table":
                rows = {part.kind: self.table_rows(part.children) for part in node.children}
                head, body, foot = (rows.get(part, []) for part in ("thead", "tbody", "tfoot"))
                return elements.table(head, body, foot)
        return self.blocks(node.children)

    def inline(self, node: Node) -> Elements:
        match node.kind:
            case "text":
                return self.text(node.text)
            case "code":
                return [element("Code", [elements.attributes(), node.text])]
            case "raw":
                return elements.raw_inline(self.raw_html(node))
            case "br":
                return [element("LineBreak")]
            case "a":
                return self.link(node, node.attributes.get("target", ""))
            case "img":
                target = [node.attributes.get("target", ""), ""]
                description = self.inlines(node.children)
                return [element("Image", [elements.attributes(), description, target])]
            case "note":
                return [element("Note", self.blocks(node.children))]
            case kind if kind in _ELEMENT_TYPES:
                return [element(_ELEMENT_TYPES[kind], self.inlines(node.children))]
        return self.inlines(node.children)

    def text(self, characters: str) -> Elements:
        return elements.text(characters)

    def raw_html(self, node: Node) -> str:
        """Returns the HTML of a raw node. Raw text in any other language is left out."""
        return node.text if node.attributes["language"] == "html" else ""

    def listing(self, code: str, language: str) -> Elements:
        return elements.code_block(code, language)

    def link(self, node: Node, target: str) -> Elements:
        given = elements.attributes(classes={"cite"} & {*node.classes})
        title = node.attributes.get("title", "")
        return [element("Link", [given, self.inlines(node.children), [target, title]])]

    def list_item(self, item: Node) -> Elements:
        return self.blocks(item.children)

    def table_rows(self, rows: Sequence[Node]) -> list[list[TableCell]]:
        return [[self.table_cell(cell) for cell in row.children] for row in rows]

    def table_cell(self, cell: Node) -> TableCell:
        rowspan, colspan = (int(cell.attributes.get(name, 1)) for name in ("rowspan", "colspan"))
        align = cell.attributes.get("align", "")
        return TableCell(self.blocks(cell.children), align, rowspan, colspan)

    def _definition_list(self, node: Node) -> Elements:
        entries: list[tuple[Elements, list[Elements]]] = []
        for child in node.children:
            if child.kind == "dt":
                entries.append((self.inlines(child.children), []))
            else:
                entries[-1][1].append(self.blocks(child.children))
        return [element("DefinitionList", entries)]
