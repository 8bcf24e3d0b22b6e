"""The optimiser's first idea of the curvature.

Products of different items' scores are small and mostly noise, so they are kept only along the
directions in which they add up: shifting or stretching a whole θ.
"""

from dataclasses import replace

import numpy as np

from irtbook.models.likelihood.answer_sums import AnswerList
from irtbook.models.likelihood.integrator import Integrator
from irtbook.models.likelihood.patterns import Patterns
from irtbook.models.likelihood.stratum_likelihood import Likelihood, score_table
from irtbook.models.specification.structure import Structure
from irtbook.numerics.arrays import Floats, Integers, block_inverse
from irtbook.numerics.quadrature import Accuracy

_ROWS, _BANK_ROWS = 2000, 400
_RIDGE = 0.1  # a fraction of one respondent's information, for whatever the sample lacks
_SCORING_STEPS = 3
_LONGEST_STEP = 0.7
_ROUGH = Accuracy(0, level=-1)


def some_of(everyone: Patterns, rows: int = _ROWS) -> Patterns:
    return everyone.thinned(rows + 50 * everyone.structure.coefficients.size)


def first_curvature(
    integrator: Integrator, everyone: Patterns, vector: Floats
) -> tuple[Floats, Floats]:
    """Where to start, and roughly the inverse information there."""
    if all(isinstance(answers, AnswerList) for answers in everyone.answers):
        return _of_a_bank(integrator, everyone, vector)
    sample = some_of(everyone)
    if sample is not integrator.patterns or len(sample.structure.dimensions) > 1:
        integrator = replace(integrator, patterns=sample, accuracy=_ROUGH)
    outer = integrator.run(vector, Likelihood.outer_product) + _RIDGE * np.eye(len(vector))
    outer *= everyone.weights.sum() / sample.weights.sum()
    owners, shared = _geometry(everyone.structure, vector)
    separate = outer * (owners[:, None] == owners)
    return vector, _inverse(separate, owners, shared, shared.T @ outer @ shared)


def _of_a_bank(integrator: Integrator, everyone: Patterns, vector: Floats) -> tuple[Floats, Floats]:
    """A sample has few answers to each item, so the items take Fisher's steps on everyone's."""
    sample = some_of(everyone, _BANK_ROWS)
    whole = replace(integrator, accuracy=replace(_ROUGH, level=-2))
    ridge = _RIDGE * np.eye(len(vector))
    for _ in range(_SCORING_STEPS):
        owners, shared = _geometry(everyone.structure, vector)
        gradient, separate = whole.run(vector, _with_item_information)
        scores = replace(integrator, patterns=sample, accuracy=_ROUGH).run(vector, _scores)
        scores *= np.sqrt(everyone.weights.sum() / sample.weights.sum())
        common, along = np.flatnonzero(owners < 0), shared.T @ scores
        separate[common], separate[:, common] = 0, 0
        separate[np.ix_(common, common)] = scores[common] @ scores[common].T
        along = along @ along.T + _RIDGE * shared.T @ shared
        inverse = _inverse(separate + ridge, owners, shared, along)
        vector = vector + np.clip(inverse @ gradient, -_LONGEST_STEP, _LONGEST_STEP)
    return vector, inverse


def _scores(likelihood: Likelihood) -> Floats:
    parts = likelihood.map(lambda c: likelihood.scores(c) * np.sqrt(c.weights), tabled=True)
    return np.hstack(list(parts))


def _with_item_information(likelihood: Likelihood) -> tuple[Floats, Floats]:
    """The gradient, and the information that the items would have if the θs were known."""
    evaluation, structure = likelihood.evaluate(), likelihood.structure
    total = np.zeros((structure.size + 1,) * 2)  # the last is for what is no parameter
    for block, link, counts in zip(
        structure.blocks, likelihood.links, evaluation.counts, strict=True
    ):
        table, index = score_table(block, link)
        weighted = table * (counts.sum(axis=1, keepdims=True) * link.p)[:, :, None]
        np.add.at(total, (index[..., None], index[:, None]), (weighted @ table.mT).sum(axis=1))
    return evaluation.gradient, total[:-1, :-1]


def _inverse(separate: Floats, owners: Integers, shared: Floats, along: Floats) -> Floats:
    """Of what is `along` in the shared directions, and `separate` across them."""
    gap = np.linalg.inv(along) - np.linalg.inv(shared.T @ separate @ shared)
    return block_inverse(separate, owners) + shared @ gap @ shared.T


def _geometry(structure: Structure, vector: Floats) -> tuple[Integers, Floats]:
    """A number for the item that owns each parameter, and those directions as columns."""
    owners = np.arange(structure.size)
    shifts, stretches = np.zeros((2, structure.size, len(structure.dimensions)))
    for block in structure.blocks:
        slots, slopes = block.intercept_index >= 0, vector[block.slope_index]
        numbers = block.intercept_index.max(axis=1)
        owners[block.intercept_index[slots]] = numbers[np.nonzero(slots)[0]]
        owners[block.slope_index] = numbers
        for m, d in enumerate(block.dimensions):
            moves = block.link.shift(block.seen, block.scoring[m]) * slopes[m, :, None]
            shifts[block.intercept_index[slots], d] = moves[slots]
            stretches[block.slope_index[m], d] = slopes[m]
    owners[[*structure.sd_index.values()]] = owners[structure.prior] = -1
    return owners, np.hstack([shifts, stretches])
