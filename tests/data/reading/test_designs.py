"""Tests items with different scales, half points, weights and item properties."""

import re

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from irtbook.data.keying.keyed import Keyed
from irtbook.errors import ConfigError, DataError, IrtbookError


def test_an_item_is_read_and_reversed_on_its_own_scale(read, tmp_path):
    item_scales = {"B": {"scale": "1-4", "missing": 5}, "C": ["No", "Maybe", "Yes"]}
    wide = "id,A,B,C\n1,5,1,no\n2,1,5,Yes\n"
    long = "id,item,resp\n1,A,5\n1,B,1\n1,C,no\n2,A,1\n2,B,5\n2,C,Yes\n"
    for content in (wide, long):
        keyed = read(content, item_scales=item_scales, reverse=["B", "C"])
        assert keyed.responses.to_frame().fillna(0).to_numpy().tolist() == [[5, 4, 3], [1, 0, 1]]
    assert "on the scales 1-5 (A), 1-4 (B) and 1-3 (C)" in repr(keyed)
    keyed.save(tmp_path / "k.parquet")
    assert Keyed.load(tmp_path / "k.parquet").responses.scales == keyed.responses.scales
    with pytest.raises(DataError, match=r"outside the scale 1-4: '5'.*correct `item_scales`"):
        read(wide, item_scales=item_scales | {"B": "1-4"})


@pytest.mark.parametrize("half", ["0.5", ".50", '"0,5"'])
def test_half_points(read, half):
    content = f"A,B,C\n{half},2.0,1.5\n0,{half},{half}\n"
    for scale in ("0-2", None):
        with pytest.raises(DataError, match=r"`scale: 0-2 by 0\.5`") as error:
            read(content, scale=scale)
        assert "missing" not in str(error.value)
    keyed = read(content, scale="0-2 by 0.5", reverse=["B"])
    assert keyed.responses.to_frame().to_numpy().tolist() == [[0.5, 0, 1.5], [0, 1.5, 0.5]]
    assert keyed.item_table()["mean"].tolist() == [0.25, 0.75, 1]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=15)
@given(counts=st.lists(st.integers(1, 4), min_size=6, max_size=6))
def test_frequency_weights_equal_repeated_rows(read, counts):
    patterns = pd.DataFrame(
        [[1, 2, 1], [2, 9, 3], [5, 4, 4], [9, 9, 9], [4, 5, 5], [3, 1, 2]], columns=[*"ABC"]
    )
    shared = {"missing": [9], "complete": True}
    weights = {"weights": "count", "weighting": "frequency"}
    short = read(patterns.assign(count=counts).to_csv(index=False), **shared, **weights)
    full = read(patterns.loc[patterns.index.repeat(counts)].to_csv(index=False), **shared)
    assert (short.dropped, short.notes) == (full.dropped, full.notes)
    assert short.responses.respondents == len(full.responses)
    pd.testing.assert_frame_equal(short.item_table(), full.item_table())


def test_survey_weights_do_not_inflate_the_evidence_on_the_key(read, questionnaire):
    content = questionnaire([0.3, 0.3, -0.3], 30).assign(w=5000).to_csv(index=False)
    declared = {"items": ["Q*"], "weights": "w", "item_scales": {"*": "1-5"}}
    with pytest.raises(ConfigError, match="whole numbers"):
        read(content, **declared)
    assert "unchecked" in read(content, **declared, weighting="sampling").notes[0]


def test_response_patterns_with_counts_need_the_weights_setting(read):
    content = "A,B,C,Freq\n1,2,3,40\n2,2,2,7\n"
    with pytest.raises(DataError, match="`weights: Freq` and `weighting: frequency`"):
        read(content, covariates=["Freq"])
    assert read(content, weights=False).responses.respondents == 2
    assert len(read("A,B,C,age,N\n1,2,3,30,40\n").responses) == 1


LONG = "id,item,resp,mode,itemcov_words,sex\n1,B,1,do,7,F\n1,A,2,want,3,F\n2,A,2,,3,M\n"


def test_item_properties_from_a_long_file(read):
    def properties(**declared):
        return read(LONG, items=None, **declared).responses.item_properties.to_dict("index")

    assert properties() == {"A": {"itemcov_words": 3}, "B": {"itemcov_words": 7}}
    assert properties(item_properties=["mode"]) == {"A": {"mode": "want"}, "B": {"mode": "do"}}
    with pytest.raises(DataError, match="sex is both F and M for item A"):
        properties(item_properties=["sex"])


def test_item_properties_from_a_table(read, tmp_path):
    table = tmp_path / "items.csv"
    table.write_text("Our items\n\nkind;Item;words\nx;c;1,5\ny;A;\nX;B;3\nx;unused;4\n")
    keyed = read("A,B,C,g\n1,2,3,a\n", item_properties="items.csv", groups="g")
    keyed.save(tmp_path / "k.parquet")
    loaded = Keyed.load(tmp_path / "k.parquet")
    expected = {"kind": ["y", "X", "X"], "words": [0, 3, 1.5]}
    assert loaded.responses.item_properties.fillna(0).to_dict("list") == expected
    assert (loaded.groups, loaded.responses.covariate_names) == ("g", ("g",))
    for rows, message in {
        "A,1\nB,2": "no row for C",
        "A,1\nB,2\nC,3\nb,4\nB,5": "rows 3, 6",
    }.items():
        table.write_text(f"item,words\n{rows}")
        with pytest.raises(DataError, match=message):
            read("A,B,C\n1,2,3\n", item_properties="items.csv")


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"item_scales": {"D": "1-4"}}, "`item_scales` must name chosen items"),
        ({"item_scales": {"A": "1-4", "*": "1-3"}}, "A is declared twice"),
        ({"item_scales": {"A": {"scael": "1-4"}}}, "Did you mean 'scale'"),
        ({"item_scales": {"A": 4}}, "`item_scales` cannot hold 4"),
        ({"item_scales": {"A": "1-2"}, "binary_from": 3}, "one of 2"),
        ({"scale": "0-5 by 2"}, "Steps of 2 do not lead"),
        ({"weighting": "frequency"}, "needs a column in `weights`"),
        ({"item_properties": ["kind"]}, "is wide, so `item_properties` names a file"),
        ({"groups": "sex"}, "has no column 'sex'"),
    ],
)
def test_a_wrong_setting_is_explained(read, declared, message):
    with pytest.raises(IrtbookError, match=re.escape(message)):
        read("A,B,C\n1,2,3\n", **declared)
