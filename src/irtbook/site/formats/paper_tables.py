"""Fitting tables to a page that cannot be scrolled."""

import re
from collections.abc import Iterator, Sequence
from copy import copy

from bs4 import BeautifulSoup, Tag

_PADDING = 2.2  # of a cell, in characters
_SLACK = 1.15  # for a reader whose Word takes a wider font
_LONGEST_WORD = 24  # a longer one is an address or a formula, and can be broken


def fit_tables(soup: BeautifulSoup, line: int) -> None:
    """`line` is how many characters fit across the page.

    Columns get widths by their content. A table that would still be too wide continues below,
    with its first column repeated.
    """
    for table in soup.select("table:not(:has(table, [colspan], [rowspan]))"):
        rows = [[_text(cell) for cell in _cells(row)] for row in table.select("tr")]
        if len({len(row) for row in rows}) != 1 or not rows[0]:
            continue
        columns = list(zip(*rows, strict=True))
        least = [_least(column) for column in columns]
        most = [max(map(len, column)) + _PADDING for column in columns]
        for kept in _parts(least, line):
            part = copy(table)
            for row in part.select("tr"):
                for cell in (cell for at, cell in enumerate(_cells(row)) if at not in kept):
                    cell.extract()
            for old in part.select("colgroup, col"):
                old.extract()
            widths = _widths([least[at] for at in kept], [most[at] for at in kept], line)
            group = soup.new_tag("colgroup")
            group.extend([soup.new_tag("col", style=f"width: {w / line:.1%}") for w in widths])
            part.insert(bool(part.caption) and part.index(part.caption) + 1, group)  # type: ignore[arg-type]
            table.insert_before(part)
        table.extract()


def _cells(row: Tag) -> list[Tag]:
    return list(row.find_all(["td", "th"], recursive=False))


def _text(cell: Tag) -> str:
    """A TeX command is about as wide as a letter."""
    return " ".join(re.sub(r"[{}^]", "", re.sub(r"\\[A-Za-z]+", "x", cell.get_text())).split())


def _least(column: Sequence[str]) -> float:
    """No word is broken, and no text runs to more than a few lines."""
    longest = max((len(word) for text in column for word in text.split()), default=0)
    return min(max(longest, max(map(len, column)) / 5), _LONGEST_WORD) + _PADDING


def _parts(least: Sequence[float], line: int) -> Iterator[list[int]]:
    kept = [0]
    for at in range(1, len(least)):
        if sum(least[column] for column in (*kept, at)) > line:
            yield kept
            kept = [0]
        kept.append(at)
    yield kept


def _widths(least: Sequence[float], most: Sequence[float], line: int) -> list[float]:
    """As a browser does: what is to spare goes to the columns that would wrap."""
    share = min(1, (line - sum(least)) / (sum(most) - sum(least) or 1))
    widths = [low + share * (high - low) for low, high in zip(least, most, strict=True)]
    return [width * min(_SLACK, line / sum(widths)) for width in widths]
