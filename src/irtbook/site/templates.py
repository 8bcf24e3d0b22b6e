"""Loading the theme's Jinja templates, which escape everything that is not marked as safe."""

from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from irtbook.site.words import Words

THEME = Path(__file__).parent / "theme"


@lru_cache(maxsize=512)  # A preview renders the same code at every save.
def highlighted(code: str, language: str) -> Markup:
    """Returns code as HTML, coloured by Pygments if it knows the language."""
    try:
        lexer = get_lexer_by_name(language)
    except ClassNotFound:
        return escape(code.rstrip("\n"))
    return Markup(highlight(code, lexer, HtmlFormatter(nowrap=True)).rstrip("\n"))


def environment(words: Words | None = None) -> Environment:
    """Returns the templates in the language of `words`, which is English by default.

    A template looks a word up as {{ words("code") }}.
    """
    return _environment(words) if words else _english()


def macros(name: str = "blocks", words: Words | None = None) -> Any:
    """Returns the macros of one template, as the attributes of an object."""
    return environment(words).get_template(f"{name}.html.j2").module


@cache
def _english() -> Environment:
    return _environment(Words())


@cache
def _environment(words: Words) -> Environment:
    templates = Environment(
        loader=FileSystemLoader(THEME / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["highlighted"] = highlighted
    templates.globals["words"] = words
    return templates
