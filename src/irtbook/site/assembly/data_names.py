"""Keeps the names and checksums of private files out of the panels of a page's numbers."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from irtbook.data.sources import Source, all_sources, is_public
from irtbook.site.formats.rendered import RenderedPage

_FILE = re.compile(r"(?P<kind>\w+): (?P<name>.*), SHA-256 \w+", re.DOTALL)


def data_names(config: Mapping[str, Any]) -> dict[str, str | None]:
    """Return for each source's file what a panel shows in its place, or None if it is public."""
    names: dict[str, str | None] = {}
    # The private sources come last, so that they win if two files have one name.
    for name, entry in sorted(all_sources(config), key=lambda pair: not is_public(pair[1])):
        source = Source.from_config(name, entry)
        for file in (source.file.as_posix(), source.file.name):
            names[file] = None if is_public(entry) else name
    return names


def without_private_names(page: RenderedPage, names: Mapping[str, str | None]) -> RenderedPage:
    """Return the page with each private file's name replaced. `names` is from `data_names`.

    A file that is no source keeps its name only if the page's download shows that name anyway.
    """

    def shown(source: str) -> str:
        if not (file := _FILE.fullmatch(source)):
            return source
        unlisted = None if file["name"] in page.download else "…"
        instead = names.get(file["name"], unlisted)
        return source if instead is None else f"{file['kind']}: {instead}"

    def cleaned(origin: dict[str, Any]) -> dict[str, Any]:
        return origin | {"sources": origin["sources"] and [*map(shown, origin["sources"])]}

    panels = {
        name: panel | {"origins": [*map(cleaned, panel["origins"])]}
        for name, panel in page.origins.items()
    }
    return replace(page, origins=panels)
