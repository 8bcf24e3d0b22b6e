"""The file format of saved results: an NPZ file of arrays, with one JSON record named `about`."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from zipfile import BadZipFile

import numpy as np

from irtbook.errors import DataError
from irtbook.files import replacing

if TYPE_CHECKING:
    import pandas as pd

FORMAT = 2


def write_archive(path: str | Path, kind: str, about: Mapping[str, Any], **arrays: Any) -> None:
    record = json.dumps({"kind": kind, "format": FORMAT, **about}, ensure_ascii=False)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez(file, allow_pickle=False, about=np.array(record), **arrays)


@contextmanager
def reading_archive(path: str | Path, kind: str) -> Iterator[tuple[dict[str, Any], Any]]:
    """Open a saved result of this kind, and yield its JSON record and its arrays.

    A missing key or a wrong value inside the `with` block is reported as a damaged file.
    """
    try:
        with Path(path).open("rb") as file, np.load(file) as arrays:
            about = json.loads(arrays["about"].item())
            if about["kind"] != kind:
                raise DataError(f"{path} holds a {about['kind']}, not a {kind}.")
            if about["format"] > FORMAT:
                raise DataError(f"{path} was written by a newer irtbook. Upgrade, or run it again.")
            yield about, arrays
    except OSError as error:
        raise DataError(f"{path} cannot be read: {error.strerror or error}.") from error
    except (BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise DataError(f"{path} is damaged, or is not a {kind}. Run it again.") from error


def plain_ids(ids: pd.Index) -> np.ndarray:
    """Return ids that can be saved without pickle, by turning Python objects into text."""
    values = np.asarray(ids.infer_objects())
    return np.array(list(map(str, values))) if values.dtype == object else values
