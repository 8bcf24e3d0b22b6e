"""Tests how covariates and response times are parsed."""

import numpy as np
import pytest

from irtbook.errors import DataError


def covariate(read, values, delimiter=",", **declared):
    content = f"A{delimiter}x\n" + "".join(f'1{delimiter}"{value}"\n' for value in values)
    keyed = read(content, **{"items": ["A"], "covariates": ["x"]} | declared)
    return keyed.responses.covariates["x"].astype(object).fillna("-").tolist()


@pytest.mark.parametrize(
    ("values", "declared", "expected"),
    [
        (["NA", "US", ""], {}, ["NA", "US", "-"]),
        (["NA", "NA"], {}, ["NA", "NA"]),
        (["NA", "20", ""], {}, ["-", 20, "-"]),
        (["Male", "male", "Male"], {}, ["Male"] * 3),
        (["01234", "12345"], {}, ["01234", "12345"]),
        (["1,234.5", "2"], {}, [1234.5, 2]),
        (["1.234,5", "2"], {}, [1234.5, 2]),
        (["1.234", "2"], {}, [1.234, 2]),
        (["1,234", "2"], {"decimal": ","}, [1.234, 2]),
        (["1,234", "2"], {"decimal": "."}, [1234, 2]),
        (["1", "0"], {"covariates": {"x": {"missing": [0], "labels": {1: "M"}}}}, ["M", "-"]),
        (["0", "n/a"], {"missing": [0, "n/a"]}, [0, "-"]),
    ],
)
def test_covariates(read, values, declared, expected):
    assert covariate(read, values, **declared) == expected


def test_a_doubtful_number_is_never_guessed(read):
    with pytest.raises(DataError, match=r"row 2 of column x: '1,234' may be 1234 or 1\.234"):
        covariate(read, ["1,234", "2"])
    with pytest.raises(DataError, match="decimal mark"):
        covariate(read, ["1.234", "2"], ";")
    with pytest.raises(DataError, match="row 32 of column x: 'forty' is not a number"):
        covariate(read, [*range(30), "forty"])
    with pytest.raises(DataError, match="'#DIV/0!' is not a number"):
        covariate(read, [1, 2, "#DIV/0!"])


def test_times_of_a_wide_file(read):
    content = "Q1A,Q1E,Q2A,Q2E\n1,1500,2,\n,,,1\n3,250,4,4000\n"
    declared = {"items": ["Q1A..Q2A"], "times": ["Q*E"], "time_unit": "ms"}
    np.testing.assert_equal(read(content, **declared).responses.seconds, [[1.5, np.nan], [0.25, 4]])
    with pytest.raises(DataError, match="row 4 of column Q1E: 'slow' is not a response time"):
        read(content.replace("250", "slow"), **declared)
