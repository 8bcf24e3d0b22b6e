"""Writes the site into its folder without touching anyone else's files.

The folder may be a link to a web server's folder that holds other files. A manifest in it lists the
files that irtbook wrote, with their checksums. No other file is ever replaced or deleted.
"""

import json
import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from irtbook.errors import PageError
from irtbook.files import write_text
from irtbook.site.checksums import digest

MANIFEST = ".irtbook-files.json"
FORMAT = 1
# New files are written here first. It is inside the site's folder, because a file cannot be
# renamed from one disk to another, and the folder may be a link to another disk.
_SCRATCH = ".irtbook-partial"

Files = Mapping[str, bytes | Path]  # by path within the site; a Path is a file to copy


@dataclass(frozen=True)
class Differences:
    """The files that were edited, deleted or added in the site's folder since the last build."""

    edited: list[str]
    missing: list[str]
    stray: list[str]


def replace_site(folder: Path, files: Files) -> list[str]:
    """Make the folder hold these files, and return the names of those written or deleted.

    All changed files are first written to a scratch folder and then moved into place, so a full
    disk or a killed build leaves no page half written.
    """
    if folder.is_symlink() and not folder.exists():
        raise PageError(f"{folder} is a link to {folder.readlink()}, which does not exist.")
    digests = {name: digest(files[name]) for name in sorted(files)}
    written = _read_manifest(folder)
    changed = [name for name in digests if _digest_if_file(folder / name) != digests[name]]
    if conflicts := [
        name for name in changed if name not in written and os.path.lexists(folder / name)
    ]:
        raise PageError(
            f"The site would replace {', '.join(conflicts)} in {folder.resolve()}, which irtbook "
            "did not record as its own. Move or delete what is in the way, or link "
            f"{folder} to a folder of its own."
        )
    obsolete = {name: written[name] for name in written if name not in digests}

    scratch = folder / _SCRATCH
    shutil.rmtree(scratch, ignore_errors=True)
    try:
        for name in changed:
            content = files[name]
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(
                content.read_bytes() if isinstance(content, Path) else content
            )
        # List the new files before moving them. If this build is killed midway, the next one
        # then knows that it may replace them.
        _write_manifest(
            folder,
            written | {name: digests[name] for name in changed if name not in written},
        )
        for name in changed:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).replace(folder / name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    # Keep an obsolete file if someone has edited it since irtbook wrote it.
    removed = [name for name in obsolete if _digest_if_file(folder / name) == obsolete[name]]
    for name in removed:
        (folder / name).unlink()
        for parent in PurePosixPath(name).parents[:-1]:
            with suppress(OSError):  # the folder is not empty
                (folder / parent).rmdir()
    _write_manifest(folder, digests)
    return [*changed, *removed]


def differences(folder: Path) -> Differences:
    """Return how the folder differs from what the last build wrote."""
    written = _read_manifest(folder)
    found = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir()}
    now = {name: _digest_if_file(folder / name) for name in written}
    return Differences(
        edited=[name for name in written if now[name] not in (None, written[name])],
        missing=[name for name in written if now[name] is None],
        stray=sorted(found - written.keys() - {MANIFEST}),
    )


def _read_manifest(folder: Path) -> dict[str, str]:
    """Return the checksum of each file that irtbook wrote, or nothing if there is no manifest."""
    path = folder / MANIFEST
    if not path.exists():
        return {}
    try:
        manifest = json.loads(path.read_bytes())
        if manifest["format"] > FORMAT:
            raise PageError(f"{path} was written by a later irtbook. Upgrade this one.")
        return {name: sha for name, sha in manifest["files"].items() if _is_inside_site(name)}
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise PageError(
            f"{path}, the list of the files that irtbook wrote, is damaged. Restore it, or delete "
            "it and the site's pages, and build again."
        ) from error


def _is_inside_site(name: str) -> bool:
    return not PurePosixPath(name).is_absolute() and ".." not in PurePosixPath(name).parts


def _write_manifest(folder: Path, digests: Mapping[str, str]) -> None:
    """Write the manifest, unless it already has this content."""
    text = json.dumps({"format": FORMAT, "files": digests}, indent=1, sort_keys=True)
    if _digest_if_file(folder / MANIFEST) != digest(text.encode()):
        write_text(folder / MANIFEST, text)


def _digest_if_file(path: Path) -> str | None:
    return digest(path) if path.is_file() else None
