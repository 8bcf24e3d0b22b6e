"""Reading a code cell's `#|` options: irtbook's own, and those of Quarto's that apply here."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from irtbook.errors import PageError, did_you_mean
from irtbook.quotes.markdown.preprocess import as_running_text
from irtbook.quotes.source import Place, Prose

# These options hold prose. Each maps to the name of its part in the document tree.
CAPTIONS = {
    "fig-cap": "caption",
    "tbl-cap": "caption",
    "wgt-cap": "caption",
    "fig-subcap": "subcaptions",
    "fig-alt": "alt",
    "wgt-alt": "alt",
    "wgt-readout": "readout",
}
_FLAG = ("true", "false")
CHOICES = {
    "code": ("fold", "show", "hide"),
    "code-fold": (*_FLAG, "show"),
    "echo": (*_FLAG, "fenced"),
    "output": (*_FLAG, "asis"),
    "include": _FLAG,
    "eval": _FLAG,
    "error": _FLAG,
    "live": _FLAG,
    "tbl-sort": _FLAG,
}
OPTIONS = ("label", "tags", "code-summary", "tbl-footer", *CAPTIONS, *CHOICES)
# These options of Quarto's are ignored: the theme decides the layout, the build does the caching,
# and warnings go to the log.
_WITHOUT_EFFECT = re.compile(
    r"warning|message|cache|freeze|column|code-(line-numbers|overflow)|layout(-\w+)?|out-(width|height)"
    r"|fig-(width|height|align|pos|dpi|format|env|scap)|(fig-|tbl-)?cap-location|tbl-colwidths"
    r"|(fig|tbl)-column|lightbox"
)
_OPTION = re.compile(r"# ?\|\s?([\w.-]+):\s*(.*)")
_QUOTED = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*')"""
_LISTED = re.compile(rf"(?:\n- .*)+|\[\s*{_QUOTED}(?:\s*,\s*{_QUOTED})*\s*\]")


def split_options(source: str, place: Place) -> tuple[dict[str, Prose], int]:
    """Returns the options at the top of a cell, and the number of lines that they take."""
    options: dict[str, Prose] = {}
    count = 0
    for offset, line in enumerate(source.split("\n")):
        match = _OPTION.fullmatch(line)
        if match:
            _check_name(match[1], place.down(offset))
            options[match[1]] = Prose(match[2].strip(), place.down(offset))
        elif (more := re.match(r"# ?\|(.*)", line)) and options:
            name, begun = options.popitem()
            options[name] = Prose(f"{begun.text}\n{more[1].strip()}", begun.place)
        elif line.strip() or options:
            break
        else:
            continue
        count = offset + 1
    if "fig-cap" in options and _LISTED.fullmatch(options["fig-cap"].text):
        options["fig-subcap"] = options.pop("fig-cap")  # Each figure has its own caption.
    return {name: _parse_option(name, option) for name, option in options.items()}, count


def page_defaults(settings: Mapping[str, Any], place: Place) -> dict[str, Prose]:
    """Returns the options that the front matter sets for every cell, as Quarto reads them."""
    formats = settings.get("format")
    for_html = formats.get("html") if isinstance(formats, dict) else None
    layers = [layer for layer in (settings, for_html) if isinstance(layer, dict)]
    layers += [layer["execute"] for layer in layers if isinstance(layer.get("execute"), dict)]
    return {
        name: _parse_option(name, Prose(str(setting), place))
        for layer in layers
        for name, setting in layer.items()
        if name in (*CHOICES, "code-summary")
    }


def _check_name(name: str, place: Place) -> None:
    if name not in OPTIONS and not _WITHOUT_EFFECT.fullmatch(name):
        raise PageError(
            f"{place}: unknown cell option '{name}'.{did_you_mean(name, OPTIONS)} "
            f"The options are {', '.join(OPTIONS)}."
        )


def _parse_option(name: str, option: Prose) -> Prose:
    """Checks an option and returns its value.

    An unquoted value is not parsed as YAML, which would fail on the colons and braces in a caption.
    """
    text, place = option.text, option.place
    if name == "fig-subcap":
        return _as_markdown_list(option)
    if re.match(r"[|>][+-]?\n|\n", text):
        text, place = text.partition("\n")[2], place.down(1)
    else:
        text = _unquoted(text)
    if name in CHOICES:
        text = text.partition(" #")[0].strip().lower()
        if text not in CHOICES[name]:
            raise PageError(f"{place}: {name} is one of {', '.join(CHOICES[name])}.")
    if (name, text) == ("error", "true"):
        raise PageError(
            f"{place}: a cell that fails always stops the build. To show an error, catch it with "
            "try and except, and print it."
        )
    if name == "tbl-footer" and not text.isdecimal():
        raise PageError(f"{place}: tbl-footer is the number of rows that stay last, such as 1.")
    return Prose(text, place)


def _as_markdown_list(option: Prose) -> Prose:
    """Converts a YAML list of captions to a Markdown list."""
    if not _LISTED.fullmatch(option.text):
        raise PageError(f"{option.place}: list the subcaptions, each on a line: #|   - Its words")
    is_flow = option.text.startswith("[")
    entries = re.findall(_QUOTED if is_flow else r"\n- +(.*)", option.text)
    items = [f"- {as_running_text(_unquoted(entry))}" for entry in entries]
    return Prose("\n".join(items), option.place.down(not is_flow))


def _unquoted(text: str) -> str:
    if not re.fullmatch(_QUOTED, text):
        return text
    if text[0] == '"' and re.search(r"(?<!\\)\\[A-Za-z]", text):
        return text[1:-1]  # YAML would read the \t of "$\theta$" as a tab.
    try:
        return str(yaml.safe_load(text))
    except yaml.YAMLError:
        return text[1:-1]
