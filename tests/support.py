"""Paths that tests share, and the way to the real data, which is never committed."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
REFERENCE = ROOT / "tests" / "reference"
SAMPLE_IDS = ROOT / "config" / "samples" / "big5.csv"

_MIRROR = ROOT.parent / "shared" / "data"
# Without the mirror, the files that `make site` downloaded serve as well.
DATA_FOLDER = _MIRROR if _MIRROR.is_dir() else ROOT / "resources"


def real_data(name):
    """Returns the path of a data file, such as "big5/data.csv", or skips the test that lacks it.

    In CI the mirror must be complete, so a file that it lacks fails the test.
    """
    path = DATA_FOLDER / name
    if not path.exists():
        must_exist = os.environ.get("CI") and DATA_FOLDER == _MIRROR
        (pytest.fail if must_exist else pytest.skip)(f"{name} is not in {DATA_FOLDER}")
    return path


def require_course_data():
    """Skips the test unless every file that this repository's course downloads is here."""
    for name in ("big5/data", "mies/data", "pohnpei/new_data", "pohnpei/complete_sections_all"):
        real_data(f"{name}.csv")
