"""The preview's reloading script, on a copy of the site that the test edits."""

import json
import shutil

from playwright.sync_api import expect

from support import ROOT


def test_a_reload_keeps_folds_tabs_controls_and_the_place(open_file, showcase, tmp_path):
    site = shutil.copytree(
        showcase.parent, tmp_path / "site", ignore=shutil.ignore_patterns("pyo*")
    )
    (site / "_preview").mkdir()
    shutil.copy(ROOT / "src/irtbook/preview/live.js", site / "_preview")

    def publish(version, html):
        script = f'<script src="/_preview/live.js" data-version="{version}" defer></script></head>'
        (site / "showcase.html").write_text(html.replace("</head>", script), "utf-8")
        (site / "state").write_text(
            json.dumps({"building": False, "failure": "", "version": version})
        )
        (site / "state").replace(site / "_preview/state.json")

    html = showcase.read_text("utf-8")
    publish("first", html)
    page = open_file(site / "showcase.html", over="http", height=500)
    page.get_by_label("Difficulty").press("Home")
    page.get_by_label("Steep").check()
    page.get_by_label("$5 or $6").check()
    page.get_by_label("Copies").select_option(label="9")
    page.get_by_label("No", exact=True).check()
    page.locator(".tabs > label", has_text="Second").click()
    page.get_by_text("A folded note").click()
    widget, place = page.locator(".widget").inner_text(), page.locator("#second").bounding_box()
    assert page.evaluate("scrollY") > 1000

    added = "<details><summary>New</summary></details>" + "<p>A new paragraph.</p>" * 20
    publish("second", html.replace("</h1>", f"</h1>{added}").replace("A typed table", "Retyped"))
    expect(page.get_by_text("Retyped")).to_be_visible()
    expect(page.locator(".feedback:visible")).to_contain_text("Look again.")
    assert page.locator(".widget").inner_text() == widget
    assert page.locator("main details[open]").count() == 1
    page.wait_for_function(
        "top => Math.abs(document.getElementById('second').getBoundingClientRect().top - top) < 2",
        arg=place["y"],
    )
