"""The real course as a student meets it: with real keys and clicks, from disk and from a server."""

import json
import re
import shutil
import subprocess
from decimal import Decimal

import pytest
from playwright.sync_api import expect

both_ways = pytest.mark.parametrize("over", ["disk", "http"])


def search(page, words):
    page.get_by_label("Search the course").click()
    page.keyboard.press("Control+a")
    page.keyboard.type(words)
    hits = page.locator(".hits a")
    expect(hits.first).to_be_visible()
    return hits


def printed(page):
    """Print the page to PDF, and return the text of each sheet."""
    command, pdf = ["pdftotext", "-raw", "-", "-"], page.pdf(format="A4")
    return subprocess.run(command, input=pdf, capture_output=True).stdout.decode().split("\f")


def letters(text):
    return re.sub(r"[^a-z]", "", text.lower())


@both_ways
def test_search_works_by_keyboard_and_tab_leaves_it(visit, over):
    page = visit("index", over=over, beside="pohnpei")
    hits = search(page, "Poisson")
    expect(hits.first).to_contain_text("Poisson")
    page.keyboard.press("Tab")
    expect(page.locator(".colours")).to_be_focused()
    expect(hits.first).to_be_hidden()
    page.keyboard.press("Shift+Tab")
    expect(hits.first).to_be_visible()
    for key in ("ArrowDown", "ArrowUp", "ArrowDown"):
        page.keyboard.press(key)
    expect(hits.first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".found")).to_contain_text("Poisson")
    expect(page.locator(".found")).to_be_focused()


@pytest.mark.parametrize(
    ("words", "passage"),
    [
        ("person's", "person’s"),
        ("theta", "θ|𝜃"),
        ("EAP", r"\bEAP"),
        ("dif", r"\bDIF\b"),  # the whole word, before a heading's "differs"
        ("recovery scores with the truth per node", "Recovery: scores with the truth, a θ per"),
        ("empty cells do no harm", "The empty cells do no harm"),  # in a fold
        ("does not invent correlations", "does not invent correlations"),  # in a second tab
    ],
)
def test_the_first_hit_is_the_passage_in_view_and_unfolded(visit, words, passage):
    page = visit("index", beside="pohnpei")
    search(page, words).first.click()
    expect(page.locator(".found")).to_contain_text(re.compile(passage))
    expect(page.locator(".found")).to_be_in_viewport(ratio=0.9)


def test_an_excerpt_keeps_a_rows_numbers_apart(visit):
    page = visit("irtrees")
    cells = page.locator("#tbl-recovery tbody tr").first.locator("th, td").all_inner_texts()
    row = " | ".join(cells)
    expect(search(page, " ".join(cells)).first).to_contain_text(row)


@both_ways
def test_the_notebook_is_saved_and_knows_where_its_wheel_is(visit, site, over):
    page = visit("irtrees", over=over)
    for link in page.locator('a[href$=".ipynb"]').all():  # in the text, and under it
        with page.expect_download(timeout=10_000) as saving:
            link.click()
        assert saving.value.suggested_filename == "irtrees.ipynb"
    assert page.url.endswith("irtrees.html")
    first = json.loads(saving.value.path().read_bytes())["cells"][0]["source"]
    assert f'site = "{page.url.removesuffix("irtrees.html")}notebooks/"' in first
    assert (site / "notebooks" / re.search(r'wheel = "(.+\.whl)"', first)[1]).is_file()


@pytest.mark.parametrize("name", ["irtrees", "pohnpei", "report-verbal_aggression_binary"])
def test_print_has_every_tab_and_answer_and_keeps_captions_with_figures(visit, needs, name):
    needs(shutil.which("pdftotext"), "pdftotext")
    page = visit(name)
    # Take the opening words of each hidden paragraph, up to its first formula or quoted number.
    openings = "all => all.map(each => each.firstChild.nodeValue?.slice(0, 40) ?? '')"
    hidden = page.locator(":is(.panel, .reveal, .feedback, .callout) > p").evaluate_all(openings)
    # A mark beside each caption and each picture shows the sheet that it is printed on.
    figures = page.locator("figure").evaluate_all(
        """all => all.map((figure, number) => {
            const body = figure.querySelector('.picture, tbody tr > *, .controls');
            for (const part of [figure.querySelector('figcaption'), body ?? figure]) {
                part.style.position = 'relative';
                part.insertAdjacentHTML('beforeend',
                    `<b style="position:absolute;top:0;right:0;font-size:4px">@${number}@</b>`);
            }
            return number;
        })"""
    )
    sheets = printed(page)
    whole = letters("".join(sheets))
    assert hidden and [text for text in hidden if letters(text) not in whole] == []
    parted = [n for n in figures if not any(sheet.count(f"@{n}@") == 2 for sheet in sheets)]
    assert figures and parted == []


def test_a_long_table_repeats_its_headings_in_print(open_file, showcase, needs):
    needs(shutil.which("pdftotext"), "pdftotext")
    page = open_file(showcase.with_name("hands-on.html"))
    page.locator("#tbl-counts tbody").evaluate("body => body.innerHTML = body.innerHTML.repeat(20)")
    sheets = [sheet for sheet in printed(page) if "within 0.19" in sheet]
    assert len(sheets) > 1 and all("Margin" in sheet for sheet in sheets)


def test_a_link_into_a_tab_works_every_time(visit):
    page = visit("irtrees")
    link, table = page.locator('a[href="#tbl-recovery"]').first, page.locator("#tbl-recovery")
    for _ in range(2):
        link.click()
        expect(table).to_be_in_viewport()
        page.locator(".tabs > label", has_text="All correlations zero").click()
        expect(table).to_be_hidden()


def test_a_sorted_table_says_so_and_has_a_way_back(visit):
    figure = visit("irtrees").locator("#tbl-recovery")
    assert not re.search(r"\b(last|first) \w* ?rows?\b", figure.locator("figcaption").inner_text())
    names, header = figure.locator("tbody th"), figure.locator(".sort").last
    original = names.all_inner_texts()
    header.click()
    assert names.all_inner_texts() != original
    expect(figure.locator(".sorted")).to_contain_text("original order")
    figure.get_by_role("button", name="Restore it").click()
    expect(names).to_have_text(original)
    for _ in range(3):
        header.press("Enter")
    expect(names).to_have_text(original)


def test_every_verdict_on_a_published_figure_follows_from_the_numbers_shown(visit):
    def number(text):
        return Decimal(re.sub(r"[,%±+]", "", text).replace("−", "-"))

    rows = (
        visit("reproduction")
        .locator("article tbody tr")
        .evaluate_all("rows => rows.map(row => [...row.cells].map(cell => cell.textContent))")
    )
    assert rows
    for row in rows:
        _, published, regenerated, difference, verdict = row
        distance = number(regenerated) - number(published)
        half_digit = Decimal(5).scaleb(number(published).as_tuple().exponent - 1)
        assert number(difference) == distance, row
        if verdict.startswith("within"):
            assert half_digit <= abs(distance) <= number(verdict.split()[1]), row
        else:
            assert verdict == f"rounds to {published}" and abs(distance) <= half_digit, row


def test_no_two_lines_of_a_widget_look_alike(visit):
    lines = visit("irtrees").locator("#wgt-curves polyline")
    pens = lines.evaluate_all("all => all.map(line => getComputedStyle(line).stroke)")
    colours = [tuple(map(int, re.findall(r"\d+", pen))) for pen in pens]
    blues = [(red, green, blue) for red, green, blue in colours if blue > green > red + 50]
    assert len(set(colours)) == 5 and len(blues) == 1


def test_the_front_pages_footer_has_no_zero_count_and_no_notebook(visit):
    assert not re.search(
        r"\b0 (number|claim)|notebook", visit("index").locator("footer").inner_text()
    )
