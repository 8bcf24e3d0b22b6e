"""However a cell fails, the build's message gives the line."""

import pytest

from courses import Course

pytestmark = pytest.mark.slow

START = "```python\n\n```\n\n```python\n\n\nx = 1\n"  # the failing code is on line 9
FAILURES = {
    "error": ("x.y", "AttributeError"),
    "exit": ("import sys; sys.exit()", "this stops the page before its end"),
    "command": ("!echo no such $x >&2; exit 3", "ended with status 3 (no such 1)"),
    "script": ("%run _failing.py", "ZeroDivisionError"),
    "module": ("import helpers; helpers.read()", "JSONDecodeError"),
    "syntax": ("import unfinished", "SyntaxError"),
}
# This cell's output arrives later than the four seconds that nbclient waits by default.
LATE = """
    ```python
    import time
    thread = get_ipython().kernel.iopub_thread
    thread.schedule(lambda: time.sleep(5))
    ```
"""


def test_each_kind_of_failure_has_its_line(tmp_path):
    pages = {name: f"{START}{code}\n```\n" for name, (code, _) in FAILURES.items()}
    course = Course.create(tmp_path, **pages, late=LATE)
    course.write("notebooks/_failing.py", "1 / 0")
    course.write("notebooks/helpers.py", "import json\n\ndef read():\n    return json.loads('')")
    course.write("notebooks/unfinished.py", "x = 1\ndef f(:")
    run = course.snakemake(*(f"results/executed/{name}.ipynb" for name in [*pages, "late"]))
    for name, (_, message) in FAILURES.items():
        (line,) = [line for line in run.build_summary.splitlines() if f"{name}.md:" in line]
        assert line.startswith(f"notebooks/{name}.md:9: ")
        assert message in line
    for place in ("helpers.py:4", "unfinished.py:2", "_failing.py:1"):
        assert f"The error arose in notebooks/{place}." in run.build_summary
    assert (tmp_path / "results/executed/late.ipynb").exists(), run.output
