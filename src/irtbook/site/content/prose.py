"""The document tree as HTML. What differs between a web page and a handout is left to each."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape, unescape
from itertools import count
from typing import Any

from irtbook.quotes.markdown.attributes import BOXES, CALLOUTS, KINDS, LOOKS, PASSED_ON, SLOTS
from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import Document
from irtbook.site.content.addresses import image_source, link_target, with_pasted_images
from irtbook.site.content.formulas import CROSS_REFERENCE, Formula, reference_number
from irtbook.site.content.references import References
from irtbook.site.content.structure import (
    TASK,
    Quiz,
    read_quiz,
    read_tabs,
    table_rows,
    table_settings,
)


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    text: str


class ProseRenderer(ABC):
    blocks: Any  # has the macros of blocks.html.j2 that `html` calls

    def __init__(self, document: Document, references: References) -> None:
        self.document, self.references, self.words = document, references, references.words
        self.formulas = references.formulas
        self.headings: list[Heading] = []
        self.notes: list[str] = []
        self._anchors = {*references.names, "content", "references", "notes", "left-out", "origin"}
        self._inputs = 0

    @abstractmethod
    def value(self, name: str, spec: str) -> str: ...

    @abstractmethod
    def formula(self, formula: Formula) -> str: ...

    @abstractmethod
    def cell(self, node: Node) -> str: ...

    @abstractmethod
    def quiz(self, quiz: Quiz) -> str: ...

    def marks(self, node: Node) -> list[str]:
        """The classes of a span or block."""
        return [name for name in node.classes if name in LOOKS]

    def link(self, node: Node, target: str) -> str:
        title = node.attributes.get("title")
        marks = ' class="cite"' * ("cite" in node.classes) + _attribute("title", title)
        return f'<a{marks} href="{escape(target)}">{self.html(node.children)}</a>'

    def image(self, node: Node, source: str, alt: str) -> str:
        sizes = {side: node.attributes.get(side, "") for side in ("width", "height")}
        style = ";".join(
            f"{side}:{size}{'px' * size.isdecimal()}" for side, size in sizes.items() if size
        )
        marks = _attribute("id", node.attributes.get("id")) + _attribute("style", style)
        return f'<img src="{escape(source)}" alt="{escape(alt)}"{marks}>'

    def passage(self, nodes: Iterable[Node]) -> str:
        """Running text."""
        return self.html(nodes)

    def html(self, nodes: Iterable[Node]) -> str:
        return "".join(self._node(node) for node in nodes if self.document.is_shown(node))

    def page(self, name: str) -> str:
        """The whole, from its title to its footnotes."""
        body = self.html(self.document.root.children)
        if not (self.headings and self.headings[0].level == 1):
            body = f'<h1 id="title">{escape(name)}</h1>{body}'
            self.headings.insert(0, Heading(1, "title", name))
        body += self.closing()
        if self.references.works and "refs" not in self.references.names:
            listed = self._bibliography()
            if self.headings[-1].anchor.rstrip("-0123456789") == "references":
                body += listed  # in Quarto the author writes this heading
            else:
                body += self.section("references", self.words("references")) + listed
        return body + (str(self.blocks.notes(self.notes)) if self.notes else "")

    def page_break(self) -> str:
        return ""

    def closing(self) -> str:
        """What comes between the text and its references."""
        return ""

    def section(self, anchor: str, title: str) -> str:
        self.headings.append(Heading(2, anchor, title))
        return f'<h2 id="{anchor}">{escape(title)}</h2>\n'

    def text(self, node: Node, symbols: bool = True) -> str:
        """As plain text, with references resolved. Without `symbols`, formulas stay in TeX."""

        def special(inner: Node) -> str:
            if inner.kind == "cite":
                whole = Node("span")
                whole.children = self.references.wording(inner)
                return self.text(whole, symbols)
            if not symbols or inner not in self.formulas:
                return self.document.text(inner)
            mathml = self.formulas[inner].mathml(self.document)
            mathml = re.sub(r"<mo\b[^>]*>([=+≈≤≥]|&[lg]t;)</mo>", r" \1 ", mathml)
            return re.sub("[\u2061-\u2064]", "", unescape(re.sub("<[^>]*>", "", mathml)))

        return self.document.text(node, special)

    def input_name(self) -> str:
        self._inputs += 1
        return f"choice-{self._inputs}"

    def _node(self, node: Node) -> str:
        match node.kind:
            case "text":
                return escape(node.text, quote=False)
            case "value":
                return self.value(*self.document.reference(node.attributes))
            case "math":
                return self._math(node)
            case "cite":
                return self.html(self.references.wording(node))
            case "plain":
                return self.passage(node.children)
            case "p":
                inner = self.passage(node.children)
                return f"<p>{inner}</p>\n" if inner.strip() else ""
            case "code":
                return f"<code>{escape(node.text, quote=False)}</code>"
            case "listing":
                return self.blocks.listing(node.text, next(iter(node.classes), ""))
            case "raw":
                is_html = node.attributes["language"] == "html"
                return with_pasted_images(self.document, node) if is_html else self.page_break()
            case "br" | "hr":
                return f"<{node.kind}>\n"
            case "a":
                return self.link(node, link_target(node))
            case "note":
                self.notes.append("")
                number = len(self.notes)
                self.notes[number - 1] = self.html(node.children)
                return self.blocks.note_mark(number)
            case "cell":
                return self.cell(node)
            case "heading":
                return self._heading(node)
            case "img":
                return self._image(node)
            case "table":
                return self._table(node)
            case "li":
                return self._item(node)
            case "span" | "div" | "figure":
                return self._marked(node)
        return self._element(node)

    def _element(self, node: Node) -> str:
        given = node.attributes
        marks = "".join(
            _attribute(name, given.get(name)) for name in ("start", "type", "rowspan", "colspan")
        )
        marks += ' scope="col"' * (node.kind == "th")
        marks += f' style="text-align:{given["align"].lower()}"' if "align" in given else ""
        inner = (self.passage if node.kind == "dt" else self.html)(node.children)
        kind = "td" if node.kind == "th" and not inner else node.kind  # a header must say something
        return f"<{kind}{marks if kind == node.kind else ''}>{inner}</{kind}>"

    def _math(self, node: Node) -> str:
        if reference := CROSS_REFERENCE.fullmatch(node.text.strip()):
            number = reference_number(self.document, node, reference, self.references.numbers)
            return self.link(Node("a", [Node("text", text=number)]), f"#{reference['label']}")
        formula = self.formulas.get(node) or Formula(node.text, False)  # or in a work's title
        return self.formula(formula) if formula.tex else ""

    def _heading(self, node: Node) -> str:
        if not (anchor := node.attributes.get("id")):
            words = self.text(node, symbols=False).lower()
            stem = re.sub(r"\W+", "-", words).strip("-") or "section"
            anchors = (f"{stem}-{number}" if number else stem for number in count())
            anchor = next(each for each in anchors if each not in self._anchors)
            self._anchors.add(anchor)
        level = int(node.attributes["level"])
        self.headings.append(Heading(level, anchor, self.text(node)))
        return f'<h{level} id="{anchor}">{self.passage(node.children)}</h{level}>\n'

    def _image(self, node: Node) -> str:
        figure = next((above for above in node.lineage() if above.kind == "figure"), None)
        if not (alt := self.text(node) or (self.text(figure.children[-1]) if figure else "")):
            fault = "say what this image shows: ![alt text](images/name.png)."
            raise self.document.error(node, fault)
        return self.image(node, image_source(self.document, node), alt)

    def _table(self, node: Node) -> str:
        rows = table_rows(self.document, node)
        inner = "".join(f"<{tag}>{self.html(each)}</{tag}>" for tag, each in rows.items() if each)
        return self.blocks.typed_table(inner, table_settings(node).get("sort") != "false")

    def _item(self, node: Node) -> str:
        inner = self.html(node.children)
        if not (task := TASK.match(inner)):
            return f"<li>{inner}</li>\n"
        box = self.blocks.task(task[2] == "☒")
        return f'<li class="task">{task[1] or ""}{box} {inner[task.end() :]}</li>\n'

    def _marked(self, node: Node) -> str:
        is_span = node.kind == "span"
        inner = self.html(node.children) if is_span else self._block(node)
        marks = _attribute("class", " ".join(self.marks(node)))
        for name in (*PASSED_ON, *["id"] * is_span):
            marks += _attribute(name, node.attributes.get(name))
        tag = "span" if is_span else "div"
        return f"<{tag}{marks}>{inner}</{tag}>" if marks else inner

    def _block(self, node: Node) -> str:
        kind = next((name for name in node.classes if name in KINDS), "")
        label, children = self.references.label(node), self.document.shown_in(node)
        if kind in SLOTS:
            return f"<!--{kind}-->"
        if kind in (*CALLOUTS, "proof", "remark") or label.partition("-")[0] in BOXES:
            return self._box(node, kind, label)
        if node.kind == "figure":
            if len(children) < 2 or children[-1].kind != "p":
                raise self.document.error(node, "end this block with its caption, as a paragraph.")
            caption, body = self.passage(children[-1].children), self._laid_out(node, children[:-1])
            return self.blocks.figure(label, *self.references.captioned(label, caption), body)
        if label.startswith("eq-"):
            number = f"({self.references.numbers[label]})"
            return self.blocks.equation([label], number, self.html(children), "div")
        if kind == "panel-tabset":
            tabs = [(self._title(h), self.html(body)) for h, body in read_tabs(self.document, node)]
            inner = self.blocks.tabs(self.input_name(), tabs)
        elif kind:
            inner = self.quiz(read_quiz(self.document, node, kind))
        else:
            inner = self._bibliography() if label == "refs" else self._laid_out(node, children)
        return f'<div id="{label}">{inner}</div>' if label else inner

    def _box(self, node: Node, kind: str, label: str) -> str:
        """A callout, or what Quarto calls a theorem."""
        children = self.document.shown_in(node)
        titled = bool(children) and children[0].kind == "heading"
        title = self._title(children[0]) if titled else ""
        if label in self.references.numbers:
            title = escape(self.references.names[label]) + (f": {title}" if title else "")
        title = title or escape(self.words(CALLOUTS.get(kind, kind)))
        folded, body = node.attributes.get("collapse") == "true", self.html(children[titled:])
        return str(self.blocks.callout(CALLOUTS.get(kind, "plain"), title, body, folded, label))

    def _title(self, heading: Node) -> str:
        words, anchor = self.passage(heading.children), heading.attributes.get("id")
        return f'<span id="{anchor}">{words}</span>' if anchor else words

    def _laid_out(self, node: Node, children: Sequence[Node]) -> str:
        across = node.attributes.get("layout-ncol", "")
        if not across.isdecimal() or int(across) < 2 or any(c.kind == "raw" for c in children):
            return self.html(children)
        columns = [f'<div class="column">{self.html([child])}</div>' for child in children]
        rows = (columns[at : at + int(across)] for at in range(0, len(columns), int(across)))
        return "".join(f'<div class="columns">{"".join(row)}</div>' for row in rows)

    def _bibliography(self) -> str:
        works = self.references.works.items()
        return str(self.blocks.bibliography([(key, self.passage(entry)) for key, entry in works]))


def _attribute(name: str, setting: str | None) -> str:
    return f' {name}="{escape(setting)}"' if setting else ""
