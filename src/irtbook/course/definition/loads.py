"""Reading off a notebook's code what it loads, so that loading a result is what builds it."""

import ast
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from irtbook.course.definition.loadable import FILE, LOADABLE
from irtbook.errors import PageError, did_you_mean
from irtbook.quotes.notebooks.notebook import Code, Notebook, Place

KINDS = (*LOADABLE, FILE)
_MAGIC = re.compile(r"^(\s*)[%!].*", re.MULTILINE)


@dataclass(frozen=True)
class Load:
    kind: str
    arguments: tuple[str, ...]
    place: Place

    @property
    def call(self) -> str:
        return " ".join([self.kind, *self.arguments])


def find_loads(notebook: Notebook, parameters: Mapping[str, Any]) -> list[Load]:
    """Arguments may be literals, parameters, names given a literal, or loops over such."""
    _check_parameters(notebook, parameters)
    known: dict[str, Any] = {}
    loads: list[Load] = []
    for cell in notebook.code:
        for statement in _statements(cell):
            loads += _loads_in(statement, known, cell.place)
            for name in _assigned(statement):
                known.pop(name, None)
                with suppress(ValueError, TypeError):
                    known[name] = ast.literal_eval(statement.value)  # type: ignore[attr-defined]
        known |= parameters if "parameters" in cell.tags else {}
    return loads


def _check_parameters(notebook: Notebook, parameters: Mapping[str, Any]) -> None:
    cells = [cell for cell in notebook.code if "parameters" in cell.tags]
    declared = [name for cell in cells[:1] for s in _statements(cell) for name in _assigned(s)]
    for name in parameters:
        if name not in declared:
            raise PageError(
                f"{notebook.file} has no parameter '{name}'.{did_you_mean(name, declared)} "
                "Parameters are the names assigned in the cell tagged 'parameters'."
            )


def _statements(cell: Code) -> list[ast.stmt]:
    for source in (cell.source, _MAGIC.sub(r"\1pass", cell.source)):
        with suppress(SyntaxError):  # the kernel will report it
            return ast.parse(source).body
    return []


def _assigned(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Assign):
        return [target.id for target in statement.targets if isinstance(target, ast.Name)]
    if isinstance(statement, ast.AnnAssign) and isinstance(statement.target, ast.Name):
        return [statement.target.id]
    return []


def _loads_in(node: ast.AST, known: Mapping[str, Any], cell: Place) -> Iterator[Load]:
    if not any(map(_load_kind, ast.walk(node))):
        return
    if isinstance(node, ast.Call) and (kind := _load_kind(node)):
        place = cell.down(node.lineno - 1)
        if kind not in KINDS:
            raise PageError(f"{place}: there is no load.{kind}.{did_you_mean(kind, KINDS)}")
        arguments = tuple(_evaluate(argument, known) for argument in node.args)
        if node.keywords or not all(isinstance(argument, str) for argument in arguments):
            raise PageError(
                f"{place}: the build cannot tell what this loads. Pass plain names in order, as "
                'in load.fit("survey", "tree"), or parameters, or loop over a written-out list.'
            )
        yield Load(kind, arguments, place)
        return
    scopes = [known]
    for loop in [node] if isinstance(node, ast.For) else getattr(node, "generators", []):
        scopes = [
            {**scope, **_bound(loop.target, element)}
            for scope in scopes
            for element in _evaluate(loop.iter, scope) or [None]
        ]
    for scope in scopes:
        for child in ast.iter_child_nodes(node):
            yield from _loads_in(child, scope, cell)


def _load_kind(node: ast.AST) -> str | None:
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Name("load"), attr=kind)):
            return kind
    return None


def _evaluate(expression: ast.expr, known: Mapping[str, Any]) -> Any:
    """The value of an expression over the notebook's literals; None if it needs anything else."""
    try:
        return eval(compile(ast.Expression(expression), "", "eval"), {**known, "__builtins__": {}})
    except Exception:
        return None


def _bound(target: ast.expr, element: Any) -> dict[str, Any]:
    if isinstance(target, ast.Name):
        return {target.id: element}
    parts = getattr(target, "elts", [])
    elements = element if isinstance(element, tuple | list) else [None] * len(parts)
    pairs = zip(parts, elements, strict=False)
    return {name: value for pair in pairs for name, value in _bound(*pair).items()}
