"""The rules that keep one person's result out of a report."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from irtbook.core.responses import Responses
from irtbook.models import fit
from irtbook.reports.privacy import FEWEST, pooling_matrix, publishable


def test_a_lone_top_scorer_is_pooled_with_those_below():
    counts = np.array([2.0, 4, 9, 7, 0, 1])
    assert counts @ pooling_matrix(counts) == pytest.approx([3, 3, 9, 8 / 3, 8 / 3, 8 / 3])


@given(st.lists(st.integers(0, 9), min_size=1, max_size=12).filter(lambda c: sum(c) >= FEWEST))
def test_every_pooled_count_stands_for_enough_people(counts):
    matrix = pooling_matrix(counts := np.array(counts, float))
    assert (counts @ (matrix > 0) >= FEWEST).all()
    assert (counts @ matrix).sum() == pytest.approx(counts.sum())


def test_a_fit_is_shown_without_its_groups_or_an_item_that_one_person_answered():
    rng = np.random.default_rng(0)
    latent = 1.5 * rng.normal(size=(200, 1)) + rng.logistic(size=(200, 5))
    frame = pd.DataFrame(np.digitize(latent, [-1, 1])).add_prefix("Q").assign(rare=np.nan)
    frame.loc[0, "rare"] = 1
    responses = Responses.from_frame(frame, (0, 2), pd.DataFrame({"g": ["a", "b"] * 100}))
    private = fit(responses, groups="g")
    assert "rare" in " ".join(private.notes)  # the notes reveal the item's only answer
    public = publishable(private, responses)
    assert (public.groups, "rare" in public.items, public.notes) == ((), False, ())
    assert publishable(public, responses.select(public.items)) is public
