"""The InterModel Vigorish, on small worked examples."""

import pytest

from irtbook.analysis.imv import binary_imv, ordinal_imv
from irtbook.errors import ModelError


def test_the_imvs_worked_examples():
    assert binary_imv([1, 1, 1, 0], 0.75, [0.9, 0.8, 0.7, 0.3]) == pytest.approx(0.23645, abs=1e-5)
    shares = [0.25, 0.5, 0.25]
    model = [[0.6, 0.3, 0.1], [0.2, 0.6, 0.2], [0.1, 0.6, 0.3], [0.1, 0.4, 0.5]]
    imv = ordinal_imv([0, 1, 1, 2], shares, model, shares)
    assert (imv.categories, imv.thresholds) == pytest.approx((0.44357, 0.20821), abs=1e-5)
    assert imv.no_coin == 0


def test_a_prediction_worse_than_a_fair_coin_is_reported():
    with pytest.raises(ModelError, match="model predicts worse than a fair coin"):
        binary_imv([1, 0], 0.5, [0.2, 0.8])
    assert ordinal_imv([1, 0], [0.5, 0.5], [[0.8, 0.2], [0.2, 0.8]], [0.5, 0.5]).no_coin == 2
