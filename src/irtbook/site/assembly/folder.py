"""The site's folder, which may be a link to a web folder that holds other people's files.

A manifest in the folder lists what we wrote. Nothing else is ever replaced or deleted.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PurePosixPath

from irtbook.errors import PageError
from irtbook.files import write_text

MANIFEST = ".irtbook-files.json"
FORMAT = 1
_SCRATCH = ".irtbook-partial"  # inside the folder, which may be on another disk than its link

Files = Mapping[str, bytes | Path]  # by path within the site; a Path is a file to copy


@dataclass(frozen=True)
class Differences:
    edited: list[str]
    missing: list[str]
    stray: list[str]


def replace_site(folder: Path, files: Files) -> list[str]:
    """Make the folder hold these files, and return the names that changed.

    They are all written aside first, so a full disk or a kill damages no page.
    """
    if folder.is_symlink() and not folder.exists():
        raise PageError(f"{folder} is a link to {folder.readlink()}, which does not exist.")
    digests = {name: digest(files[name]) for name in sorted(files)}
    ours = _written(folder)
    changed = [name for name in digests if _digest_if_file(folder / name) != digests[name]]
    if theirs := [name for name in changed if name not in ours and os.path.lexists(folder / name)]:
        raise PageError(
            f"The site would replace {', '.join(theirs)} in {folder.resolve()}, which irtbook did "
            f"not write, or which are not in its list of the site's files. Move or delete what is "
            f"in the way, or link {folder} to a folder of its own."
        )
    obsolete = {name: ours[name] for name in ours if name not in digests}

    scratch = folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        for name in changed:
            content = files[name]
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(
                content.read_bytes() if isinstance(content, Path) else content
            )
        # Claimed before they are moved, so that a build killed midway still knows them as its own.
        _record(folder, ours | {name: digests[name] for name in changed if name not in ours})
        for name in changed:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).replace(folder / name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    # A file that someone has changed since we wrote it is no longer ours to delete.
    removed = [name for name in obsolete if _digest_if_file(folder / name) == obsolete[name]]
    for name in removed:
        (folder / name).unlink()
        for parent in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # it holds something else
                (folder / parent).rmdir()
    _record(folder, digests)
    return [*changed, *removed]


def differences(folder: Path) -> Differences:
    """How the folder departs from what the last build wrote."""
    ours = _written(folder)
    found = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}
    now = {name: _digest_if_file(folder / name) for name in ours}
    return Differences(
        edited=[name for name in ours if now[name] not in (None, ours[name])],
        missing=[name for name in ours if now[name] is None],
        stray=sorted(found - ours.keys() - {MANIFEST}),
    )


def _written(folder: Path) -> dict[str, str]:
    path = folder / MANIFEST
    if not path.exists():
        return {}
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT:
            raise PageError(f"{path} was written by a later irtbook. Upgrade this one.")
        return {name: sha for name, sha in manifest["files"].items() if _is_inside(name)}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise PageError(
            f"{path}, the list of the files that irtbook wrote, is damaged. Restore it, or delete "
            "it and the site's pages, and build again."
        ) from error


def _is_inside(name: str) -> bool:
    return not PurePosixPath(name).is_absolute() and ".." not in PurePosixPath(name).parts


def _record(folder: Path, digests: Mapping[str, str]) -> None:
    text = json.dumps({"format": FORMAT, "files": digests}, indent=1, sort_keys=True)
    if _digest_if_file(folder / MANIFEST) != digest(text.encode()):
        write_text(folder / MANIFEST, text)


def _digest_if_file(path: Path) -> str | None:
    return digest(path) if path.is_file() else None


def digest(content: bytes | Path) -> str:
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    state = content.stat()
    if state.st_size < 1_000_000:
        return digest(content.read_bytes())
    return _digest_of_large(content, state.st_ino, state.st_size, state.st_ctime_ns)


@lru_cache(maxsize=256)
def _digest_of_large(path: Path, *_state: int) -> str:
    """A preview replaces the site on every save, and the runtime alone is 19 MB."""
    return digest(path.read_bytes())
