"""An author reviews a change, from the edit to `publish`."""

import shutil

import pytest

from courses import Course

pytestmark = pytest.mark.slow

LESSON = """
    # Marks

    ```python
    from pathlib import Path
    from irtbook.lesson import quote

    mark = float(Path("../mark.txt").read_text())
    quote(double=2 * mark)
    ```

    The mark is `{python} mark`. ![A tree](images/tree.svg)
"""


def test_accept_records_only_what_the_review_copy_showed(tmp_path):
    course, ledger = Course.create(tmp_path, lesson=LESSON), "notebooks/numbers/lesson.yaml"
    course.write("mark.txt", "0.54")
    course.write("notebooks/images/tree.svg", "<svg>oak</svg>")
    assert "results/review/index.html" in course.build().build_summary
    assert course.accept().code == 0
    assert not (tmp_path / "results/review").exists()

    course.write("mark.txt", "0.5")
    assert "marked in results/review/lesson.html" in course.snakemake().build_summary
    assert '<del class="reviewed">0.54</del>' in course.read("results/review/lesson.html")
    assert b">0.54<" in course.site()["lesson.html"]

    reviewed = course.read(ledger)
    course.write("notebooks/images/tree.svg", "<svg>elm</svg>")
    assert "The review copy does not show" in course.accept().output
    shutil.rmtree(tmp_path / "results/review")
    assert "'images/tree.svg' has changed" in course.snakemake().build_summary
    course.edit("notebooks/lesson.md", "The mark is", "Beside {{ double }} stands")
    assert "The review copy does not show" in course.accept().output
    assert course.read(ledger) == reviewed

    course.edit("notebooks/lesson.md", "Beside {{ double }} stands", "The new mark is")
    assert course.accept().code == 0  # An edit to the prose alone needs no build first.
    course.build("publish")
    assert not (tmp_path / "results/review").exists()
    assert not [name for name in course.site() if "review" in name]
