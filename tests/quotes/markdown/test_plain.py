"""What a %%prose cell shows in Jupyter."""

import pytest

from irtbook.quotes.markdown.plain import plain_markdown
from irtbook.quotes.values import Value

VALUES = {"n": Value(1200), "no": Value(False), "price": Value("$5 *each*")}


@pytest.mark.parametrize(
    ("prose", "expected"),
    [
        ("## Size {#sec-size}\n\nIt is {{ n }}.", "## Size\n\nIt is 1,200."),
        ("$n = {{ n }}$ and `{{ n }}`", r"$n = {1\text{,}200}$ and `{{ n }}`"),
        ("It costs {{ price }}.", r"It costs <span>$</span>5 \*each\*."),
        ("[Hidden]{if=no}[Shown]{unless=no} [so]{claim=a}.", "Shown so."),
        ("::: {if=no}\nHidden\n:::\n\nSo.<!-- Hidden -->", "So."),
        ("{{ unknown }} and `{python} n`", "{{ unknown }} and `{python} n`"),
        ("As in @tutz1990.", "As in @tutz1990."),
        ("", ""),
    ],
)
def test_values_are_filled_in_and_marks_are_removed(prose, expected):
    assert plain_markdown(prose, VALUES) == expected
