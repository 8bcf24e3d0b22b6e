"""A new course: its first pages, the files that run it, and the irtbook that its CI installs."""

import json
import os
import re
import sys
from importlib.metadata import distribution, version
from pathlib import Path
from urllib.parse import unquote, urlsplit

from irtbook.course.distribution.wheel import files_in, packed, wheel_name
from irtbook.course.layout import CONFIG, PACKAGE, SHIPPED
from irtbook.files import replacing

ENVIRONMENT = Path(".github/environment")
# irtbook's own course runs on these very files.
_MACHINERY = (
    "Snakefile",
    "profiles/default/config.yaml",
    "profiles/slurm/config.yaml",
    "notebooks/jupytext.toml",
    ".gitignore",
    ".github/workflows/site.yml",
)
_STARTER = PACKAGE / "starter"


def create_course(folder: Path) -> tuple[list[Path], list[Path]]:
    """The files written, and those kept as they were. A course gets only missing machinery."""
    files = {Path(name): (SHIPPED / name).read_bytes() for name in _MACHINERY}
    kept = []
    if os.path.lexists(folder / ENVIRONMENT / "requirements.txt"):
        kept.append(ENVIRONMENT)
    else:
        files |= _environment()
    if not os.path.lexists(folder / CONFIG):
        starter = {path.relative_to(_STARTER): path.read_bytes() for path in files_in(_STARTER)}
        # The config comes last, so that an interrupted start is not taken for a course.
        files |= dict(sorted(starter.items(), key=lambda file: file[0] == CONFIG))

    written = []
    for name, content in files.items():
        if os.path.lexists(folder / name):
            kept.append(name)
            continue
        with replacing(folder / name) as scratch:
            scratch.write_bytes(content)
        written.append(name)
    return sorted(written), sorted(kept)


def origin(direct_url: str | None) -> str:
    """Where an installer says that irtbook came from, less any password, token or local folder."""
    if direct_url is None:
        return "a package index"
    described = json.loads(direct_url)
    address = urlsplit(described["url"])
    place = unquote(address.path.rstrip("/").rpartition("/")[2])
    if "vcs_info" not in described:
        return "a checkout" if "dir_info" in described else place
    if address.scheme != "file":
        place = f"{address.scheme}://{address.netloc.rpartition('@')[2]}{address.path}"
    return f"{place} at commit {described['vcs_info']['commit_id']}"


def _environment() -> dict[Path, bytes]:
    """The wheel travels with the course, as CI may not reach the place that it came from."""
    installed = distribution("irtbook")
    wheel = ENVIRONMENT / wheel_name()
    needed = [line for line in installed.requires or [] if ";" not in line]
    names = sorted(re.split(r"[^\w.-]", line)[0] for line in needed)
    requirements = [
        "# The irtbook that made this course, and the libraries that it ran with.",
        f"# Installed from {origin(installed.read_text('direct_url.json'))}.",
        f"# After an upgrade: rm -r {ENVIRONMENT} && irtbook init .",
        f"./{wheel.as_posix()}",
        *(f"{name}=={version(name).partition('+')[0]}" for name in names),
    ]
    python = f"{sys.version_info.major}.{sys.version_info.minor}\n"
    return {
        wheel: packed(),
        ENVIRONMENT / "python-version": python.encode(),
        ENVIRONMENT / "requirements.txt": "\n".join([*requirements, ""]).encode(),
    }
