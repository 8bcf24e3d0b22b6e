"""The figure, table or widget that a code cell shows, under its number and caption."""

import json
import pickle
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from html import escape
from itertools import count
from typing import Any

from jinja2.utils import LRUCache

from irtbook.errors import PageError
from irtbook.quotes.markdown.tree import Node
from irtbook.quotes.notebooks.document import cell_index, parts
from irtbook.quotes.review.outputs import CellResult, table_cells
from irtbook.quotes.values import Value
from irtbook.site.content.numbers import Numbers
from irtbook.site.content.prose import ProseRenderer
from irtbook.site.content.references import letter
from irtbook.site.content.structure import footer_rows
from irtbook.site.content.svg import inline_svg
from irtbook.site.templates import macros

_inline_svg = lru_cache(maxsize=512)(inline_svg)  # a preview sets the same figures at every save
_NUMBER_AS_TEXT = re.compile(r"[<>] ?\d*\.\d+|\d*\.\d+")  # a p value
_STATES = LRUCache(128)


class Exhibit(ABC):
    def __init__(self, prose: ProseRenderer, node: Node) -> None:
        self.prose, self.node, self.cell = prose, node, cell_index(node)
        self.code, self.parts = prose.document.code[self.cell], parts(node)
        self.label = prose.references.label(node)

    @abstractmethod
    def number(self, name: str, value: Value, spec: str) -> str: ...

    @abstractmethod
    def picture(self, images: Sequence[Mapping[str, str]]) -> str: ...

    @abstractmethod
    def widget(self, widget: Any) -> str: ...

    def html(self, result: CellResult, outputs: str) -> str:
        """All that the cell shows. `outputs` is what it printed or displayed besides."""
        if not self.code.shows_output:
            return ""
        if result.figures:
            body = self._figures(result.figures)
        elif result.exhibits:
            kind, content = result.exhibits[0]
            body = self.table(self.label, content) if kind == "table" else self.widget(content)
        elif "caption" in self.parts and outputs:
            body, outputs = outputs, ""
        elif "caption" in self.parts:
            fault = "this cell has a caption, but shows nothing. End it with what it should show."
            raise PageError(f"{self.code.place}: {fault}")
        else:
            return outputs
        lines = self.parts["caption"].children if "caption" in self.parts else []
        caption = " ".join(self.prose.passage(line.children) for line in lines)
        caption = caption or escape(result.caption)
        name, caption = self.prose.references.captioned(self.label, caption)
        return outputs + str(self.prose.blocks.figure(self.label, name, caption, body))

    def _figures(self, images: Sequence[Mapping[str, str]]) -> str:
        if "subcaptions" not in self.parts:
            return self.picture(images)
        items = self.parts["subcaptions"].children[0].children
        if len(items) != len(images):
            raise PageError(
                f"{self.code.place}: this cell has {len(items)} subcaptions for {len(images)} "
                "figures. End each figure with plt.show()."
            )
        captions = [
            f"({letter(n)}) {self.prose.html(each.children)}" for n, each in enumerate(items)
        ]
        pairs = zip(captions, images, strict=True)
        return "".join(self.prose.blocks.figure("", "", c, self.picture([i])) for c, i in pairs)

    def alt(self) -> str:
        described = self.parts.get("alt") or self.parts.get("caption")
        return self.prose.text(described) if described else self.prose.words("figure")

    def table(self, name: str, table: Any) -> str:
        entries = list(table_cells(name, table))
        cells = [[self.number(*entry) if entry else "–" for entry in row] for row in entries]
        numeric = [
            any(entry and entry[1].is_number for entry in column)
            or all(_NUMBER_AS_TEXT.fullmatch(entry[1].show()) for entry in column if entry)
            for column in zip(*entries, strict=True)
        ]
        return self.prose.blocks.table(
            table,
            cells,
            numeric or [False] * len(table["columns"]),
            footer_rows(table["rows"], self.code.option("tbl-footer")),
            self.code.option("tbl-sort") != "false",
        )


class WebExhibit(Exhibit):
    def __init__(self, prose: ProseRenderer, node: Node, numbers: Numbers) -> None:
        super().__init__(prose, node)
        self.numbers, self.macros = numbers, macros("widget", prose.words)
        self._drawn = count()

    def number(self, name: str, value: Value, spec: str) -> str:
        return self.numbers.element(name, value, spec, self.cell)

    def picture(self, images: Sequence[Mapping[str, str]]) -> str:
        return self.prose.blocks.picture(self.alt(), "".join(map(self._image, images)))

    def _image(self, bundle: Mapping[str, str]) -> str:
        kind, data = next(iter(bundle.items()))
        if kind == "image/svg+xml":
            return _inline_svg(data, f"{self.label or f'cell-{self.cell}'}-{next(self._drawn)}")
        return f'<img alt="" src="data:{kind};base64,{"".join(data.split())}">'

    def widget(self, widget: Any) -> str:
        """Every state is set here, so the page's script only swaps one fragment for another."""
        changing: list[dict[str, Any]] = []

        def slot(states: Any, fragments: list[str]) -> tuple[int, str]:
            distinct = {fragment: n for n, fragment in enumerate(dict.fromkeys(fragments))}
            order = [distinct[fragment] for fragment in fragments]
            changing.append({"follows": states["follows"], "states": order, "html": list(distinct)})
            return len(changing) - 1, fragments[states["default"]]

        views: list[dict[str, Any]] = []
        plot: dict[str, Any] = {}
        for number, view in enumerate(widget["views"], start=1):
            name = f"{self.label} / {view['kind']} {number}"
            if view["kind"] == "marker":
                marks = [self.macros.marker(x, plot) for x in view["frames"]]
                plot["slots"].append(slot(view, marks))
                continue
            views.append({**view, "slots": [slot(view, self._states(name, view))]})
            plot = views[-1] if view["kind"] == "lines" else plot

        readout = self.parts.get("readout")
        nodes = readout.walk() if readout else ()
        mentioned = [quote for node in nodes for quote in self.prose.document.references_in(node)]
        for name, spec in dict.fromkeys(mentioned):
            if live := widget["live"].get(name):
                values = [Value(*pair) for pair in live["frames"]]
                shown = [self.number(name, value, spec) for value in values]
                number, default = slot(live, shown)
                self.numbers.live[name, spec] = f'<span data-slot="{number}">{default}</span>'
        text = self.prose.html(readout.children) if readout else ""
        self.numbers.live.clear()
        states = json.dumps(changing, ensure_ascii=False, separators=(",", ":"))
        # No text in the states can end the script element that holds them.
        states = states.replace("</", "<\\/").replace("<!", "\\u003c!")
        return self.macros.widget(self.label, self.alt(), widget["controls"], views, text, states)

    def _states(self, name: str, view: Any) -> list[str]:
        """A preview sets the same thousands of numbers at every save, so they are kept.

        Whatever else they depend on (drafts, words, the numbering of origins) shows in the default
        state, or in a number that only other states have.
        """
        default = "".join(self._frames(name, view, [view["frames"][view["default"]]]))
        other = self.number(name, Value(0), "") if view["kind"] in ("rows", "bars") else ""
        key = (name, default, other, pickle.dumps(view))
        if key not in _STATES:
            _STATES[key] = list(self._frames(name, view, view["frames"]))
        return list(_STATES[key])

    def _frames(self, name: str, view: Any, frames: Sequence[Any]) -> Iterator[str]:
        for frame in frames:
            if view["kind"] == "lines":
                heights = [" ".join(f"{x:g},{y:.4g}" for x, y in zip(view["x"], line, strict=True))
                           for line in frame.values()]  # fmt: skip
                yield self.macros.lines(view, list(frame), heights)
            elif view["kind"] == "bars":
                entries = [entry for (entry,) in table_cells(name, frame) if entry]
                bars = [
                    (row, value.value, self.number(key, value, spec))
                    for row, (key, value, spec) in zip(frame["rows"], entries, strict=True)
                ]
                yield self.macros.bars(bars, view["longest"])
            elif view["kind"] == "rows":
                yield self.table(name, frame)
            else:
                yield _inline_svg(frame, name.replace(" ", "").replace("/", "-"))
