"""The lecture's widgets, quizzes and tabs, against values worked out here from the formulas."""

import math
from itertools import product

import pandas as pd
import pytest
from playwright.sync_api import expect

NESTED = {1: (1, 0, 1), 2: (1, 0, 0), 3: (0,), 4: (1, 1, 0), 5: (1, 1, 1)}
NODES = ("side", "direction", "extreme")
DIFFICULTIES = (-1.2, -0.9, 0.5)
HIGHLIGHT = "rgb(0, 114, 178)"

# Reads all that a widget shows in one call to the browser, because there are hundreds of states.
SHOWN = """widget => {
    const all = (selector, from = widget) => [...from.querySelectorAll(selector)];
    return {
        readout: all('.readout data').map(each => each.innerText),
        positions: all('.position').map(each => each.innerText),
        lines: all('polyline').map(line => [...line.points].map(point => [point.x, point.y])),
        tables: all('tbody').map(b => [...b.rows].map(r => [...r.cells].map(c => c.innerText))),
        marker: all('.marker').map(each => parseFloat(each.style.left)),
    };
}"""


def probability(rating, *thetas):
    yes = [1 / (1 + math.exp(b - theta)) for theta, b in zip(thetas, DIFFICULTIES, strict=True)]
    return math.prod(p if said else 1 - p for p, said in zip(yes, NESTED[rating], strict=False))


def expected_sum(*thetas):
    return 10 * sum(rating * probability(rating, *thetas) for rating in NESTED)


def text(value, spec="g"):
    return format(value, f"z{spec}").replace("-", "−")


def halves(low, high):
    return [step / 2 for step in range(2 * low, 2 * high + 1)]


def sweep(page, slider, positions):
    """Step through a slider's positions by keyboard."""
    for position in positions:
        slider.press("Home") if position == positions[0] else page.keyboard.press("ArrowRight")
        yield position


def assert_line(points, function, *arguments):
    assert (points[0][0], points[-1][0]) == (-4, 4)
    wanted = [function(x, *arguments) for x, _ in points]
    assert [y for _, y in points] == pytest.approx(wanted, rel=1e-3, abs=1e-6)


@pytest.fixture
def page(visit):
    return visit("irtrees")


def test_the_path_lights_up_and_lists_its_pseudo_items(page):
    widget = page.locator("#wgt-path")
    lit_boxes = f"""widget => [...widget.querySelectorAll('svg text')].filter(label => {{
        const box = label.parentNode.querySelector('path');
        return box && getComputedStyle(box).fill === '{HIGHLIGHT}';
    }}).map(label => label.textContent)"""
    for shape in ("Linear", "Nested"):
        widget.get_by_label(shape, exact=True).check()
        widget.get_by_label("1", exact=True).click()
        for rating in NESTED:
            if shape == "Nested":
                path = dict(zip(NODES, NESTED[rating], strict=False))
            else:
                path = {f"step{k}": int(rating > k) for k in range(1, min(rating, 4) + 1)}
            shown = widget.evaluate(SHOWN)
            assert shown["tables"] == [[[node, str(said)] for node, said in path.items()]]
            assert shown["readout"] == [str(len(path))]
            lit = [str(rating), *(f"{node}?" for node in path)]
            assert sorted(widget.evaluate(lit_boxes)) == sorted(lit)
            page.keyboard.press("ArrowRight")
    widget.get_by_label("Nested", exact=True).press("ArrowRight")
    expect(widget.locator("tbody th")).to_have_text(["step1"])


def test_the_category_curves_follow_both_sliders_and_the_switch(page):
    widget = page.locator("#wgt-curves")
    sliders = [widget.get_by_label(label, exact=True) for label in ("Side θ", "Extreme θ")]

    def check(side, extreme, tied):
        def height(content, rating):
            thetas = [content] * 3 if tied else [side, content, extreme]
            return probability(rating, *thetas)

        shown = widget.evaluate(SHOWN)
        assert shown["positions"] == [text(side), text(extreme)]
        for rating, points in zip(NESTED, shown["lines"], strict=True):
            assert_line(points, height, rating)
        assert shown["readout"] == [text(height(*at), ".2f") for at in ((-2, 3), (2, 3), (2, 5))]

    for side in sweep(page, sliders[0], halves(-3, 3)):
        check(side, 0, tied=False)
    for extreme in sweep(page, sliders[1], halves(-3, 3)):
        check(3, extreme, tied=False)
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    check(3, 3, tied=True)
    for slider in sliders:
        slider.click()  # the middle of the track
    check(0, 0, tied=True)
    assert widget.evaluate(SHOWN)["readout"][0] == "0.69"
    widget.get_by_label("One θ for all three nodes").uncheck()
    check(0, 0, tied=False)
    expect(widget.locator(".legend span")).to_have_text([str(rating) for rating in NESTED])


def test_every_three_answers_give_their_wide_row_and_long_rows(page):
    widget = page.locator("#wgt-recode")
    groups = [widget.get_by_role("radiogroup", name=f"Answer to Q{n}") for n in (1, 2, 3)]
    groups[2].get_by_label("1").check()
    for first, second in product(NESTED, repeat=2):
        if second == 1:
            groups[0].get_by_label(str(first)).check()
        groups[1].get_by_label(str(second)).press("Space")
        page.keyboard.press("Tab")
        for third in NESTED:
            paths = [list(map(str, NESTED[rating])) for rating in (first, second, third)]
            wide = [cell for path in paths for cell in [*path, "–", "–"][:3]]
            long = [
                ["You", f"Q{item}", node, said]
                for item, path in enumerate(paths, start=1)
                for node, said in zip(NODES, path, strict=False)
            ]
            shown = widget.evaluate(SHOWN)
            assert shown["tables"][0] == [["You", *wide]]
            assert [row[1:] for row in shown["tables"][1]] == long
            assert shown["readout"] == ["9", str(9 - len(long)), str(len(long))]
            page.keyboard.press("ArrowRight")  # from 5 it wraps round to 1


def test_the_expected_sums_follow_all_three_sliders(page):
    widget = page.locator("#wgt-sums")
    state = {"Content θ of both": 1.5, "Her side θ": 1, "Her extreme θ": 1.5}
    for label, low in zip(list(state), (-3, 0, 0), strict=True):
        for position in sweep(page, widget.get_by_label(label, exact=True), halves(low, 3)):
            state[label] = position
            content, side, extreme = state.values()
            shown = widget.evaluate(SHOWN)
            styles = [(side, extreme), (-side, -extreme)]
            for points, style in zip(shown["lines"], styles, strict=True):
                assert_line(points, lambda x, s, e: expected_sum(s, x, e), *style)
            assert shown["readout"] == [text(expected_sum(s, content, e), ".1f") for s, e in styles]
            assert shown["positions"] == [text(value) for value in state.values()]
            assert shown["marker"] == pytest.approx([(content + 4) / 8 * 100], abs=0.01)


def test_a_widget_works_at_a_phones_width(visit):
    page = visit("irtrees", width=375)
    widget = page.locator("#wgt-sums")
    slider = widget.get_by_label("Content θ of both")
    slider.click(position={"x": 2, "y": 12})
    sums = [expected_sum(1, -3, 1.5), expected_sum(-1, -3, -1.5)]
    assert widget.evaluate(SHOWN)["readout"] == [text(each, ".1f") for each in sums]


@pytest.mark.parametrize("media", ["screen", "print"])
def test_without_scripts_each_widget_shows_the_originals_figures(visit, media):
    page = visit("irtrees", javascript=False)
    page.emulate_media(media=media)
    readouts = [each.locator("data").all_inner_texts() for each in page.locator(".readout").all()]
    five = text(probability(5, 0, 2, 0), ".2f")
    assert readouts == [["3"], ["0.23", "0.23", five], ["9", "2", "7"], ["43.0", "35.1"]]
    assert page.locator(".readout:visible").count() == 4
    assert page.locator("#wgt-path svg").is_visible()
    assert page.locator("#wgt-curves svg:visible polyline").count() == 5
    assert page.locator("#wgt-recode tbody tr:visible").count() == 1 + 7
    assert page.locator("#wgt-sums svg:visible polyline").count() == 2
    assert page.locator("#fig-recovery:visible, #fig-skips:visible").count() == 2


def test_every_option_has_its_own_feedback_and_one_is_right(page):
    keys = ["Side1,direction0,extreme0", "Thesequentialmodel", "Themoderateone"]
    for quiz, key in zip(page.locator(".quiz").all(), keys, strict=True):
        assert quiz.locator(".feedback:visible").count() == 0
        feedback = {}
        for number, label in enumerate(quiz.locator(".option label").all()):
            label.click() if number == 0 else page.keyboard.press("ArrowDown")
            option = "".join(label.text_content().split())
            feedback[option] = quiz.locator(".feedback:visible").inner_text()
        assert [option for option, said in feedback.items() if said.startswith("Yes.")] == [key]
        assert len(set(feedback.values())) == len(feedback) >= 3
    bold, moderate = expected_sum(1, -3, 1.5), expected_sum(-1, -3, -1.5)
    assert f"{moderate:.1f} to her {bold:.1f}" in feedback[key]
    assert f"{moderate - bold:.1f} points apart" in feedback["Neither:thesametraitgivesthesamesum"]


@pytest.mark.parametrize(
    ("tabs", "row", "measure"),
    [
        (
            {"As described": "recovery", "All correlations zero": "recovery_uncorrelated",
             "2,000 respondents": "recovery_large"},
            "r side–direction",
            "model == 'per_node' and measure == 'r side:direction'",
        ),
        (
            {"As described": "skips", "Skipping unrelated to ability": "skips_unrelated",
             "2,000 respondents": "skips_large"},
            "Mean error, ignored",
            "model == 'ignored' and measure == 'heavy_error'",
        ),
    ],
)  # fmt: skip
def test_each_variation_shows_its_own_replicates(page, site, tabs, row, measure):
    tabset = page.locator(".tabs", has_text=list(tabs)[1])
    for number, (title, name) in enumerate(tabs.items()):
        tab = tabset.locator("> label").nth(number)
        expect(tab).to_have_text(title)
        page.keyboard.press("ArrowRight") if number else tab.click()
        values = pd.read_parquet(site.parent / "simulations" / name).query(measure)["value"]
        assert len(values) == 200
        panel = tabset.locator(".panel:visible")
        cells = panel.locator("tr", has_text=row).locator("td").all_inner_texts()
        error = values.std() / math.sqrt(200)
        wanted = [(values.iloc[0], ".2f"), (values.mean(), ".2f"), (error, ".3f")]
        assert cells[1:4] == [text(*each) for each in wanted]
        assert panel.locator("svg.plot").is_visible()


def test_the_derivation_is_folded_until_asked_for(page):
    conclusion = page.get_by_text("The empty cells do no harm.")
    expect(conclusion).to_be_hidden()
    page.get_by_text("Derivation: why recoding").press("Enter")
    expect(conclusion).to_be_visible()
