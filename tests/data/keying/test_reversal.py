"""Tests reversing items, and the check that finds wrongly keyed ones."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from irtbook.core.responses import Responses, Scale
from irtbook.data.keying.reversal import check_key, correlate, reverse_items
from irtbook.data.settings.parsed import Settings
from irtbook.errors import DataError

BALANCED = [1, -1] * 4


@pytest.fixture
def key(read):
    return lambda answers, **declared: read(
        answers.to_csv(index=False), **{"items": ["Q*"]} | declared
    )


def test_the_right_key_passes(key, questionnaire):
    answers = questionnaire([1, -1, 1, 1])
    keyed = key(answers, reverse=["Q2"])
    assert keyed.notes == ()
    assert keyed.responses.to_frame()["Q2"].tolist() == (6 - answers["Q2"]).tolist()
    np.testing.assert_allclose(keyed.correlations(keyed=False), answers.corr())
    z = (answers - answers.mean()) / answers.std()
    expected = z["Q2"].corr(z.drop(columns="Q2").sum(axis=1))
    row = keyed.item_table().loc["Q2"]
    assert (row["item_rest_before"], row["item_rest"]) == pytest.approx((expected, -expected))
    assert row["mean"] == pytest.approx(6 - answers["Q2"].mean())


@pytest.mark.parametrize(
    ("loadings", "reverse", "named", "advice"),
    [
        ([1, -1, 1, 1], [], "Q2", "Q2"),
        (BALANCED, [], "Q2 Q4 Q6 Q8", "Q2,Q4,Q6,Q8"),
        (BALANCED, ["Q2", "Q4", "Q6"], "Q8", "Q2,Q4,Q6,Q8"),
        (BALANCED, ["Q2", "Q3", "Q4", "Q6", "Q8"], "Q3", "Q2,Q4,Q6,Q8"),
        ([1, -1], [], "Q2", "Q2"),
    ],
)
def test_a_wrong_key_is_refused_and_the_right_one_suggested(
    key, questionnaire, loadings, reverse, named, advice
):
    with pytest.raises(DataError, match=f"`--reverse {advice}`.*`--no-check-key`") as error:
        key(questionnaire(loadings), reverse=reverse, command_line=True)
    assert re.findall(r"(Q\d) \(r = −0", str(error.value)) == named.split()
    assert key(questionnaire(loadings), reverse=advice.split(",")).notes == ()
    assert key(questionnaire(loadings), reverse=reverse, check_key=False).reversed == tuple(reverse)


@pytest.mark.parametrize("reverse", [["Q2"], ["Q2", "Q4", "Q6"], ["Q1", "Q2", "Q3", "Q4"]])
def test_data_that_was_already_reversed(key, questionnaire, reverse):
    with pytest.raises(DataError, match=f"already reversed: {', '.join(reverse)} agreed"):
        key(questionnaire([1] * 6), reverse=reverse)


def test_the_key_is_checked_within_each_subscale(key, questionnaire):
    answers = questionnaire([1, 1, 1, -1, -1, 1])
    subscales = {"calm": ["Q1..Q3"], "tense": ["Q4..Q6"]}
    with pytest.raises(DataError, match="subscale tense: Q6 "):
        key(answers, items=None, subscales=subscales)
    keyed = key(answers, items=None, subscales=subscales, reverse=["Q6"])
    assert keyed.subscales["tense"] == ("Q4", "Q5", "Q6")
    assert (keyed.item_table()["item_rest"] > 0.3).all()


def test_a_wrong_key_is_found_when_each_person_sees_few_items(key, questionnaire):
    answers = questionnaire([1] * 11 + [-1], 2000)
    with pytest.raises(DataError, match=r"`reverse: \[Q12\]`"):
        key(answers.mask(np.random.default_rng(0).random(answers.shape) < 0.75))


def test_unrelated_constant_and_unanswered_items_do_not_stop_the_build(key, questionnaire):
    keyed = key(questionnaire([1, 1, 1, 0], 20_000).assign(Q5=3, Q6=np.nan))
    assert [note.split(" may ")[0] for note in keyed.notes] == ["Nobody answered Q6.", "Q4"]


@pytest.mark.parametrize("respondents", [3, 10, 30, 300])
@pytest.mark.parametrize("loadings", [[0] * 2, [0] * 5, [0] * 30, [0.4] * 10, [1] * 5 + [0] * 5])
def test_false_alarms_are_rarer_than_one_in_a_hundred(questionnaire, loadings, respondents):
    alarms = 0
    for answers in np.split(questionnaire(loadings, 200 * respondents).to_numpy(np.int8), 200):
        ids, items = pd.RangeIndex(respondents), tuple(map(str, range(len(loadings))))
        responses = Responses(answers - 1, ids, items, Scale(1, 5), None)
        try:
            check_key(responses, [], Path("noise.csv"), "", Settings({}))
        except DataError:
            alarms += 1
    assert alarms <= 2


@given(arrays(np.int8, st.tuples(st.integers(1, 20), st.just(3)), elements=st.integers(-1, 4)))
def test_reversing_twice_undoes_it_and_correlations_match_pandas(codes):
    answers = pd.DataFrame(np.where(codes < 0, np.nan, codes), columns=["A", "B", "C"])
    responses = Responses.from_frame(answers, (0, 4))
    once = reverse_items(responses, ["B"])
    np.testing.assert_equal(
        once.to_frame().to_numpy(), answers.assign(B=4 - answers["B"]).to_numpy()
    )
    assert reverse_items(once, ["B"]).digest == responses.digest
    np.testing.assert_allclose(correlate(responses)[0], answers.corr(), atol=1e-12)
