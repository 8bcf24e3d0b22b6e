"""Data that cannot identify a model are refused, with the cause."""

from dataclasses import replace

import numpy as np
import pytest
from irt_support import (
    binary,
    edited,
    ratings,
)

from irtbook.errors import DataError, ModelError
from irtbook.models import Model, fit


def booklets(common=0):
    responses = binary(ratings(10, 600))
    form = np.resize(["A", "B"], 600)
    responses.codes[form == "A", 4 + common :] = responses.codes[form == "B", :4] = -1
    return responses.replace(covariates=responses.covariates.assign(form=form))


def test_models_that_the_data_cannot_identify():
    responses = ratings(9)
    with pytest.raises(ModelError, match=r"θ 'side': it needs 2 .* has Q1. Add items"):
        fit(responses.select(["Q1"]))
    with pytest.raises(ModelError, match=r"needs 3 .* has Q1, Q2.*without free slopes"):
        fit(binary(responses).select(["Q1", "Q2"]), Model("2pl"))
    with pytest.raises(ModelError, match=r"θ 'answered'.* has none.*a tree without that node"):
        fit(responses, Model(tree={"skip": True}))
    with pytest.raises(DataError, match="Nobody answered Q5"):
        fit(edited(responses, lambda frame: frame.insert(0, "Q5", frame.pop("Q5") * np.nan)))
    with pytest.raises(DataError, match="Nobody answered any item"):
        fit(responses.take(slice(0)))

    booklets = replace(responses, codes=responses.codes.copy())
    booklets.codes[::2, :4] = booklets.codes[1::2, 4:] = -1
    scales = {"a": responses.items[:4], "b": responses.items[4:]}
    with pytest.raises(ModelError, match="Nobody has answers on both 'a' and 'b'"):
        fit(booklets, Model(scales=scales))


def test_a_group_with_an_infinite_mean_is_named():
    responses = ratings(10)
    responses.codes[5] = [0, 1, 3, 4] * 2  # never the midpoint
    responses.covariates.loc[6, "group"] = "Andorra"
    with pytest.raises(ModelError, match=r"Where group is Andorra.*'side'.*Merge small groups"):
        fit(responses, Model(formula="group"))


def test_booklets_that_nothing_links():
    with pytest.raises(ModelError, match=r"Nothing links the items \(Q1.*effect of form\[T.B\]"):
        fit(booklets(), "rasch", formula="age + form")
    with pytest.raises(ModelError, match="Nothing links form B to A"):
        fit(booklets(), "rasch", groups="form")
    with pytest.raises(ModelError, match="Nothing links form B to A"):
        fit(booklets(1), "rasch", groups="form", free=["Q5"])
    assert "only if those who took each are alike" in repr(fit(booklets(), "rasch", formula="age"))
    for settings in ({"formula": "form"}, {"groups": "form"}):
        linked = fit(booklets(1), "rasch", **settings)
        assert not linked.notes
        assert linked.estimates()["se"].max() < 1
