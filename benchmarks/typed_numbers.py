"""How many results the rules for typed numbers catch, and how many other numbers they pass.

    python benchmarks/typed_numbers.py PASSAGES.txt [--misses]

Each line is a passage, in which every number is labelled: {r 0.68} for a result, {n 1960} for what
names or dates, {c 1.96} for a constant that measures, such as a cut-off or a price, and {s two} for
a result in a bare word up to ten. The page is taken to have a scale of 1 to 5, which is the harder
case for results.
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from irtbook.quotes.typed import Allowed, in_text

LABELLED = re.compile(r"\{([rncs]) ([^{}]+)\}")
KINDS = {"r": "results", "s": "results in small words", "n": "names and dates", "c": "constants"}


def verdicts(line: str) -> Iterator[tuple[str, bool, str]]:
    """Yields each number's label, whether the rules flag it, and the words around it."""
    text = LABELLED.sub(r"\2", line)
    flagged = set(in_text(text, Allowed(scale=range(1, 6))))
    unlabelled = set(flagged)
    for count, match in enumerate(LABELLED.finditer(line)):
        start = match.start() - count * len("{r }")
        end = start + len(match[2])
        hits = {found for found in flagged if found.start < end and start < found.end}
        unlabelled -= hits
        yield match[1], bool(hits), f"{text[:start][-40:]}[{match[2]}]{text[end:][:40]}"
    # An alarm on something that was not even labelled as a number counts against the rules.
    for found in unlabelled:
        yield "n", True, f"{text[: found.start][-40:]}[{found.text}]{text[found.end :][:40]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("passages", type=Path)
    parser.add_argument("--misses", action="store_true", help="list each wrong verdict")
    arguments = parser.parse_args()
    counts = Counter[tuple[str, bool]]()
    for line in arguments.passages.read_text(encoding="utf-8").splitlines():
        for label, flagged, words in verdicts(line):
            counts[label, flagged] += 1
            if arguments.misses and label in "rn" and flagged != (label == "r"):
                print(label, words)
    for label, kind in KINDS.items():
        total = counts[label, True] + counts[label, False]
        print(f"{kind}: {counts[label, True]} of {total} flagged")


if __name__ == "__main__":
    main()
