"""Holding a live cell to its promise: run alone, as a browser would, it shows what was built."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from irtbook.errors import PageError

if TYPE_CHECKING:
    from irtbook.quotes.notebooks.notebook import Place

_ALONE = "In the reader's browser a live cell runs alone, without the cells or files around it."


def rehearse(cells: Iterable[tuple[str, "Place", Sequence[Mapping[str, Any]]]]) -> None:
    for source, place, outputs in cells:
        verify_live_cell(source, place, outputs)


def verify_live_cell(source: str, place: "Place", outputs: Sequence[Mapping[str, Any]]) -> None:
    alone = _run_alone(source, place)
    for kind, message, line in alone:
        if kind == "error":
            raise PageError(f"{place.down(line - 1)}: {message}\n{_ALONE}")
    again = "".join(text for kind, text, _ in alone if kind != "warning")
    built = "".join(_shown(output, place) for output in outputs)
    # Jupyter breaks a long value's lines in other places than Python does.
    if "".join(built.split()) != "".join(again.split()):
        pairs = zip_longest(built.split(), again.split(), fillvalue="nothing")
        first, second = next(pair for pair in pairs if pair[0] != pair[1])
        raise PageError(
            f"{place}: this live cell shows {first[:80]} here, but {second[:80]} when run "
            f"again. {_ALONE} Give it its own seed, as in np.random.default_rng(1), and "
            "print nothing that varies, such as a time."
        )


def _run_alone(source: str, place: "Place") -> list[tuple[str, str, int]]:
    command = [sys.executable, "-P", "-X", "utf8", "-m", "irtbook.live.runner"]
    with tempfile.TemporaryDirectory() as empty:
        run = subprocess.run(
            command, input=source, cwd=empty, capture_output=True, encoding="utf-8"
        )
    if run.returncode:
        raise PageError(f"{place}: this live cell ends Python when it runs alone.\n{run.stderr}")
    return json.loads(run.stdout.splitlines()[-1])


def _shown(output: Mapping[str, Any], place: "Place") -> str:
    if output["output_type"] == "stream":
        return "".join(output["text"]) if output["name"] == "stdout" else ""
    data = output.get("data", {})
    if any(kind.startswith("image/") for kind in data):
        raise PageError(f"{place}: a live cell cannot show an image. Use live.lines or live.bars.")
    return "".join(data.get("text/html", data.get("text/plain", "")))
