"""The removal of the correlation that items gain from similar difficulty."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal, norm

from irtbook import Responses, parallel_analysis
from irtbook.analysis.classical.categorisation_bias import hermite_series


@pytest.mark.parametrize("factors", [1, 2, 3])
def test_items_that_are_alike_in_difficulty_make_no_dimension(factors):
    rng = np.random.default_rng(factors)
    theta = rng.normal(size=(3000, factors))[:, np.arange(48) % factors]
    logits = (theta - np.linspace(-2, 2, 48)) * rng.uniform(1, 2.5, 48)
    right = logits > rng.logistic(size=logits.shape)
    result = parallel_analysis(Responses.from_array(right, (0, 1)))
    assert result.dimensions == factors
    assert (result.table["observed"] > result.table["chance"]).sum() > factors
    assert "alike in difficulty" in result.notes[-1]
    plain = np.linalg.eigvalsh(np.corrcoef(right.T))[::-1]
    np.testing.assert_allclose(result.table["observed"], plain)


def test_the_series_gives_the_correlation_of_normal_variables_in_categories():
    cuts, normal = ([-1.5, 0.2, 0.9], [1.1]), multivariate_normal(cov=[[1, 0.6], [0.6, 1]])
    covariance = sum(normal.cdf([a, 1.1]) - norm.cdf(a) * norm.cdf(1.1) for a in cuts[0])
    shares = [np.diff(norm.cdf([-np.inf, *own, *[np.inf] * (4 - len(own))])) for own in cuts]
    sds = [np.sqrt(np.cov(range(4), aweights=own, ddof=0)) for own in shares]
    series = hermite_series(np.array(shares))
    ours = series.prod(axis=1) @ 0.6 ** np.arange(1, len(series) + 1)
    assert ours == pytest.approx(covariance / np.prod(sds), abs=1e-4)
