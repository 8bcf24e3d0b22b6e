"""Tests the check for items that have fewer categories than declared."""

import re
from pathlib import Path

import numpy as np
import pytest

from irtbook.core.responses import Responses
from irtbook.data.keying.short_scales import check_scale
from irtbook.data.settings.parsed import Settings
from irtbook.errors import DataError


@pytest.mark.parametrize(
    ("change", "scale", "advice"),
    [
        (lambda x: x.assign(Q3=x["Q3"].clip(1, 4)), "1-5", "`item_scales: {Q3: 1-4}`"),
        (lambda x: x.assign(Q3=(x["Q3"] > 3) + 1), "1-5", "`item_scales: {Q3: 1-2}`"),
        (lambda x: x.assign(Q1=x["Q1"] - 1), "0-5", "Q1: 0-4, Q2: 1-5, Q3: 1-5"),
        (lambda x: x, "0-5", "`scale: 1-5`"),
        (lambda x: x, "1-7", "`scale: 1-5`"),
    ],
)
def test_a_clearly_shorter_scale_must_be_declared(read, questionnaire, change, scale, advice):
    content = change(questionnaire([1] * 4)).to_csv(index=False)
    with pytest.raises(DataError, match=re.escape(advice)):
        read(content, items=["Q*"], scale=scale)
    confirmed = read(content, items=["Q*"], scale=scale, item_scales={"*": scale})
    assert str(confirmed.responses.scale) == scale


@pytest.mark.parametrize("respondents", [10, 40, 300, 5000])
@pytest.mark.parametrize("shift", [0, 2, 3.5])
def test_a_rare_category_is_not_mistaken_for_a_shorter_scale(respondents, shift):
    rng = np.random.default_rng(0)
    for _ in range(30):
        latent = rng.normal(size=(respondents, 1)) + rng.normal(shift, 1, 12)
        latent += rng.normal(size=latent.shape)
        responses = Responses.from_array(np.digitize(latent, [-2.4, -0.8, 0.8, 2.4]), (0, 4))
        check_scale(responses, responses.items, Path("rare.csv"), Settings({}))
