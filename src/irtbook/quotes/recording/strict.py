"""Making a cell fail, at its line, where IPython would carry on or stop in silence."""

import subprocess
import sys
from typing import Any


class CommandError(Exception):
    """A `!command` ended with a status other than 0."""


def make_strict(shell: Any) -> None:
    from IPython.utils.text import SList

    show_traceback = shell.showtraceback

    def run(command: str) -> str:
        expanded = shell.var_expand(command, depth=2)
        # As IPython does, with both streams as one, but with no terminal to colour the output.
        done = subprocess.run(
            expanded,
            shell=True,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        shell.user_ns["_exit_code"] = done.returncode
        if done.returncode:
            said = done.stdout.strip().rpartition("\n")[2]
            raise CommandError(
                f"`{expanded}` ended with status {done.returncode}{f' ({said})' if said else ''}. "
                "Mend it, or end it with `|| true` if it may fail."
            )
        return done.stdout

    def system(command: str) -> None:
        print(run(command), end="")

    def getoutput(command: str, split: bool = True, depth: int = 0) -> Any:
        output = run(command)
        return SList(output.splitlines()) if split else output

    def with_lines(*arguments: Any, **options: Any) -> None:
        """IPython shows no line for SystemExit."""
        show_traceback(*arguments, **options | {"exception_only": False})

    shell.system, shell.getoutput, shell.showtraceback = system, getoutput, with_lines
    shell.user_ns.update(exit=sys.exit, quit=sys.exit)
