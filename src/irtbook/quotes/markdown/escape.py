"""Passing a mark through Pandoc unread, as a character from Unicode's private planes.

A backslash would do, but it makes the line longer, and a grid table counts its columns.
"""

import re

ESCAPED = "\U000f0000"  # stands for the backslash before a character that the author escaped
NOTHING = "\U000f0001"  # parts two marks that Pandoc would read as one

_SHIELDED = re.compile("[\U000f0020-\U000f007e]")


def shielded(text: str, marks: str = r"[ !#-/:-@\[\]-`{-~]") -> str:
    """By default, the space and all punctuation that needs no escape in JSON."""
    return re.sub(marks, lambda mark: chr(ord(ESCAPED) + ord(mark[0])), text)


def unshielded(text: str) -> str:
    return _SHIELDED.sub(lambda mark: chr(ord(mark[0]) - ord(ESCAPED)), text).replace(NOTHING, "")
