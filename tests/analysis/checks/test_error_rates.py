"""How often the checks reject a true model, by simulation."""

import numpy as np
import pandas as pd
import pytest
from analysis.example_ratings import GAPPY, MIXED
from irt_support import ratings
from scipy.stats import kstest

from irtbook import fit, overall_fit

pytestmark = pytest.mark.slow

LEVEL = 0.05
REPLICATES = 300
ALLOWED_REJECTIONS = range(6, 25)
WITH_WEIGHTS = MIXED.replace(covariates=MIXED.covariates.assign(w=1.5))
TREE = pytest.param({"thetas": {"side": "style", "extreme": "style"}}, id="tree")
WEIGHTED = pytest.param({"family": "gpcm", "weights": "w"}, id="weighted")
REGRESSION = pytest.param({"family": "graded", "groups": "group", "formula": "age"}, id="formula")


def refits(settings, count):
    """Yield fits to answers simulated from the model, with some missing at random or by design."""
    truth, people, seed = fit(WITH_WEIGHTS, **settings), 900, 2
    rng = np.random.default_rng(seed)
    covariates = GAPPY.covariates.sample(people, replace=True, random_state=seed, ignore_index=True)
    covariates["w"] = rng.lognormal(0, 0.6, people)
    for _ in range(count):
        data = truth.simulate(covariates, rng)
        data.codes[rng.random(data.codes.shape) < 0.05] = -1
        data.codes[covariates["age"] > 50, -1] = -1
        yield fit(data, truth.model)


def assert_overall_test_holds_its_level(fits):
    """Assert that from 6 to 24 of the 300 true models are rejected at the 5% level.

    By the binomial distribution, this fails with probability 0.95 if the true rate is 11% (its
    power), and with probability 0.01 if the true rate is 5%.
    """
    p_values = np.array([overall_fit(result).p_value for result in fits])
    assert np.isfinite(p_values).sum() == REPLICATES
    assert (p_values < LEVEL).sum() in ALLOWED_REJECTIONS
    assert kstest(p_values, "uniform").pvalue > 0.001


def test_c2_holds_its_level_for_a_tree_with_three_thetas():
    """The sample's size is the manual's. The power against a rate of 11% is 0.95."""
    assert_overall_test_holds_its_level(fit(ratings(seed, 1000, 10)) for seed in range(REPLICATES))


@pytest.mark.parametrize("settings", [TREE, WEIGHTED])
def test_the_overall_test_holds_its_level_with_mixed_scales_and_missing_answers(settings):
    """The power against a rate of 11% is 0.95 for each model."""
    assert_overall_test_holds_its_level(refits(settings, REPLICATES))


@pytest.mark.parametrize("settings", [TREE, WEIGHTED, REGRESSION])
def test_every_check_is_roughly_calibrated_with_mixed_scales_and_missing_answers(settings):
    """With 25 replicates this finds only large faults. The model with a formula is slow to test."""
    all_checks = [result.check() for result in refits(settings, 25)]
    assert kstest([checks.overall.p_value for checks in all_checks], "uniform").pvalue > 0.001
    items = pd.concat([checks.s_x2 for checks in all_checks])
    assert items["s_x2"].mean() == pytest.approx(items["df"].mean(), rel=0.1)
    assert (items["p_value"] < LEVEL).mean() < LEVEL + 3 * np.sqrt(LEVEL * (1 - LEVEL) / len(items))
    assert 0.02 < np.mean([checks.person_fit.share_flagged() for checks in all_checks]) < 0.06
