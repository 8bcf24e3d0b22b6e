"""What all formats of a page share: the filter, formulas, citations, cells and exhibits."""
