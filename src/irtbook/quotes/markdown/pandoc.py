"""Running the Pandoc that pypandoc-binary installs."""

import json
import os
import subprocess
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from irtbook.errors import PageError
from irtbook.quotes.markdown.escape import unshielded

# Quarto's Markdown, less what would misread prose written for Jupyter. We number and name things
# ourselves, and macros must reach the formulas unexpanded.
MARKDOWN = (
    "markdown+tex_math_single_backslash+alerts-blank_before_header"
    "-blank_before_blockquote-yaml_metadata_block-pandoc_title_block-example_lists"
    "-auto_identifiers-implicit_header_references-implicit_figures-latex_macros"
    "-native_divs-native_spans"
)
API_VERSION = [1, 23]
MOST_SECONDS = 30


def pandoc(text: str, *arguments: str, about: str, folder: Path | None = None) -> tuple[bytes, str]:
    """Its output and its warnings. `about` names the file that a failure is blamed on."""
    # pypandoc itself would start Pandoc thrice a call, and prefer any newer one on the PATH.
    package = find_spec("pypandoc")
    assert package and package.origin
    program = Path(package.origin).with_name("files") / "pandoc"
    # A small nursery halves the time of a short run. The user's own Pandoc data is not read.
    command = [str(program), "+RTS", "-A8m", "-RTS", f"--data-dir={program.parent}", *arguments]
    try:
        run = subprocess.run(
            command,
            input=text.encode(),
            capture_output=True,
            timeout=MOST_SECONDS,
            cwd=folder,
            env=os.environ | {"SOURCE_DATE_EPOCH": "0"},
        )
    except subprocess.TimeoutExpired:
        raise PageError(
            f"{about}: Pandoc could not read this in {MOST_SECONDS} seconds. "
            "Look for a long run of brackets, comments or formulas that are never closed."
        ) from None
    if run.returncode:
        raise PageError(f"{about}: {' '.join(run.stderr.decode().split())}")
    return run.stdout, run.stderr.decode()


def parse_markdown(text: str, about: str) -> tuple[Any, str]:
    """Its tree and its warnings."""
    tree, warnings = _as_json(text, about)
    return json.loads(tree), warnings


@lru_cache(maxsize=8)  # a page is read to check it, and again to set it
def _as_json(text: str, about: str) -> tuple[str, str]:
    tree, warnings = pandoc(text, "-f", MARKDOWN, "-t", "json", "--preserve-tabs", about=about)
    return unshielded(tree.decode()), warnings
