"""Reading the YAML settings at the top of a notebook."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import yaml

from irtbook.errors import PageError
from irtbook.quotes.markdown.preprocess import as_running_text
from irtbook.quotes.notebooks.cells import FRONT_MATTER
from irtbook.quotes.source import Cell, Place, Prose

_OPENING = ("title", "subtitle", "description", "abstract")  # These are shown as prose.
# These settings of Quarto's change what a reader gets, so they are refused and not ignored.
_REFUSED = {
    "draft": "a draft would be published. Begin the file's name with _ to leave it out",
    "references": "works are not read from here. Move them to references.bib",
    "include-before-body": "this is not included. Use {{< include _name.qmd >}}",
    "include-after-body": "this is not included. Use {{< include _name.qmd >}}",
    "filters": "filters are not run. Write what they would do into the lesson, and remove this",
    "listing": "this is not filled in. List the pages with a ::: course-pages block",
}


def front_matter(cell: Cell) -> dict[str, Any]:
    """Returns the settings in a raw cell. Raises an error if the cell holds anything else."""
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


def opening_prose(settings: Mapping[str, Any], cell: Cell) -> Iterator[Prose]:
    """Yields the title, subtitle, description and abstract as the page's first prose."""
    for key in filter(settings.get, _OPENING):
        text = str(settings[key]).strip()
        text = f"# {' '.join(text.split())}" if key == "title" else as_running_text(text)
        yield Prose(text, _place_of(key, cell))


def scale_of(settings: Mapping[str, Any], place: Place) -> tuple[int, ...]:
    """Returns the labels of the page's rating scale, such as 1 to 5 for `scale: 1-5`."""
    if "scale" not in settings:
        return ()
    if not (ends := re.fullmatch(r"(-?\d{1,3})\s*[-–]\s*(\d{1,3})", str(settings["scale"]))):
        raise PageError(f"{place}: write the scale as its two ends, such as 'scale: 1-5'.")
    return tuple(range(int(ends[1]), int(ends[2]) + 1))


def names_in(given: Any) -> list[str]:
    """Returns the names in a setting that holds one name or a list of them.

    Quarto also allows an author to be {name: …}, and a name to be {given: …, family: …}.
    """
    if isinstance(given, dict):
        return [" ".join(names_in(given.get("name") or list(given.values())))]
    if isinstance(given, list):
        return [name for each in given for name in names_in(each)]
    return [] if given is None else [str(given)]


def _place_of(key: str, cell: Cell) -> Place:
    """Returns the place of a setting's value, which may begin on the line after its key."""
    found = re.search(rf"(?m)^{key}\s*:( *[|>][+-]?\n)?", cell.text)
    return cell.place.down(cell.text.count("\n", 0, found.end() if found else 0))
