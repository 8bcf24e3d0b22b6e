"""Adds a first cell to a downloaded notebook, which installs the irtbook that built the site."""

import json

from irtbook.site.words import Words

# download.js sets `site` to the site's address when the reader downloads the notebook.
_CELL = '''\
# {comment}
import importlib.metadata
import pathlib

site = ""
wheel = "{wheel}"
if "{version}" not in [found.version for found in importlib.metadata.distributions(name="irtbook")]:
    if not pathlib.Path(wheel).exists():
        assert site, {no_wheel!r}
        wheel = site + wheel
    %pip install --quiet "{{wheel}}"'''


def with_install_cell(notebook: str, wheel: str, words: Words) -> str:
    """Return the notebook with the install cell at its top.

    `notebook` is the text of an .ipynb file. `wheel` is the file name of irtbook's wheel, which the
    site serves from the same folder as the notebook.
    """
    source = _CELL.format(
        comment=" ".join(words("install_comment").split()),
        wheel=wheel,
        version=wheel.split("-")[1],
        no_wheel=words("install_no_wheel", wheel=wheel),
    )
    parsed = json.loads(notebook)
    cell = {"cell_type": "code", "id": "install", "metadata": {}, "source": source}
    parsed["cells"].insert(0, cell | {"execution_count": None, "outputs": []})
    return json.dumps(parsed, ensure_ascii=False, indent=1)
