"""Packs the running irtbook as a wheel, for a course's CI and for the readers of its site."""

import tempfile
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

from wheel.wheelfile import WheelFile

from irtbook.course.layout import PACKAGE, SHIPPED
from irtbook.course.receipts.fingerprints import library_versions

_PLUGIN = PACKAGE.with_name("snakemake_logger_plugin_irtbook")
_METADATA = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


class _RepeatableWheel(WheelFile):
    """A wheel whose entries all have ZipInfo's fixed default date, including its RECORD file."""

    def writestr(self, name: str, data: Any) -> None:
        super().writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def wheel_version() -> str:
    return library_versions()["irtbook"]


def wheel_name() -> str:
    return f"irtbook-{wheel_version()}-py3-none-any.whl"


def wheel_bytes() -> bytes:
    """Return the wheel. The same files always give the same bytes."""
    installed, info = distribution("irtbook"), f"irtbook-{wheel_version()}.dist-info"
    files = {name: path.read_bytes() for name, path in sorted(_contents().items())}
    files |= {f"{info}/{name}": (installed.read_text(name) or "").encode() for name in _METADATA}

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, wheel_name())  # WheelFile takes the version from the file's name.
        with _RepeatableWheel(path, "w") as wheel:
            for name, data in files.items():
                wheel.writestr(name, data)
        return path.read_bytes()


def files_in(folder: Path) -> list[Path]:
    """Return all files under a folder in sorted order, except Python's bytecode."""
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in found if "__pycache__" not in path.relative_to(folder).parts]


def _contents() -> dict[str, Path]:
    """Return the files to pack, by their path inside the wheel."""
    installed = [*files_in(PACKAGE), *files_in(_PLUGIN)]
    contents = {path.relative_to(PACKAGE.parent).as_posix(): path for path in installed}
    if SHIPPED.is_relative_to(PACKAGE):
        return contents
    # In a checkout, pyproject.toml lists the files that belong under irtbook/shipped.
    project = tomllib.loads((SHIPPED / "pyproject.toml").read_text(encoding="utf-8"))
    target = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    for pattern in [*target["include"], *target["force-include"]]:
        for found in SHIPPED.glob(pattern.lstrip("/")) if pattern != "/src" else ():
            for path in files_in(found) if found.is_dir() else [found]:
                contents[f"irtbook/shipped/{path.relative_to(SHIPPED).as_posix()}"] = path
    return contents
