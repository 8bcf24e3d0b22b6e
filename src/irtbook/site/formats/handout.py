"""A page as a PDF or a Word file, with the numbers that its check passed."""

import re
from collections.abc import Sequence
from html import escape
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bs4 import BeautifulSoup

from irtbook.errors import PageError
from irtbook.quotes.markdown.attributes import SLOTS
from irtbook.quotes.markdown.pandoc import pandoc
from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import Document, cell_index
from irtbook.quotes.review.check import CheckedPage
from irtbook.site.content.cells import cell_html
from irtbook.site.content.citations import Library
from irtbook.site.content.flat import FlatBlocks, FlatRenderer
from irtbook.site.content.formulas import Formula
from irtbook.site.content.references import References
from irtbook.site.content.structure import Quiz
from irtbook.site.formats.paper_tables import fit_tables
from irtbook.site.formats.printed import Pictures, PrintedExhibit, font_files
from irtbook.site.formats.word import for_word, reference_docx
from irtbook.site.words import Words

FORMS = ("pdf", "docx")
_TABLE_LINE = {"pdf": 88, "docx": 80}  # characters across the page, in a table's type
_RARE_CHARACTER = re.compile("[^\0-\u052f\u2000-\u22ff]")  # the fonts that we bring have the rest
_TEMPLATE, _FILTER = (Path(__file__).with_suffix(suffix) for suffix in (".typ", ".lua"))


def handout(
    name: str,
    page: CheckedPage,
    library: Library,
    images: Path,
    form: str,
    words: Words | None = None,
) -> bytes:
    """`images` is the folder that the page calls images/, and `form` is one of FORMS."""
    if form == "pdf" and not find_spec("typst"):
        raise PageError(
            "PDF handouts need Typst, which irtbook's pdf extra holds. Run: pip install typst"
        )
    words = words or Words()
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        pictures = Pictures(folder, images, as_png=form == "docx")
        references = References(page.document, library, words)
        renderer = HandoutRenderer(page, references, pictures, form)
        html = renderer.whole(name, is_draft=bool(page.drafts))
        if form == "pdf":
            options = ["-t", "typst", f"--template={_TEMPLATE}", "--wrap=none"]
        else:
            (folder / "styles.docx").write_bytes(reference_docx())
            options = ["-t", "docx", "--reference-doc=styles.docx", f"-Mlang={words.language}"]
        file = page.notebook.file
        options += ["-f", "html", f"--lua-filter={_FILTER}"]
        written, warnings = pandoc(html, *options, about=file, folder=folder)
        renderer.refuse_unset_formulas(warnings)
        if form == "docx":
            return written
        _refuse_missing_letters(written.decode(), page.document)
        (folder / "page.typ").write_bytes(written)
        return _typeset(folder / "page.typ", renderer.headings[0].text, words.language, file)


class HandoutBlocks(FlatBlocks):
    """Word takes a paragraph's look from `custom-style`, and Typst from the `typst:` settings."""

    def title(self, html: str) -> str:
        return f'<div custom-style="Lead In" typst:sticky="true">{super().title(html)}</div>'

    def callout(self, _kind: str, title: str, body: str, _folded: bool, _label: str) -> str:
        lead = f'<div custom-style="Box Title" typst:sticky="true">{super().title(title)}</div>'
        return f"<blockquote>{lead}{body}</blockquote>"

    def caption(self, name: str, caption: str) -> str:
        looks = 'typst:sticky="true" typst:above="1.6em" typst:text:size="0.9em"'
        return f'<div custom-style="Table Caption" {looks}>{super().caption(name, caption)}</div>'

    def bibliography(self, works: Sequence[tuple[str, str]]) -> str:
        listed = super().bibliography(works)
        return f'<div custom-style="Bibliography" typst:text:size="0.9em">{listed}</div>'

    def note_mark(self, number: int) -> str:
        return f'<a href="#note-{number}" role="doc-noteref">{number}</a>'

    def notes(self, texts: Sequence[str]) -> str:
        items = "".join(f'<li id="note-{n}">{text}</li>' for n, text in enumerate(texts, start=1))
        return f'<section role="doc-endnotes"><ol>{items}</ol></section>'


class HandoutRenderer(FlatRenderer):
    """Folded code is left out, and the quizzes' keys come last."""

    def __init__(
        self, page: CheckedPage, references: References, pictures: Pictures, form: str
    ) -> None:
        super().__init__(page, references, HandoutBlocks())
        self.pictures, self.form = pictures, form
        self._answers: list[str] = []

    def whole(self, name: str, is_draft: bool) -> str:
        html = self.page(name)
        for slot in SLOTS:
            html = html.replace(f"<!--{slot}-->", f"<p><em>{self._say('on_the_site')}</em></p>")
        about = self.document.notebook.about
        byline = [about.get("module"), ", ".join(about.get("authors", ())), about.get("date")]
        lines = [*map(escape, (" · ".join(filter(None, byline)), about.get("credit", "")))]
        lines.append(self._say("draft_handout") * is_draft)
        under_title = "".join(f"<p><em>{line}</em></p>" for line in lines if line)
        return self._self_contained(html.replace("</h1>", f"</h1>{under_title}", 1))

    def tex(self, formula: Formula) -> str:
        return for_word(super().tex(formula)) if self.form == "docx" else super().tex(formula)

    def image(self, node: Node, source: str, alt: str) -> str:
        if not self.pictures.has(source):
            raise self.document.error(node, f"there is no notebooks/{source}.")
        return super().image(node, source, alt)

    def cell(self, node: Node) -> str:
        index = cell_index(node)
        code, result = self.document.code[index], self.results.cells[index]
        _, outputs = cell_html(code, result, self.words, self.formula, drawings=False)
        is_echoed = code.option("echo") == "true" and code.display == "fold"
        is_shown = code.live or code.display == "show" or is_echoed
        source = self.blocks.listing(code.source, "python") if is_shown else ""
        return source + PrintedExhibit(self, node).html(result, outputs)

    def quiz(self, quiz: Quiz) -> str:
        title = f"{self._say(quiz.kind)} {len(self._answers) + 1}"
        asked = self.html(quiz.question) + self.options(
            [self.html(o.wording) for o in quiz.options]
        )
        verdicts = [
            f"<strong>{self._say('right' if option.right else 'wrong')}</strong> "
            + re.sub(r"\A<p>(.*?)</p>", r"\1", self.html(option.feedback), flags=re.DOTALL)
            for option in quiz.options
        ]
        key = self.blocks.title(title) + self.options(verdicts) + self.html(quiz.reveal)
        self._answers.append(key)
        return str(self.blocks.callout(quiz.kind, title, asked, False, ""))

    def page_break(self) -> str:
        return '<div class="page-break"></div>'

    def closing(self) -> str:
        answers = "".join(self._answers)
        return self.section("answers", self.words("answers")) + answers if answers else ""

    def refuse_unset_formulas(self, warnings: str) -> None:
        """Pandoc would print their TeX instead."""
        unset = re.search(
            r"Could not convert TeX math (.*?), rendering as TeX", warnings, re.DOTALL
        )
        if not unset:
            return
        tex = " ".join(unset[1].split())
        fault = f"this formula cannot be set in a handout. Write it with commoner commands: {tex}"
        for node, formula in self.formulas.items():
            if self.tex(formula).split() == tex.split():
                raise self.document.error(node, fault)
        raise PageError(f"{self.document.notebook.file}: {fault}")

    def _self_contained(self, html: str) -> str:
        """Whatever Pandoc would fetch from elsewhere becomes a link to it."""
        soup = BeautifulSoup(html, "html.parser")
        fit_tables(soup, _TABLE_LINE[self.form])
        for summary in soup.select("summary"):
            summary.name = "strong"
            summary.wrap(soup.new_tag("p"))
        for drawing in soup.select("svg"):
            drawing.replace_with(soup.new_tag("img", src=self.pictures.as_uri(str(drawing))))
        for element in soup.select("img, iframe, video, audio, embed, object"):
            source = str(element.get("src") or element.get("data") or "")
            if element.name == "img" and self.pictures.has(source):
                element["src"], width = self.pictures.stored(source)
                element.attrs |= re.findall(r"(width|height):([^;]+)", str(element.get("style")))
                if width and not element.has_attr("height"):
                    element.attrs.setdefault("width", width)
            else:
                link = soup.new_tag("a", href=source)
                link.string = str(element.get("alt") or element.get("title") or source[:200])
                element.replace_with(link)
        return str(soup)

    def _say(self, key: str) -> str:
        return escape(self.words(key))


def _refuse_missing_letters(text: str, document: Document) -> None:
    """Typst draws a box for a letter that no font has, and objects only when it writes PDF/A."""
    import typst

    if not (rare := "\n\n".join(sorted(set(_RARE_CHARACTER.findall(text))))):
        return
    settings = '#set document(date: datetime.today())\n#set text(font: "DejaVu Sans")\n'
    fonts = typst.Fonts(font_paths=font_files())
    sample = (settings + rare).encode()
    try:
        typst.compile(sample, font_paths=fonts, pdf_standards="a-2b")
    except typst.TypstError as error:
        if missing := _RARE_CHARACTER.search(str(error)):
            node = next((node for node in document.walk() if missing[0] in node.text), None)
            place = document.place(node, node.text.index(missing[0])) if node else None
            raise PageError(
                f"{place or document.notebook.file}: no font on this machine has '{missing[0]}', "
                "so the PDF cannot show it. Install one that does, such as one of Noto's."
            ) from error


def _typeset(source: Path, title: str, language: str, file: str) -> bytes:
    import typst

    given = {"title": title, "language": language.partition("-")[0]}
    try:
        pdf = typst.compile(str(source), font_paths=font_files(), sys_inputs=given)
    except typst.TypstError as error:
        raise PageError(f"{file}: Typst could not set this page: {error}") from error
    assert isinstance(pdf, bytes)
    return pdf
