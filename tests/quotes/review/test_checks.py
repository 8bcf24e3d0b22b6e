"""Checking a page's references, claims, tables and published figures."""

import pytest
from kernels import accept

from irtbook.errors import PageError
from irtbook.quotes.values import Value
from irtbook.site.content.numbers import ValueWriter
from pages import checked, notebook

TABLE = """
    #| label: tbl-a
    #| tbl-cap: A table.
    import pandas as pd
    table(pd.DataFrame({"n": [3, 4], "mean": [MEAN, None]}, ["x", "y"]), {"mean": ".1f"})
"""


def test_a_false_claim_quotes_its_sentence(tmp_path):
    prose = "First. We see that\n[the tree wins]{claim=wins}, by {{ gain }}. Last."
    (problem,) = checked(tmp_path, notebook("quote(gain=-3); claim(wins=-3 > 0)", prose)).problems
    assert problem.startswith("page.md:6: the claim 'wins' is false.")
    assert '"We see that the tree wins, by −3."' in problem
    assert "page.md:2" in problem


def test_a_claim_in_a_hidden_branch_is_not_asserted(tmp_path):
    prose = "[[It wins]{claim=wins}]{if=ahead}[It trails]{unless=ahead}."
    page = checked(tmp_path, notebook("quote(ahead=False); claim(wins=False)", prose))
    assert (page.problems, page.claims_checked) == ([], 1)  # only "It trails"
    assert [change.mention.name for change in page.drafts] == ["ahead"]


@pytest.mark.parametrize(
    ("code", "prose", "message"),
    [
        ("quote(gain=1)", "{{ gian }}", "'gian' is not a quoted value. Did you mean 'gain'?"),
        ("quote(gain=1)", "$x = {{ loss }}$", "'loss' is not a quoted value"),
        ("quote(gain=1)", "[a]{if=flag}", "'flag' is not a quoted value"),
        ("quote(gain=1.5)", "{{ gain:d }}", "cannot take the format 'd'"),
        ("quote(word='a')", "{{ word:.2f }}", "only numbers take a format"),
        ("quote(gain=1)", "{{ gain * gain }}", "not a reference that can be filled in"),
        ("quote(gain=1)", "[a]{claim=gain}", "'gain' is not a claim"),
        ("claim(wins=False)", "It wins.", "no words are tied to the claim 'wins'"),
        ("quote(m=sampled(0.4123, 0.004))", "{{ m:.3f }}", "its Monte Carlo error is 0.004"),
        ("import pandas; table(pandas.DataFrame([[1]]))", "", "#| label: tbl-name  #| tbl-cap"),
    ],
)
def test_each_mistake_gets_a_message_that_names_it(tmp_path, code, prose, message):
    (problem,) = checked(tmp_path, notebook(code, prose)).problems
    assert message in problem


@pytest.mark.parametrize(
    ("code", "prose", "message"),
    [
        ("quote(r=float('nan'))", "", "'r' is nan"),
        ("quote(r=[1, 2])", "", "'r' is a list"),
        ("claim(wins=0.2)", "", "must be True or False"),
        ("quote(r=1); quote(r=2)", "", "'r' was already quoted with another value"),
        ("#| fig-capp: a\npass", "", "page.md:2: unknown cell option 'fig-capp'. Did you mean"),
        ("pass", "::: {.callout-note}\nOpen.", "page.md:5: this block is never closed"),
        ("pass", "Text.\n:::", "page.md:6: this ::: closes nothing"),
        ("pass", "```bash\nls\n```", "page.md:5: Jupytext would run this bash block"),
    ],
)
def test_what_cannot_be_read_is_an_error(tmp_path, code, prose, message):
    with pytest.raises(PageError, match=message):
        checked(tmp_path, notebook(code, prose))


def test_a_moved_value_shows_old_new_and_the_sentence(tmp_path):
    text = notebook("quote(r=0.644, n=7)", "They correlate {{ r:.2f }} here. Of {{ n }}.")
    page = checked(tmp_path, text, ledger="format: 1\nvalues: {r: 0.68}")
    assert [str(change) for change in page.moved] == [
        "page.md:5: 'r' moved from 0.68 to 0.64\n    \"They correlate 0.64 here.\""
    ]
    assert [change.mention.name for change in page.drafts] == ["n"]


def test_the_mention_with_most_digits_sets_the_tolerance(tmp_path):
    text = notebook("quote(r=0.682)", "{{ r:.1f }} or {{ r:.3f }}")
    (change,) = checked(tmp_path, text, ledger="format: 1\nvalues: {r: 0.68}").moved
    assert (change.old, change.new) == ("0.680", "0.682")


def test_every_cell_of_a_table_is_checked(tmp_path):
    ledger = "format: 1\nvalues: {tbl-a / x / n: 3, tbl-a / y / n: 4, tbl-a / x / mean: 2.5}"
    same, other = (notebook(TABLE.replace("MEAN", mean), "") for mean in ("2.52", "2.6"))
    page = checked(tmp_path, same, ledger=ledger)
    assert (page.moved, [change.mention.name for change in page.drafts]) == ([], ["tbl-a"])
    (change,) = checked(tmp_path, other, ledger=ledger).moved
    assert change.mention.name == "tbl-a / x / mean"


def test_a_change_in_one_hidden_state_of_a_widget_is_caught(tmp_path):
    code = """
        #| label: wgt-a
        #| wgt-cap: A widget.
        #| wgt-alt: A number.
        #| wgt-readout: It is {{ y:.2f }}.
        widgets.widget({"x": widgets.slider("x", 0, 9, 1, 0)}, y=lambda x: x + BUMP * (x == 7))
    """
    first = checked(tmp_path, notebook(code.replace("BUMP", "0.0"), ""))
    accept(tmp_path, first)
    assert checked(tmp_path, notebook(code.replace("BUMP", "1e-9"), "")).moved == []
    moved = checked(tmp_path, notebook(code.replace("BUMP", "0.01"), "")).moved
    assert "wgt-a / y / all states" in [change.mention.name for change in moved]


@pytest.mark.parametrize(
    ("value", "entry", "holds"),
    [
        (0.6796, "published: 0.680", True),
        (0.6794, "published: 0.680", False),
        (0.9049, "published: 90.5%", True),
        (-0.055, "published: −0.075, within: 0.03, reason: another sample", True),
        (-0.035, "published: −0.075, within: 0.03, reason: another sample", False),
    ],
)
def test_published_figures_are_asserted_whatever_the_ledger_says(tmp_path, value, entry, holds):
    page = checked(
        tmp_path,
        notebook(f"quote(r={value})", "It was {{ published.r }}."),
        ledger=f"format: 1\nvalues: {{r: {value}}}",
        published=f"r: {{label: The correlation, {entry}}}",
    )
    assert (page.problems, page.moved) == ([], [])
    assert (page.unreproduced == []) == holds


@pytest.mark.parametrize(
    ("value", "entry", "row"),
    [
        ("sampled(94.13, 0.1)", "94.1, within: 1, format: .0f", ("94.1", "0.0", True, "1")),
        ("sampled(89.32, 0.1)", "89.1, within: 1, format: .0f", ("89.3", "+0.2", False, "1")),
        ("0.6796", "0.68, format: .3f", ("0.680", "0.000", True, "")),
        ("0.1612", "0.1, within: 0.07", ("0.16", "+0.06", False, "0.07")),
        ("0.8971", "90.5%, within: 0.01", ("89.7%", "−0.8%", False, "1%")),
        ("82590.3", "'82,598', within: 10", ("82,590", "−8", False, "10")),
    ],
)
def test_a_published_figure_s_verdict_can_be_checked_by_eye(tmp_path, value, entry, row):
    published = f"r: {{label: r, reason: noise, published: {entry}}}"
    page = checked(tmp_path, notebook(f"quote(r={value})", ""), published=published)
    found = ValueWriter("page", page).published(page.published[0])
    assert page.unreproduced == []
    assert f">{row[0]}</data>" in found["regenerated"]
    assert (found["difference"], found["same"], found["within"]) == row[1:]


def test_a_repeated_name_drops_no_published_figure(tmp_path):
    with pytest.raises(PageError, match="'r' is given again on line 2"):
        checked(tmp_path, "", published="r: {label: a, published: 1}\nr: {label: b, published: 2}")


def test_a_published_figure_may_differ_only_for_a_reason(tmp_path):
    with pytest.raises(PageError, match="needs a reason"):
        checked(tmp_path, "", published="r: {label: r, published: 0.68, within: 0.5}")


@pytest.mark.parametrize(
    ("value", "spec", "shown", "step"),
    [(11469.8, ".3g", "11,500", 100), (-372.2, ".2g", "−370", 10), (4.26, ".2g", "4.3", 0.1)],
)
def test_significant_digits_are_written_out_and_set_the_tolerance(value, spec, shown, step):
    assert Value(value).show(spec) == shown
    assert Value(value).last_digit(spec) == pytest.approx(step)
