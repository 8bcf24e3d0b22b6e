"""Checks during the build that a live cell will show the same output in a reader's browser.

In the build, the cell runs in the page's kernel after the cells above it. In the browser it runs
alone. So the build runs it once more, alone, and compares the two outputs.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from irtbook.errors import PageError

if TYPE_CHECKING:
    from irtbook.quotes.notebooks.notebook import Place

_RUNS_ALONE = (
    "In the reader's browser a live cell runs alone, without the cells or files around it."
)


def verify_live_cell(source: str, place: "Place", outputs: Sequence[Mapping[str, Any]]) -> None:
    """Raise PageError if the cell fails when it runs alone, or shows a different output.

    Args:
        source: The cell's code.
        place: The file and line at which the code starts.
        outputs: The cell's outputs from the page's kernel, in Jupyter's format.
    """
    outputs_alone = _run_alone(source, place)
    for kind, message, line in outputs_alone:
        if kind == "error":
            raise PageError(f"{place.down(line - 1)}: {message}\n{_RUNS_ALONE}")
    text_alone = "".join(text for kind, text, _ in outputs_alone if kind != "warning")
    text_built = "".join(_output_text(output, place) for output in outputs)
    # White space is ignored, because Jupyter and plain Python wrap a long value differently.
    if "".join(text_built.split()) != "".join(text_alone.split()):
        pairs = zip_longest(text_built.split(), text_alone.split(), fillvalue="nothing")
        first, second = next(pair for pair in pairs if pair[0] != pair[1])
        raise PageError(
            f"{place}: this live cell shows {first[:80]} here, but {second[:80]} when run "
            f"again. {_RUNS_ALONE} Give it its own seed, as in np.random.default_rng(1), and "
            "print nothing that varies, such as a time."
        )


def _run_alone(source: str, place: "Place") -> list[tuple[str, str, int]]:
    """Run the code in a new process in an empty folder, and return the runner's outputs."""
    command = [sys.executable, "-P", "-X", "utf8", "-m", "irtbook.live.runner"]
    with tempfile.TemporaryDirectory() as empty:
        run = subprocess.run(
            command, input=source, cwd=empty, capture_output=True, encoding="utf-8"
        )
    if run.returncode:
        raise PageError(f"{place}: this live cell ends Python when it runs alone.\n{run.stderr}")
    return json.loads(run.stdout.splitlines()[-1])


def _output_text(output: Mapping[str, Any], place: "Place") -> str:
    """Return the text or HTML of a Jupyter output. Standard error gives an empty string."""
    if output["output_type"] == "stream":
        return "".join(output["text"]) if output["name"] == "stdout" else ""
    data = output.get("data", {})
    if any(kind.startswith("image/") for kind in data):
        raise PageError(f"{place}: a live cell cannot show an image. Use live.lines or live.bars.")
    return "".join(data.get("text/html", data.get("text/plain", "")))
