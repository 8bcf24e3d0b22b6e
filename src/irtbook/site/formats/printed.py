"""Figures, tables and widgets as they stand on paper."""

import base64
import io
import mimetypes
import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import unquote, unquote_to_bytes

import matplotlib as mpl

from irtbook.quotes.values import Value
from irtbook.site.content.exhibits import Exhibit

_TEXT_WIDTH, _MOST_HEIGHT = 432, 560  # points; a page must have room for the caption too
_SCALE = 0.85  # brings a figure's lettering down to the size of a caption
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#22262b", "#d55e00")
# For printers without colour.
_DASHES = ("solid", "dashed", "dotted", "dashdot", (0, (9, 2.5)), (0, (4, 1.5, 1, 1.5, 1, 1.5)))
_STYLE = {
    "svg.hashsalt": "irtbook",
    "svg.fonttype": "none",
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def font_files() -> list[str]:
    """Figures were laid out in matplotlib's own font, so they are drawn in it."""
    return sorted(map(str, Path(mpl.get_data_path(), "fonts", "ttf").glob("DejaVu*")))


class Pictures:
    """The files that a handout's images are read from. Older Words cannot draw SVG."""

    def __init__(self, folder: Path, images: Path, as_png: bool) -> None:
        self.folder, self.images, self.as_png = folder, images, as_png
        self._count = 0

    @staticmethod
    def as_uri(svg: str) -> str:
        svg = re.sub(
            r"<svg(?![^>]*xmlns=)", '<svg xmlns="http://www.w3.org/2000/svg"', svg, count=1
        )
        encoded = base64.b64encode(svg.replace("viewbox=", "viewBox=").encode()).decode()
        return f"data:image/svg+xml;base64,{encoded}"

    def has(self, source: str) -> bool:
        return source.startswith("data:image/") or self._file(source) is not None

    def stored(self, source: str) -> tuple[str, str]:
        """The file's name, and the width to draw it at if the file cannot say."""
        if file := self._file(source):
            suffix, content = file.suffix.lower(), file.read_bytes()
        else:
            header, _, data = source.removeprefix("data:").partition(",")
            suffix = mimetypes.guess_extension(header.partition(";")[0]) or ""
            content = base64.b64decode(data) if "base64" in header else unquote_to_bytes(data)
        width = ""
        if suffix == ".svg":
            if size := re.search(rb'<svg[^>]*\swidth="([\d.]+)pt" height="([\d.]+)pt"', content):
                wide, tall = float(size[1]), float(size[2])
                scale = min(_SCALE, _SCALE * _TEXT_WIDTH / wide, _MOST_HEIGHT / tall)
                width = f"{scale * wide / 72:.2f}in"
            if self.as_png:
                suffix, content, width = ".png", _png(content.decode()), width or "4in"
        self._count += 1
        name = f"picture-{self._count}{suffix}"
        (self.folder / name).write_bytes(content)
        return name, width

    def _file(self, source: str) -> Path | None:
        if not source.startswith("images/"):
            return None
        file = self.images / unquote(source).removeprefix("images/")
        return file if ".." not in file.parts[len(self.images.parts) :] and file.is_file() else None


class PrintedExhibit(Exhibit):
    def number(self, name: str, value: Value, spec: str) -> str:
        return escape(value.show(spec))

    def picture(self, images: Sequence[Mapping[str, str]]) -> str:
        sources = [
            Pictures.as_uri(data) if kind == "image/svg+xml" else f"data:{kind};base64,{data}"
            for kind, data in (next(iter(bundle.items())) for bundle in images)
        ]
        alt, looks = escape(self.alt()), 'custom-style="Picture" typst:inset="(left: 7%)"'
        return "".join(f'<div {looks}><p><img src="{s}" alt="{alt}"></p></div>' for s in sources)

    def widget(self, widget: Any) -> str:
        """In its default state, which is the one whose numbers were reviewed."""
        words = self.prose.words
        settings = "; ".join(
            f"{control['label']}: {words('on' if control['default'] else 'off')}"
            if control["kind"] == "switch"
            else f"{control['label']}: {control['options'][control['default']]}"
            for control in widget["controls"]
        )
        state = f"<em>{escape(words('widget_state', settings=settings))}</em>"
        readout = self.prose.html(self.parts["readout"].children) if "readout" in self.parts else ""
        return (
            self.prose.blocks.caption("", state) + "".join(self._views(widget["views"])) + readout
        )

    def _views(self, views: Sequence[Any]) -> Iterator[str]:
        for number, view in enumerate(views, start=1):
            frame = view["frames"][view["default"]]
            if view["kind"] == "lines":
                yield self.picture(
                    [{"image/svg+xml": _lines(view, list(_markers(views[number:])))}]
                )
            elif view["kind"] == "picture":
                yield self.picture([{"image/svg+xml": frame}])
            elif view["kind"] == "bars":
                yield self.picture([{"image/svg+xml": _bars(frame, view["longest"])}])
            elif view["kind"] == "rows":
                yield self.table(self.label, frame)


def _markers(later: Sequence[Any]) -> Iterator[float]:
    for view in later:
        if view["kind"] == "lines":
            return
        if view["kind"] == "marker":
            yield view["frames"][view["default"]]


def _lines(view: Any, markers: Sequence[float]) -> str:
    with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
        axes = _axes(height=2.8)
        heights = view["frames"][view["default"]]
        drawn = []
        for name, line in heights.items():
            pen = view["styles"][name]
            colour, dash = _COLOURS[pen["colour"]], _DASHES[pen["dash"]]
            drawn += axes.plot(view["x"], line, color=colour, linestyle=dash)
        for x in markers:
            axes.axvline(x, color="grey", linestyle="dashed", linewidth=1)
        x, y = view["x_axis"], view["y_axis"]
        axes.set(xlabel=x["label"], xlim=x["range"], ylabel=y["label"], ylim=y["range"])
        columns = max(1, min(len(heights), 60 // (8 + max(map(len, heights), default=0))))
        legend = {"loc": "outside upper center", "ncols": columns, "frameon": False}
        axes.figure.legend(drawn, list(heights), **legend)
        return _svg(axes)


def _bars(table: Any, longest: float) -> str:
    values = [Value(*cell) if cell else None for (cell,) in table["cells"]]
    with mpl.rc_context(_STYLE):  # type: ignore[arg-type]
        axes = _axes(height=0.2 + 0.25 * len(values))
        lengths = [min(float(value.value), longest) if value else 0 for value in values]
        bars = axes.barh(range(len(values)), lengths, 0.6, color=_COLOURS[0])
        shown = [value.show(table["formats"][0]) if value else "–" for value in values]
        axes.bar_label(bars, shown, padding=4)
        axes.set_yticks(range(len(values)), table["rows"])
        axes.set(xlim=(0, 1.12 * longest), xticks=[], ylim=(len(values) - 0.5, -0.5))
        axes.spines["bottom"].set_visible(False)
        return _svg(axes)


def _axes(height: float) -> Any:
    from matplotlib.figure import Figure

    return Figure(figsize=(_TEXT_WIDTH / 72, height), layout="constrained").subplots()


def _svg(axes: Any) -> str:
    svg = io.StringIO()
    axes.figure.savefig(svg, format="svg", metadata={"Date": None})
    return svg.getvalue()


def _png(svg: str) -> bytes:
    from resvg_py import svg_to_bytes

    png = svg_to_bytes(
        svg_string=svg,
        background="#ffffff",
        width=1500,
        dpi=96,
        font_files=font_files(),
        sans_serif_family="DejaVu Sans",
    )
    return bytes(png)
