"""Running a live cell, its tables and plots, and the build's check of its output."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from selectolax.lexbor import LexborHTMLParser

from irtbook.errors import PageError
from irtbook.live import markup
from irtbook.live.runner import run
from irtbook.quotes.notebooks.notebook import Place
from irtbook.site.verify_live_cell import verify_live_cell

IMPORTS = "import numpy as np; from irtbook import live\n"


def outputs(source):
    sent = []
    run(source, lambda *output: sent.append(output))
    return sent


def shown(call):
    [(kind, html, _)] = outputs(IMPORTS + call)
    assert kind == "html", html
    return LexborHTMLParser(html)


@pytest.mark.parametrize(
    ("source", "text"),
    [("print(1)\n'θ'", "1\n'θ'\n"), ("'θ' ; # quiet", ""), ("None", ""), ("", ""), ("x = 1", "")],
)
def test_a_last_expression_shows_as_in_jupyter(source, text):
    assert "".join(text for _, text, _ in outputs(source)) == text


@pytest.mark.parametrize(
    ("source", "line", "message"),
    [
        ("def f():\n\n    return 1 / 0\nf()", 3, "ZeroDivisionError: division by zero"),
        ("x = 1\nif x\n    pass", 2, "SyntaxError: expected ':'"),
        ("import json\n\njson.loads('{')", 3, "JSONDecodeError"),
        ("\nraise SystemExit(2)", 2, "SystemExit: 2"),
        ("import not_there", 1, "This needs not_there, which a live cell does not have."),
        ("while True:\n    print('x' * 99)", 2, "too much output"),
        (IMPORTS + "live.table({'a': [1], 'b': [1, 2]})", 2, "'a' has 1 entries for 2 rows"),
        (IMPORTS + "live.table({'ab': [1]}, formats={'abc': ''})", 2, "Did you mean 'ab'"),
        (IMPORTS + "live.table({'a': np.zeros(10**6)})", 2, "the limit is 20,000"),
        (IMPORTS + "live.lines({'a': [1, 2, 3]}, [0, 1])", 2, "'a' has 3 heights for 2"),
        (IMPORTS + "live.lines({'a': np.nan}, [0, 1])", 2, "nothing to plot"),
        (IMPORTS + "live.bars({'a': -1})", 2, "'a' cannot be -1 long"),
    ],
)
def test_an_error_names_its_line(source, line, message):
    kind, text, at = outputs(source)[-1]
    assert (kind, at) == ("error", line) and message in text


def test_each_run_starts_with_no_names():
    outputs("x = 1")
    assert "NameError" in outputs("x")[0][1]


def test_a_table_keeps_text_as_text_and_shows_gaps():
    html = shown("live.table({'<b>': [-0.001, np.nan, -2], 'w': ['<i>', None, True]}, 'xyz')")
    rows = [[cell.text() for cell in row.iter()] for row in html.css("tr")]
    assert rows == [["", "<b>", "w"], ["x", "0.00", "<i>"], ["y", "–", "–"], ["z", "−2.00", "True"]]


def test_a_line_lies_where_its_axes_say_and_breaks_at_a_gap():
    html = shown("live.lines({'<b>': [0, 5, np.nan, 10]}, [0, 1, 3, 4], 'X', 'Y')")
    path = html.css_first("[role=img] path").attributes["d"]
    assert path == "M0.0 100.0h0L25.0 50.0M100.0 0.0h0"
    heights = {tick.text(): tick.attributes["y"] for tick in html.css("text[text-anchor=end]")}
    assert (heights["0"], heights["4"], heights["10"]) == ("100.0%", "60.0%", "0.0%")
    assert not html.css("b")


def test_bars_are_shares_of_the_longest():
    html = shown("live.bars({'a': 1, 'b': 4}, '.0f')")
    assert [bar.attributes["style"] for bar in html.css("i")] == ["--share:0.250", "--share:1.000"]


@given(st.floats(-1e9, 1e9), st.floats(0, 1e9), st.booleans())
def test_an_axis_has_a_few_ticks_within_its_ends(low, span, widen):
    axis = markup.axis("", low, low + span, widen)
    assert 2 <= len(axis.ticks) <= 8
    assert all(-1e-3 <= axis.percent(at) <= 100 + 1e-3 for at in [*axis.ticks, low, low + span])


def verify(source, printed):
    stream = {"output_type": "stream", "name": "stdout", "text": printed}
    verify_live_cell(source, Place("a.md", 10), [stream])


def test_a_cell_that_stands_alone_is_accepted():
    verify(IMPORTS + "print('θ', np.arange(3))", ["θ [0 1 2]\n"])


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1\nprint(from_above)", "a.md:11: NameError: name 'from_above' is not defined"),
        ("\n\nimport pandas", "a.md:12: This needs pandas"),
        ("from irtbook.lesson import load", "a.md:10: This needs"),
        ("open('pyproject.toml')", "a.md:10: FileNotFoundError"),
        ("import threading\nthreading.Thread().start()", "a.md:11: A browser cannot start"),
        ("import random\nprint(random.random())", "a.md:10: this live cell shows 0.5 here, but 0."),
    ],
)
def test_a_cell_that_would_fail_or_differ_in_a_browser_fails_the_build(source, message):
    with pytest.raises(PageError, match=re.escape(message)):
        verify(source, "0.5\n")


def test_a_package_that_a_browser_lacks_is_not_found_either():
    verify("from importlib.util import find_spec\nprint(find_spec('pandas'))", "None\n")


def test_the_public_names_are_available_in_a_live_cell():
    source = "import irtbook, lazy_loader\nprint(irtbook.Scale(1, 5).size)"
    verify(source, "5\n")
    verify("from importlib.util import find_spec\nprint(bool(find_spec('lazy_loader')))", "True\n")
