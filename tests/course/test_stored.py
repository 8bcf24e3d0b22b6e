"""What an author's function returns comes back as it was."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irtbook.course.steps.stored import load_value, save_value
from irtbook.errors import ConfigError

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    ATOMS | st.sampled_from(["dict", "array", "frame"]),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(ATOMS, inner),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def again(tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "value.zip"

    def saved_and_loaded(value):
        save_value(value, path, "slow.py:run")
        return load_value(path)

    return saved_and_loaded


@given(VALUES)
def test_plain_values(again, value):
    assert repr(again(value)) == repr(value)


def test_tables_and_arrays_keep_their_labels_and_types(again):
    frame = pd.DataFrame({"a": [1, 2], 3: [0.5, np.nan], "c": pd.Categorical(["x", "y"])})
    nested = frame.rename(columns=str).set_index("a").groupby("c").agg(["mean", "count"])
    for table in (frame, nested, pd.DataFrame(np.eye(2), columns=["same", "same"])):
        pd.testing.assert_frame_equal(again(table), table)
    back = again({"series": frame[3], "array": np.eye(2, dtype="float32"), "n": np.int8(3)})
    pd.testing.assert_series_equal(back["series"], frame[3])
    assert (back["array"].dtype, back["array"].tolist(), back["n"]) == ("f4", [[1, 0], [0, 1]], 3)


def test_a_fit(again):
    from irtbook.core.responses import Responses
    from irtbook.models import fit

    rng = np.random.default_rng(1)
    answers = rng.normal(size=(200, 1)) + rng.logistic(size=(200, 5)) > 0
    result = fit(Responses.from_array(answers.astype(int), (0, 1)), "rasch")
    assert again([result])[0].loglik == result.loglik


@pytest.mark.parametrize("value", [{1, 2}, {"f": print}, np.array([None])])
def test_anything_else_is_refused_with_the_remedy(again, value):
    with pytest.raises(
        ConfigError, match=r"slow\.py:run returned cannot be stored.*Return numbers"
    ):
        again(value)
