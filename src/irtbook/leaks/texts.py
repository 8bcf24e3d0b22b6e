"""Extracts all the text that a published file holds, also what a browser does not show."""

import html
import logging
import re
import zipfile
from pathlib import Path
from urllib.parse import unquote

from pypdf import PdfReader
from pypdf.errors import DependencyError, PyPdfError

from irtbook.errors import PageError

_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|[nrt])")
_ENCODED_IMAGE = re.compile(r"[A-Za-z0-9+/]{200,}")
_PASSAGE_NUMBER = re.compile(r'\[\d+,(?=")')  # The search index puts one before each passage.
_TAG = re.compile(r"</?[a-zA-Z][\w:-]*(?:\s[^<>]*)?/?>")
# These attributes hold a drawing's coordinates or a style, and never text.
_LAYOUT = re.compile(
    r"""\s(?:d|points|transform|style|class|clip-path|[xy][12]?|width|height|w\w*:\w+)=\\*"[^"]*"""
)


def text_of_file(path: Path) -> str:
    """Returns the text of a web page, script, notebook, ledger, PDF or Office file.

    A picture has none.
    """
    if path.suffix.lower() == ".pdf":
        return _text_of_pdf(path)
    if zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return "\n".join(_text_of_bytes(archive.read(name)) for name in archive.namelist())
    text = _text_of_bytes(path.read_bytes())
    return _PASSAGE_NUMBER.sub(" ", text) if path.name == "search-index.js" else text


def without_markup(text: str) -> str:
    """Returns text without the escapes of JSON, HTML and addresses. Tags are moved to its end."""
    text = _ESCAPE.sub(lambda match: chr(int(match[1] or match[2] or "20", 16)), text)
    text = _ENCODED_IMAGE.sub(" ", text)
    attributes = _LAYOUT.sub(" ", " ".join(tag for tag in _TAG.findall(text) if "=" in tag))
    return html.unescape(f"{_TAG.sub(' ', text)}\n{unquote(attributes)}")


def _text_of_bytes(content: bytes) -> str:
    return "" if b"\0" in content[:4096] else without_markup(content.decode(errors="replace"))


def _text_of_pdf(path: Path) -> str:
    logging.getLogger("pypdf").setLevel(logging.ERROR)  # It remarks on every flaw that it mends.
    try:
        return "\n".join(page.extract_text() for page in PdfReader(path).pages)
    except (PyPdfError, DependencyError) as error:
        raise PageError(
            f"{path} cannot be searched for private data ({error}). Save it again, without a "
            "password, or link to a copy that is elsewhere."
        ) from error
