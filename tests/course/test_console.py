"""A build says little, and ends with what needs attention."""

import re

import pytest

pytestmark = pytest.mark.slow


def test_a_build_shows_its_table_and_a_line_for_each_job(reviewed):
    reviewed.edit("config/config.yaml", "datasets:", "title: Another\ndatasets:")
    planned = reviewed.build("--dry-run").output
    assert planned.count("Job stats:") == 1
    assert "\nassemble site: its title changed\n" in planned
    lines = [line for line in reviewed.build().output.splitlines()[1:] if line]
    assert lines[0] == "Job stats:"
    assert re.fullmatch("total +2", lines[-4])
    assert lines[-3:] == ["[1/2] assemble site", "[2/2] all", "Open results/site/index.html"]


def test_a_mistake_in_a_target_is_one_line(reviewed):
    run = reviewed.snakemake("results/fits/survey/tre.npz")
    assert run.code == 1
    assert [line for line in run.output.splitlines()[1:] if line] == [
        "The build failed.",
        "The config has no 'tre' under models. Did you mean 'tree'?",
    ]


def test_a_courses_own_rule_fails_in_snakemakes_words(reviewed):
    rule = '\nrule slides:\n    shell:\n        "exit 3"\n'
    reviewed.write("Snakefile", reviewed.read("Snakefile") + rule)
    run = reviewed.snakemake("site", "slides")
    assert "Error in rule slides" in run.output
    assert run.build_summary.startswith("The build failed.")
