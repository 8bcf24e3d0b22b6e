"""A course's own logo and style sheet, with the fonts and images that the sheet names."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from irtbook.errors import ConfigError

_IMAGES = (".svg", ".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_ADDRESS = re.compile(r"""(?:url\(\s*|@import\s+(?=["']))(?:"([^"]*)"|'([^']*)'|([^)\s]*))""")
_ELSEWHERE = re.compile(r"[a-zA-Z][\w+.-]*:|/|$")


def logo_name(logo: str) -> str:
    return f"assets/logo{Path(logo).suffix.lower()}"


def style_sheet_name(style_sheet: str) -> str:
    return f"assets/own/{Path(style_sheet).name}"


def own_files(logo: str | None, style_sheet: str | None) -> dict[str, Path]:
    """Each file by its path within the site."""
    files = {}
    if logo:
        if Path(logo).suffix.lower() not in _IMAGES:
            raise ConfigError(f"logo: a browser cannot show {logo}. Use {', '.join(_IMAGES)}.")
        files[logo_name(logo)] = _existing(Path(logo), "logo: there is")
    if style_sheet:
        sheet = _existing(Path(style_sheet), "style_sheet: there is")
        if sheet.suffix != ".css":
            raise ConfigError(f"style_sheet: {sheet} must be plain CSS, in a file named *.css.")
        _add_sheet(files, sheet.parent, Path(sheet.name))
    return files


def _add_sheet(files: dict[str, Path], root: Path, name: Path) -> None:
    sheet = files[f"assets/own/{name.as_posix()}"] = root / name
    css = _COMMENT.sub("", sheet.read_text(encoding="utf-8", errors="replace"))
    for groups in _ADDRESS.findall(css):
        address = re.split("[?#]", "".join(groups))[0]
        if _ELSEWHERE.match(address):
            continue
        named = Path(os.path.normpath(name.parent / unquote(address)))
        if named.parts[:1] == ("..",):
            raise ConfigError(
                f"{sheet} names {address}, which is outside {root}. Keep the files that a "
                "style sheet uses in its own folder, or below it."
            )
        if (key := f"assets/own/{named.as_posix()}") not in files:
            files[key] = _existing(root / named, f"{sheet} names {address}, but there is")
            if named.suffix == ".css":
                _add_sheet(files, root, named)


def _existing(path: Path, context: str) -> Path:
    if not path.is_file():
        raise ConfigError(f"{context} no file {path}. Paths start at the course's folder.")
    return path
