"""Which notebooks become pages, in which order, and which pages are private."""

import json
import subprocess

import pytest

from courses import Course
from irtbook.cli.new_course import create_course
from irtbook.course.steps.site import assemble
from irtbook.errors import IrtbookError


def test_notebooks_sort_by_number_and_an_empty_one_is_skipped(plan, tmp_path):
    files = Course(tmp_path)
    for name in ("week-10.md", "week-2.qmd", "week-1.md", "_draft.md"):
        files.write(f"notebooks/{name}", "# A week")
    blank = {"cell_type": "code", "source": [], "metadata": {}, "outputs": []}
    files.write("notebooks/Untitled.ipynb", json.dumps({"cells": [blank], "nbformat": 4}))
    assert list(plan().pages) == ["lesson", "week-1", "week-2", "week-10"]


def test_a_template_may_be_hidden_or_a_solution_whose_pages_stay_private(plan, tmp_path):
    for name in ("_homework", "solutions/homework", "solutions/exam"):
        Course(tmp_path).write(f"notebooks/{name}.md", '```python tags=["parameters"]\nn = 1\n```')
    pages = {
        "a": {"notebook": "_homework", "parameters": {"n": 2}},
        "key": {"notebook": "solutions/homework", "parameters": {"n": 2}, "section": "Lessons"},
        "exam-solutions": {"parameters": {"n": 3}},
    }
    planned = plan(pages=pages)
    assert list(assemble.result(planned, "site").settings["sections"]) == ["a", "lesson"]
    assert list(assemble.result(planned, "solutions").settings["sections"]) == [
        "key",
        "exam-solutions",
    ]
    assert str(planned.pages["key"].ledger) == "notebooks/numbers/solutions/key.yaml"


@pytest.mark.parametrize("name", ["lessn.yaml", "lesson.yml"])
def test_published_figures_need_their_page(plan, tmp_path, name):
    Course(tmp_path).write(f"notebooks/published/{name}", "aic: {label: AIC, published: 1}")
    with pytest.raises(IrtbookError, match=r"no page checks. Did you mean 'lesson.yaml'"):
        plan()


def test_git_ignores_a_new_courses_solutions_and_their_ledgers(tmp_path):
    create_course(tmp_path)
    private = ["solutions/a.md", "numbers/a-solutions.yaml", "numbers/solutions/key.yaml"]
    paths = [f"notebooks/{name}" for name in (*private, "a.md", "numbers/a.yaml")]
    subprocess.run(["git", "init", "--quiet"], cwd=tmp_path, check=True)
    asked = subprocess.run(["git", "check-ignore", *paths], cwd=tmp_path, capture_output=True)
    assert asked.stdout.decode().split() == paths[:3]
