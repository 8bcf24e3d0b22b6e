"""Fetches the Python that runs live cells in the browser, and lists its files for the site.

That Python is Pyodide, with NumPy. The build downloads both, and checks each file against a pinned
SHA-256 checksum. `python -m irtbook.site.runtime` downloads them into resources/ in advance, for a
machine that will be offline.
"""

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import metadata
from pathlib import Path

import lazy_loader

from irtbook.errors import PageError
from irtbook.files import replacing
from irtbook.site.checksums import digest

PYODIDE, PYTHON, NUMPY = "314.0.8", "3.14", "2.6.0"
PLATFORM = "pyemscripten_2026_0_wasm32"
FOLDER = f"pyodide-{PYODIDE}"
NUMPY_WHEEL = f"numpy-{NUMPY}-cp314-cp314-{PLATFORM}.whl"
# The SHA-256 checksum of each file.
FILES = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    NUMPY_WHEEL: "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
LAZY_LOADER = "assets/lazy_loader.zip"  # a path within the site
# The archives that the browser unpacks into Python's site-packages, apart from irtbook's wheel.
LIBRARIES = (f"assets/{FOLDER}/{NUMPY_WHEEL}", LAZY_LOADER)
CDN_URL = f"https://cdn.jsdelivr.net/npm/pyodide@{PYODIDE}"  # used where npm is not installed
NOTICES = Path(__file__).with_name("pyodide_notices")  # The package of Pyodide has none.
_SILENCE_TIMEOUT = 20  # seconds to wait for a server that sends nothing
_DOWNLOAD_TIMEOUT = 900  # seconds for one download


class _DownloadError(Exception):
    """A file could not be downloaded, or its checksum is wrong."""


def is_complete(folder: Path) -> bool:
    return all((folder / name).is_file() for name in FILES)


def fetch(folder: Path, mirror: Path | None = None) -> str | None:
    """Put every missing or damaged file into `folder`, from the mirror or the network.

    Returns None on success, and otherwise a message with the cause and the remedy.
    """
    try:
        for name, content in _missing_files(folder, mirror):
            if digest(content) != FILES[name]:
                raise _DownloadError(
                    f"the {name} that arrived has another checksum than the pinned"
                )
            with replacing(folder / name) as scratch:
                scratch.write_bytes(content)
    except (_DownloadError, OSError, tarfile.TarError, KeyError) as error:
        return (
            f"Live cells show their output but cannot run, as Pyodide could not be fetched "
            f"({error}). The next build tries again. Offline, copy {folder} from a machine "
            "that has built the course, or set live_runtime: false in the config."
        )
    return None


def site_files(folder: Path) -> dict[str, bytes | Path]:
    """Return the runtime's files by their paths within the site, after checking each checksum."""
    for name in FILES:
        if not _matches_checksum(folder / name):
            raise PageError(f"{folder / name} is not the pinned file. Delete it, and build again.")
    files: dict[str, bytes | Path] = {f"assets/{FOLDER}/{name}": folder / name for name in FILES}
    files |= {f"assets/{FOLDER}/notices/{path.name}": path for path in sorted(NOTICES.iterdir())}
    return files | {LAZY_LOADER: _lazy_loader_zip()}


@cache
def _lazy_loader_zip() -> bytes:
    """Return a zip of the installed lazy_loader and its licence.

    `import irtbook` needs this library. It is pure Python, so the browser can use the same copy
    as the build, and nothing has to be downloaded.
    """
    site_packages = str(Path(lazy_loader.__file__).parents[1])
    installed = next(iter(metadata.distributions(name="lazy_loader", path=[site_packages])))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for file in sorted(installed.files or []):
            if file.suffix == ".py" or file.name.startswith("LICENSE"):
                # A ZipInfo has a fixed date, so every build gives the same bytes.
                archive.writestr(zipfile.ZipInfo(str(file)), file.read_binary())
    return buffer.getvalue()


def _missing_files(folder: Path, mirror: Path | None) -> Iterator[tuple[str, bytes]]:
    """Yield the name and content of each file that `folder` lacks, trying the mirror first."""
    wanted = []
    for name in FILES:
        if _matches_checksum(folder / name):
            continue
        if mirror and _matches_checksum(copy := mirror / FOLDER / name):
            yield name, copy.read_bytes()
        else:
            wanted.append(name)
    if packaged := [name for name in wanted if name != NUMPY_WHEEL]:
        yield from _from_npm(packaged) if shutil.which("npm") else _from_cdn(packaged)
    if NUMPY_WHEEL in wanted:
        pip = [sys.executable, "-m", "pip", "download", f"numpy=={NUMPY}", "--no-deps"]
        wheel = ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
        limits = ["--retries=0", f"--timeout={_SILENCE_TIMEOUT}", "--no-input"]
        yield NUMPY_WHEEL, _download_with("pip", [*pip, *wheel, *limits], NUMPY_WHEEL)


def _matches_checksum(path: Path) -> bool:
    return path.is_file() and digest(path) == FILES[path.name]


def _from_npm(names: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    npm = [str(shutil.which("npm")), "pack", f"pyodide@{PYODIDE}", "--ignore-scripts"]
    limits = ["--fetch-retries=0", f"--fetch-timeout={_SILENCE_TIMEOUT * 1000}", "--loglevel=error"]
    packed = _download_with("npm", [*npm, *limits], f"{FOLDER}.tgz")
    with tarfile.open(fileobj=io.BytesIO(packed)) as package:
        for name in names:
            member = package.extractfile(f"package/{name}")
            yield name, member.read() if member else b""


def _from_cdn(names: Sequence[str]) -> Iterator[tuple[str, bytes]]:
    import requests

    for name in names:
        response = requests.get(f"{CDN_URL}/{name}", timeout=_SILENCE_TIMEOUT)
        response.raise_for_status()
        yield name, response.content


def _download_with(program: str, command: Sequence[str], name: str) -> bytes:
    """Run a download command in a temporary folder, and return the content of the file `name`."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            run = subprocess.run(
                command, cwd=scratch, capture_output=True, timeout=_DOWNLOAD_TIMEOUT
            )
        except subprocess.TimeoutExpired:
            raise _DownloadError(f"{program} took over {_DOWNLOAD_TIMEOUT} s") from None
        if run.returncode:
            first_line = run.stderr.decode(errors="replace").strip().partition("\n")[0]
            raise _DownloadError(f"{program} failed: {first_line}")
        return Path(scratch, name).read_bytes()


if __name__ == "__main__":
    sys.exit(fetch(Path("resources", FOLDER)))
