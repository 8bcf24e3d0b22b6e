"""Sets up the kernel that a lesson runs in: the style of its plots, and the `%%prose` magic."""

from IPython.core.getipython import get_ipython
from IPython.display import Markdown

from irtbook.plots.inline import set_up_figures
from irtbook.quotes.record import named_values


def set_up_kernel() -> None:
    set_up_figures(shell := get_ipython())
    if shell:
        shell.register_magic_function(prose, magic_kind="cell")


def prose(_line: str, cell: str) -> Markdown:
    """Shows a paragraph of Markdown, filling in the values that have been named so far."""
    from irtbook.quotes.markdown.plain import plain_markdown

    return Markdown(plain_markdown(cell, named_values))
