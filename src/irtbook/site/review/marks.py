"""Prepares the HTML of a page and of its earlier outputs to stand together in the review copy."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

_PRINTED = re.compile(r'(<pre class="output"[^<>]*>)([^<]*)')
_CAPTION = re.compile(r"<figcaption>.*?</figcaption>", re.DOTALL)
# A widget keeps the HTML of its states in JSON, where each quotation mark has a backslash.
_STRUCK = re.compile(r'<del class=\\?"reviewed\\?">[^<]*<\\?/del>')
_MARK = re.compile(r'<span class=\\?"(?:quote|draft|quote draft)\\?"(?: data-change=\\?"[^"]*")?')
# This matches the start of an id, or of a reference to one, inside a tag.
_NAME = re.compile(r'(?: (?:id|for|name|aria-labelledby)=\\?"|url\(#| href=\\?"#)(?=[^<>]*>)')
_LINK_INTO_THE_SITE = re.compile(r'(<a\b[^<>]*?) href="(?![a-z][a-z0-9+.-]*:|#)[^"]*"')
_WORD = re.compile(r"\s+|\S+")


def as_earlier(html: str) -> str:
    """Returns a stored output without any marks, and with ids that differ from the page's."""
    return _NAME.sub(r"\g<0>earlier-", _MARK.sub("<span", _STRUCK.sub("", html)))


def split_caption(html: str) -> tuple[str, str]:
    """Returns an output's caption, and the output without it."""
    caption = _CAPTION.search(html)
    return (caption[0], html[: caption.start()] + html[caption.end() :]) if caption else ("", html)


def without_links_into_the_site(html: str) -> str:
    """Leaves only the words of a link to another page, which the review copy may not have."""
    return _LINK_INTO_THE_SITE.sub(r"\1", html)


def with_printed_changes_marked(old: str, new: str) -> tuple[str, str]:
    """Marks the words that differ in the printed text of two outputs."""
    before, now = ([text for _, text in _PRINTED.findall(html)] for html in (old, new))
    if len(before) != len(now):
        return old, new
    marked = [_marked(*texts) for texts in zip(before, now, strict=True)]
    olds, news = (iter([pair[side] for pair in marked]) for side in (0, 1))
    return (
        _PRINTED.sub(lambda found: found[1] + next(olds), old),
        _PRINTED.sub(lambda found: found[1] + next(news), new),
    )


def _marked(old: str, new: str) -> tuple[str, str]:
    before, now = "", ""
    for removed, added in _runs(old.splitlines(True), new.splitlines(True)):
        pairs = [("".join(removed), "".join(added))]
        if len(removed) == len(added) and removed != added:
            words = [map(_WORD.findall, lines) for lines in zip(removed, added, strict=True)]
            pairs = [("".join(a), "".join(b)) for both in words for a, b in _runs(*both)]
        for a, b in pairs:
            before += f"<del>{a}</del>" if a.strip() and a != b else a
            now += f"<ins>{b}</ins>" if b.strip() and a != b else b
    return before, now


def _runs(old: list[str], new: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Yields the parts of two lists that correspond, whether they are the same or not."""
    for _, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        yield old[a:b], new[c:d]
