"""Fitting tables to a page that cannot be scrolled."""

import re
from collections.abc import Iterator, Sequence
from copy import copy

from bs4 import BeautifulSoup, Tag

_PADDING = 2.2  # This is a cell's padding, in characters.
_SLACK = 1.15  # This leaves room in case the reader's Word uses a wider font.
_LONGEST_WORD = 24  # A longer word is an address or a formula, which can be broken.


def fit_tables(soup: BeautifulSoup, line: int) -> None:
    """Sets the column widths of every table, in place. `line` characters fit across the page.

    A table that is too wide even so is continued below, with its first column repeated.
    """
    for table in soup.select("table:not(:has(table, [colspan], [rowspan]))"):
        rows = [[_text(cell) for cell in _cells(row)] for row in table.select("tr")]
        if len({len(row) for row in rows}) != 1 or not rows[0]:
            continue
        columns = list(zip(*rows, strict=True))
        narrowest = [_min_width(column) for column in columns]
        widest = [max(map(len, column)) + _PADDING for column in columns]
        for kept in _column_groups(narrowest, line):
            part = copy(table)
            for row in part.select("tr"):
                for cell in (cell for at, cell in enumerate(_cells(row)) if at not in kept):
                    cell.extract()
            for old in part.select("colgroup, col"):
                old.extract()
            widths = _widths([narrowest[at] for at in kept], [widest[at] for at in kept], line)
            group = soup.new_tag("colgroup")
            group.extend([soup.new_tag("col", style=f"width: {w / line:.1%}") for w in widths])
            part.insert(bool(part.caption) and part.index(part.caption) + 1, group)  # type: ignore[arg-type]
            table.insert_before(part)
        table.extract()


def _cells(row: Tag) -> list[Tag]:
    return list(row.find_all(["td", "th"], recursive=False))


def _text(cell: Tag) -> str:
    """Returns a cell's text for measuring, with each TeX command counted as one letter."""
    return " ".join(re.sub(r"[{}^]", "", re.sub(r"\\[A-Za-z]+", "x", cell.get_text())).split())


def _min_width(column: Sequence[str]) -> float:
    """Returns the width at which no word is broken and no cell takes more than about five lines."""
    longest = max((len(word) for text in column for word in text.split()), default=0)
    return min(max(longest, max(map(len, column)) / 5), _LONGEST_WORD) + _PADDING


def _column_groups(narrowest: Sequence[float], line: int) -> Iterator[list[int]]:
    """Yields the indices of the columns in each part of a table. Each part begins with column 0."""
    kept = [0]
    for at in range(1, len(narrowest)):
        if sum(narrowest[column] for column in (*kept, at)) > line:
            yield kept
            kept = [0]
        kept.append(at)
    yield kept


def _widths(narrowest: Sequence[float], widest: Sequence[float], line: int) -> list[float]:
    """Returns the columns' widths. As in a browser, spare room goes to those that would wrap."""
    share = min(1, (line - sum(narrowest)) / (sum(widest) - sum(narrowest) or 1))
    widths = [low + share * (high - low) for low, high in zip(narrowest, widest, strict=True)]
    return [width * min(_SLACK, line / sum(widths)) for width in widths]
