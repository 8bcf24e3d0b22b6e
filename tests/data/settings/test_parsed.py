"""Tests the errors for mistakes in a dataset's settings."""

import re

import pytest

from irtbook.errors import ConfigError, IrtbookError


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ({"revers": ["A"]}, "Did you mean 'reverse'"),
        ({"reverse": ["D"]}, "`reverse` must name chosen items"),
        ({"items": ["A", "a"]}, "names A more than once"),
        ({"items": ["A9..A1"]}, "must count upwards"),
        ({"items": ["A1..A999999999"]}, "the limit is 1,000"),
        ({"subscales": {"x": ["A"]}}, "not both"),
        ({"scale": "5"}, "such as `scale: 1-5`"),
        ({"scale": "5-1"}, "must run upwards"),
        ({"labels": ["a", "b"]}, "5 categories but 2 labels"),
        ({"scale": None, "labels": ["a", "A"]}, "exactly one category"),
        ({"scale": None, "labels": [False, True]}, "Put it in quotes"),
        ({"missing": [5]}, "declared missing but is an answer"),
        ({"binary_from": 1}, "one of 2, 3, 4, 5"),
        ({"times": ["A"]}, "1 column for 3 items"),
        ({"repeats": "mean"}, "must be one of 'first'"),
        ({"encoding": "klingon"}, "is unknown"),
    ],
)
def test_a_wrong_setting_is_explained(read, declared, message):
    with pytest.raises(IrtbookError, match=re.escape(message)):
        read("A,B,C\n1,2,3\n", **declared)


def test_settings_are_checked_before_the_file_is_opened(read):
    with pytest.raises(ConfigError):
        read(None, scale="five")
