"""A value's origin lists the code that it may depend on, and the data and seeds that this loads."""

import ast
import asyncio
import sys
from textwrap import dedent

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from kernels import DATA, SEED, page_of, run

from irtbook.patches.seeding import seed_everything
from irtbook.quotes.recording import observer
from irtbook.site.content.numbers import ValueWriter

IN_CODE = "Seed set in the code"
LOADS = 'a = load("a")\nb = load("b")\nc = load("c")'


def origins(folder, *cells, **given):
    """Returns each value's sources in short, such as "a b" for the data a and b."""
    found = run(folder, page_of(*cells), **given).results.origin_of
    assert all(origin.is_known for origin in found.values())
    return {
        name: " ".join(source.removeprefix("Data: ") for source in origin.sources)
        for name, origin in found.items()
    }


@pytest.mark.parametrize(
    ("code", "x", "y"),
    [
        ("quote(x=a.mean(), y=b.mean() - c.mean())", "a", "b c"),
        ("quote(\n    x=3,\n    y=load('b').max(),\n)", "", "b"),
        ("p, q = load('a'), load('b')\nquote(x=p.sum(), y=c.sum())", "a b", "c"),
        ("a = b\nquote(x=a.sum(), y=(a + c).sum())", "b", "b c"),
        ("r = a.corr(b)\nquote(x=a.sum(), y=r)", "a", "a b"),
        ("d = {n: load(n) for n in 'a b'.split()}\nquote(x=d['a'][0], y=len(c))", "a b", "c"),
        ("d = {n: load(n) for n in ['a', 'b']}\nquote(x=d['a'][0], y=d['b'][0])",
         "a b", "a b"),
        ("d = {'p': a, 'q': b}\nm = [s.sum() for s in d.values()]\nquote(x=m[1], y=sum(m))",
         "a b", "a b"),
        ("for n, s in {'x': a, 'y': b}.items():\n    quote(**{n: s.sum()})", "a b", "a b"),
        ("quote(**{n: s.sum() for n, s in zip(['x', 'y'], [c, a])})", "a c", "a c"),
        ("d = {}\nfor n in ('a', 'c'):\n    d[n] = load(n).sum()\nquote(x=d['c'], y=d['a'])",
         "a c", "a c"),
        ("m = []\nfor s in (a, b):\n    m.append(s.sum())\nquote(x=m[0], y=m[-1])", "a b", "a b"),
        ("m = sorted([a.sum(), b.sum()])\nquote(x=m[0], y=max(a.sum(), c.sum()))", "a b", "a c"),
        ("m = [a.sum(), b.sum()]\nm.reverse()\nquote(x=m[0], y=1)", "a b", ""),
        ("x = a.sum() if len(c) > 1 else b.sum()\nquote(x=x, y=0)", "a b c", ""),
        ("x = a.sum()\nif c.sum() < 0:\n    x = b.sum()\nquote(x=x, y=0)", "a b c", ""),
        ("n = 0\nwhile n < a.sum():\n    n += 1\nquote(x=n, y=0)", "a", ""),
        ("for n in range(999):\n    if n > b.max():\n        break\nquote(x=n, y=0)", "b", ""),
        ("try:\n    x = a.sum()\nexcept KeyError:\n    x = b.sum()\nquote(x=x, y=0)", "a b", ""),
        ("def f(k):\n    return k * a.sum()\nx = f(2)\na = c\nquote(x=x + 0, y=f(2))",
         "a c", "a c"),
        ("def f():\n    return g()\ndef g():\n    return load('b')\nx = f()[0]\nquote(x=x, y=0)",
         "b", ""),
        ("def f(s):\n    quote(x=s.sum(), y=len(s))\nf(b)", "b", "b"),
        ("def f():\n    global x\n    x = c.sum()\nf()\nquote(x=x, y=0)", "c", ""),
        ("class K:\n    def m(self):\n        return b.sum()\nk = K()\nquote(x=k.m(), y=0)",
         "b", ""),
        ("a[0] = b.sum()\nquote(x=a.sum(), y=b.sum())", "a b", "b"),
        ("same = a\nsame[0] = b.sum()\nquote(x=a.sum(), y=c.sum())", "a b", "c"),
        ("v = np.zeros(3)\nw = v[:2]\nw += a.sum()\nquote(x=v.sum(), y=0)", "a", ""),
        ("def f(s):\n    s[0] = c.sum()\nf(a)\nquote(x=a.sum(), y=c.sum())", "a c", "c"),
        ("a.clip(upper=c.min() / 2, inplace=True)\nquote(x=a.sum(), y=c.sum())", "a c", "c"),
        ("k = b.min()\nquote(x=len(a.to_frame('v').query('v < @k')), y=0)", "a b", ""),
        ("t = pd.DataFrame({'p': a, 'q': b})\nt['r'] = c\nquote(x=t['q'].sum(), y=t['r'].sum())",
         "a b c", "a b c"),
        ("t = pd.concat([a, b], axis=1)\nquote(x=t[0].sum(), y=0)", "a b", ""),
        ("import functools\n@functools.cache\ndef f():\n    return load('a')\nf()\n"
         "quote(x=f().sum(), y=0)", "a", ""),
        ("def f(k):\n    return a.sum() if k else b.sum()\nquote(x=f(1), y=0)", "a b", ""),
        ("def f(p, q):\n    return p.sum()\nquote(x=f(a, b), y=f(c, c))", "a b", "c"),
        ("x = a.sum()\nfor v in c[:0]:\n    x = b.sum()\nquote(x=x, y=0)", "a b c", ""),
        ("match len(c):\n    case 0: x = a.sum()\n    case n: x = b.sum()\nquote(x=x, y=n)",
         "a b c", "a b c"),
        ("from contextlib import suppress\nx = a.sum()\nwith suppress(KeyError):\n    x = b[9]\n"
         "quote(x=x, y=0)", "a b", ""),
        ("def g():\n    yield from load('a')\nit = g()\nx = next(it)\nquote(x=x, y=next(it))",
         "a", "a"),
        ("k = 1\nit = (k * v for v in [1])\nk = b.sum()\nquote(x=sum(it), y=0)", "b", ""),
        ("z = 1\nclass K:\n    @property\n    def m(self):\n        return z\nk = K()\n"
         "z = b.sum()\nx = k.m\nquote(x=x, y=0)", "b", ""),
        ("z = b.sum()\nclass K:\n    m = z\nz = 1\nquote(x=K.m, y=z)", "b", ""),
        ("def f(s=None, seen=[]):\n    seen.append(s)\n    return seen[0].sum()\nf(b)\n"
         "quote(x=f(), y=0)", "b", ""),
        ("t = pd.DataFrame({'p': a, 'sum': b})\nquote(x=t.p.max(), y=c.max())", "a b", "c"),
        ("t = pd.DataFrame(np.zeros((9999, 3)))\ndef f():\n    t.iat[7, 1] = b.sum()\nf()\n"
         "quote(x=t[1].sum(), y=0)", "b", ""),
        ("d = [load(n)[0] + load(n)[1] for n in ('a', 'b')]\nquote(x=d[0], y=d[1])", "a b", "a b"),
        ("def f(n):\n    return [load('a'), load('b')][0] if n else 0 * pd.Series([1])\n"
         "d = [f(n) for n in (1, 0)]\nquote(x=d[0].sum(), y=d[1].sum())", "a b", "a b"),
        ("m = np.zeros((2, 2))\nnp.fill_diagonal(m, b.sum())\nquote(x=m.sum(), y=np.pi)", "b", ""),
        ("d = {'p': a}\nfor s in d.values():\n    s[0] = b.sum()\nquote(x=a.sum(), y=0)",
         "a b", ""),
        ("s = b\nfor s in [a]:\n    x = s.sum()\nquote(x=x, y=sum(b for b in c))", "a", "c"),
        ("axes = Figure().subplots()\naxes.plot(a, b)\nprint(a, c)\nquote(x=a.sum(), y=b.sum())",
         "a", "b"),
        ("p = load('a'); q = load('b')\nquote(x=p.sum(), y=c.sum())", "a b", "c"),
        # Code that can reach any variable depends on all before it, and all after it on that code.
        ("x = a.sum()\nquote(x=x)\n%time a[0] = b.sum()\nquote(y=a.sum())", "a", "a b c"),
        ("quote(y=0)\nquote(x=len(Out))", "a b c", ""),
        ("quote(y=b.sum())\nquote(x=eval('a.sum()'))", "a b c", "b"),
    ],
)  # fmt: skip
def test_an_origin_lists_the_data_that_its_code_loads(tmp_path, code, x, y):
    assert origins(tmp_path, LOADS, code) == {"x": x, "y": y}


@pytest.mark.parametrize(
    ("code", "x", "y"),
    [
        ("x = np.random.normal()", SEED, "a"),
        ("x = b.sample(2).sum()", f"b {SEED}", "a"),
        ("import random\nx = random.random()", SEED, "a"),
        ("np.random.seed(3)\nx = np.random.normal()", IN_CODE, "a"),
        ("def f():\n    np.random.seed(3)\n    return np.random.normal()\nx = f()", IN_CODE, "a"),
        ("S = 5\ng = np.random.default_rng(S)\nx = b[0] + g.normal()", f"b {IN_CODE}", "a"),
        ("n = 2\nx = b.sample(2, random_state=n + 1).sum()", f"b {IN_CODE}", "a"),
        ("g = np.random.default_rng(1)\na = a + g.normal(size=len(c))\nx = g.normal()",
         f"a c {IN_CODE}", f"a c {IN_CODE}"),
        ("x = dict(seed=None, rng=b)['rng'][0]", "b", "a"),
    ],
)  # fmt: skip
def test_an_origin_lists_the_seeds_that_its_code_uses(tmp_path, code, x, y):
    state = np.random.get_state()  # noqa: NPY002
    assert origins(tmp_path, LOADS, code, "quote(x=x, y=a.sum())") == {"x": x, "y": y}
    np.random.set_state(state)  # noqa: NPY002


def test_only_a_generator_without_a_seed_lists_the_page_s_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(np.random.bit_generator, "randbits", np.random.bit_generator.randbits)
    state = np.random.get_state()  # noqa: NPY002
    seed_everything(7, observer.note_seed)
    cells = (
        "figure = Figure()\nfigure.subplots().plot([1, 2])\nfigure",
        "widgets.widget({'k': widgets.switch('k')}, z=lambda k: 2 * k)",
        "quote(x=np.random.RandomState(5).rand())\nquote(y=np.random.default_rng().random())",
    )
    results = run(tmp_path, page_of(*cells)).results
    np.random.set_state(state)  # noqa: NPY002
    assert [results.origin_of[name].sources for name in "xyz"] == [(IN_CODE,), (SEED,), ()]
    assert not results.cells[0].origin.is_random


def test_a_file_or_a_thread_s_load_belongs_to_the_code_that_read_it(tmp_path):
    def read(path):
        observer.note_file(tmp_path / path, "0f")
        return 1

    threaded = """
        from concurrent.futures import ThreadPoolExecutor
        y = ThreadPoolExecutor().submit(lambda: load("b")).result()[0]
    """
    found = origins(tmp_path, "x = read('marks.csv')", threaded, "quote(x=x, y=y)", read=read)
    assert found == {"x": "marks.csv, SHA-256 0f", "y": "b"}


def test_a_cell_magic_counts_as_one_statement(tmp_path):
    page = run(tmp_path, page_of("%%time\nz = 1\nx = load('a')[0]", "quote(x=x)"))
    origin = page.results.origin_of["x"]
    assert (origin.sources, origin.lines) == (("Data: a",), ((0, 1, 3), (1, 1, 1)))


def test_a_very_long_expression_does_not_fail_the_page(tmp_path):
    code = "x = a[0]" + " + 1" * 400
    assert "a" in origins(tmp_path, LOADS, code, "quote(x=x)")["x"].split()


def test_a_helper_module_s_code_is_part_of_the_computation(tmp_path):
    def computation(text):
        (tmp_path / "helper.py").write_bytes(text)
        page = run(tmp_path, page_of("read()", "quote(x=1)"), read=read)
        return page.results.origin_of["x"].computation

    def read():
        observer.note_file(tmp_path / "helper.py", "")

    assert computation(b"K = 1\n") == computation(b"K = 1\r\n") != computation(b"K = 2\n")


def test_a_helper_module_s_data_are_named_at_every_import_and_call(tmp_path, monkeypatch):
    (tmp_path / "own_helper.py").write_text(
        "from irtbook.quotes.recording.observer import note_load\n"
        "note_load(['Data: m'], '')\nFIRST = SECOND = 1\nkept = []\n"
        "def cached():\n"
        "    if not kept:\n        kept.append(note_load(['Data: n'], ''))\n    return 1\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    imports = "from own_helper import FIRST\nfrom own_helper import SECOND, cached"
    found = origins(tmp_path, imports, "cached()\nquote(x=SECOND, y=cached())")
    del sys.modules["own_helper"]
    assert found == {"x": "m", "y": "m n"}


AWKWARD = """
    from __future__ import annotations
    import asyncio, contextlib, dataclasses, enum, functools, itertools, threading

    class Noisy:
        def __init__(self, truth): self.truth = truth
        def __bool__(self): print("asked"); return self.truth
        def __repr__(self): print("shown"); return "Noisy"
        def __getattr__(self, name): print("looked up", name); raise AttributeError(name)
        def __eq__(self, other): print("compared"); return False
        __hash__ = None

    noisy = Noisy(False)
    held = pd.DataFrame({"cell": pd.array([1, None]), "other": [enum.Enum, [noisy]]})
    if noisy and Noisy(True): print("never")
    elif (count := len(held)) > 1: print(count)
    print(1 if noisy or noisy else 2, f"{(1 if count else 0)=}", [(z := n) for n in range(3)], z)
    counter = itertools.count()
    lazy = (next(counter) if n % 2 else -n for n in itertools.count())
    first, *rest = itertools.islice(lazy, 4)
    print(first, rest, next(lazy), next(counter), sep="|", end="!\\n")

    def twice(function):
        @functools.wraps(function)
        def wrapper(*given): return 2 * function(*given)
        return wrapper

    @dataclasses.dataclass(slots=True)
    class Point:
        x: Undefined
        __private = 1 if count else 2
        @twice
        def size(self): return self.x + self.__private

    match [Point(2), {"k": 1, "l": 2}]:
        case [Point(x=1), _]: print("one")
        case [Point() as point, {"k": k, **others}] if k: print(point.size(), others)

    async def numbers():
        for n in range(3):
            yield await asyncio.sleep(0, n)

    async for n in numbers():
        if n == 1: continue
        print(n, [m async for m in numbers()])
    else:
        print("ended")
    while (count := count - 1):
        try: raise ExceptionGroup("both", [KeyError(), OSError()])
        except* KeyError: print("key")
        except* OSError as caught: print(len(caught.exceptions))
        finally: del point
    loop = []; loop.append(loop)
    thread = threading.Thread(target=loop.append, args=[1]); thread.start(); thread.join()
    with contextlib.suppress(ZeroDivisionError), contextlib.nullcontext((1, 2)) as (p, q): p / 0
    print(len(loop), p, q, [name for name in dir() if "irtbook" in name])
"""


def test_every_kind_of_statement_runs_as_it_does_outside_a_build(tmp_path, capsys):
    code = compile(dedent(AWKWARD), "plain", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    asyncio.run(eval(code, {"pd": pd, "__name__": "__main__"}))
    plain = capsys.readouterr().out
    page = run(tmp_path, page_of(LOADS, AWKWARD, "quote(x=a.sum())"))
    assert page.results.cells[1].outputs[0]["text"] == plain
    assert page.results.origin_of["x"].sources == ("Data: a",)


def test_a_table_or_widget_has_the_origin_of_the_code_that_made_it(tmp_path):
    head = "#| label: tbl-{}\n#| tbl-cap: A table.\n"
    widget = """
        #| label: wgt-w
        def sums(k):
            return {"sum": k * b.sum()}
        controls = {"k": widgets.choice("k", [1, 2])}
        widgets.widget(controls, widgets.bars(sums, "", 9), x=lambda k: c[k])
    """
    table, frame = head.format(1) + "table(a[:1].to_frame())", head.format(2) + "c[:1].to_frame()"
    found = origins(tmp_path, LOADS, table, frame, widget)
    assert (found["tbl-1 / 0 / 0"], found["tbl-2 / 0 / 0"]) == ("a", "c")
    assert found["wgt-w / bars 1 / sum / value"] == found["x"] == "b c"


def test_the_lines_are_those_that_computed_the_value(tmp_path):
    code = "\n# A comment\nm = b.mean()\nother = a.mean()\nquote(\n    x=other,\n    y=2 * m,\n)"
    text = f"```python\n{LOADS}\n```\n\n```python\n{code}\n```\n\n{{{{ y }}}}\n"
    page = run(tmp_path, text)
    numbers = ValueWriter("page", page)
    numbers.html("y", "")
    (origin,) = numbers.origins()["page"]["origins"]
    source = [cell.source.split("\n") for cell in page.notebook.code]
    marked = [
        line for cell, first, last in origin["lines"] for line in source[cell][first - 1 : last]
    ]
    assert marked == ['b = load("b")', "m = b.mean()", "    y=2 * m,"]


SECRET = "secret = 41 + np.random.default_rng(41).integers(1)"


@pytest.mark.parametrize(
    ("cell", "is_shown"),
    [
        (f"```python\n{SECRET}\n```", True),
        (f'```python tags=["remove-cell"]\n{SECRET}\n```', False),
        (f'```python tags=["remove-input"]\n{SECRET}\n```', False),
        (f"```python\n#| echo: false\n{SECRET}\n```", False),
        (f"```python\n#| include: false\n{SECRET}\n```", False),
        (f"::: {{if=never}}\n\n```python\n{SECRET}\n```\n\n:::", False),
    ],
)
def test_an_origin_reveals_no_hidden_cell(tmp_path, cell, is_shown):
    text = f"{cell}\n\n" + page_of("quote(x=secret + 1, never=False)", prose="{{ x }}")
    numbers = ValueWriter("page", run(tmp_path, text))
    numbers.html("x", "")
    assert ("41" in str(numbers.origins())) == is_shown


FORMS = [
    "{0} = {1} + {2}",
    "{0} = {1}.copy()",
    "{0} = {1}",
    "{0}[0] = {1}.sum()",
    "{0} += {1}",
    "{0}, {1} = {1}, {2}",
    "{0} = [{1}, {2}][1]",
    "{0} = {{'k': {1}, 'l': {2}}}['k'] * 2",
    "if {1}.sum() > {2}.sum():\n    {0} = {1} * 3",
    "for s in ({1}, {2}):\n    {0} = {0} + s",
    "for v in {1}[{1} > {2}]:\n    {0} = {2} * v",
    "match {1}.sum() > 20:\n    case True:\n        {0} = {2} * 2",
    "lazy = (v + {1}[0] for v in {2})\n{1} = {0}\n{0} = pd.Series(list(lazy))",
    "{0} = pd.DataFrame({{'p': {1}, 'q': {2}}}).q",
    "def f():\n    return {1} * 2\n{0} = f()",
    "def g(s):\n    s[1] = {2}.sum() + 1\ng({0})",
]
statements = st.builds(
    lambda form, names: form.format(*names), st.sampled_from(FORMS), st.permutations("abc")
)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.lists(statements, min_size=1, max_size=5))
def test_all_data_that_can_change_a_value_are_listed(tmp_path, program):
    code = "\n".join([LOADS, *program, "x = a.sum()"])

    def result(data):
        names = {"pd": pd, "load": lambda name: pd.Series(data[name])}
        exec(code, names)
        return names["x"]

    named = origins(tmp_path, code, "quote(x=x)")["x"]
    for name in "abc":
        nudged = DATA | {name: [value + 0.001 for value in DATA[name]]}
        assert result(nudged) == result(DATA) or name in named
