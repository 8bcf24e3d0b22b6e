"""Reads the examples in the manual's pages, so that tests can run them."""

from collections import defaultdict

from markdown_it import MarkdownIt

from support import ROOT


def blocks(page, language):
    """Return a page's code blocks in one language, listed under the heading above each."""
    tokens = MarkdownIt().parse((ROOT / "docs" / page).read_text(encoding="utf-8"))
    found, heading = defaultdict(list), None
    for position, token in enumerate(tokens):
        if token.type == "heading_open":
            heading = tokens[position + 1].content
        elif token.type == "fence" and token.info == language:
            found[heading].append(token.content)
    return dict(found)


def commands(page, heading):
    """Return the shell commands under a heading, without their comments."""
    lines = "".join(blocks(page, "sh")[heading]).splitlines()
    return [line.partition("  #")[0].strip() for line in lines]
