"""Collects a course's logo and style sheet, with the fonts and images that the sheet uses."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from irtbook.errors import ConfigError

_IMAGE_SUFFIXES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# Matches the address in a url(...) or an @import.
_ADDRESS = re.compile(r"""(?:url\(\s*|@import\s+(?=["']))(?:"([^"]*)"|'([^']*)'|([^)\s]*))""")
# Matches an address that has a scheme, starts with a slash or is empty.
_NOT_RELATIVE = re.compile(r"[a-zA-Z][\w+.-]*:|/|$")


def logo_name(logo: str) -> str:
    """Return the logo's path within the site."""
    return f"assets/logo{Path(logo).suffix.lower()}"


def style_sheet_name(style_sheet: str) -> str:
    """Return the style sheet's path within the site."""
    return f"assets/own/{Path(style_sheet).name}"


def branding_files(logo: str | None, style_sheet: str | None) -> dict[str, Path]:
    """Return the files to copy, by their paths within the site."""
    files = {}
    if logo:
        if Path(logo).suffix.lower() not in _IMAGE_SUFFIXES:
            raise ConfigError(
                f"logo: a browser cannot show {logo}. Use {', '.join(_IMAGE_SUFFIXES)}."
            )
        files[logo_name(logo)] = _existing(Path(logo), "logo: there is")
    if style_sheet:
        sheet = _existing(Path(style_sheet), "style_sheet: there is")
        if sheet.suffix != ".css":
            raise ConfigError(f"style_sheet: {sheet} must be plain CSS, in a file named *.css.")
        _add_sheet(files, sheet.parent, Path(sheet.name))
    return files


def _add_sheet(files: dict[str, Path], root: Path, name: Path) -> None:
    """Add the style sheet `root / name` to `files`, with every file that it refers to."""
    sheet = files[f"assets/own/{name.as_posix()}"] = root / name
    css = _COMMENT.sub("", sheet.read_text(encoding="utf-8", errors="replace"))
    for groups in _ADDRESS.findall(css):
        address = re.split("[?#]", "".join(groups))[0]
        if _NOT_RELATIVE.match(address):
            continue
        referenced = Path(os.path.normpath(name.parent / unquote(address)))
        if referenced.parts[:1] == ("..",):
            raise ConfigError(
                f"{sheet} names {address}, which is outside {root}. Keep the files that a "
                "style sheet uses in its own folder, or below it."
            )
        if (key := f"assets/own/{referenced.as_posix()}") not in files:
            files[key] = _existing(root / referenced, f"{sheet} names {address}, but there is")
            if referenced.suffix == ".css":
                _add_sheet(files, root, referenced)


def _existing(path: Path, context: str) -> Path:
    """Return `path` if it is a file, or raise ConfigError with `context` as the first words."""
    if not path.is_file():
        raise ConfigError(f"{context} no file {path}. Paths start at the course's folder.")
    return path
