"""Numbering a page's figures, tables, widgets and equations, and resolving what @keys name."""

import re
from collections import Counter

from irtbook.errors import PageError, did_you_mean
from irtbook.quotes.markdown.attributes import BOXES, EXHIBITS
from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import Document, cell_index
from irtbook.site.content.citations import Library, cite
from irtbook.site.content.formulas import labels_in, page_formulas
from irtbook.site.words import Words


class References:
    def __init__(self, document: Document, library: Library, words: Words) -> None:
        self.document, self.words = document, words
        self.names: dict[str, str] = {}  # by label: "Figure 2"
        self.numbers: dict[str, str] = {}  # by label: "2"
        self.works: dict[str, list[Node]] = {}  # the reference list, by anchor
        self._counts: Counter[str] = Counter()
        self._letters: dict[str, str] = {}  # of the parts of a figure or a table
        self._titles: dict[str, list[Node]] = {}  # of sections, with their formulas
        self._cited: dict[Node, list[Node]] = {}
        shown = list(document.walk())
        for node in shown:
            if node.kind == "math":
                for label, tag in labels_in(node):
                    self._name(node, label, "equation", tag)
            elif label := self.label(node):
                kinds = EXHIBITS | BOXES if node.kind == "div" else EXHIBITS
                self._name(node, label, kinds.get(label.partition("-")[0], ""))
        self.formulas = page_formulas(document, self.numbers)
        cites = [node for node in shown if node.kind == "cite"]
        cites = [node for node in cites if not all(map(self._label_of, node.children))]
        if cites or document.notebook.uncited:
            self._cite(cites, library.for_notebook(document.notebook))

    def label(self, node: Node) -> str:
        if node.kind != "cell":
            return node.attributes.get("id", "")
        code = self.document.code[cell_index(node)]
        label = code.option("label")  # Quarto names cells that show nothing, too
        return label if code.shows_output and label.partition("-")[0] in EXHIBITS else ""

    def captioned(self, label: str, caption: str) -> tuple[str, str]:
        """The name before a caption, and the caption. A part of a figure has only a letter."""
        if label in self._letters:
            return "", f"({self._letters[label]}) {caption}"
        return self.names[label] if label in self.numbers else "", caption

    def wording(self, node: Node) -> list[Node]:
        """What stands on the page for a `cite`."""
        if node in self._cited:
            return self._cited[node]
        found: list[Node] = []
        for citation in node.children:
            label, (prefix, suffix) = self._label_of(citation), citation.children
            bare = citation.attributes["mode"] == "SuppressAuthor" and label in self.numbers
            name = self.numbers[label] if bare else self.names[label]
            link = Node("a", attributes={"target": f"#{label}"})
            link.children = self._titles.get(label) or [_text(name)]
            found += [
                _text(", " * bool(found)),
                *prefix.children,
                _text(" " * bool(prefix.children)),
            ]
            in_text = citation.attributes["mode"] == "AuthorInText" and bool(suffix.children)
            found += [link, _text(" [" * in_text), *suffix.children, _text("]" * in_text)]
        bracketed = node.children[0].attributes["mode"] == "NormalCitation"
        return [_text("("), *found, _text(")")] if bracketed else found

    def _label_of(self, citation: Node) -> str:
        key = citation.attributes["key"]  # Quarto lets @Fig-a begin a sentence
        return next((name for name in (key, key[0].lower() + key[1:]) if name in self.names), "")

    def _name(self, node: Node, label: str, kind: str, tag: str = "") -> None:
        if label in self.names or not re.fullmatch(r"[\w:.-]+", label):
            raise self.document.error(
                node,
                f"the label '{label}' must be used once, "
                "and hold only letters, digits and hyphens.",
            )
        above = (self.label(each) for each in node.lineage() if each.kind == "figure")
        whole = next((each for each in above if each != label and each[:4] == label[:4]), "")
        if kind:
            if whole:
                self._letters[label] = letter(self._counts[whole])
                self._counts[whole] += 1
                tag = f"{self.numbers[whole]}\xa0({self._letters[label]})"
            self._counts[kind] += not tag
            self.numbers[label] = tag or str(self._counts[kind])
            self.names[label] = f"{self.words(kind)}\xa0{self.numbers[label]}"
        else:
            if node.children and node.children[0].kind == "heading":
                node = node.children[0]
            self.names[label] = f"“{self.document.text(node)}”"
            kinds = {inner.kind for inner in node.walk()}
            if node.kind == "heading" and kinds <= {"heading", "text", "math", "code", "em"}:
                self._titles[label] = [_text("“"), *node.children, _text("”")]

    def _cite(self, cites: list[Node], library: Library) -> None:
        notebook = self.document.notebook
        cited = cite(cites, notebook.uncited, library, self.words.language)
        for key in (key for key in notebook.uncited if f"ref-{key}" not in cited.works):
            raise PageError(
                f"{notebook.file}: its nocite names @{key}, which is in no bibliography."
                f"{did_you_mean(key, library.keys()) or ' Name each work by its key.'}"
            )
        for citation in (citation for node in cites for citation in node.children):
            key = citation.attributes["key"]
            if self._label_of(citation):
                fault = f"@{key} is on this page, so it needs brackets apart from the works'."
            elif key in (*cited.unknown, "*") or not library.files:
                fault = (
                    f"@{key} is neither in references.bib nor a label on this page."
                    f"{did_you_mean(key, [*library.keys(), *self.names])} For a plain @, write \\@."
                )
            else:
                continue
            raise self.document.error(citation, fault)
        self._cited, self.works = dict(zip(cites, cited.wordings, strict=True)), cited.works


def letter(position: int) -> str:
    return chr(ord("a") + position % 26) * (1 + position // 26)


def _text(text: str) -> Node:
    return Node("text", text=text)
