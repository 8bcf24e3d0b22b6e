"""A value that an author's function returns is the same after saving and loading."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irtbook.errors import ConfigError
from irtbook.stored_values import load_value, save_value

ATOMS = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
VALUES = st.recursive(
    ATOMS | st.sampled_from(["dict", "array", "frame"]),
    lambda element: (
        st.lists(element) | st.tuples(element, element) | st.dictionaries(ATOMS, element)
    ),
    max_leaves=12,
)


@pytest.fixture(scope="module")
def round_trip(tmp_path_factory):
    path = tmp_path_factory.mktemp("stored") / "value.zip"

    def saved_and_loaded(value):
        save_value(value, path, "slow.py:run")
        return load_value(path)

    return saved_and_loaded


@given(VALUES)
def test_plain_values(round_trip, value):
    assert repr(round_trip(value)) == repr(value)


def test_tables_and_arrays_keep_their_labels_and_types(round_trip):
    frame = pd.DataFrame({"a": [1, 2], 3: [0.5, np.nan], "c": pd.Categorical(["x", "y"])})
    nested = frame.rename(columns=str).set_index("a").groupby("c").agg(["mean", "count"])
    for table in (frame, nested, pd.DataFrame(np.eye(2), columns=["same", "same"])):
        pd.testing.assert_frame_equal(round_trip(table), table)
    back = round_trip({"series": frame[3], "array": np.eye(2, dtype="float32"), "n": np.int8(3)})
    pd.testing.assert_series_equal(back["series"], frame[3])
    assert (back["array"].dtype, back["array"].tolist(), back["n"]) == ("f4", [[1, 0], [0, 1]], 3)


def test_a_fit(round_trip):
    from irtbook.core.responses import Responses
    from irtbook.models import fit

    rng = np.random.default_rng(1)
    answers = rng.normal(size=(200, 1)) + rng.logistic(size=(200, 5)) > 0
    result = fit(Responses.from_array(answers.astype(int), (0, 1)), "rasch")
    assert round_trip([result])[0].loglik == result.loglik


@pytest.mark.parametrize("value", [{1, 2}, {"f": print}, np.array([None])])
def test_anything_else_is_refused_with_the_remedy(round_trip, value):
    with pytest.raises(
        ConfigError, match=r"slow\.py:run returned cannot be stored.*Return numbers"
    ):
        round_trip(value)
