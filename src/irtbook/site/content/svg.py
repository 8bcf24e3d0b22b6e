"""Preparing matplotlib's SVG to stand inside a page, in the page's colours and font."""

import re
from xml.etree import ElementTree

_COLOUR = re.compile(r"(fill|stroke): (#[0-9a-f]{6})")
_FONT_FAMILY = re.compile(r"font-family: [^;]*;? ?")
_FONT_SIZE = re.compile(r"font-size: ([\d.]+)px")
_REFERENCE = re.compile(r"(?:^|(?<=url\())#([^)]+)")
_XLINK = "{http://www.w3.org/1999/xlink}href"


def inline_svg(svg: str, prefix: str) -> str:
    """Returns the SVG as an HTML element whose ids begin with `prefix`, to keep them unique.

    The theme can replace a colour by defining a CSS variable such as --plot-0072b2.
    """
    root = ElementTree.fromstring(svg)
    ids: dict[str, str] = {}
    sizes = [
        float(size)
        for text in root.iterfind(".//{*}text")  # A tspan is left out, as it is a small subscript.
        for size in _FONT_SIZE.findall(text.get("style", ""))
    ]

    def renamed(match: re.Match[str]) -> str:
        return "#" + ids.setdefault(match[1], f"{prefix}-{len(ids)}")

    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element[:] = [child for child in element if not child.tag.endswith(("metadata", "style"))]
        attributes = element.attrib
        if _XLINK in attributes:
            attributes["href"] = attributes.pop(_XLINK)
        for name in sorted(attributes.keys() & {"href", "clip-path", "style"}):
            attributes[name] = _REFERENCE.sub(renamed, attributes[name])
        if "style" in attributes:
            style = _FONT_FAMILY.sub("", attributes["style"])
            style = _FONT_SIZE.sub(r"font-size:calc(\1px*var(--text-scale,1))", style)
            attributes["style"] = _COLOUR.sub(
                lambda match: f"{match[1]}:var(--plot-{match[2][1:]},{match[2]})", style
            )
        if "d" in attributes:
            path = re.sub(r"(\.\d\d)\d+", r"\1", attributes["d"])
            attributes["d"] = " ".join(path.split())
        element.tail = None if element.tag != "tspan" else element.tail
        element.text = element.text if element.tag in ("text", "tspan") else None
    for element in root.iter():
        if (old := element.attrib.pop("id", None)) in ids:
            element.set("id", ids[old])
    size = {"viewBox": root.get("viewBox", "")} if "viewBox" in root.attrib else root.attrib
    root.attrib = {**size, "class": "plot", "aria-hidden": "true"}
    if any(sizes) and "viewBox" in size:
        # The theme never draws the figure so narrow that its smallest text cannot be read.
        width = float(size["viewBox"].split()[2])
        root.set("style", f"--width-in-letters:{width / min(filter(None, sizes)):.1f}")
    return ElementTree.tostring(root, encoding="unicode", method="html")
