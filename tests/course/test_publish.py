"""What publish refuses, what a preview may do alone, and what no command may delete."""

import shutil

import pytest

from irtbook.course.definition.course import Course
from irtbook.course.refresh import refresh, watched
from irtbook.course.steps.site import refuse_unfit_site
from irtbook.errors import PageError

pytestmark = pytest.mark.slow


@pytest.fixture
def here(reviewed, monkeypatch):
    monkeypatch.chdir(reviewed.root)
    return reviewed


def test_an_edited_page_is_refused_and_a_build_puts_it_back(here):
    site = here.site()
    here.edit("results/site/lesson.html", "midpoint", "peak")
    refused = here.snakemake("publish")
    assert refused.code == 1
    assert "results/site/lesson.html was edited after it was built" in refused.build_summary
    assert refresh() is None
    assert here.site() == site


def test_a_stray_file_is_refused_unless_it_is_listed(here):
    for name in ("CNAME", ".git/HEAD", "talks/cv.pdf"):
        here.write(f"results/site/{name}", "mine")
    with pytest.raises(PageError) as refusal:
        refuse_unfit_site(Course.open())
    (reason,) = str(refusal.value).splitlines()[1:]
    assert "results/site/talks/cv.pdf was not made by the build" in reason
    here.edit("config/config.yaml", "datasets:", "site_extras: [talks]\ndatasets:")
    refuse_unfit_site(Course.open())


def test_a_long_steps_result_is_verified_by_its_content(here):
    fits = here.root / "results/fits/survey"
    shutil.copyfile(fits / "tree_one_theta.npz", fits / "tree.npz")
    with pytest.raises(PageError, match=r"out of date, as results/fits/survey/tree.npz changed"):
        refuse_unfit_site(Course.open())
    assert "fit survey tree: results/fits/survey/tree.npz was altered" in here.build("-n").output


def test_a_refresh_gives_a_builds_bytes_and_leaves_it_nothing_to_do(here, tmp_path):
    here.edit("notebooks/lesson.md", "is the midpoint", "is the middle")
    here.edit("config/config.yaml", "datasets:", "title: Another\ndatasets:")
    built = here.copy(tmp_path / "built")
    built.build()
    assert refresh() is None
    assert here.site() == built.site()
    assert here.would_run() == set()


def test_a_refresh_fails_as_a_build_does_and_knows_when_it_takes_snakemake(here):
    assert {here.root / "survey.csv", here.root / "notebooks"} <= watched()
    here.edit("notebooks/lesson.md", "{{ aic:,.0f }}", "5,123")
    with pytest.raises(PageError, match=r"^Page lesson:\nnotebooks/lesson.md:12: .*5,123"):
        refresh()
    here.write("survey.csv", here.read("survey.csv") + "1,1,1,1,1,1\n")
    assert refresh() == "execute lesson must run, as survey.csv changed"
    here.write("Snakefile", here.read("Snakefile") + "\n")
    assert refresh() == "Snakefile changed"


def test_the_workflow_passes_snakemakes_lint(reviewed):
    reviewed.build("--lint")


def test_a_site_that_is_a_link_to_a_web_folder_keeps_its_owners_files(here, tmp_path):
    web, theirs = tmp_path / "www", ["cv.pdf", "CNAME", ".git/HEAD", "assets/mine.css"]
    shutil.rmtree("results/site")
    for name in theirs:
        here.write(web / name, "mine")
    (here.root / "results/site").symlink_to(web)
    assert refresh() is None
    assert (web / "about.html").exists()
    (here.root / "notebooks/about.md").unlink()
    assert refresh() is None
    assert not (web / "about.html").exists()
    here.build("--delete-all-output")
    assert [here.read(web / name) for name in theirs] == ["mine"] * 4
