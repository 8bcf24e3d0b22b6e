"""`irtbook preview` rebuilds the site after each save and updates the page in the browser."""

import json
import os
import re
import signal
import threading
import urllib.request
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from courses import finished, wait_for
from manual import commands

LESSON, LONG = "notebooks/lesson.md", 300_000


@contextmanager
def previewing(course):
    """Run the preview, and yield its address and a growing list of the lines that it prints."""
    (command,) = commands("course.md", "Preview")
    preview = course.start(*command.split(), "--port", "0", "--no-browser")
    lines = []
    relay = threading.Thread(target=lambda: [lines.append(line) for line in preview.stdout])
    relay.start()
    try:
        address = re.search(r"http://\S+", wait_for(lambda: lines)[0])[0]
        sockets = psutil.Process(preview.pid).net_connections()
        assert [socket.laddr.ip for socket in sockets] == ["127.0.0.1"]
        wait_for(lambda: not state(address)["building"])
        yield address, lines
    finally:
        os.killpg(preview.pid, signal.SIGINT)
        relay.join(60)
        run = finished(preview)
    assert run.code == 0
    assert "Traceback" not in "".join(lines)


def served(address):
    with urllib.request.urlopen(address) as response:
        return response.read().decode()


def state(address):
    return json.loads(served(f"{address}_preview/state.json"))


@pytest.mark.slow
def test_a_prose_edit_gives_a_builds_bytes_without_snakemake(reviewed):
    with previewing(reviewed) as (address, lines):
        lines.clear()
        reviewed.edit(LESSON, "is the midpoint", "is the very middle")
        wait_for(lambda: "is the very middle" in served(f"{address}lesson.html"))
        reviewed.write("notebooks/about.md", "# About us")
        wait_for(lambda: "About us" in served(address) and not state(address)["building"])
        assert set(lines) == {"The site is up to date.\n"}
    previewed = reviewed.site()
    assert not reviewed.would_run()
    reviewed.build("--forcerun", "check", "render")
    assert reviewed.site() == previewed


@pytest.mark.slow
def test_a_save_cancels_an_endless_loop_and_no_failure_is_shown(reviewed):
    began = reviewed.root / "notebooks/began.txt"
    cell = "# Loop\n\n{}\n\n```python\nopen('began.txt', 'w').close()\nwhile {}:\n    pass\n```\n"
    with previewing(reviewed) as (address, lines):
        reviewed.write("notebooks/about.md", cell.format("Endless.", "True"))
        wait_for(began.exists)
        reviewed.write("notebooks/about.md", cell.format("Saved once.", "0"))
        wait_for(lambda: "starts again" in "".join(lines))
        reviewed.write("notebooks/about.md", cell.format("Saved twice.", "False"))

        def settled():
            now = state(address)
            assert not now["failure"]
            return not now["building"] and "Saved twice." in served(f"{address}about.html")

        wait_for(settled)  # It settles although the lesson writes a file on every run.


@pytest.mark.slow
def test_a_save_reloads_the_page_or_shows_the_failed_check(reviewed, browser):
    page = browser.new_page()
    with previewing(reviewed) as (address, _):
        page.goto(f"{address}lesson.html")
        panel, site = page.locator("#preview"), reviewed.site()

        reviewed.edit(LESSON, "is the midpoint", r"is the \<b>midpoint of 77")
        expect(panel).to_contain_text(f"{LESSON}:12: the number 77 is typed", timeout=LONG)
        expect(panel).to_contain_text("<b>midpoint")
        assert panel.locator("b").count() == 0
        expect(page.locator("article")).to_contain_text("is the midpoint")
        assert reviewed.site() == site

        reviewed.edit(LESSON, r"\<b>midpoint of 77", "very middle")
        expect(page.locator("article")).to_contain_text("is the very middle", timeout=LONG)
        expect(panel).to_be_hidden()
        assert not any(b"_preview" in content for content in reviewed.site().values())

        # The data file is watched too, though it is outside notebooks/.
        reviewed.edit("survey.csv", "A6\n", "A6\n9,9,9,9,9,9\n")
        expect(panel).to_contain_text("Could not key survey", timeout=LONG)
    expect(panel).to_contain_text("The preview has stopped", timeout=LONG)
    page.close()
