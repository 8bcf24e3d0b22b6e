"""Each test fails if a new IPython changes something undocumented that the kernel relies on."""

import pytest
from IPython.core.formatters import BaseFormatter
from kernels import observed_shell

from irtbook.quotes.recording import ipython_internals


@pytest.fixture
def shell():
    with observed_shell() as shell:
        ipython_internals.make_strict(shell)
        yield shell


@pytest.mark.parametrize("code", ["!exit 3", "lines = !exit 3"])
def test_a_failed_command_raises(shell, code):
    assert isinstance(shell.run_cell(code).error_in_exec, ipython_internals.CommandError)


def test_a_command_sees_the_page_s_variables(shell):
    shell.run_cell("word = 'yes'\nlines = !echo $word")
    assert shell.user_ns["lines"] == ["yes"]


@pytest.mark.parametrize("failure", ["x.y", "exit()"])
def test_a_traceback_gives_the_failing_line(shell, capsys, failure):
    source = f"\n\nx = 1\n{failure}"
    shell.colors = "nocolor"
    count = shell.run_cell(source, store_history=True).execution_count
    assert ipython_internals.failing_line(source, capsys.readouterr().out, count) == 3


def test_the_running_line_is_the_cell_s_and_skips_blank_lines_at_the_top(shell):
    shell.push({"line": lambda: ipython_internals.running_line(shell)})
    source = "\n\ndef f():\n    return line()\nfirst = f()\n%time second = f()"
    shell.run_cell(source)
    assert (shell.user_ns["first"], shell.user_ns["second"]) == (3, 4)
    assert ipython_internals.leading_blank_lines(source) == 2


def test_an_added_formatter_sees_every_displayed_object(shell):
    class Doubling(BaseFormatter):
        format_type = "application/x-double"

        def __call__(self, shown):
            return {"double": 2 * shown}

    ipython_internals.add_formatter(shell, Doubling)
    assert shell.display_formatter.format(4)[0][Doubling.format_type] == {"double": 8}
