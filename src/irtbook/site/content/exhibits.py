"""The figure, table or widget that a code cell shows, under its number and caption."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from irtbook.errors import PageError
from irtbook.quotes.markdown.elements import Elements
from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import cell_index, parts
from irtbook.quotes.values import Value
from irtbook.site.content.filters import PageFilter
from irtbook.site.content.references import letter

Images = Sequence[Mapping[str, str]]  # Each image maps its media type to its data.
TableEntry = tuple[str, Value, str] | None  # A cell has a name, a value and a format, or is empty.

_P_VALUE = re.compile(r"[<>] ?\d*\.\d+|\d*\.\d+")


class Exhibit(ABC):
    """What one code cell shows. Each format says how it draws a picture, a table and a widget."""

    def __init__(self, page: PageFilter, node: Node) -> None:
        self.page, self.cell = page, cell_index(node)
        self.code, self.parts = page.document.code[self.cell], parts(node)
        self.label = page.references.label(node)

    @abstractmethod
    def picture(self, images: Images) -> Elements: ...

    @abstractmethod
    def table(self, table: Any) -> Elements: ...

    @abstractmethod
    def widget(self, widget: Any) -> Elements: ...

    def blocks(self, outputs: Elements) -> Elements:
        """Returns all that the cell shows. `outputs` is whatever else it printed or displayed."""
        result = self.page.results.cells[self.cell]
        if not self.code.shows_output:
            return []
        if result.figures:
            body = self._figures(result.figures)
        elif result.exhibits:
            kind, content = result.exhibits[0]
            body = self.table(content) if kind == "table" else self.widget(content)
        elif "caption" in self.parts and outputs:
            body, outputs = outputs, []
        elif "caption" in self.parts:
            fault = "this cell has a caption, but shows nothing. End it with what it should show."
            raise PageError(f"{self.code.place}: {fault}")
        else:
            return outputs
        caption = caption_of(self.page, self.parts) or self.page.text(result.caption)
        return outputs + self.page.labelled_figure(self.label, caption, body)

    def alt_text(self) -> str:
        description = self.parts.get("alt") or self.parts.get("caption")
        return self.page.plain_text(description) if description else self.page.words("figure")

    def readout(self) -> Elements:
        """Returns the prose that stands below a widget."""
        return self.page.blocks(self.parts["readout"].children) if "readout" in self.parts else []

    def _figures(self, images: Images) -> Elements:
        if "subcaptions" not in self.parts:
            return self.picture(images)
        items = self.parts["subcaptions"].children[0].children
        if len(items) != len(images):
            raise PageError(
                f"{self.code.place}: this cell has {len(items)} subcaptions for {len(images)} "
                "figures. End each figure with plt.show()."
            )
        figures: Elements = []
        for position, (item, image) in enumerate(zip(items, images, strict=True)):
            caption = self.page.text(f"({letter(position)}) ") + self.page.inlines(item.children)
            figures += self.page.figure("", "", caption, self.picture([image]))
        return figures


def caption_of(page: PageFilter, cell_parts: Mapping[str, Node]) -> Elements:
    """Returns a cell's caption as running text, with its paragraphs joined by spaces."""
    caption: Elements = []
    for paragraph in cell_parts["caption"].children if "caption" in cell_parts else ():
        caption += page.text(" " * bool(caption)) + page.inlines(paragraph.children)
    return caption


def numeric_columns(entries: Sequence[Sequence[TableEntry]], width: int) -> list[bool]:
    """Says for each of a table's `width` columns whether it holds numbers or p values as text."""
    return [
        any(entry and entry[1].is_number for entry in column)
        or all(_P_VALUE.fullmatch(entry[1].show()) for entry in column if entry)
        for column in zip(*entries, strict=True)
    ] or [False] * width
