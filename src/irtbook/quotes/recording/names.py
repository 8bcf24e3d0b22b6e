"""Finds the global names that a piece of code reads, binds and may change in place.

The code is only parsed. Where it leaves room for doubt, a name counts as read or as changed.
"""

import ast
import builtins
import random
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import FunctionType, ModuleType
from typing import Any

# The functions and methods of these packages leave their arguments as they are.
_READ_ONLY_PACKAGES = {"builtins", "IPython", "irtbook", "matplotlib"}
# These methods change their object, even where the code also uses what they return.
_IN_PLACE_METHODS = {"add", "append", "extend", "fit", "pop", "popitem", "setdefault", "update"}
_SEEDING_FUNCTIONS = {"default_rng", "RandomState", "Random", "SeedSequence", "PCG64", "seed"}
_SEED_KEYWORDS = {"seed", "random_state", "random_seed", "rng"}
_UNBOUND = object()


class NameUsage(ast.NodeVisitor):
    """The use that some statements or expressions make of global names.

    `namespace` holds the page's variables. It is consulted only for the type of a variable, for
    example to tell a random generator, which changes when it is used, from an array.
    """

    def __init__(
        self, nodes: Iterable[ast.AST], namespace: Mapping[str, Any], parameters: Iterable[str] = ()
    ) -> None:
        self._namespace = namespace
        self._declared_global: set[str] = set()
        self.reads: set[str] = set()  # names whose earlier value the code may use
        self.binds: set[str] = set()  # names that it may assign
        self.always_binds = set(parameters)  # names that it assigns whichever branch runs
        self.changes: set[str] = set()  # names whose object it may change in place
        self.aliases: set[str] = set()  # names whose object, or a part of it, gets another name
        self.arguments: set[str] = set()  # names that it passes to a function
        self.sets_seed = self.seeds_global_generator = False
        # The functions that the code defines do the following later, when they are called.
        self.reads_when_called: set[str] = set()
        self.changes_when_called: set[str] = set()
        self.changes_arguments = False
        self._visit_all(nodes)

    def visit_Name(self, node: ast.Name) -> None:
        if isinstance(node.ctx, ast.Store):
            self._bind(node.id)
        elif node.id not in self.always_binds:
            self.reads.add(node.id)
            if _changes_with_use(self._namespace.get(node.id)):
                self.changes.add(node.id)

    def visit_Constant(self, node: ast.Constant) -> None:
        """Notes the variables in a pandas query (`@name`) and the functions in a formula."""
        if isinstance(node.value, str):
            self.reads.update(re.findall(r"@(\w+)", node.value))
            self.reads.update(re.findall(r"(\w+)\(", node.value) if "~" in node.value else ())

    def visit_Global(self, node: ast.Global) -> None:
        self._declared_global.update(node.names)

    def visit_Assign(self, node: ast.Assign | ast.AnnAssign) -> None:
        if node.value:
            self.aliases |= _objects_in(node.value)
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            self._visit_all([node.value, *targets])

    visit_AnnAssign = visit_Assign

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        self.reads |= _objects_in(node.target) - self.always_binds
        self.changes |= _objects_in(node.target)
        self._visit_all([node.value, node.target])

    def visit_NamedExpr(self, node: ast.NamedExpr) -> None:
        self.visit(node.value)
        self.binds.add(node.target.id)

    def visit_Attribute(self, node: ast.Attribute | ast.Subscript) -> None:
        if not isinstance(node.ctx, ast.Load):
            self.changes |= _objects_in(node)
        self.generic_visit(node)

    visit_Subscript = visit_Attribute

    def visit_alias(self, node: ast.alias) -> None:
        self._bind(node.asname or node.name.partition(".")[0])

    def visit_Expr(self, node: ast.Expr) -> None:
        """Treats a call whose result is discarded as a change to its object and its arguments."""
        if isinstance(call := node.value, ast.Call):
            name = _root_name(call.func)
            called = self._namespace.get(name, getattr(builtins, name, _UNBOUND))
            is_read_only = called is not _UNBOUND and package_of(called) in _READ_ONLY_PACKAGES
            # An imported function may keep what it loads. The page's own are analysed instead.
            may_keep_state = not is_read_only and package_of(called) != "__main__"
            if isinstance(call.func, ast.Attribute) or may_keep_state:
                self.changes.add(name)
            if not is_read_only:
                self.changes |= _arguments_of(call)
        self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> None:
        function = getattr(node.func, "attr", "") or getattr(node.func, "id", "")
        self.arguments |= _arguments_of(node)
        if isinstance(node.func, ast.Attribute) and function in _IN_PLACE_METHODS:
            name = _root_name(node.func)
            if package_of(self._namespace.get(name)) != "irtbook":  # load.fit changes nothing
                self.changes.add(name)
        seeds = [keyword.value for keyword in node.keywords if keyword.arg in _SEED_KEYWORDS]
        seeds += node.args[:1] if function in _SEEDING_FUNCTIONS else []
        if any(map(self._is_seed, seeds)):
            self.sets_seed = True
            self.seeds_global_generator |= function == "seed"
        self.generic_visit(node)

    def visit_For(self, node: ast.For | ast.AsyncFor) -> None:
        self.aliases |= _objects_in(node.iter)
        self.visit(node.iter)
        for branch in ([node.target, *node.body], node.orelse):
            with self._branch():
                self._visit_all(branch)

    visit_AsyncFor = visit_For

    def visit_ListComp(self, node: Any) -> None:
        inner = NameUsage([], self._namespace)
        for loop in node.generators:
            inner._visit_all([loop.iter, loop.target, *loop.ifs])
        inner._visit_all([node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt])
        self._include(inner)
        self.binds |= inner.binds - inner.always_binds  # `:=` assigns outside the comprehension
        if isinstance(node, ast.GeneratorExp):  # it reads its variables when it is iterated
            self.reads_when_called |= inner.reads

    visit_SetComp = visit_DictComp = visit_GeneratorExp = visit_ListComp

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._visit_all([*node.decorator_list, *node.bases, *node.keywords])
        self._include(NameUsage(node.body, self._namespace))
        self._bind(node.name)

    def visit_FunctionDef(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda) -> None:
        parameters = {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        statements = node.body if isinstance(node.body, list) else [node.body]
        body = NameUsage(statements, self._namespace, parameters)
        local = parameters | (body.binds - body._declared_global)
        self.reads_when_called |= (body.reads | body.reads_when_called) - local
        self.changes_when_called |= (body.changes | body.changes_when_called | body.binds) - local
        self.changes_arguments |= bool(body.changes & parameters)
        self.sets_seed |= body.sets_seed
        self.seeds_global_generator |= body.seeds_global_generator
        self.visit(node.args)
        if not isinstance(node, ast.Lambda):
            self._visit_all(node.decorator_list)
            self._bind(node.name)

    visit_AsyncFunctionDef = visit_Lambda = visit_FunctionDef

    def generic_visit(self, node: ast.AST) -> None:
        """Visits the node's children. A block of statements in it may be skipped or cut short."""
        for field, child in ast.iter_fields(node):
            if isinstance(child, ast.AST):
                self.visit(child)
            elif isinstance(child, list):
                with self._branch(field in ("body", "orelse", "handlers", "cases")):
                    self._visit_all(each for each in child if isinstance(each, ast.AST))
            elif isinstance(child, str) and isinstance(node, ast.pattern | ast.ExceptHandler):
                self.binds.add(child)  # `case [x]` and `except Error as x`

    def _visit_all(self, nodes: Iterable[ast.AST]) -> None:
        for node in nodes:
            self.visit(node)

    def _bind(self, name: str) -> None:
        self.binds.add(name)
        self.always_binds.add(name)

    @contextmanager
    def _branch(self, may_be_skipped: bool = True) -> Iterator[None]:
        before = set(self.always_binds)
        yield
        if may_be_skipped:
            self.always_binds = before

    def _include(self, inner: "NameUsage") -> None:
        """Adds what a class body or a comprehension does, apart from its own variables."""
        self.reads |= inner.reads - self.always_binds
        self.changes |= inner.changes - inner.always_binds
        self.arguments |= inner.arguments - inner.always_binds
        self.reads_when_called |= inner.reads_when_called
        self.changes_when_called |= inner.changes_when_called
        self.changes_arguments |= inner.changes_arguments
        self.sets_seed |= inner.sets_seed
        self.seeds_global_generator |= inner.seeds_global_generator

    def _is_seed(self, argument: ast.expr) -> bool:
        """Tells a number from None, and from a generator that brings its own seed."""
        if isinstance(argument, ast.Name):
            return hasattr(type(self._namespace.get(argument.id, 0)), "__index__")
        if isinstance(argument, ast.Constant):
            return argument.value is not None
        return not isinstance(argument, ast.Call)


def package_of(value: Any) -> str:
    """Returns the top-level package of a module, function or class, or else of the value's type."""
    if isinstance(value, ModuleType):
        return value.__name__.partition(".")[0]
    defined = value if isinstance(value, FunctionType | type) else type(value)
    return str(defined.__module__).partition(".")[0]


def _changes_with_use(value: Any) -> bool:
    """Tells whether the value is a random generator, an iterator or a cached function."""
    marks = ("standard_normal", "__next__", "cache_info")
    return isinstance(value, random.Random) or any(hasattr(type(value), mark) for mark in marks)


def _root_name(node: ast.AST) -> str:
    """Returns `a` for `a.b[c]`, and "" if the expression does not start with a name."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return getattr(node, "id", "")


def _objects_in(node: ast.AST) -> set[str]:
    """Returns the names whose objects the expression may give or hold without copying them."""
    match node:
        case ast.Name(id=name):
            return {name}
        case ast.Attribute(value=inner) | ast.Subscript(value=inner) | ast.Starred(value=inner):
            return _objects_in(inner)
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Dict(values=parts):
            return set().union(*map(_objects_in, parts))
        case ast.IfExp(body=first, orelse=second):
            return _objects_in(first) | _objects_in(second)
        case ast.Call(func=ast.Attribute(value=inner, attr="values" | "items")):
            return _objects_in(inner)
    return set()


def _arguments_of(call: ast.Call) -> set[str]:
    return set().union(*map(_objects_in, [*call.args, *(each.value for each in call.keywords)]))
