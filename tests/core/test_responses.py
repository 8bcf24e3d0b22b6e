import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from irtbook.core.responses import Choices, Responses, Scale
from irtbook.core.storage import export_details, restore_details
from irtbook.errors import ConfigError, DataError


def test_core_runs_on_numpy_alone():
    program = """
import sys
sys.modules.update(dict.fromkeys(["pandas", "scipy", "pyarrow", "formulaic", "yaml"]))
import numpy as np
import irtbook.core.curves, irtbook.core.formulas
from irtbook.core.responses import Responses
from irtbook.core.trees import recode
made = Responses.from_array([[1, 4], [3, 2]], {"Q1": (1, 5), "Q2": (1, 4)}, covariates={"w": [1.5, 2]})
some = made.weighted("w").take(np.array([1])).select(["Q2"])
print(recode(some).codes.tolist(), some.id_array, some.covariate("w"), some)
"""  # noqa: E501
    run = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert run.stdout == "[[[0, 0]]] [2] [2.] <Responses: 1 respondents, 1 items, 1-4>\n", (
        run.stderr
    )


def test_half_points_are_categories():
    responses = Responses.from_array([[0, 0.5], [2, np.nan]], Scale(0, 2, step=0.5))
    assert responses.codes.tolist() == [[0, 1], [4, -1]]
    assert responses.to_frame().loc[1].tolist() == [0, 0.5]
    assert str(responses.scale) == "0-2 by 0.5"
    with pytest.raises(DataError, match="do not lead from 0 to 2"):
        Scale(0, 2, step=0.75)


@pytest.mark.parametrize("answer", [0, 6, 2.5, "3"])
def test_an_answer_off_the_scale_is_refused(answer):
    with pytest.raises(DataError, match=rf"Item a has the answer {answer} \(id y\)"):
        Responses.from_frame(pd.DataFrame({"a": [None, answer]}, ["x", "y"], dtype=object), (1, 5))


def test_mixed_scales_have_no_common_one():
    responses = Responses.from_array([[5, 1]], {"Q1": (1, 5), "Q2": (0, 1)})
    assert replace(responses, codes=responses.codes[:0]).scales == responses.scales
    assert responses.select(["Q2"]).scale == Scale(0, 1)
    with pytest.raises(DataError, match=r"1-5 \(Q1\) and 0-1 \(Q2\)"):
        responses.scale  # noqa: B018


def test_whole_number_weights_need_a_weighting():
    responses = Responses.from_array([[0], [1]], (0, 1), covariates={"w": [10, 30]})
    with pytest.raises(ConfigError, match="weighting: frequency"):
        responses.weighted("w")
    assert responses.weighted("w", "frequency").respondents == 40
    survey = responses.weighted("w", "sampling")
    assert (survey.respondents, survey.case_weights.tolist()) == (2, [0.5, 1.5])


def test_details_survive_selecting_items_and_respondents():
    frame = pd.DataFrame({"a": [0, 1], "b": [1, 1]})
    properties = pd.DataFrame({"kind": ["do", "want"], "words": [7, np.nan]}, ["b", "a"])
    whole = Responses.from_frame(frame, (0, 1), frame.add_prefix("w") + 0.5, properties)
    choices = Choices(np.array([[0, -1], [1, -1]], np.int8), (("A", "B"), ()), (("B",), ()))
    part = whole.weighted("wa").replace(choices=choices).select(["b", "a"]).take(np.array([1]))
    back = restore_details(
        Responses(part.codes, None, part.items, Scale(1, 2)), *export_details(part)
    )
    assert back.item_properties.fillna(0).to_dict("list") == {
        "kind": ["do", "want"],
        "words": [7, 0],
    }
    assert (back.weights.tolist(), back.weighting, back.scale) == ([1.5], "sampling", Scale(0, 1))
    assert (back.choices.chosen.tolist(), back.choices.right) == ([[-1, 1]], ((), ("B",)))


def test_one_scale_for_all_is_refused_where_items_plainly_have_a_shorter_one():
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, [6, 6, 5], (300, 3))).add_prefix("q")
    with pytest.raises(DataError, match=r"q2 has answers only on 1-4\. .* \{'q2': \(1, 4\)"):
        Responses.from_frame(frame, (1, 5))
    for declared in ((1, 4), (1, 5)):
        responses = Responses.from_frame(frame, {"q0": (1, 5), "q1": (1, 5), "q2": declared})
        assert responses.sizes.tolist() == [5, 5, declared[1]]
