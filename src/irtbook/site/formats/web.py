"""Rendering a checked page for the web."""

import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from html import escape

from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import cell_index, conditions
from irtbook.quotes.review.check import CheckedPage
from irtbook.site.content.addresses import places_of_links
from irtbook.site.content.cells import cell_html
from irtbook.site.content.citations import Library
from irtbook.site.content.exhibits import WebExhibit
from irtbook.site.content.formulas import Formula
from irtbook.site.content.numbers import Numbers
from irtbook.site.content.prose import ProseRenderer
from irtbook.site.content.references import References
from irtbook.site.content.structure import Quiz
from irtbook.site.formats.notebook import downloadable
from irtbook.site.formats.rendered import RenderedPage
from irtbook.site.templates import macros
from irtbook.site.words import Words

# A browser would break the line between a formula and the punctuation that touches it.
_MATH_IN_LINE = re.compile(r"(\(?)\x02(.*?)\x03([).,;:?]*)", re.DOTALL)


def render(
    name: str,
    page: CheckedPage,
    library: Library,
    parameters: str,
    set_up: str,
    words: Words | None = None,
) -> RenderedPage:
    """`parameters` and `set_up` are the code that lets the downloaded notebook run on its own."""
    references = References(page.document, library, words or Words())
    numbers = Numbers(name, page)
    web = WebRenderer(page, references, numbers)
    with ThreadPoolExecutor(1) as aside:  # the download spends its time waiting for Pandoc
        download = aside.submit(downloadable, name, page, references, parameters, set_up)
        body = web.page(name)
    paragraphs = (node for node in page.document.walk() if node.kind == "p")
    return RenderedPage(
        name=name,
        title=web.headings[0].text,
        summary=next(filter(None, map(web.text, paragraphs)), ""),
        body=body,
        headings=[asdict(heading) for heading in web.headings[1:]],
        numbers=len({m.name for m in page.mentions if page.values[m.name].is_number}),
        claims=page.claims_checked,
        drafts=sorted(numbers.drafts),
        published=[numbers.published(figure) for figure in page.published],
        origins=numbers.origins(),
        download=download.result(),
        about=page.notebook.about,
        file=page.notebook.file,
        links=places_of_links(page.document),
    )


class WebRenderer(ProseRenderer):
    def __init__(self, page: CheckedPage, references: References, numbers: Numbers) -> None:
        super().__init__(page.document, references)
        self.results, self.numbers = page.results, numbers
        self.blocks = macros("blocks", self.words)

    def value(self, name: str, spec: str) -> str:
        return self.numbers.html(name, spec)

    def formula(self, formula: Formula) -> str:
        names = [name for name, _ in formula.values]
        mathml = self.numbers.traced(formula.mathml(self.document), names)
        html = f'<span class="formula" tabindex="0">{mathml}</span>'
        if formula.number or formula.labels:
            return str(self.blocks.equation(formula.labels, formula.number, html, "span"))
        return html if formula.display else f"\x02{mathml}\x03"

    def passage(self, nodes: Iterable[Node]) -> str:
        return _MATH_IN_LINE.sub(r'<span class="unbroken">\1\2\3</span>', self.html(nodes))

    def marks(self, node: Node) -> list[str]:
        is_draft = any(name in self.numbers.drafts for name, _ in conditions(node))
        marks = {"const": "const" in node.classes, "claim": "claim" in node.attributes}
        return [*filter(marks.get, marks), *["draft"] * is_draft, *super().marks(node)]

    def cell(self, node: Node) -> str:
        index = cell_index(node)
        code, result = self.document.code[index], self.results.cells[index]
        source, outputs = cell_html(code, result, self.words, self.formula)
        shown = WebExhibit(self, node, self.numbers).html(result, outputs)
        if shown and self.numbers.is_draft(index):
            shown = f'<div class="draft">{shown}</div>'
        if code.live:
            return str(macros("live", self.words).cell(code.source, shown))
        if code.folds_output and shown:
            shown = str(self.blocks.callout("plain", escape(self.words("output")), shown, True, ""))
        return source + shown

    def quiz(self, quiz: Quiz) -> str:
        asked = self.html(quiz.question)
        answers = [(o.right, self.passage(o.wording), self.html(o.feedback)) for o in quiz.options]
        reveal = self.html(quiz.reveal)
        return str(self.blocks.quiz(self.input_name(), quiz.kind, asked, answers, reveal))
