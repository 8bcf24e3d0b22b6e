"""The config's settings for pages apply to the site and to the handouts."""

import io
import zipfile

import pytest
from pypdf import PdfReader

from courses import Course

pytestmark = pytest.mark.slow

CONFIG = {
    "language": "es",
    "logo": "brand/logo.svg",
    "style_sheet": "brand/ours.css",
    "constants": ["42 credits"],
    "csl": "brand/shouting.csl",
    "handouts": ["pdf"],
}
FILES = {
    "brand/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>',
    "brand/ours.css": "h1 { color: teal }",
    "brand/shouting.csl": """
        <style xmlns="http://purl.org/net/xbiblio/csl" class="in-text" version="1.0">
          <info><title>Shouting</title><id>shouting</id></info>
          <citation><layout suffix="!"><text variable="title"/></layout></citation>
          <bibliography><layout><text variable="title"/></layout></bibliography>
        </style>
    """,
    "notebooks/references.bib": "@book{mine, title = {Measuring}, author = {Doe, J.}, year = 2001}",
    "notebooks/week-1.qmd": """
        ---
        title: The first week
        ---

        ```{python}
        import matplotlib.pyplot as plt
        plt.plot(marks := [10, 20, 30]);
        ```

        The best of `{python} len(marks)` marks earns 42 credits [@mine].
    """,
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course.create(tmp_path_factory.mktemp("settings"), CONFIG)
    for name, text in FILES.items():
        course.write(name, text)
    course.build("site", "handouts")
    return course


def test_the_site(course):
    site = course.site()
    page = site["week-1.html"].decode()
    for part in ('<html lang="es"', ">3</data>", "Measuring!", 'href="handouts/week-1.pdf"'):
        assert part in page
    for own in ("brand/logo.svg", "brand/ours.css"):
        (name,) = [name for name in site if site[name].decode("latin-1") == FILES[own]]
        assert f'"{name}' in page
    assert "handouts/week-1.docx" not in site
    assert "image/svg+xml" in course.read("results/executed/week-1.ipynb")


def test_the_handouts(course):
    (page,) = PdfReader(io.BytesIO(course.site()["handouts/week-1.pdf"])).pages
    assert "The best of 3 marks earns 42 credits Measuring!" in page.extract_text()
    with zipfile.ZipFile(course.root / "results/handouts/week-1.docx") as word:
        assert b"Measuring!" in word.read("word/document.xml")


def test_what_an_edit_to_each_file_reruns(course, tmp_path):
    edited = course.copy(tmp_path / "edited")
    edited.edit("brand/ours.css", "teal", "navy")
    assert edited.would_run() == {"assemble"}
    edited.edit("brand/shouting.csl", "!", "?")
    assert edited.would_run() == {"render", "typeset", "assemble"}
