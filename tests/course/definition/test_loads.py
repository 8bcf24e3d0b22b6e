"""The calls of `load` in a notebook decide which results are built."""

import pytest

from irtbook.course.steps.pages import execute


def loaded(plan, page="lesson"):
    loads = execute.result(plan, page).settings["loads"].values()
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
