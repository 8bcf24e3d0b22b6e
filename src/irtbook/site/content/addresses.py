"""Where a link leads and an image comes from, once the page is in the site."""

import re
from html import escape
from urllib.parse import unquote

from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import Document

_PASTED = re.compile(r"""(?<=src=["'])attachment:[^"']+""")
_NOTEBOOK = re.compile(r"^(?:\./)?([\w-]+)\.(?:qmd|md|ipynb)(?=$|#)")


def link_target(link: Node) -> str:
    return _NOTEBOOK.sub(r"\1.html", link.attributes.get("target", "").removeprefix("./"))


def image_source(document: Document, image: Node) -> str:
    source = link_target(image)
    if source.startswith("attachment:"):
        return _pasted(document, image, source)
    if source.startswith(("images/", "data:image/")):
        return source
    raise document.error(image, "put the image in notebooks/images/, so that it works offline.")


def with_pasted_images(document: Document, html: Node) -> str:
    return _PASTED.sub(lambda source: escape(_pasted(document, html, source[0])), html.text)


def places_of_links(document: Document) -> dict[str, str]:
    """Where each address is first written, for the message about one that leads nowhere."""
    links = [node for node in document.walk() if node.kind in ("a", "img")]
    places = {unquote(link_target(node)): str(document.place(node)) for node in reversed(links)}
    return {target: place for target, place in places.items() if not re.match(r"\w+:", target)}


def _pasted(document: Document, node: Node, source: str) -> str:
    name = unquote(source.removeprefix("attachment:"))
    if pasted := document.attachment(node, name):
        return pasted
    fault = f"{name} was pasted, but is not saved in this file. Put it in notebooks/images/."
    raise document.error(node, fault)
