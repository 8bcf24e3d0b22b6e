"""Each failure has a clear message, keeps the last good site, and repeats until it is fixed."""

import re

import pytest

from courses import survey_csv

pytestmark = pytest.mark.slow

LESSON, LEDGER = "notebooks/lesson.md", "notebooks/numbers/lesson.yaml"


def fails(course, *messages):
    site, ledger = course.site(), course.read(LEDGER)
    run = course.snakemake()
    assert run.code == 1
    assert all(message in run.build_summary for message in messages), run.output
    assert "Traceback" not in run.output
    assert (course.site(), course.read(LEDGER)) == (site, ledger)
    return run.build_summary


def test_a_typed_number(reviewed):
    reviewed.edit(LESSON, "{{ aic:,.0f }}", "5,123")
    for _ in range(2):
        fails(reviewed, f"{LESSON}:12: the number 5,123 is typed", "quote(name=…)")
    assert reviewed.accept().code == 1
    reviewed.edit(LESSON, "5,123", "{{ aic:,.0f }}, no less")
    reviewed.build()
    assert b"no less" in reviewed.site()["lesson.html"]


def test_a_false_claim(reviewed):
    reviewed.edit(LESSON, "tree.aic < one.aic", "tree.aic > one.aic")
    fails(reviewed, "the claim 'better' is false", '"Three abilities fit better."')


def test_a_value_that_drifts_until_it_is_accepted(reviewed):
    old = re.search(r'aic: .*: "(.*)"}}', reviewed.read(LEDGER))[1]
    reviewed.write("survey.csv", survey_csv(seed=1))
    message = fails(reviewed, f"'aic' moved from {old} to ", "irtbook accept lesson")
    new = re.search(r"'aic' moved from \S+ to (\S+)", message)[1]
    assert f'"The AIC is {new}."' in message
    assert f"| aic | {old} | {new} |" in reviewed.accept("--dry-run", "--markdown").output
    fails(reviewed, "'aic' moved")

    assert f"moved from {old} to {new}" in reviewed.accept().output
    reviewed.build("publish")
    assert f">{new}</data>" in reviewed.site()["lesson.html"].decode()


def test_accept_cannot_change_a_published_figure(reviewed):
    published = "aic: {label: The AIC, published: 12}\n"
    reviewed.write("notebooks/published/lesson.yaml", published)
    assert reviewed.accept().code == 1
    fails(reviewed, "'The AIC' was published as 12 but regenerates as")
    assert reviewed.read("notebooks/published/lesson.yaml") == published


def test_a_new_value_is_a_draft_that_cannot_be_published(reviewed):
    reviewed.edit(LEDGER, "  aic:", "  other:")
    ledger = reviewed.read(LEDGER)
    assert "Drafts: lesson" in reviewed.build().build_summary
    assert b'class="quote draft"' in reviewed.site()["lesson.html"]
    refused = reviewed.snakemake("publish")
    assert refused.code == 1
    assert "lesson has unreviewed values (1)" in refused.build_summary
    assert reviewed.read(LEDGER) == ledger


def test_an_error_in_a_cell(reviewed):
    reviewed.edit(LESSON, "claim(better=tree.aic", "claim(better=tree.aik")
    fails(reviewed, f"{LESSON}:9: AttributeError")
    assert "has not been run" in reviewed.accept("lesson").output


def test_an_item_that_runs_against_its_scale(reviewed):
    reviewed.edit("config/config.yaml", "scale: 1-5", "scale: 1-5\n    reverse: [A4]")
    fails(reviewed, "Could not key survey", "A4")
