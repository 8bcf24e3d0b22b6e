"""The formats in which a page is written: a web page, a notebook, a PDF and a Word file."""
