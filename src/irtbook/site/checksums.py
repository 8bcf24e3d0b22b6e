"""Checksums of a site's files. Those of large files are remembered until they change."""

import hashlib
from functools import lru_cache
from pathlib import Path


def digest(content: bytes | Path) -> str:
    """Return the SHA-256 checksum of some bytes or of a file's content."""
    if isinstance(content, bytes):
        return hashlib.sha256(content).hexdigest()
    state = content.stat()
    if state.st_size < 1_000_000:
        return digest(content.read_bytes())
    return _digest_of_large(content, state.st_ino, state.st_size, state.st_ctime_ns)


@lru_cache(maxsize=256)
def _digest_of_large(path: Path, *_state: int) -> str:
    """Return a large file's checksum, cached until the file's `_state` changes.

    The preview replaces the site on every save, and Pyodide's files alone are 19 MB.
    """
    return digest(path.read_bytes())
