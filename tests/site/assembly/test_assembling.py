"""What the site adds around its pages: the syllabus, links, words, search and downloads."""

import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import nbformat
import pytest
import yaml
from selectolax.lexbor import LexborHTMLParser

from irtbook.errors import ConfigError, PageError
from irtbook.site.assembly.assemble import CourseDetails, site_files
from irtbook.site.assembly.data_names import data_names, without_private_names
from irtbook.site.assembly.search import search_index
from irtbook.site.formats.rendered import RenderedPage
from irtbook.site.templates import THEME, macros
from irtbook.site.words import WORDS, Words

NOTEBOOK = nbformat.writes(nbformat.v4.new_notebook())


def lesson(name, body="", download="", numbers=0, **about):
    title = f"On {name}"
    body = f"<h1>{title}</h1><p>The lead.</p><p>More.</p>{body}"
    fields = ([], {}, numbers, 0, [], [], download, about, f"notebooks/{name}.md")
    return RenderedPage(name, title, "Q & A's <lead>.", body, *fields)


def site(*pages, left_out=None, **settings):
    sections = {page.name: "Lessons" for page in pages}
    course = CourseDetails("Trees", sections, left_out or {}, {}, **settings)
    return site_files(course, pages, Path("images"))


def page(files, name):
    return LexborHTMLParser(files[f"{name}.html"].decode())


def facts(html):
    return {each.text(): each.next.text() for each in html.css(".about dt")}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_about_box_follows_the_first_paragraph_and_links_related_lessons():
    second = lesson("b", module="<i>1</i>", status="new", authors=["X", "Y"], prerequisites=["a"])
    first = lesson("a", credit="After Z")
    files = site(first, second, lesson("c", prerequisites=["a", "b"]), lesson("d"))
    assert facts(page(files, "a")) == {"Credit": "After Z", "Leads to": "On b; On c"}
    assert facts(page(files, "b")) == {
        "Module": "<i>1</i>",
        "Status": "new",
        "Authors": "X, Y",
        "Read first": "On a",
        "Leads to": "On c",
    }
    assert page(files, "b").css_first("h1 + p + .about a").attributes["href"] == "a.html"
    assert not page(files, "d").css(".about")


@pytest.mark.parametrize(
    ("needs", "message"),
    [
        ({"week-1": [], "b": ["week1"]}, r"notebooks/b.md: .*'week1'.* Did you mean 'week-1'"),
        ({"a": ["a"]}, "notebooks/a.md: .* circle: a needs a"),
        ({"a": ["b"], "b": ["c"], "c": ["a"]}, "circle: a needs b needs c needs a"),
    ],
)
def test_an_unknown_or_circular_prerequisite_fails(needs, message):
    with pytest.raises(PageError, match=message):
        site(*(lesson(name, prerequisites=before) for name, before in needs.items()))


def test_a_broken_link_is_named_with_its_line():
    broken = replace(lesson("a", '<a href="b.html#gone">'), links={"b.html#gone": "a.md:7"})
    with pytest.raises(PageError, match=r"^a\.md:7: a\.html links to 'b\.html#gone'"):
        site(broken, lesson("b"))


def test_a_prerequisite_may_be_left_out_or_in_the_other_site():
    needy = lesson("a", prerequisites=["offline", "public"])
    html = page(site(needy, left_out={"offline": ["Fetch it."]}, other_pages=["public"]), "a")
    assert facts(html) == {"Read first": "offline; public"}
    assert [a.attributes["href"] for a in html.css(".about a")] == ["index.html#left-out"]


@pytest.mark.parametrize(
    ("repository", "path", "key"),
    [
        ("https://github.com/me/trees.git", "/me/trees/issues/new", "title"),
        ("https://gitlab.example.org/me/trees/", "/me/trees/-/issues/new", "issue[title]"),
    ],
)
def test_a_page_links_to_a_new_comment(repository, path, key):
    link = page(site(lesson("a"), repository=repository), "a").css_first(".actions a")
    address = urlsplit(link.attributes["href"])
    assert (address.path, parse_qs(address.query)[key]) == (path, ["Comment on “On a”"])


def test_an_assistant_starts_from_the_summary_and_is_off_by_default():
    assert b"http" not in site(lesson("a"))["a.html"]
    files = site(lesson("a"), assistant="https://example.org/new?q={prompt}&model=1")
    query = parse_qs(urlsplit(page(files, "a").css_first(".actions a").attributes["href"]).query)
    assert "“On a” of the course “Trees”. It begins: Q & A's <lead>." in query["q"][0]
    assert query["model"] == ["1"]


def test_the_footer_counts_checked_numbers_only_if_there_are_any():
    files = site(lesson("a", numbers=1), lesson("b", numbers=1200))
    assert "checked" not in page(files, "index").css_first("footer").text()
    assert "checked 1 number on" in page(files, "a").text()
    assert "checked 1,200 numbers on" in page(files, "b").text()


def test_a_notebook_comes_with_the_wheel_that_its_first_cell_installs():
    wheel = "irtbook-1.2+h3-py3-none-any.whl"
    with zipfile.ZipFile(packed := Path("irtbook.whl"), "w") as archive:
        archive.writestr("irtbook-1.2+h3.dist-info/RECORD", "")
    files = site(lesson("a", download=NOTEBOOK), lesson("b"), wheel=packed, handouts=["x/a.pdf"])
    notebook = nbformat.reads(files["notebooks/a.ipynb"].decode(), 4)
    nbformat.validate(notebook)
    assert f'"{wheel}"' in notebook.cells[0].source and "%pip install" in notebook.cells[0].source
    assert files[f"notebooks/{wheel}"] == packed
    links = [a.attributes["href"] for a in page(files, "a").css("footer a")]
    assert links == ["notebooks/a.ipynb", "handouts/a.pdf", f"notebooks/{wheel}"]
    assert not page(files, "b").css("footer a")
    assert not [name for name in site(lesson("b"), wheel=packed) if name.startswith("notebooks")]


def test_a_panel_names_no_private_file():
    sources = {"clinic": {"file": "data/s3cret.csv"}, "open": {"file": "a.csv", "public": True}}
    files = ["s3cret.csv", "a.csv", "s3cret-marks.csv", "cells"]  # The download has the last name.
    given = [*(f"Data: {name}, SHA-256 0f" for name in files), "Seed of this page: 1"]
    origins = {"a": {"origins": [{"sources": given}, {"sources": None}], "cells": {}}}
    shown = replace(lesson("a", download=NOTEBOOK), origins=origins)
    (first, second) = without_private_names(shown, data_names({"sources": sources})).origins["a"][
        "origins"
    ]
    assert first["sources"] == ["Data: clinic", given[1], "Data: …", *given[3:]]
    assert second["sources"] is None
    assert b"s3cret" not in site(shown, data_names=data_names({"sources": sources}))["a.html"]


def test_the_logo_and_the_style_sheet_come_with_what_the_sheet_names():
    Path("look/fonts").mkdir(parents=True)
    for name in ("look/Crest.PNG", "look/fonts/a b.woff2", "look/private.txt"):
        Path(name).touch()
    Path("look/own.css").write_text(
        '@import "fonts/all.css"; /* url(gone.png) */ a { background: url(data:,x), url(#a) }'
    )
    Path("look/fonts/all.css").write_text('@font-face { src: url("a%20b.woff2?v=1") }')
    files = site(lesson("a"), logo="look/Crest.PNG", style_sheet="look/own.css")
    own = {name for name in files if name.startswith("assets/own/")}
    assert own == {f"assets/own/{name}" for name in ("own.css", "fonts/all.css", "fonts/a b.woff2")}
    html = page(files, "a")
    assert html.css("link[rel=stylesheet]")[-1].attributes["href"] == "assets/own/own.css"
    assert files[html.css_first(".bar img").attributes["src"]] == Path("look/Crest.PNG")


@pytest.mark.parametrize(
    ("settings", "css", "message"),
    [
        ({"logo": "logo.png"}, "", "logo: there is no file logo.png"),
        ({"logo": "logo.pdf"}, "", "a browser cannot show logo.pdf"),
        ({"style_sheet": "own.css"}, "a { b: url(x.png) }", "names x.png, but there is no file"),
        ({"style_sheet": "own.css"}, "a { b: url(../x.png) }", "which is outside"),
        ({"language": "de"}, "", "has its words in en and es, not in 'de'"),
        ({"words": {"contnets": "x"}}, "", "Did you mean 'contents'"),
        ({"words": {"numbers": "{n} Zahlen"}}, "", "cannot fill in {n}. Its fields are: count"),
        ({"words": {"numbers": {"one": "x"}}}, "", "a text for 'other'"),
    ],
)
def test_a_wrong_setting_is_named(settings, css, message):
    Path("own.css").write_text(css)
    with pytest.raises(ConfigError, match=re.escape(message)):
        site(lesson("a"), **settings)


def test_every_word_is_in_both_languages_with_the_same_fields():
    for key, wordings in yaml.load(WORDS.read_text("utf-8"), yaml.BaseLoader).items():
        assert list(wordings) == ["en", "es"], key
        english, spanish = (set(re.findall(r"\{\w+\}", str(w))) for w in wordings.values())
        assert english == spanish, key


def test_every_word_that_the_theme_asks_for_is_there():
    asking = re.compile(r"""\b(?:words|say)\(["'](\w+)["'][,)]|(?<![.\w])words\.(?!js)(\w+)""")
    for path in [*THEME.glob("templates/*"), *THEME.glob("assets/*.js")]:
        keys = {"".join(found) for found in asking.findall(path.read_text("utf-8"))}
        if path.suffix == ".j2":  # In a template, `words.language` is an attribute of `Words`.
            keys = {key for key in keys if not hasattr(Words(), key)}
        assert keys - Words().all.keys() == set(), path.name


def test_all_of_the_themes_text_comes_from_words_yaml():
    marked = dict.fromkeys(Words().all, "§")
    live = macros("live", Words("xx", marked)).cell("", "")
    first = lesson("a", str(live), NOTEBOOK, 2, module="§", prerequisites=["index"])
    settings = {"repository": "https://a.example/b", "assistant": "https://a.example/{prompt}"}
    html = page(site(first, language="xx", words=marked, **settings), "a")
    html.strip_tags(["script"])
    labels = [each.attributes["aria-label"] for each in html.css("[aria-label]")]
    own = {"Trees", "On", "a", "The", "lead", "More"}
    assert set(re.findall(r"[A-Za-z]+", " ".join([html.text(separator=" "), *labels]))) == own


def test_a_course_in_spanish():
    files = site(lesson("a", numbers=1200), language="es-MX", words={"next": "Sigue"})
    html = page(files, "a")
    assert html.root.attributes["lang"] == "es-MX"
    assert "Lecciones" in html.text() and "1\u202f200 números" in html.text()
    assert page(files, "index").css_first("[rel=next] small").text() == "Sigue"
    assert b'"copy": "Copiar"' in files["assets/words.js"]


@pytest.mark.parametrize(
    ("html", "passages"),
    [
        ("<table><tr><th>A</th><td>1</td><td><data>2.5</data></td></tr></table>", ["A | 1 | 2.5"]),
        ("<p>un<em>broken</em> 10<sup>3</sup> 4<br>5</p>", ["unbroken 10^3 4 5"]),
        ("<ul><li>a<ul><li>b</li></ul>c</li></ul>", ["a c", "b"]),
        (
            "<p><math><mfrac><mn>1</mn><mrow><mn>2</mn><mo>+</mo><mi>𝜃</mi></mrow></mfrac></math>",
            ["1/(2+θ)"],
        ),
        ('<p>Ask</p><div class="feedback"><p>Yes</p></div><div class="code">x</div>', ["Ask"]),
    ],
)
def test_the_index_keeps_words_whole_and_numbers_apart(html, passages):
    [indexed] = json.loads(search_index([("a", "A", html)]).partition("=")[2].rstrip(";\n"))
    assert [text for section in indexed["sections"] for _, text in section] == passages
