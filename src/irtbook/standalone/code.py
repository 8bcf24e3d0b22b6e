"""Reads the code that a download contains: finds its imports, and takes out its claims."""

import ast
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

_MAGIC = re.compile(r"(?m)^([ \t]*)(?:\w+ *= *)?[%!].*")
_RUN = re.compile(r"(?m)^[ \t]*%run +(?:-\w+ +)*([\w/]+)(?:\.py)?(?:\s|$)")
_CLAIM = "claim"


@lru_cache(maxsize=512)  # A preview reads the same cells at every save.
def imports_in(code: str) -> frozenset[str]:
    """Returns the dotted names that the code imports. A relative import keeps its leading dots.

    `from a import b` gives "a.b", whether b is a module or not, and `irtbook.fit(…)` gives
    "irtbook.fit". A name in a comment or a string is no import.
    """
    found = {path.replace("/", ".") for path in _RUN.findall(code)}
    nodes = list(ast.walk(_parse(code) or ast.Module([], [])))
    aliases = (alias for node in nodes if isinstance(node, ast.Import) for alias in node.names)
    ours = {"irtbook", *(alias.asname for alias in aliases if alias.name == "irtbook")}
    for node in nodes:
        match node:
            case ast.Import(names=names):
                found |= {alias.name for alias in names}
            case ast.ImportFrom(module=module, names=names, level=level):
                package = "." * level + (f"{module}." if module else "")
                found |= {package + alias.name for alias in names}
            case ast.Attribute(value=ast.Name(name), attr=attribute) if name in ours:
                found.add(f"irtbook.{attribute}")
            case ast.Call(args=[ast.Constant(str(name)), *_]) if _name_of(node) == "import_module":
                found.add(name)
    return frozenset(found)


@lru_cache(maxsize=512)
def without_claims(code: str) -> str | None:
    """Returns the code without its calls of `claim`, or None if they cannot be taken out.

    A claim states what the results show, so it would give away the answer to a quiz. The comments
    above and beside it go too.
    """
    if not re.search(rf"\b{_CLAIM}\b", code):
        return code
    if (tree := _parse(code)) is None:
        return None
    imported = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    aliases = [alias.asname for alias in imported if alias.name == _CLAIM and alias.asname]
    # Python gives positions in bytes. Each edit is its start, its end and the new text.
    lines = code.encode(errors="surrogateescape").splitlines(keepends=True)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    source, edits = b"".join(lines), []
    for node, replacement in _claims(tree, {_CLAIM, *aliases}):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        start, end = starts[first] + node.col_offset, starts[last] + (node.end_col_offset or 0)
        before, after = source[starts[first] : start], source[end : starts[last + 1]]
        if isinstance(node, ast.stmt) and not before.strip() and after.strip()[:1] in b"#":
            while first and lines[first - 1].lstrip().startswith(b"#"):
                first -= 1
            start, end = starts[first], starts[last + 1]
            replacement = replacement and f"{before.decode()}{replacement}\n"
        else:
            replacement = replacement or "pass"
        edits.append((start, end, replacement.encode()))
    for start, end, text in sorted(edits, reverse=True):
        source = source[:start] + text + source[end:]
    result = source.decode(errors="surrogateescape")
    # A claim inside a magic, such as %time, is not in the tree.
    return None if any(f"{_CLAIM}(" in magic[0] for magic in _MAGIC.finditer(result)) else result


def _claims(parent: ast.AST, names: set[str]) -> Iterator[tuple[ast.stmt | ast.expr, str]]:
    """Yields each claim below a node, with the code that must stand in its place, if any."""
    for _, value in ast.iter_fields(parent):
        children = value if isinstance(value, list) else [value]
        for node in children:
            if isinstance(node, ast.Expr) and _is_claim(node.value, names):
                # Later code may use a name that the claim binds, and a block cannot be empty.
                bound = [each for each in ast.walk(node) if isinstance(each, ast.NamedExpr)]
                kept = [f"{each.target.id} = {ast.unparse(each.value)}" for each in bound]
                is_last_left = node is children[-1] and not isinstance(parent, ast.Module)
                is_last_left &= all(
                    _is_claim(getattr(each, "value", None), names) for each in children
                )
                yield node, "; ".join(kept) or "pass" * is_last_left
            elif isinstance(node, ast.Call) and _is_claim(node, names):
                yield node, "None"
            elif isinstance(node, ast.AST):
                yield from _claims(node, names)


def _is_claim(node: object, names: set[str]) -> bool:
    """Returns whether a node calls `claim`, which takes only keywords, unlike most namesakes."""
    return isinstance(node, ast.Call) and _name_of(node) in names and not node.args


def _name_of(call: object) -> str | None:
    """Returns f for a call of f(…) or of module.f(…), and None for any other node."""
    match call:
        case ast.Call(func=ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return None


def _parse(code: str) -> ast.Module | None:
    """Parses a cell or a module, with `pass` for each magic. Returns None if it is not Python."""
    for text in (code, _MAGIC.sub(r"\1pass", code)):
        with suppress(SyntaxError, ValueError), warnings.catch_warnings(action="ignore"):
            return ast.parse(re.sub("[\ud800-\udfff]", "?", text.removeprefix("\ufeff")))
    return None
