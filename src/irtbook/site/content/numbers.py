"""A checked value as HTML, carrying what the page needs to say where it came from."""

import json
from collections.abc import Sequence
from functools import lru_cache
from html import escape
from typing import Any

from irtbook.quotes.review.check import CheckedPage
from irtbook.quotes.review.origins import Derivation
from irtbook.quotes.review.published import PublishedFigure
from irtbook.quotes.values import MINUS, Value
from irtbook.site.templates import highlighted


class Numbers:
    def __init__(self, name: str, page: CheckedPage) -> None:
        self.name, self.page = name, page
        self.drafts = {change.mention.name for change in page.drafts}
        self.live: dict[tuple[str, str], str] = {}  # while a widget's readout is being set
        self._origins: dict[tuple[Derivation, int], int] = {}  # numbered as they are first used

    def html(self, name: str, spec: str) -> str:
        if (name, spec) in self.live:
            return self.live[name, spec]
        value = self.page.values[name]
        if name not in self.page.results.cell_of:  # a published figure: a constant, not a result
            return f'<span class="const">{escape(value.show())}</span>'
        return self.element(name, value, spec, self.page.results.cell_of[name])

    def element(self, name: str, value: Value, spec: str, cell: int) -> str:
        shown = escape(value.show(spec))
        if value.is_number:
            shown = f'<data value="{_machine_readable(value, spec)}">{shown}</data>'
        elif self.page.notebook.code[cell].inline and any(map(str.isdigit, shown)):
            shown = f"<span>{shown}</span>"  # a number that the author formatted
        else:
            return f'<span class="draft">{shown}</span>' if name in self.drafts else shown
        return self._traceable(shown, [(name, value, cell)])

    def traced(self, html: str, names: Sequence[str]) -> str:
        """`html`, made to open the origins of the values that it shows."""
        cell_of = self.page.results.cell_of
        traced = [(n, self.page.values[n], cell_of[n]) for n in names if n in cell_of]
        return self._traceable(html, traced) if traced else html

    def is_draft(self, cell: int) -> bool:
        """Is the cell's figure or printed output waiting for a review?"""
        return self.page.results.cells[cell].name in self.drafts

    def origins(self) -> dict[str, dict[str, Any]]:
        """What origins.js needs for the numbers that have been set so far."""
        code = self.page.notebook.code
        origins = [
            {
                "sources": [] if origin.untraced else origin.sources,
                "note": "unknown" if origin.untraced else "shared" if origin.shared else "",
                "cell": cell,
                "lines": [
                    lines
                    for lines in origin.lines
                    if not (code[lines[0]].removed or code[lines[0]].inline or origin.untraced)
                ],
            }
            for origin, cell in self._origins
        ]
        used = {cell for _, cell in self._origins}
        used |= {cell for origin, _ in self._origins for cell, _, _ in origin.lines}
        cells = {
            str(index): _highlighted_lines(code[index].source)
            for index in sorted(used)
            if not (code[index].removed or code[index].inline)
        }
        return {self.name: {"origins": origins, "cells": cells}}

    def published(self, figure: PublishedFigure) -> dict[str, Any]:
        """A row of the reproduction page."""
        value = self.page.values[figure.name]
        return {
            "label": figure.label,
            "published": figure.shown,
            "regenerated": self.html(figure.name, figure.spec_beside(value)),
            "difference": figure.difference(value),
            "same": figure.rounds_to(value),
            "within": figure.shown_within,
            "reason": figure.reason,
        }

    def _traceable(self, inner: str, traced: Sequence[tuple[str, Value, int]]) -> str:
        entries = [
            [name, _in_full(value), self.name, self._origin(name, cell), *_error(value)]
            for name, value, cell in traced
        ]
        origin = json.dumps(entries, ensure_ascii=False, separators=(",", ":"))
        origin = escape(origin, quote=False).replace("'", "&#39;")
        kind = "quote draft" if any(name in self.drafts for name, _, _ in traced) else "quote"
        return f"""<span class="{kind}" data-origin='{origin}'>{inner}</span>"""

    def _origin(self, name: str, cell: int) -> int:
        """A cell that only another state of a widget shows has the origin of its view."""
        known, view = self.page.results.origin_of, " / ".join(name.split(" / ")[:2])
        origin = known.get(name) or known.get(view) or Derivation()
        return self._origins.setdefault((origin, cell), len(self._origins))


@lru_cache(maxsize=512)
def _highlighted_lines(source: str) -> list[str]:
    """Pygments closes its tags at each line's end, and drops blank lines at the top."""
    blank = len(source) - len(source.lstrip("\n"))
    return [""] * blank + str(highlighted(source, "python")).split("\n")


def _machine_readable(value: Value, spec: str) -> str:
    if isinstance(value.value, int):
        return str(value.value)
    digits_shown = sum(character.isdigit() for character in value.show(spec))
    return f"{value.value:z.{max(7, digits_shown)}g}"


def _in_full(value: Value) -> str:
    if not isinstance(value.value, float):
        return str(value.value)
    return f"{value.value:z.12g}".replace("-", MINUS)


def _error(value: Value) -> list[str]:
    return [f"{value.mcse:.2g}"] if value.mcse else []
