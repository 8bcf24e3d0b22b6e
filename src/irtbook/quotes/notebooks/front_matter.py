"""The YAML settings at the top of a notebook."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from irtbook.errors import PageError
from irtbook.quotes.markdown.preprocess import as_running_text
from irtbook.quotes.notebooks.cells import FRONT_MATTER
from irtbook.quotes.source import Cell, Place, Prose

_OPENING = ("title", "subtitle", "description", "abstract")  # these are prose
# Quarto's settings that decide what a reader gets, and so cannot be ignored.
_REFUSED = {
    "draft": "a draft would be published. Begin the file's name with _ to leave it out",
    "references": "works are not read from here. Move them to references.bib",
    "include-before-body": "this is not included. Use {{< include _name.qmd >}}",
    "include-after-body": "this is not included. Use {{< include _name.qmd >}}",
    "filters": "filters are not run. Write what they would do into the lesson, and remove this",
    "listing": "this is not filled in. List the pages with a ::: course-pages block",
}


def front_matter(cell: Cell) -> dict[str, Any]:
    if not (header := FRONT_MATTER.match(cell.text)):
        raise PageError(
            f"{cell.place}: a raw cell cannot be shown. Make it a Markdown cell, or tag it "
            "remove-cell."
        )
    try:
        settings = dict(yaml.safe_load(header["yaml"] or "") or {})
    except (yaml.YAMLError, ValueError, TypeError) as error:
        raise PageError(f"{cell.place}: the front matter is not YAML settings: {error}") from error
    for key, message in _REFUSED.items():
        if settings.get(key):
            raise PageError(f"{_place_of(key, cell)}: {message}.")
    return settings


def opening(settings: Mapping[str, Any], cell: Cell) -> Iterator[Prose]:
    for key in filter(settings.get, _OPENING):
        text = str(settings[key]).strip()
        text = f"# {' '.join(text.split())}" if key == "title" else as_running_text(text)
        yield Prose(text, _place_of(key, cell))


def scale_of(settings: Mapping[str, Any], place: Place) -> tuple[int, ...]:
    if "scale" not in settings:
        return ()
    if not (ends := re.fullmatch(r"(-?\d{1,3})\s*[-–]\s*(\d{1,3})", str(settings["scale"]))):
        raise PageError(f"{place}: write the scale as its two ends, such as 'scale: 1-5'.")
    return tuple(range(int(ends[1]), int(ends[2]) + 1))


def names_in(given: Any) -> list[str]:
    """One or a list. Quarto gives an author as {name: …}, and a name as {given: …, family: …}."""
    if isinstance(given, dict):
        return [" ".join(names_in(given.get("name") or list(given.values())))]
    if isinstance(given, list):
        return [name for each in given for name in names_in(each)]
    return [] if given is None else [str(given)]


def _place_of(key: str, cell: Cell) -> Place:
    """That of its value, which may begin on the next line."""
    found = re.search(rf"(?m)^{key}\s*:( *[|>][+-]?\n)?", cell.text)
    return cell.place.down(cell.text.count("\n", 0, found.end() if found else 0))
