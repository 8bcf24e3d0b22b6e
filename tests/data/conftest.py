import numpy as np
import pandas as pd
import pytest

from irtbook.data.dataset import read_dataset


@pytest.fixture
def read(tmp_path):
    """Returns a function that saves text or bytes to a file and reads it as a dataset.

    By default the items are A, B and C on the scale 1-5. A setting of None removes that default.
    """

    def read(content, name="answers.csv", **settings):
        path = tmp_path / name
        if content is not None:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        entry = {"items": ["A", "B", "C"], "scale": "1-5"} | settings
        command_line = entry.pop("command_line", False)
        entry = {key: value for key, value in entry.items() if value is not None}
        return read_dataset(entry, path, root=tmp_path, command_line=command_line)

    return read


@pytest.fixture
def questionnaire():
    """Returns a function that simulates 1-5 answers to Q1, Q2, … from loadings on one trait."""

    def questionnaire(loadings, respondents=400, seed=0):
        rng = np.random.default_rng(seed)
        trait = rng.normal(size=(respondents, 1))
        latent = trait * loadings + rng.normal(size=(respondents, len(loadings)))
        answers = np.digitize(latent, [-1.5, -0.5, 0.5, 1.5]) + 1
        return pd.DataFrame(answers, columns=[f"Q{n + 1}" for n in range(len(loadings))])

    return questionnaire
