"""The running irtbook as a wheel, for a course's CI and for the readers of its site."""

import base64
import csv
import hashlib
import io
import tomllib
import zipfile
from importlib.metadata import distribution
from pathlib import Path

from irtbook.course.layout import PACKAGE, SHIPPED
from irtbook.course.receipts.fingerprints import library_versions

_PLUGIN = PACKAGE.with_name("snakemake_logger_plugin_irtbook")
_METADATA = ("METADATA", "WHEEL", "entry_points.txt", "licenses/LICENSE")


def wheel_version() -> str:
    return library_versions()["irtbook"]


def wheel_name() -> str:
    return f"irtbook-{wheel_version()}-py3-none-any.whl"


def packed() -> bytes:
    """The same bytes for the same files."""
    installed, info = distribution("irtbook"), f"irtbook-{wheel_version()}.dist-info"
    files = {name: path.read_bytes() for name, path in sorted(_contents().items())}
    files |= {f"{info}/{name}": (installed.read_text(name) or "").encode() for name in _METADATA}

    record = io.StringIO()
    rows = csv.writer(record, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        rows.writerow([name, f"sha256={digest}", len(data)])
    rows.writerow([f"{info}/RECORD", "", ""])
    files[f"{info}/RECORD"] = record.getvalue().encode()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as wheel:
        for name, data in files.items():
            wheel.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def files_in(folder: Path) -> list[Path]:
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in found if "__pycache__" not in path.relative_to(folder).parts]


def _contents() -> dict[str, Path]:
    installed = [*files_in(PACKAGE), *files_in(_PLUGIN)]
    contents = {path.relative_to(PACKAGE.parent).as_posix(): path for path in installed}
    if SHIPPED.is_relative_to(PACKAGE):
        return contents
    # A checkout keeps at its top what a wheel carries within the package.
    project = tomllib.loads((SHIPPED / "pyproject.toml").read_text(encoding="utf-8"))
    target = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    for pattern in [*target["include"], *target["force-include"]]:
        for found in SHIPPED.glob(pattern.lstrip("/")) if pattern != "/src" else ():
            for path in files_in(found) if found.is_dir() else [found]:
                contents[f"irtbook/shipped/{path.relative_to(SHIPPED).as_posix()}"] = path
    return contents
