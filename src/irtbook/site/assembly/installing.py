"""The first cell of a downloaded notebook, which installs the site's own irtbook."""

import json

from irtbook.site.words import Words

# The page's script puts the site's address in `site` when the reader downloads the notebook.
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
    """`notebook` is the text of an .ipynb, and `wheel` the name of the file beside it."""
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
