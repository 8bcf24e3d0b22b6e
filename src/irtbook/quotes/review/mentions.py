"""What a page's prose asks of its code: the values it shows, and the claims it rests on."""

from collections.abc import Collection
from dataclasses import dataclass, field
from textwrap import shorten

from irtbook.quotes.markdown.faults import faults
from irtbook.quotes.markdown.tags import unpaired_tags
from irtbook.quotes.notebooks.document import Document, cell_index, conditions
from irtbook.quotes.source import Place
from irtbook.quotes.typed import Allowed
from irtbook.quotes.typed.passages import Find, typed_numbers


@dataclass(frozen=True)
class Mention:
    name: str
    spec: str
    place: Place | str
    sentence: str


@dataclass(frozen=True)
class Tie:
    """Words that rest on a claim."""

    name: str
    place: Place
    sentence: str


@dataclass
class Reading:
    shown: list[Mention | Tie | int] = field(default_factory=list)  # a number is a code cell's
    tied: set[str] = field(default_factory=set)  # in hidden branches too
    branches: int = 0  # words that show only while a condition holds
    problems: list[str] = field(default_factory=list)


def read_prose(
    document: Document, scale: Collection[float], constants: Collection[str] = ()
) -> Reading:
    reading = Reading()
    finds = typed_numbers(document.root, Allowed(scale, constants))
    reading.problems += [_typed(document, find) for find in finds]
    everything = document.root.walk()
    reading.tied = {node.attributes["claim"] for node in everything if "claim" in node.attributes}
    for node in [document.root, *document.walk()]:
        for child in node.children:
            reading.branches += bool(conditions(child)) and document.is_shown(child)
            for name, _ in conditions(child):
                reading.shown.append(Mention(name, "", document.place(child), ""))
            if child.kind == "heading" and (conditions(child) or "hidden" in child.classes):
                reading.problems.append(
                    f"{document.place(child)}: this would hide the heading but not its section. "
                    "Put both in a block that begins with ::: {if=flag}."
                )
        for name, spec in document.references_in(node):
            reading.shown.append(Mention(name, spec, document.place(node), document.sentence(node)))
        if "claim" in node.attributes:
            name = node.attributes["claim"]
            reading.shown.append(Tie(name, document.place(node), document.sentence(node)))
        if node.kind == "cell" and document.code[cell_index(node)].shows_output:
            reading.shown.append(cell_index(node))
        for offset, fault, remedy in faults(node, document.notebook.file.endswith(".qmd")):
            sentence = document.sentence(node, node.text[offset : offset + 2])
            cited = f'\n    "{shorten(sentence, 300)}"' if sentence else ""
            reading.problems.append(f"{document.place(node, offset)}: {fault}{cited}\n    {remedy}")
    reading.problems += [
        f"{document.place(node)}: this <{name}> is never closed, or never opened. Pair it with "
        f"</{name}>, or, to show it as text, write \\<."
        for node, name in unpaired_tags(document.walk())
    ]
    return reading


def _typed(document: Document, find: Find) -> str:
    marked = {"math": "$…$", "code": "`…`"}.get(find.node.kind, find.number)
    reference = (
        "{{ name:words }} here, or tie it to a claim" if find.in_words else "{{ name }} here"
    )
    return (
        f"{document.place(find.node, find.offset)}: the number {find.number} is typed into the "
        f'prose.\n    "{document.sentence(find.node, find.number)}"\n'
        f"    Name it in code with quote(name=…) and write {reference}. If it can never change, "
        f"mark it: [{marked}]{{.const}}"
    )
