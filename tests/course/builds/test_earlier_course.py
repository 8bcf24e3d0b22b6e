"""A course that irtbook 0.1.0 made, built and accepted still builds. Its files are unedited."""

import shutil
from pathlib import Path

import pytest

from courses import Course, survey_csv

pytestmark = pytest.mark.slow

MADE = Path(__file__).with_name("made-with-0.1")


def test_it_builds_unchanged_and_can_keep_its_tree_report(tmp_path):
    course = Course(shutil.copytree(MADE, tmp_path / "course"))
    course.write("data/survey.csv", survey_csv())
    # Version 0.1.0 reviewed no figure's data and had no full report, so both pages are drafts.
    assert "Drafts: anger, report-survey." in course.build().build_summary
    assert b">409</data>" in course.site()["anger.html"]
    for path in filter(Path.is_file, MADE.rglob("*")):
        assert (course.root / path.relative_to(MADE)).read_bytes() == path.read_bytes()

    course.write("config/config.yaml", course.read("config/config.yaml") + "    report: tree\n")
    course.build()
    assert course.accept().code == 0
    assert "gain: {value: 408.957241, shown:" in course.read("notebooks/numbers/anger.yaml")
