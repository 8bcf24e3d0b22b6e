"""The classes and attributes that a span or a block may have.

Any other is refused, because the author may have expected it to hide the content.
"""

import re
from collections.abc import Iterator

from irtbook.errors import did_you_mean
from irtbook.quotes.markdown.tree import Node

CALLOUTS = {f"callout-{kind}": kind for kind in ("note", "tip", "warning", "important", "caution")}
SLOTS = ("course-pages", "published-figures")  # These are filled in as the site is assembled.
BLOCK_CLASSES = (*CALLOUTS, *SLOTS, "quiz", "predict", "panel-tabset", "proof", "remark")
STYLE_CLASSES = ("smallcaps", "underline", "mark", "aside", "column-margin", "columns", "column")
HTML_ATTRIBUTES = ("style", "lang", "dir")
# These map the prefix of a label, as in fig-slopes, to its name among the theme's words.
EXHIBITS = {"fig": "figure", "tbl": "table", "wgt": "widget", "eq": "equation"}
BOXES = {
    "thm": "theorem", "lem": "lemma", "cor": "corollary", "prp": "proposition",
    "cnj": "conjecture", "def": "definition", "exm": "example", "exr": "exercise", "rem": "remark",
    "nte": "note", "tip": "tip", "wrn": "warning", "imp": "important", "cau": "caution",
}  # fmt: skip

_CLASSES = ("const", "hidden", *BLOCK_CLASSES, *STYLE_CLASSES)
_ATTRIBUTES = ("id", "if", "unless", "claim", "collapse", "footer", "sort", *HTML_ATTRIBUTES)
# Quarto's layout settings are accepted and ignored, because the theme decides the layout.
_CLASS_WITHOUT_EFFECT = re.compile(
    r"column-(body|page|screen)[\w-]*|(table-)?(striped|hover|bordered|borderless|responsive|sm)"
    r"|text-(center|start|end)|border|lightbox|(non)?incremental|smaller|grid|g-col-[\w-]+"
)
_ATTRIBUTE_WITHOUT_EFFECT = re.compile(
    r"appearance|icon|group|width|layout(-\w+)?|tbl-colwidths|fig-(align|pos)|[\w-]*cap-location"
)


def attribute_faults(node: Node) -> Iterator[tuple[str, str]]:
    """Yields a description and a remedy for each class or attribute that a node may not have."""
    if "solution" in node.classes or node.attributes.get("id", "").startswith("sol-"):
        remedy = (
            "Move it to a notebook in notebooks/solutions/, or, if students may read it, "
            'write ::: {.callout-tip collapse=true title="Solution"}.'
        )
        yield "a solution is not published by default.", remedy
    elif any(name.startswith("{") for name in node.classes):
        yield f"{node.classes[0]} is a MyST directive.", "Write a note as ::: {.callout-note}."
    elif {"content-visible", "content-hidden"} & {*node.classes}:
        remedy = "Remove its marks to show it everywhere, or mark it {.hidden}."
        yield "a page and its handouts have the same content.", remedy
    else:
        for given, known, ignored in (
            (node.classes, _CLASSES, _CLASS_WITHOUT_EFFECT),
            (node.attributes, _ATTRIBUTES, _ATTRIBUTE_WITHOUT_EFFECT),
        ):
            for word in (
                word for word in given if word not in known and not ignored.fullmatch(word)
            ):
                remedy = did_you_mean(word, known) or f"Use one of: {', '.join(known)}."
                yield f"'{word}' has no meaning here.", remedy.strip()
