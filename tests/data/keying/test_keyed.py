"""Tests saving and loading keyed responses."""

import numpy as np
import pandas as pd
import pytest

from irtbook.data.keying import keyed as keyed_module
from irtbook.data.keying.keyed import Keyed
from irtbook.errors import DataError

NAMES = ["<b>", "$5", "=SUM(1)", "{{ x }}", "id:a/b"]
CONTENT = f"id,{','.join(NAMES)},land,age,t\nb,1,2,,1,2,NA,,1.5\na,0,1,2,2,1,,30,\n"


@pytest.fixture
def keyed(read):
    return read(
        CONTENT,
        items=None,
        subscales={"z": NAMES[:2], "a": NAMES[2:]},
        scale="1-2",
        labels=["<no>", "=yes"],
        missing=[0],
        reverse=["$5"],
        texts={"<b>": "Größe"},
        covariates=["land", "age"],
        times=["t"] * 5,
    )


def test_everything_survives_saving(keyed, tmp_path):
    keyed.save(tmp_path / "one.parquet")
    loaded = Keyed.load(tmp_path / "one.parquet")
    assert loaded.responses.items == tuple(NAMES)
    assert loaded.responses.scale == keyed.responses.scale
    assert vars(loaded) | {"responses": None} == vars(keyed) | {"responses": None}
    pd.testing.assert_frame_equal(loaded.responses.to_frame(), keyed.responses.to_frame())
    pd.testing.assert_frame_equal(loaded.responses.covariates, keyed.responses.covariates)
    np.testing.assert_equal(loaded.responses.seconds, keyed.responses.seconds)
    loaded.save(tmp_path / "two.parquet")
    assert (tmp_path / "one.parquet").read_bytes() == (tmp_path / "two.parquet").read_bytes()


def test_a_damaged_foreign_or_newer_file_is_refused(keyed, tmp_path, monkeypatch):
    path = tmp_path / "keyed.parquet"
    keyed.save(path)
    whole = path.read_bytes()
    for damaged in (whole[:-20], whole[:20] + bytes(20) + whole[40:], pd.DataFrame().to_parquet()):
        path.write_bytes(damaged)
        with pytest.raises(DataError, match="damaged"):
            Keyed.load(path)
    with monkeypatch.context() as future:
        future.setattr(keyed_module, "FORMAT", keyed_module.FORMAT + 1)
        keyed.save(path)
    with pytest.raises(DataError, match="newer irtbook"):
        Keyed.load(path)
