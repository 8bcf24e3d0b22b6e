"""What an executed notebook recorded: its values, claims, tables, widgets and their origins."""

import hashlib
import json
import zlib
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from irtbook.errors import PageError
from irtbook.quotes.notebooks.notebook import Code, Notebook
from irtbook.quotes.review.origins import Derivation
from irtbook.quotes.review.snapshots import Sight
from irtbook.quotes.review.texts import shown_text
from irtbook.quotes.values import DATA_TYPE, RECORD_TYPE, Value

FINGERPRINT_FORMAT = ".5f"
ALL_STATES = " / all states"
_IMAGE_TYPES = ("image/svg+xml", "image/png", "image/jpeg")


@dataclass
class CellResult:
    name: str  # in the ledger: its label, or else its last line
    origin: Derivation  # of all that the cell computed
    outputs: list[dict[str, Any]] = field(default_factory=list)  # those that are not records
    panels: dict[str, Any] = field(default_factory=dict)  # of matplotlib's figures, by image
    frames: list[dict[str, Any]] = field(default_factory=list)  # the outputs that are data frames
    exhibits: list[tuple[str, Any]] = field(default_factory=list)  # tables and widgets
    shown: dict[str, str] = field(default_factory=dict)  # the exhibits' values and their formats
    empty: dict[str, str] = field(default_factory=dict)  # the same for a table's empty cells

    @property
    def figures(self) -> list[dict[str, Any]]:
        """Without repeats: pyplot shows a cell's last figure once more if the cell returns it."""
        images = [_image(output.get("data", {})) for output in self.outputs]
        return [image for n, image in enumerate(images) if image and image not in images[:n]]

    @property
    def visible(self) -> list[dict[str, Any]]:
        """What is shown besides exhibits: no warnings, and not the object that drew a figure."""
        has_figure = bool(self.figures)
        return [o for o in self.outputs if _is_content(o, has_figure and o not in self.frames)]

    @property
    def caption(self) -> str:
        """Of a Styler's `set_caption`, if that is what the page shows."""
        return str(dict(self.exhibits).get("table", {}).get("caption", ""))

    @property
    def sight(self) -> Sight:
        exhibits = dict(self.exhibits)
        panels = list(exhibits.get("widget", {}).get("panels", ()))
        lines, drawn = shown_text(self.visible)
        lines += [self.caption] if self.caption else []
        for digest in map(_digest, self.figures):
            panels += self.panels.get(digest, ())
            drawn += "" if digest in self.panels else digest
        return Sight.of(exhibits.get("table", {}), panels, lines, drawn)


@dataclass
class Results:
    values: dict[str, Value] = field(default_factory=dict)
    cell_of: dict[str, int] = field(default_factory=dict)
    origin_of: dict[str, Derivation] = field(default_factory=dict)  # a widget's views too
    claims: set[str] = field(default_factory=set)
    scale: set[float] = field(default_factory=set)
    cells: list[CellResult] = field(default_factory=list)
    machine: str = "unknown"


def read_results(executed: Path, notebook: Notebook, language: str = "en") -> Results:
    """The same object for the same run, so treat it as read-only."""
    cells = tuple((c.source, c.option("label"), bool(c.option("tbl-cap"))) for c in notebook.code)
    asked = notebook.code_digest, frozenset(notebook.scale), cells
    return _read(_Run(executed.read_bytes(), language, asked, notebook))


@dataclass(frozen=True)
class _Run:
    executed: bytes
    language: str
    asked: Hashable  # all that is taken from the notebook, but for the places in errors
    notebook: Notebook = field(compare=False)


@lru_cache(maxsize=4)  # a preview reads the same run at every edit of the prose
def _read(run: _Run) -> Results:
    document, notebook = json.loads(run.executed), run.notebook
    if document["metadata"]["irtbook"]["code"] != notebook.code_digest:
        raise PageError(f"The code in {notebook.file} has changed since it ran. Run snakemake.")
    ran = [c for c in document["cells"] if "injected-parameters" not in c["metadata"]["tags"]]
    reader = _Reader(notebook, run.language)
    for code, cell in zip(notebook.code, ran, strict=True):
        reader.read_cell(code, [_joined(output) for output in cell["outputs"]])
    return reader.results


class _Reader:
    def __init__(self, notebook: Notebook, language: str) -> None:
        self.notebook, self.language = notebook, language
        self.results = Results(scale=set(notebook.scale))
        self.cell_of_run: dict[int, int] = {}
        self.cell_names: Counter[str] = Counter()

    def read_cell(self, code: Code, outputs: list[dict[str, Any]]) -> None:
        results = self.results
        records = [o["data"][RECORD_TYPE] for o in outputs if RECORD_TYPE in o.get("data", {})]
        traced: Any = next((r["content"] for r in records if r["kind"] == "origins"), {})
        if traced:
            self.cell_of_run[traced["run"]] = len(results.cells)
            results.scale.update(traced["scale"])
            results.machine = traced["machine"]
        result = CellResult(
            self._cell_name(code), Derivation.read(traced.get("cell"), self.cell_of_run)
        )
        results.cells.append(result)

        is_captioned = _is_one_captioned_styler(outputs)
        for output in outputs:
            data = output.get("data", {})
            behind = data.pop(DATA_TYPE, {})
            if RECORD_TYPE in data:
                record = data[RECORD_TYPE]
                has_origins = traced and record.get("number") is not None
                origins = traced["records"][record["number"]] if has_origins else {}
                self._read_record(code, record["kind"], record["content"], origins)
            elif "panels" in behind:
                result.panels[_digest(_image(data))] = behind["panels"]
                result.outputs.append(output)
            elif behind and (code.option("tbl-cap") or (is_captioned and _caption(behind))):
                if "refusal" in behind:
                    raise PageError(f"{code.place}: this data frame {behind['refusal']}.")
                is_result = output["output_type"] == "execute_result" and traced.get("result")
                origins = traced["result"] if is_result else {"": traced.get("cell")}
                overruled = {"caption": ""} if code.option("tbl-cap") else {}
                self._read_record(code, "table", behind["table"] | overruled, origins)
            else:
                result.outputs.append(output)
                result.frames += [output] if behind else []

    def _cell_name(self, code: Code) -> str:
        starts = [line for line in code.source.splitlines() if line[:1] not in " \t#)]}"]
        last = starts[-1][:60].replace(" / ", "/") if starts else ""
        name = code.option("label") or f"output of {last}".strip()
        self.cell_names[name] += 1
        return name if self.cell_names[name] == 1 else f"{name} ({self.cell_names[name]})"

    def _read_record(self, code: Code, kind: str, content: Any, origins: Mapping[str, Any]) -> None:
        results, result, label = self.results, self.results.cells[-1], self.results.cells[-1].name
        found = {key: Derivation.read(each, self.cell_of_run) for key, each in origins.items()}
        whole = found.get("", Derivation())
        if kind in ("values", "claims"):
            results.claims.update(content if kind == "claims" else ())
            for name, pair in content.items():
                self._name(code, name, Value(*pair), found.get(name, whole))
        elif kind == "table":
            result.exhibits.append((kind, content))
            for row, entries in enumerate(_named_cells(label, content)):
                for column, (name, value, spec) in enumerate(entries):
                    keys = f"cell {row} {column}", f"row {row}", f"column {column}"
                    origin = next(filter(None, map(found.get, keys)), whole)
                    self._show(name, value, spec, origin)
        elif kind == "widget":
            result.exhibits.append((kind, content))
            for number, view in enumerate(content["views"]):
                name = f"{label} / {view['kind']} {number + 1}"
                origin = results.origin_of[name] = found.get(f"view {number}", whole)
                for entry in _view_entries(name, view):
                    self._show(*entry, origin)
            for name, live in content["live"].items():
                everything, origin = (
                    [Value(*pair) for pair in live["frames"]],
                    found.get(name, whole),
                )
                self._name(code, name, everything[live["default"]], origin)
                summary = _fingerprint(everything)
                self._show(f"{label} / {name}{ALL_STATES}", summary, FINGERPRINT_FORMAT, origin)

    def _name(self, code: Code, name: str, value: Value, origin: Derivation) -> None:
        if self.results.values.get(name, value) != value:
            raise PageError(
                f"{code.place}: '{name}' was already quoted with another value, at "
                f"{self.notebook.code[self.results.cell_of[name]].place}. Give each its own name."
            )
        self._keep(name, value, origin)

    def _show(self, name: str, value: Value | None, spec: str, origin: Derivation) -> None:
        result = self.results.cells[-1]
        (result.shown if value else result.empty)[name] = spec
        if value:
            self._keep(name, value, origin)

    def _keep(self, name: str, value: Value, origin: Derivation) -> None:
        self.results.values.setdefault(name, replace(value, language=self.language))
        self.results.cell_of.setdefault(name, len(self.results.cells) - 1)
        self.results.origin_of.setdefault(name, origin)


def _caption(behind: Mapping[str, Any]) -> str:
    return str(behind.get("table", {}).get("caption", ""))


def _is_one_captioned_styler(outputs: list[dict[str, Any]]) -> bool:
    """A cell has one exhibit at most. Beside another, a Styler is reviewed as text."""
    bundles = [output.get("data", {}) for output in outputs]
    kinds = {bundle.get(RECORD_TYPE, {}).get("kind") for bundle in bundles}
    has_another = any(map(_image, bundles)) or bool(kinds & {"table", "widget"})
    return not has_another and sum(bool(_caption(b.get(DATA_TYPE, {}))) for b in bundles) == 1


def _image(bundle: Mapping[str, Any]) -> dict[str, Any]:
    return {kind: bundle[kind] for kind in _IMAGE_TYPES if kind in bundle}


def _digest(image: Mapping[str, str]) -> str:
    return hashlib.sha256("".join(image.values()).encode()).hexdigest()


def _is_content(output: Mapping[str, Any], beside_figure: bool) -> bool:
    if output["output_type"] == "stream":
        return bool(output["name"] == "stdout")
    is_repr = output["data"].keys() == {"text/plain"}
    return not _image(output["data"]) and not (beside_figure and is_repr)


def table_cells(label: str, table: Any) -> Iterator[list[tuple[str, Value, str] | None]]:
    """Each row's cells as name, value and format; None for an empty one."""
    for row in _named_cells(label, table):
        yield [(name, value, spec) if value else None for name, value, spec in row]


def _named_cells(label: str, table: Any) -> Iterator[list[tuple[str, Value | None, str]]]:
    seen: Counter[str] = Counter()
    for row, cells in zip(table["rows"], table["cells"], strict=True):
        entries = []
        for column, spec, cell in zip(table["columns"], table["formats"], cells, strict=True):
            name = f"{label} / {row} / {column}"
            seen[name] += 1
            name += f" ({seen[name]})" if seen[name] > 1 else ""
            value = Value(*cell) if cell else None
            entries.append((name, value, "" if value and not value.is_number else spec))
        yield entries


def _view_entries(name: str, view: Any) -> Iterator[tuple[str, Value | None, str]]:
    """The default state number by number, and one fingerprint of all states."""
    frames = view["frames"]
    if view["kind"] in ("rows", "bars"):
        yield from (entry for row in _named_cells(name, frames[view["default"]]) for entry in row)
        everything = [Value(*cell) for f in frames for row in f["cells"] for cell in row if cell]
    elif view["kind"] == "lines":
        everything = [Value(y) for frame in frames for line in frame.values() for y in line]
    else:
        return
    yield f"{name}{ALL_STATES}", _fingerprint(everything), FINGERPRINT_FORMAT


def _fingerprint(values: list[Value]) -> Value:
    """An unevenly weighted mean. Unlike a `Series`, it has a Monte Carlo error to be held to."""
    weights = [1 + position * 0.618034 % 1 for position in range(len(values))]
    numbers = [
        float(value.value) if value.is_number else zlib.crc32(str(value.value).encode()) / 2**32
        for value in values
    ]
    total = sum(weights) or 1
    mean = sum(weight * number for weight, number in zip(weights, numbers, strict=True)) / total
    # Errors of neighbouring states move together, so they are averaged, not added in squares.
    error = sum(w * (value.mcse or 0) for w, value in zip(weights, values, strict=True)) / total
    return Value(mean, error or None)


def _joined(output: dict[str, Any]) -> dict[str, Any]:
    """The .ipynb format stores text as a list of lines."""
    if "text" in output:
        return {**output, "text": "".join(output["text"])}
    data = {
        kind: body if kind.endswith("json") else "".join(body)
        for kind, body in output.get("data", {}).items()
    }
    return {**output, "data": data}
