import pytest

from courses import SURVEY, Course
from irtbook.course.definition import course
from irtbook.course.steps.pages import execute
from irtbook.course.steps.site import assemble


@pytest.fixture
def plan(tmp_path, monkeypatch):
    """Return a function that creates a one-lesson course and opens it, without running any job."""
    monkeypatch.chdir(tmp_path)

    def planned(code="pass", tags="", **config):
        config = {"datasets": {"a": SURVEY, "b": SURVEY}, **config}
        Course.create(tmp_path, config, lesson=f"```python{tags}\n{code}\n```")
        opened = course.Course.open()
        assert assemble.result(opened, "site").settings
        assert all(execute.result(opened, page).settings for page in opened.pages)
        return opened

    return planned
