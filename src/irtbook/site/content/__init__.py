"""Turning the parts of a page into HTML: prose, formulas, citations, cells and exhibits."""
