"""A page as an ordinary notebook: plain Markdown with the values filled in, and the code."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import takewhile
from textwrap import dedent

from jinja2.utils import LRUCache

from irtbook.quotes.markdown.pandoc import pandoc
from irtbook.quotes.markdown.tags import unpaired_tags
from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import cell_index, parts
from irtbook.quotes.review.check import CheckedPage
from irtbook.site.content.flat import FlatBlocks, FlatRenderer
from irtbook.site.content.references import References
from irtbook.site.content.structure import Quiz

_KERNEL = {"name": "python3", "language": "python", "display_name": "Python 3"}
_HUSH = "from irtbook.quotes.record import hush\n\nhush()  # quote and claim only serve the page"
# Characters from Unicode's private area, which pass through Pandoc as they are.
_CELL, _DOLLAR, _SECTION = "\ue000", "\ue001", "\ue002"
_CELL_LINE = re.compile(rf"^( *).*{_CELL}(\d+){_CELL}.*$", re.MULTILINE)
_JUPYTER = "markdown_strict+pipe_tables+tex_math_dollars+backtick_code_blocks+strikeout+startnum"
_CONVERTED = LRUCache(1024)


def downloadable(
    name: str, page: CheckedPage, references: References, parameters: str, set_up: str
) -> str:
    """Empty for a page with no code to offer."""
    code = page.notebook.code
    if all(cell.removed or cell.inline for cell in code):
        return ""
    html = NotebookRenderer(page, references, FlatBlocks()).page(name)
    markdown = _as_markdown(html.split(_SECTION), page.notebook.file)

    opening, *rest = _CELL_LINE.split(markdown)
    cells = [("code", f"{set_up.rstrip()}\n\n{_HUSH}".lstrip()), ("markdown", _tidied(opening))]
    for margin, index, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        cell = code[int(index)]
        source = f"{cell.source}\n{parameters * ('parameters' in cell.tags)}".rstrip()
        cells += [
            ("code", f"# {references.words('removed_cell')}" if cell.removed else source),
            ("markdown", _tidied(_out_of_list(after, margin))),
        ]
    unrun: dict[str, object] = {"execution_count": None, "outputs": []}
    notebook = {
        "cells": [
            {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source}
            | (unrun if kind == "code" else {})
            for number, (kind, source) in enumerate(cell for cell in cells if cell[1])
        ],
        "metadata": {"kernelspec": _KERNEL},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(notebook, ensure_ascii=False, indent=1)


def _as_markdown(sections: Sequence[str], file: str) -> str:
    """Of a page that is being previewed, Pandoc converts only the section that was edited."""
    known = {html: _CONVERTED.get(html) for html in sections}
    if new := [html for html, markdown in known.items() if markdown is None]:
        options = ("-f", "html", "-t", _JUPYTER, "--wrap=none", "--sandbox")
        written, _ = pandoc(f"<p>{_SECTION}</p>".join(new), *options, about=file)
        for html, markdown in zip(new, written.decode().split(_SECTION), strict=True):
            known[html] = _CONVERTED[html] = markdown.strip("\n")
    return "\n\n".join(known[html] for html in sections)


def _out_of_list(markdown: str, margin: str) -> str:
    """What follows a cell within a list item would be read as code, were it left indented."""
    within = re.match(rf"(?:(?:{margin}.*)?\n)*", markdown)
    assert within
    return dedent(within[0]) + markdown[within.end() :] if margin else markdown


def _tidied(markdown: str) -> str:
    text = re.sub(r"\A([> ]*\n)+|(\n[> ]*)+\Z", "", markdown)
    # Jupyter finds math before it reads backslash escapes, so a dollar needs an element.
    return text.replace(_DOLLAR, "<span>$</span>")


class NotebookRenderer(FlatRenderer):
    def html(self, nodes: Iterable[Node]) -> str:
        return "".join(self._piece(node) for node in nodes)

    def value(self, name: str, spec: str) -> str:
        return _as_text(super().value(name, spec))

    def marks(self, node: Node) -> list[str]:
        return []

    def image(self, node: Node, source: str, alt: str) -> str:
        is_pasted = source.startswith("data:")
        return super().image(node, source, alt) if is_pasted else f"<em>({escape(alt)})</em>"

    def cell(self, node: Node) -> str:
        caption = parts(node).get("caption")
        name = self.references.names.get(self.references.label(node), "")
        lines = " ".join(self.html(line.children) for line in caption.children) if caption else ""
        return _marker(node) + self.blocks.figure("", name * bool(lines), lines, "")

    def quiz(self, quiz: Quiz) -> str:
        """Without its key, nor the words that give the key away."""
        asked = self.html(quiz.question) + self.options(
            [self.html(o.wording) for o in quiz.options]
        )
        withheld = [*(node for option in quiz.options for node in option.feedback), *quiz.reveal]
        box = self.blocks.callout(quiz.kind, escape(self.words(quiz.kind)), asked, False, "")
        return str(box) + "".join(_markers(withheld))

    def _piece(self, node: Node) -> str:
        if not self.document.is_shown(node):
            return "".join(_markers([node]))
        html = super().html([node])
        if node.kind == "heading" and node.parent is self.document.root:
            before = takewhile(lambda each: each is not node, self.document.root.children)
            return _SECTION * (not unpaired_tags(before)) + html
        return _as_text(html) if node.kind == "text" else html


def _as_text(html: str) -> str:
    return html.replace(_CELL, "").replace(_SECTION, "").replace("$", _DOLLAR)


def _marker(cell: Node) -> str:
    return f"<p>{_CELL}{cell_index(cell)}{_CELL}</p>"


def _markers(hidden: Iterable[Node]) -> Iterator[str]:
    """Code among hidden words still ran, and the cells after it may need it."""
    return (_marker(node) for top in hidden for node in top.walk() if node.kind == "cell")
