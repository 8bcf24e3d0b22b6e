"""What the config and the notebooks are taken to mean, before any job runs."""

import json
import subprocess

import pytest

from courses import SURVEY, Course
from irtbook.course.definition import course
from irtbook.course.definition.config import read_config
from irtbook.course.distribution.starter import create_course
from irtbook.course.steps.analyses import heldout
from irtbook.course.steps.pages import execute
from irtbook.course.steps.site import assemble, left_out
from irtbook.errors import IrtbookError


@pytest.fixture
def plan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def planned(code="pass", tags="", **config):
        config = {"datasets": {"a": SURVEY, "b": SURVEY}, **config}
        Course.create(tmp_path, config, lesson=f"```python{tags}\n{code}\n```")
        opened = course.Course.open()
        assert assemble.at(opened, "site").settings
        return opened

    return planned


def loaded(plan, page="lesson"):
    loads = execute.at(plan, page).settings["loads"].values()
    return [f"{step} {'/'.join(names)}" for results in loads for step, *names in results]


@pytest.mark.parametrize(
    ("code", "jobs"),
    [
        ('x = load.fit("a", "tree").aic; load.responses("b")', ["fit a/tree", "key b"]),
        ('%time 1\nname = "a"\nload.pseudo_items(name)', ["recode a"]),
        ('[load.fit(d, m) for d in "ab" for m in ["pcm"]]', ["fit a/pcm", "fit b/pcm"]),
        ('M = {"P": "pcm"}\n{k: load.heldout("a", m) for k, m in M.items()}', ["heldout a/pcm"]),
        ('for m in ("", "g"):\n    load.fit("a", f"{m}pcm")', ["fit a/pcm", "fit a/gpcm"]),
        ('# load.fit("a", "tree")\n"load.fit(x)"', []),
    ],
)
def test_loading_a_result_asks_for_it(plan, code, jobs):
    assert loaded(plan(code)) == jobs


def test_one_notebook_gives_a_page_for_each_set_of_parameters(plan):
    pages = {name: {"notebook": "lesson", "parameters": {"data": name}} for name in "ab"}
    planned = plan(
        'data = "a"\n```\n\n```python\nload.dataset(data)', ' tags=["parameters"]', pages=pages
    )
    assert list(planned.pages) == ["a", "b"]
    assert loaded(planned, "b") == ["key b"]


def test_models_share_folds_and_datasets_do_not(plan):
    planned, pairs = plan(), [("a", "tree"), ("a", "pcm"), ("b", "pcm")]
    seeds = [heldout.at(planned, *names).settings["seed"] for names in pairs]
    assert seeds[0] == seeds[1] != seeds[2]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"code": 'load.fit("a", "tre")'}, "lesson.md:2: .* no 'tre' .* Did you mean 'tree'"),
        ({"code": 'load.fits("a", "tree")'}, "Did you mean 'fit'"),
        ({"code": 'load.fit("a")'}, "takes these names: dataset, model"),
        ({"code": 'x = "a"\nx = input()\nload.dataset(x)'}, "lesson.md:4: the build cannot tell"),
        (
            {"code": "size = 1", "tags": ' tags=["parameters"]',
             "pages": {"lesson": {"parameters": {"sise": 2}}}},
            "has no parameter 'sise'. Did you mean 'size'",
        ),
        ({"pages": {"lesson": {"parameters": {"size": 2}}}}, "has no parameter 'size'"),
        ({"pages": {"leson": None}}, "Did you mean 'lesson'"),
        ({"titel": "A"}, "unknown key 'titel'. Did you mean 'title'"),
        ({"datasets": {"a": SURVEY | {"revers": []}}}, "datasets.a has .* Did you mean 'reverse'"),
        ({"datasets": {"a": {"sorce": "x"}}}, "Did you mean 'source'"),
        ({"datasets": {"a": SURVEY | {"report": "three"}}}, "datasets.a.report .* mean 'tree'"),
        ({"datasets": {"../a": SURVEY}}, "letters, digits, hyphens"),
        ({"models": {"m": {"famly": "tree"}}}, "models.m has .* Did you mean 'family'"),
        ({"seed": "one"}, "seed: 'one' is not of type 'integer'"),
    ],
)  # fmt: skip
def test_a_mistake_is_named(plan, arguments, message):
    with pytest.raises(IrtbookError, match=message):
        plan(**arguments)


def test_a_config_as_windows_saves_it_with_an_emptied_section(tmp_path):
    text = "title: Été\r\nsimulations:\r\n#  power: {}\r\n"
    (tmp_path / "config.yaml").write_bytes(text.encode("utf-8-sig"))
    assert read_config(tmp_path / "config.yaml") == {"title": "Été"}


@pytest.mark.parametrize("public", [False, True])
def test_the_site_gives_an_unreachable_address_only_if_it_is_public(plan, public):
    source = {"url": "http://127.0.0.1:1/a.csv?token=s3cret", "sha256": "0" * 64, "public": public}
    planned = plan('load.dataset("a")', datasets={"a": SURVEY | {"source": source}})
    assert "s3cret" in left_out(planned, "site")["lesson"][0]
    assert ("s3cret" in json.dumps(assemble.at(planned, "site").settings)) == public


def test_a_repeated_key_is_refused(tmp_path):
    (tmp_path / "config.yaml").write_text("datasets:\n  a: {}\n  a: {}\n")
    with pytest.raises(IrtbookError, match="line 3 repeats the key 'a'"):
        read_config(tmp_path / "config.yaml")


@pytest.mark.slow
def test_snakemake_shows_a_mistake_without_a_traceback(tmp_path):
    run = Course.create(tmp_path, {"titel": "A"}).snakemake()
    assert run.code == 1
    assert run.output.splitlines()[-1].count("Did you mean 'title'?")
    assert "Traceback" not in run.output


def test_notebooks_count_up_and_an_empty_one_is_no_lesson(plan, tmp_path):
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
    assert list(assemble.at(planned, "site").settings["sections"]) == ["a", "lesson"]
    assert list(assemble.at(planned, "solutions").settings["sections"]) == ["key", "exam-solutions"]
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
