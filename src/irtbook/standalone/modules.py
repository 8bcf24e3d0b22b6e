"""Finds the author's modules that a download must carry: those that its own code imports."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from irtbook.standalone.code import imports_in


def imported_modules(
    code: Iterable[str], folders: Sequence[Path], may_carry: Callable[[Path], bool]
) -> list[Path]:
    """Returns the files that the pieces of code import, and the files that those import in turn.

    `folders` are searched in order, as `sys.path` is. A file that fails `may_carry` is left out,
    and its imports are not followed.
    """
    found: list[Path] = []
    unread = [(folders[0], text) for text in code]
    while unread:
        folder, text = unread.pop()
        for name in imports_in(text):
            for path in _files_of(name, folder, folders):
                if path not in found and may_carry(path):
                    found.append(path)
                    unread.append((path.parent, read_losslessly(path)))
    return sorted(found)


def read_losslessly(path: Path) -> str:
    """Returns a file as text from which its exact bytes can be restored, whatever its encoding."""
    return path.read_bytes().decode(errors="surrogateescape")


def _files_of(name: str, importer: Path, folders: Sequence[Path]) -> Iterator[Path]:
    """Yields the files that importing a dotted name runs, from the first folder that has any."""
    parts = name.lstrip(".").split(".")
    if level := len(name) - len(name.lstrip(".")):
        folders = [importer, *importer.parents][level - 1 : level]
        yield from filter(Path.is_file, (folder / "__init__.py" for folder in folders))
    elif parts[0] == "irtbook" or parts[0] in sys.stdlib_module_names:
        folders = folders[:1]  # Only a file beside the importer takes the place of these.
    for folder in folders:
        stems = [folder.joinpath(*parts[: depth + 1]) for depth in range(len(parts))]
        files = [path for stem in stems for path in (Path(f"{stem}.py"), stem / "__init__.py")]
        if files := [path for path in files if path.is_file()]:
            yield from files
            return
