"""The pieces of prose whose marks are not Markdown's: code, math, comments and references."""

import re
from collections.abc import Iterator

QUOTE = re.compile(r"\{\{\s*(?P<name>[^\W\d][\w.]*)\s*(?::\s*(?P<spec>[^{}]*?))?\s*\}\}")
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)
DIV_OPENING = re.compile(r"[ \t>]*:{3,}\s*[^\s:].*")
EXPRESSION = re.compile(r"`\{python\}\s+([^`]+?)\s*`")
ADDRESS = re.compile(r"""https?://(?:[^\s<>(){}\[\]|"\\]|\([^\s()]*\))*(?:[\w/]|\([^\s()]*\))""")

_IN_PARAGRAPH = r"(?:(?!\n[ \t]*\n).)"
LITERAL = re.compile(
    rf"""(?P<listing>^[ \t>]*(?P<fence>```+|~~~+)(?P<info>[^\n`]*)\n
        .*?^[ \t>]*(?P=fence)[`~]*[ \t]*$)
    | <(?P<tag>script|style|pre)\b.*?</(?P=tag)>
    | (?P<comment>{COMMENT.pattern})
    | (?P<code>(?<!`)(?P<ticks>`+)(?!`){_IN_PARAGRAPH}+?(?<!`)(?P=ticks)(?!`))
    | (?P<math>\$\${_IN_PARAGRAPH}+?\$\$
        | \$(?!\s)(?:\\.|(?![$\\]){_IN_PARAGRAPH})+(?<!\s)\$(?!\d)
        | \\\({_IN_PARAGRAPH}+?\\\) | \\\[{_IN_PARAGRAPH}+?\\\]
        | \\begin\{{(?P<environment>\w+\*?)\}}.*?\\end\{{(?P=environment)\}})
    | \$(?P<spaced>[ ]*[A-Za-z][ ]*
        | (?![ ]*\d[\d.,]*[ ][a-z]{{2}})(?=[^$\n`]*[\\_^=])[^$\n`]+)\$(?!\w)
    | (?<![<@])(?P<address>{ADDRESS.pattern})
    | (?P<reference>{QUOTE.pattern})
    | \\(?P<escaped>[^\n])""",
    re.DOTALL | re.MULTILINE | re.VERBOSE,
)


def inline_expressions(text: str) -> Iterator[tuple[int, str]]:
    """Each `{python} expression` outside listings and comments, after the number of its line.

    A build needs them before Pandoc has read the page.
    """
    for piece in LITERAL.finditer(text) if "`{python}" in text else ():
        for match in EXPRESSION.finditer(piece[0]) if may_evaluate(piece) else ():
            yield text.count("\n", 0, piece.start() + match.start()), " ".join(match[1].split("\n"))


def may_evaluate(piece: re.Match[str]) -> bool:
    return bool(piece["math"]) or piece["ticks"] == "`"


def masked(text: str) -> str:
    """As long as the text, but every mark that is left is Markdown's."""
    return LITERAL.sub(lambda piece: re.sub(r"[^\n]", "x", piece[0]), text)
