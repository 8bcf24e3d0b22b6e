"""The links and images of a site's pages, which must all lead somewhere."""

import re
from collections.abc import Collection, Mapping
from html import unescape
from urllib.parse import unquote

from irtbook.errors import PageError, did_you_mean
from irtbook.site.assembly.latest import latest_by_page

_LINK = re.compile(r'<(?:a|img)\b[^<>]*? (?:href|src)="(?![a-z][a-z0-9+.-]*:)([^"]*)"')
_ID = re.compile(r' id="([^"]+)"[^<>]*>')


def targets(pages: Mapping[str, str]) -> set[str]:
    """What the pages link to or show, within the site."""
    return {link for name, html in pages.items() for link in _links(name, html)}


def check_links(
    pages: Mapping[str, str], files: Collection[str], places: Mapping[str, Mapping[str, str]]
) -> None:
    """`places` has, for each page, the file and line where its author wrote each address."""
    for name, html in pages.items():
        for link in _links(name, html):
            target, _, anchor = link.partition("#")
            target = target or name
            if target not in files:
                hint = did_you_mean(target, files)
            elif anchor and anchor not in (anchors := _anchors(target, pages.get(target, ""))):
                hint = did_you_mean(anchor, anchors)
            else:
                continue
            where = f"{places[name][link]}: " if link in places[name] else ""
            raise PageError(f"{where}{name} links to '{link}', which is not in the site.{hint}")


@latest_by_page
def _links(_name: str, html: str) -> list[str]:
    return [unquote(unescape(link)) for link in dict.fromkeys(_LINK.findall(html))]


@latest_by_page
def _anchors(_name: str, html: str) -> set[str]:
    return set(_ID.findall(html))
