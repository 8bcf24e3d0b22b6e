"""Runs a page in an observed IPython shell in this process, which is quicker than a real kernel."""

import atexit
import builtins
import contextlib
import io
import json
import sys
from textwrap import dedent
from unittest import mock

from IPython.core.interactiveshell import InteractiveShell
from IPython.core.pylabtools import select_figure_formats
from traitlets.config import Config

from irtbook.quotes import record, widgets
from irtbook.quotes.notebooks.notebook import read_notebook
from irtbook.quotes.recording import observer
from irtbook.quotes.review.check import CheckedPage
from irtbook.quotes.review.ledger import write_ledger

SEED = "Seed of this page: 7"
DATA = {"a": [1.0, 2.0, 4.0], "b": [10.0, 30.0, 50.0], "c": [5.0, 6.0, 9.0], "seed": [0.3, 0.2]}


def page_of(*cells, prose=""):
    blocks = (f"```python\n{dedent(cell).strip()}\n```" for cell in cells)
    return "\n\n".join([*blocks, dedent(prose).strip()]) + "\n"


def run(folder, text, machine="here", data=None, **given):
    """Runs the page and returns it checked against the ledger in `folder`.

    `load("a")` stands for a loaded result whose source is "Data: a". `given` are variables that no
    cell assigns, so changing one imitates another machine's arithmetic, or an upgrade.
    """
    source, executed = folder / "page.md", folder / "page.ipynb"
    source.write_text(text, encoding="utf-8")
    notebook = read_notebook(source, "page.md")
    with observed_shell(machine, data, given) as shell:
        cells = [{"metadata": {"tags": []}, "outputs": _outputs(shell, c)} for c in notebook.code]
    metadata = {"irtbook": {"code": notebook.code_digest}}
    executed.write_text(json.dumps({"metadata": metadata, "cells": cells}))
    ledger, published = folder / "ledger.yaml", folder / "published.yaml"
    return CheckedPage(source, "page.md", executed, ledger, published)


def accept(folder, page):
    assert page.problems == []
    write_ledger(folder / "ledger.yaml", page.comparison.accepted())
    return (folder / "ledger.yaml").read_text(encoding="utf-8")


@contextlib.contextmanager
def observed_shell(machine="here", data=None, given=None):
    data, given = DATA | (data or {}), given or {}
    import numpy as np
    import pandas as pd
    from matplotlib.figure import Figure

    def load(name):
        source = "Seed of draws: 1" if name == "seed" else f"Data: {name}"
        observer.note_load([source], repr(data[name]))
        return pd.Series(data[name])

    names = {name: getattr(record, name) for name in ("quote", "claim", "table", "sampled")}
    main = sys.modules["__main__"]
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    try:
        shell.display_formatter.active_types = shell.display_formatter.format_types
        select_figure_formats(shell, {"svg"}, bbox_inches=None)
        shell.push({**names, **given, "widgets": widgets, "load": load})
        shell.push({"np": np, "pd": pd, "Figure": Figure})
        with mock.patch.object(observer, "this_machine", return_value=machine):
            observer.observe(shell, SEED)
        yield shell
    finally:
        observer._observer = None
        InteractiveShell.clear_instance()
        atexit.unregister(shell.atexit_operations)  # each would collect all garbage at the end
        sys.modules["__main__"] = main
        vars(builtins).pop("get_ipython", None)


def _outputs(shell, code):
    printed, outputs = io.StringIO(), []

    def keep(kind):
        return lambda data, *_, **__: outputs.append({"output_type": kind, "data": data})

    shell.display_pub.publish = keep("display_data")
    shell.displayhook.write_format_data = keep("execute_result")
    shell.displayhook.write_output_prompt = shell.displayhook.finish_displayhook = lambda: None
    with contextlib.redirect_stdout(printed):
        result = shell.run_cell(code.source)
    assert result.success, printed.getvalue()
    assert "Error in callback" not in printed.getvalue(), printed.getvalue()
    stream = {"output_type": "stream", "name": "stdout", "text": printed.getvalue()}
    return [stream] * bool(stream["text"]) + outputs
