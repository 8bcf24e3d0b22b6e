"""Finds the values and claims that a page's prose refers to, and mistakes in the prose."""

from collections.abc import Collection
from dataclasses import dataclass, field
from textwrap import shorten

from irtbook.quotes.markdown.faults import faults
from irtbook.quotes.markdown.tags import unpaired_tags
from irtbook.quotes.markdown.tree import conditions
from irtbook.quotes.notebooks.document import Document, cell_index
from irtbook.quotes.source import Place
from irtbook.quotes.typed import Allowed
from irtbook.quotes.typed.passages import Find, typed_numbers


@dataclass(frozen=True)
class Mention:
    """One place where a page shows a value, in the format `spec`."""

    name: str
    spec: str
    place: Place | str
    sentence: str


@dataclass(frozen=True)
class ClaimMention:
    """One place where words are marked as depending on a claim."""

    name: str
    place: Place
    sentence: str


@dataclass
class ProseReferences:
    """All that the prose refers to, in the order of the page, and the mistakes found in it."""

    # An integer is the index of a code cell whose output is shown.
    shown: list[Mention | ClaimMention | int] = field(default_factory=list)
    tied: set[str] = field(default_factory=set)  # the claims used, even in hidden text
    cells: set[int] = field(default_factory=set)  # the code cells that are not in hidden text
    branches: int = 0  # the passages that are shown because a condition holds
    problems: list[str] = field(default_factory=list)
    has_broken_markup: bool = False  # there is a problem other than a typed number


def read_prose(
    document: Document, scale: Collection[float], constants: Collection[str] = ()
) -> ProseReferences:
    """Collects the references. The prose may type the numbers in `scale` and `constants`."""
    references = ProseReferences()
    finds = typed_numbers(document.root, Allowed(scale, constants))
    references.problems += [_typed_number_message(document, find) for find in finds]
    typed = len(references.problems)
    everything = document.root.walk()
    references.tied = {
        node.attributes["claim"] for node in everything if "claim" in node.attributes
    }
    for node in [document.root, *document.walk()]:
        for child in node.children:
            references.branches += bool(conditions(child)) and document.is_shown(child)
            for name, _ in conditions(child):
                references.shown.append(Mention(name, "", document.place(child), ""))
            if child.kind == "heading" and (conditions(child) or "hidden" in child.classes):
                references.problems.append(
                    f"{document.place(child)}: this would hide the heading but not its section. "
                    "Put both in a block that begins with ::: {if=flag}."
                )
        for name, spec in document.references_in(node):
            references.shown.append(
                Mention(name, spec, document.place(node), document.sentence(node))
            )
        if "claim" in node.attributes:
            name = node.attributes["claim"]
            references.shown.append(
                ClaimMention(name, document.place(node), document.sentence(node))
            )
        if node.kind == "cell":
            references.cells.add(index := cell_index(node))
            references.shown += [index] if document.code[index].shows_output else []
        for offset, fault, remedy in faults(node, document.notebook.file.endswith(".qmd")):
            sentence = document.sentence(node, node.text[offset : offset + 2])
            cited = f'\n    "{shorten(sentence, 300)}"' if sentence else ""
            references.problems.append(
                f"{document.place(node, offset)}: {fault}{cited}\n    {remedy}"
            )
    references.problems += [
        f"{document.place(node)}: this <{name}> is never closed, or never opened. Pair it with "
        f"</{name}>, or, to show it as text, write \\<."
        for node, name in unpaired_tags(document.walk())
    ]
    references.has_broken_markup = len(references.problems) > typed
    return references


def _typed_number_message(document: Document, find: Find) -> str:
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
