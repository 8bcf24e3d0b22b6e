"""Citations and the reference list, as Pandoc's citeproc words them."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from irtbook.errors import PageError
from irtbook.quotes.markdown.pandoc import API_VERSION, pandoc
from irtbook.quotes.markdown.tree import Node, nodes
from irtbook.quotes.notebooks.notebook import Notebook


@dataclass(frozen=True)
class Library:
    """Bibliographies that do not exist are skipped, and of two entries for a key the later wins."""

    bibliographies: Sequence[Path] = ()
    style: Path | None = None  # a CSL file; without one, Chicago's author-date style

    def for_notebook(self, notebook: Notebook) -> "Library":
        """With the files that its front matter names."""
        for name in notebook.files:
            if not (notebook.folder / name).is_file():
                raise PageError(
                    f"{notebook.file}: its front matter names {name}, which is not in "
                    f"{notebook.folder}. Put the file there, or remove that line."
                )
        named = [notebook.folder / name for name in notebook.named_files("bibliography")]
        styles = [notebook.folder / name for name in notebook.named_files("csl")]
        return Library([*self.bibliographies, *named], styles[0] if styles else self.style)

    @property
    def files(self) -> list[Path]:
        return [path for path in dict.fromkeys(self.bibliographies) if path.exists()]

    def keys(self) -> list[str]:
        readers = {".json": "csljson", ".ris": "ris", ".bib": "biblatex", ".bibtex": "bibtex"}
        lists = [
            pandoc("", str(path), "-f", readers[path.suffix], "-t", "csljson", about=str(path))[0]
            for path in self.files
            if path.suffix in readers
        ]
        return [work["id"] for listed in lists for work in json.loads(listed)]


@dataclass(frozen=True)
class Cited:
    wordings: list[list[Node]]  # one for each cite
    works: dict[str, list[Node]]  # the reference list, by anchor
    unknown: list[str]


def cite(cites: Sequence[Node], uncited: Sequence[str], library: Library, language: str) -> Cited:
    """Only the citations go to citeproc, so an edit to the words around them finds it cached."""
    kept: list[Node] = []
    blocks = [
        {"t": "Para", "c": [{"t": "Cite", "c": [[_citation(c, kept) for c in each.children], []]}]}
        for each in cites
    ]
    listed = [_entry(key, "NormalCitation") for key in uncited]
    meta = {
        "link-citations": {"t": "MetaBool", "c": True},
        "nocite": {"t": "MetaInlines", "c": [{"t": "Cite", "c": [listed, []]}]},
    }
    request = json.dumps({"pandoc-api-version": API_VERSION, "meta": meta, "blocks": blocks})
    options = [f"--bibliography={path}" for path in library.files]
    options += [f"--csl={library.style}"] * bool(library.style)
    files = [*library.files, *filter(None, [library.style])]
    answer, warnings = _citeproc(
        request,
        (*options, f"--metadata=lang:{language}"),
        ", ".join(path.name for path in files),
        tuple(path.read_bytes() for path in files if path.exists()),
    )
    blocks = json.loads(answer)["blocks"]
    wordings = [nodes(_unwrapped(block["c"])) for block in blocks[: len(cites)]]
    entries = [entry for listed in nodes(blocks[len(cites) :]) for entry in listed.children]
    for node in [inner for top in chain(entries, *wordings) for inner in top.walk()]:
        _tidy(node, kept)
    works = {
        entry.attributes["id"]: [inline for line in entry.children for inline in line.children]
        for entry in entries
    }
    return Cited(wordings, works, re.findall(r"citation (\S+) not found", warnings))


@lru_cache(maxsize=64)
def _citeproc(
    request: str, options: tuple[str, ...], about: str, _contents: tuple[bytes, ...]
) -> tuple[bytes, str]:
    return pandoc(request, "-f", "json", "-t", "json", "--citeproc", *options, about=about)


def _citation(citation: Node, kept: list[Node]) -> dict[str, Any]:
    prefix, suffix = (list(_inlines(part, kept)) for part in citation.children)
    return _entry(citation.attributes["key"], citation.attributes["mode"], prefix, suffix)


def _entry(key: str, mode: str, prefix: Any = (), suffix: Any = ()) -> dict[str, Any]:
    return {
        "citationId": key,
        "citationPrefix": prefix,
        "citationSuffix": suffix,
        "citationMode": {"t": mode},
        "citationNoteNum": 0,
        "citationHash": 0,
    }


def _inlines(affix: Node, kept: list[Node]) -> Iterator[dict[str, Any]]:
    """Citeproc needs the words, to find a page number. Anything else is put back afterwards."""
    for node in affix.children:
        if node.kind == "text":
            for word in filter(None, re.split(r"([ \n])", node.text)):
                yield {"t": "Space"} if word in " \n" else {"t": "Str", "c": word}
        else:
            kept.append(node)
            yield {"t": "Code", "c": [["", [], [["kept", str(len(kept) - 1)]]], "…"]}


def _unwrapped(inlines: Any) -> Any:
    if isinstance(inlines, dict):
        if inlines.get("t") == "Cite":
            return {"t": "Span", "c": [["", [], []], _unwrapped(inlines["c"][1])]}
        return {key: _unwrapped(inner) for key, inner in inlines.items()}
    return [_unwrapped(inner) for inner in inlines] if isinstance(inlines, list) else inlines


def _tidy(node: Node, kept: list[Node]) -> None:
    if "kept" in node.attributes:
        node.kind, node.text, node.children = "span", "", [kept[int(node.attributes.pop("kept"))]]
    elif node.kind == "span":
        spaced = "csl-left-margin" in node.classes  # the number of a numbered list
        node.classes = [name for name in node.classes if name == "smallcaps"]
        node.children += [Node("text", text=" ")] * spaced
    elif node.kind == "a" and node.attributes["target"].startswith("#"):
        node.classes = ["cite"]
    elif node.kind == "a":
        # Reference managers escape an address for TeX, and Pandoc takes it as it stands.
        node.attributes["target"] = re.sub(r"(\\|%5C)(?=[_&%#])", "", node.attributes["target"])
        for text in node.walk():
            text.text = re.sub(r"\\(?=[_&%#])", "", text.text)
