"""Readying prose for Pandoc, in the few places where it would misread what Jupyter forgives."""

import re
from collections.abc import Callable, Iterator, Sequence
from unicodedata import combining, east_asian_width

from irtbook.errors import PageError
from irtbook.quotes.markdown.escape import ESCAPED, NOTHING, shielded
from irtbook.quotes.markdown.syntax import (
    COMMENT,
    DIV_OPENING,
    EXPRESSION,
    LITERAL,
    masked,
    may_evaluate,
)
from irtbook.quotes.source import Place

_LIST_ITEM = re.compile(r" {0,3}(?:[-+*]|1[.)])[ \t]+\S")
_ITEM_MARK = r"(?:[-+*:~]|\(?\w{1,4}[.)]|#\.)"
_ANY_ITEM = re.compile(rf"\s|(?:{_ITEM_MARK}|\[\^.+\]:)\s")
_TABLE_RULE = re.compile(r"(?=.*\|)[ \t>]*\|?\s*:?-+:?\s*(?:[|+]\s*:?-+:?\s*)*\|?\s*")
_COLUMN_RULE = re.compile(r" *-+( +-+)+ *")
_GRID_RULE = re.compile(r" *(\+:?[-=]+:?)+\+\s*")
_RULE = re.compile(r" {0,3}-{3,}\s*")
_TITLE = re.compile(r"""\s(?:title|name)=(?:"((?:\\.|[^"\\])*)"|'([^']*)'|([^\s}]+))""")
_PAGE_BREAK = re.compile(r"\s*\{\{<\s*pagebreak\s*>\}\}\s*")
# A Mac types a no-break space if Option is still held after the #.
_MARK_AND_HARD_SPACE = re.compile(r"(?m)^( *(?:#+|[-+*]|\d+\.|:::+))\xa0")
_GONE = "\x01"  # where a comment stood
# Lines that mean something to another tool, and that Pandoc would show as typed.
_FOREIGN = {
    r"%.*": "this is a comment only in MyST and TeX. Write <!-- a comment -->, or \\% for the sign",
    r"\+\+\+(\s.*)?": "this parts cells only in MyST. Remove it",
    r"\([\w:-]+\)=\s*": "this is a MyST target. Label the heading instead: ## Title {#sec-name}",
    r"\(@\)\s.*": "example lists are not numbered here. Begin each item with its own number",
}


def lines_for_pandoc(
    text: str, place: Place, name_of: Callable[[str], str]
) -> Iterator[tuple[str, Place]]:
    """Each with its place. `name_of` turns an inline expression into a reference's name."""
    text = _mended(_MARK_AND_HARD_SPACE.sub(r"\1 ", text), name_of)
    all_marks = masked(text)
    text = _with_brackets_mended(text, all_marks)
    kept = []
    for at, (line, marks) in enumerate(zip(text.split("\n"), all_marks.split("\n"), strict=True)):
        if _PAGE_BREAK.fullmatch(marks):
            line = marks = f"{_margin(marks)}\\newpage"
        elif _GONE in line:
            gap = " " * line.lstrip().startswith("|")  # a grid table's columns must not move
            line, marks = (each.replace(_GONE, gap).rstrip() for each in (line, marks))
            if not line:
                continue
        kept.append((line, marks, place.down(at)))
    _refuse_foreign(kept)
    _refuse_ragged_grids(kept)
    return _with_blank_lines(kept)


def as_running_text(text: str) -> str:
    """So a caption such as "# of items" or "(a) Before" is no heading and no list."""
    return re.sub(rf"(?m)^(?:(?:{_ITEM_MARK}|#+|\|)(?= )|[>%])", lambda m: shielded(m[0]), text)


def item_indent(lines: Sequence[str], indent: int) -> int:
    """Where the text begins in the list item that a block so far indented would continue."""
    for line in reversed(lines if indent else ()):
        item = re.match(rf" *{_ITEM_MARK} +", line.expandtabs(4))
        if item and item.end() <= indent:
            return item.end()
        if not item and line[:1].strip() and line.startswith((":::", "#")):
            break
    return 0


def _mended(text: str, name_of: Callable[[str], str]) -> str:
    """Comments go, and `$ x $` becomes a formula. Nothing moves, but on a listing's first line."""

    def reference(match: re.Match[str]) -> str:
        name = name_of(" ".join(match[1].split("\n")))
        return "{{" + name.ljust(len(match[0]) - 4) + "\n" * match[0].count("\n") + "}}"

    def mended(piece: re.Match[str]) -> str:
        if piece["spaced"]:
            return shielded(piece[0], " ")
        if piece["address"]:
            return shielded(piece[0])
        if piece["reference"]:
            return shielded(piece[0], r"[_*^~<$]")
        if piece["escaped"] and piece["escaped"] in "{$]<:":
            return ESCAPED + shielded(piece["escaped"])
        if piece["listing"]:
            return piece[0].replace(piece["info"], _language(piece["info"]), 1)
        found = EXPRESSION.sub(reference, piece[0]) if may_evaluate(piece) else piece[0]
        if piece["comment"] or piece["math"]:
            return COMMENT.sub(lambda comment: re.sub(".", _GONE, comment[0]), found)
        return found

    return LITERAL.sub(mended, text)


def _language(info: str) -> str:
    """Pandoc takes one word, or attributes in braces. {r} and {{python}} are neither."""
    if unrun := re.match(r"\s*\{\{?(\w+)[\s,}]", info):
        return unrun[1]
    return info if "{" in info else "".join(info.split()[:1])


def _with_brackets_mended(text: str, marks: str) -> str:
    """A span keeps the spaces at its edges, and is never the second half of a [link][label]."""
    characters = list(text)
    opened: list[int] = []
    for mark in re.finditer(r"[\[\]]|\n[ \t]*\n|\Z", marks):
        if mark[0] == "[":
            opened.append(mark.start())
        elif mark[0] != "]":
            # Each that never closes, as in [0, 1), would double the time that Pandoc takes.
            while opened:
                characters[opened.pop()] = shielded("[")
        elif opened:
            start, end = opened.pop(), mark.start()
            if marks.startswith("]{", end):
                characters[start] = NOTHING * marks.endswith(("]", "!"), 0, start) + "["
                for inner, bracket in ((start + 1, start), (end - 1, end)):
                    if text[inner] == " ":
                        characters[inner] = shielded(" ")
                    elif text[inner] == "\n":
                        pair = (characters[bracket], NOTHING)
                        characters[bracket] = "".join(pair if bracket == start else pair[::-1])
    return "".join(characters)


def _refuse_foreign(lines: Sequence[tuple[str, str, Place]]) -> None:
    all_marks = ["", *(marks for _, marks, _ in lines), ""]
    for at, (_, marks, place) in enumerate(lines):
        for pattern, message in _FOREIGN.items() if marks.startswith(("%", "+", "(")) else ():
            if re.fullmatch(pattern, marks):
                raise PageError(f"{place}: {message}.")
        is_alone = marks.rstrip() == "---" and not all_marks[at].strip()
        if is_alone and re.match(r"[a-z-]+:(\s|$)", all_marks[at + 2]):
            raise PageError(f"{place}: settings are read only at the top of the file. Move these.")


def _refuse_ragged_grids(lines: Sequence[tuple[str, str, Place]]) -> None:
    """Pandoc would merge their cells, and may drop rows."""
    width = 0
    for line, marks, place in lines:
        if not marks.lstrip().startswith(("|", "+")):
            width = 0
        elif not width and _GRID_RULE.fullmatch(marks):
            width = _width(line)
        elif width and _width(line) != width:
            raise PageError(f"{place}: line up this row's bars with the + signs of its table.")


def _width(line: str) -> int:
    return sum((east_asian_width(c) in ("W", "F")) + (not combining(c)) for c in line.rstrip())


def _with_blank_lines(lines: Sequence[tuple[str, str, Place]]) -> Iterator[tuple[str, Place]]:
    """Pandoc needs one before a list, a table or a block, and after a rule."""
    around = ["", "", *(marks for _, marks, _ in lines), ""]
    in_list, columns = False, 0
    for at, (line, marks, place) in enumerate(lines):
        earlier, before, _, after = around[at : at + 4]
        if not before.strip() or before.startswith((":::", "#")):
            in_list = bool(_ANY_ITEM.match(marks))
        begins_table = not columns and "|" in marks and bool(_TABLE_RULE.fullmatch(after))
        begins_list = not in_list and bool(_LIST_ITEM.match(marks))
        follows_rule = (
            _RULE.fullmatch(before)
            and not earlier.strip()
            and not any(map(_COLUMN_RULE.fullmatch, around[at + 3 : at + 7]))  # a table's top
        )
        begins = begins_table or begins_list or follows_rule or DIV_OPENING.fullmatch(marks)
        if begins and before.strip():
            yield _margin(marks).rstrip(), place
        in_list |= begins_list
        columns = _cells(after.replace("+", "|")) if begins_table else columns * ("|" in marks)
        if columns and _cells(marks) > columns:
            raise PageError(
                f"{place}: this row has {_cells(marks)} cells, but its table has {columns} "
                "columns. Add a column, or write a bar within a cell as \\|."
            )
        if DIV_OPENING.fullmatch(marks) and (title := _TITLE.search(line)):
            # As a heading, a block's title is read as prose, and checked like any other.
            yield line.replace(title[0], "", 1), place
            yield f"{_margin(marks)}### {''.join(title.groups(''))}", place
        else:
            yield line, place


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" >"))]


def _cells(row: str) -> int:
    return row.strip(" \t>").removeprefix("|").rstrip("| \t").count("|") + 1
