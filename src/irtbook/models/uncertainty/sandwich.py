"""The covariance of the likelihood's gradient over samples, for a survey's standard errors."""

from dataclasses import replace
from functools import partial

import numpy as np

from irtbook.core.survey import design_covariance, nested
from irtbook.models.likelihood.marginal import MarginalLikelihood
from irtbook.models.likelihood.sample import Sample
from irtbook.models.likelihood.strata import Stratum
from irtbook.models.likelihood.stratum_likelihood import Chunk, StratumLikelihood
from irtbook.numerics.arrays import Floats, Integers


def gradient_covariance(sample: Sample, marginal: MarginalLikelihood, vector: Floats) -> Floats:
    """Return the covariance of the sum of the respondents' weighted gradients at `vector`."""
    responses = sample.responses
    each_respondent = [
        (stratum, replace(integrator, patterns=stratum.patterns))
        for stratum, integrator in zip(marginal.strata, marginal.integrators, strict=True)
    ]
    if sample.design_df is None:
        total = np.zeros((len(vector),) * 2)
        for stratum, integrator in each_respondent:
            outer = integrator.run(stratum.standardised(vector), lambda at: at.outer_product(2))
            total += stratum.standardised.sandwich(vector, outer)
        return total

    # Respondents who were not fitted add nothing, but they and their clusters were still drawn.
    clusters = np.arange(len(responses)) if responses.clusters is None else responses.clusters
    units = nested(clusters, responses.strata)
    totals = np.zeros((units.max() + 1, len(vector)))
    for stratum, integrator in each_respondent:
        present, own_units = np.unique(units[stratum.members], return_inverse=True)
        sums = integrator.run(stratum.standardised(vector), partial(_sums, stratum, own_units))
        totals[present] += stratum.standardised.gradients(vector, sums)
    examples = np.unique(units, return_index=True)[1]
    strata = None if responses.strata is None else responses.strata[examples]
    counts = sample.counts if responses.clusters is None else None
    return design_covariance(totals, None, strata, None if counts is None else counts[examples])


def _sums(stratum: Stratum, units: Integers, likelihood: StratumLikelihood) -> Floats:
    """Return the weighted gradients for the standardised vector, summed within each unit."""

    def work(chunk: Chunk) -> tuple[slice, Floats]:
        return chunk.rows, likelihood.scores(chunk) * chunk.weights

    sums = np.zeros((units.max() + 1, stratum.standardised.size))
    for rows, scores in likelihood.map(work, tabled=True):
        np.add.at(sums, units[rows], scores.T)
    return sums
