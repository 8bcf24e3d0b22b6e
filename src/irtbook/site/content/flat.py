"""A page as plain HTML, with nothing to click, for Pandoc to carry into other formats."""

from collections.abc import Sequence
from html import escape
from typing import Any

from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.review.check import CheckedPage
from irtbook.site.content.formulas import Formula
from irtbook.site.content.prose import ProseRenderer
from irtbook.site.content.references import References


class FlatBlocks:
    """The theme's macros, in the few tags that every format has a form for."""

    def listing(self, code: str, language: str) -> str:
        return f'<pre class="{escape(language or "text")}"><code>{escape(code)}</code></pre>'

    def callout(self, _kind: str, title: str, body: str, _folded: bool, _label: str) -> str:
        return f"<blockquote>{self.title(title)}{body}</blockquote>"

    def title(self, html: str) -> str:
        return f"<p><strong>{html}</strong></p>"

    def caption(self, name: str, caption: str) -> str:
        return f"<p>{f'<strong>{escape(name)}.</strong> ' * bool(name)}{caption}</p>"

    def figure(self, _label: str, name: str, caption: str, body: str) -> str:
        return self.caption(name, caption) * bool(name or caption) + body

    def equation(self, _labels: Sequence[str], number: str, body: str, _tag: str) -> str:
        return f"{body}<p>{escape(number)}</p>"

    def typed_table(self, rows: str, _sortable: bool) -> str:
        return f"<table>{rows}</table>"

    def table(self, content: Any, cells: Any, numeric: Sequence[bool], *_sorting: Any) -> str:
        def row(tag: str, first: str, rest: Sequence[str]) -> str:
            sides = ["left", *("right" if is_number else "left" for is_number in numeric)]
            pairs = zip(sides, [escape(first), *rest], strict=True)
            set_cells = (f'<{tag} align="{side}">{cell}</{tag}>' for side, cell in pairs)
            return f"<tr>{''.join(set_cells)}</tr>"

        head = row("th", content["corner"], [escape(name) for name in content["columns"]])
        body = "".join(row("td", *pair) for pair in zip(content["rows"], cells, strict=True))
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>"

    def task(self, done: bool) -> str:
        return "☒" if done else "☐"

    def tabs(self, _name: str, panels: Sequence[tuple[str, str]]) -> str:
        return "".join(self.title(title) + body for title, body in panels)

    def bibliography(self, works: Sequence[tuple[str, str]]) -> str:
        return "".join(f"<p>{reference}</p>" for _, reference in works)

    def note_mark(self, number: int) -> str:
        return f"<sup>{number}</sup>"

    def notes(self, texts: Sequence[str]) -> str:
        return f"<hr><ol>{''.join(f'<li>{text}</li>' for text in texts)}</ol>"


class FlatRenderer(ProseRenderer):
    """Links within the site would lead nowhere, so only their words are kept."""

    def __init__(self, page: CheckedPage, references: References, blocks: FlatBlocks) -> None:
        super().__init__(page.document, references)
        self.results, self.blocks = page.results, blocks

    def value(self, name: str, spec: str) -> str:
        return escape(self.document.shown(name, spec))

    def formula(self, formula: Formula) -> str:
        tex = escape(self.tex(formula))
        return (
            f'<math display="{"block" if formula.display else "inline"}"><semantics>'
            f'<annotation encoding="application/x-tex">{tex}</annotation></semantics></math>'
        )

    def tex(self, formula: Formula) -> str:
        return formula.portable_tex(self.document)

    def link(self, node: Node, target: str) -> str:
        is_outside = target.startswith(("https://", "http://", "mailto:"))
        return super().link(node, target) if is_outside else self.html(node.children)

    def options(self, wordings: Sequence[str]) -> str:
        return f'<ol type="a">{"".join(f"<li>{wording}</li>" for wording in wordings)}</ol>'
