"""Putting the theme's Jinja macros around content that Pandoc has yet to write."""

import re

from irtbook.quotes.markdown import elements
from irtbook.quotes.markdown.elements import Elements

# No text can be mistaken for this, because the templates escape every < in text.
_PLACEHOLDER = re.compile(r"<!content (\d+)>")


class MacroContent:
    """The content that has been passed to macros. A macro sees only a placeholder for it."""

    def __init__(self) -> None:
        self._held: list[Elements] = []

    def hold(self, content: Elements) -> str:
        """Returns the placeholder to pass to a macro, or an empty text if there is no content."""
        self._held.append(content)
        return f"<!content {len(self._held) - 1}>" if content else ""

    def expand(self, html: str) -> Elements:
        """Returns a macro's HTML as raw elements, with the content in place of its placeholders."""
        found: Elements = []
        for position, piece in enumerate(_PLACEHOLDER.split(str(html))):
            found += self._held[int(piece)] if position % 2 else elements.raw_inline(piece)
        return elements.as_blocks(found)
