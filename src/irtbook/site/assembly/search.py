"""The search index: each page's passages, numbered as the browser will count them."""

import json
import re
import unicodedata
from collections.abc import Iterable

from selectolax.lexbor import LexborHTMLParser, LexborNode

from irtbook.site.assembly.latest import latest_by_page

PASSAGES = (
    ":is(h1, h2, h3, h4, h5, h6, p, li, dt, dd, tr, figcaption, caption, summary, label, pre)"
)
# Code, controls, the answers to quizzes, and what only repeats other pages.
_UNSEARCHED = (
    ":is(svg, script, style, annotation, .code, .live-code, .feedback, .reveal, .controls, "
    ".chart, .cards, .group-title, .about)"
)
_INLINE = {"a", "abbr", "b", "cite", "code", "data", "del", "em", "i", "mark", "s", "span"}
_INLINE |= {"strong", "sub", "u"}
# Without these marks, the parts of a formula or a row would join into false numbers.
_BETWEEN = {"tr": " | ", "mfrac": "/", "msup": "^", "msub": "_", "msubsup": "_", "mtr": " "}
_BETWEEN |= {"mtable": "; ", "munderover": " ", "munder": " ", "mroot": " "}
_MATH_LETTER = re.compile("[\u210e\U0001d400-\U0001d7ff]")


def search_index(pages: Iterable[tuple[str, str, str]]) -> str:
    """A script, since a page opened from disk may not fetch. A page is its name, title and HTML."""
    return f"window.searchPages = [{','.join(_entry(*page) for page in pages)}];\n"


@latest_by_page
def _entry(name: str, title: str, body: str) -> str:
    """The page with its sections, each a list of [number, text] that begins with its heading."""
    tree = LexborHTMLParser(body)
    blocks = tree.css(PASSAGES)
    numbers = {node.mem_id: number for number, node in enumerate(blocks)}
    unsearched = {node.mem_id for node in tree.css(_UNSEARCHED)}
    pieces: list[list[str]] = [[] for _ in blocks] or [[]]
    latest = 0

    def read(parent: LexborNode, within: int | None) -> None:
        nonlocal latest
        between = ""
        for node in parent.iter(include_text=True):
            tag = node.tag or ""
            if node.mem_id in unsearched or tag == "-comment":
                continue
            out = pieces[latest if within is None else within]
            if tag == "-text":
                out.append(node.text_content or "")
                continue
            out.append(between)
            between = _BETWEEN.get(parent.tag or "", "")
            gap = "" if tag in _INLINE or tag.startswith("m") else " "
            grouped = tag == "mrow" and parent.tag in ("mfrac", "msup")
            out.append("^" if tag == "sup" else "(" if grouped else gap)
            latest = numbers.get(node.mem_id, latest)
            read(node, numbers.get(node.mem_id, within))
            out.append(")" if grouped else gap)

    assert tree.body
    read(tree.body, None)
    sections: list[list[tuple[int, str]]] = []
    for number, node in enumerate(blocks):
        if text := " ".join("".join(pieces[number]).split()).strip("| "):
            if not sections or node.tag in ("h2", "h3"):
                sections.append([])
            plain = _MATH_LETTER.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
            sections[-1].append((number, plain))
    return json.dumps({"page": name, "title": title, "sections": sections}, separators=(",", ":"))
