"""Saves and loads what an author's function returned, as a zip of JSON, Parquet and NumPy files.

Pickle is not used, because loading a pickle can run code and can fail after a library's upgrade.
"""

import io
import json
import tempfile
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from irtbook.errors import ConfigError, DataError
from irtbook.files import replacing

FORMAT = 1


def save_value(value: Any, path: Path, reference: str) -> None:
    """Save a value. `reference` names the function that returned it, for the error message."""
    parts: list[bytes] = []
    try:
        tree = _encode(value, parts)
    except (TypeError, ValueError) as error:
        raise ConfigError(
            f"What {reference} returned cannot be stored: {error}. Return numbers, text, arrays, "
            "Series, DataFrames or fits, alone or in dicts, lists and tuples."
        ) from error
    contents = {"value.json": json.dumps({"format": FORMAT, "value": tree}).encode()}
    contents |= {str(number): part for number, part in enumerate(parts)}
    with replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content)


def load_value(path: Path) -> Any:
    with zipfile.ZipFile(path) as archive:
        saved = json.loads(archive.read("value.json"))
        if saved["format"] > FORMAT:
            raise DataError(f"{path} was written by a newer irtbook. Upgrade, or run it again.")
        return _decode(saved["value"], archive)


def _encode(value: Any, parts: list[bytes]) -> Any:
    """Return a value as JSON data, appending the bytes of its arrays, tables and fits to `parts`.

    A number, text, boolean or None stays as it is. Any other value becomes a list whose first
    element names its type.
    """

    def part(content: bytes) -> str:
        parts.append(content)
        return str(len(parts) - 1)

    if isinstance(value, np.generic) and value.dtype.kind in "biufU":
        return value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, Mapping):
        return ["dict", [_encode(pair, parts) for pair in value.items()]]
    if isinstance(value, list | tuple):
        kind = "list" if isinstance(value, list) else "tuple"
        return [kind, [_encode(element, parts) for element in value]]
    if isinstance(value, np.ndarray):
        np.save(buffer := io.BytesIO(), value, allow_pickle=False)
        return ["array", part(buffer.getvalue())]
    if isinstance(value, pd.Series):
        return ["series", _encode(value.to_frame("values"), parts), _encode(value.name, parts)]
    if isinstance(value, pd.DataFrame):
        # Parquet requires column names to be distinct strings, so the real names are stored apart.
        numbered = value.set_axis([f"column {n}" for n in range(value.shape[1])], axis="columns")
        labels = _encode([list(value.columns), list(value.columns.names)], parts)
        return ["frame", part(numbered.to_parquet()), labels]
    from irtbook.models import BaseFit

    if not isinstance(value, BaseFit):
        raise TypeError(f"it holds a {type(value).__name__}")
    with tempfile.TemporaryDirectory() as folder:
        value.save(file := Path(folder, "fit.npz"))
        return ["fit", part(file.read_bytes())]


def _decode(tree: Any, archive: zipfile.ZipFile) -> Any:
    """Return the value that `_encode` turned into `tree`."""
    match tree:
        case ["dict" | "list" | "tuple" as kind, elements]:
            container: Any = {"dict": dict, "list": list, "tuple": tuple}[kind]
            return container(_decode(element, archive) for element in elements)
        case ["array", part]:
            return np.load(io.BytesIO(archive.read(part)))
        case ["series", frame, name]:
            return _decode(frame, archive)["values"].rename(_decode(name, archive))
        case ["frame", part, labels]:
            frame = pd.read_parquet(io.BytesIO(archive.read(part)))
            columns, names = _decode(labels, archive)
            return frame.set_axis(pd.Index(columns).set_names(names), axis="columns")
        case ["fit", part]:
            from irtbook.models import Fit

            with tempfile.TemporaryDirectory() as folder:
                return Fit.load(archive.extract(part, folder))
    return tree
