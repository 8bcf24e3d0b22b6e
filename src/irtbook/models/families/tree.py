"""Tree models, in which an answer is a series of binary decisions with a logistic link."""

import numpy as np

from irtbook.core.responses import Responses
from irtbook.models.families.family import Family, GeneratingValues
from irtbook.models.families.partial_credit import Softmax
from irtbook.simulate.responses import tree_responses


def _simulate(rng: np.random.Generator, truth: GeneratingValues) -> Responses:
    assert truth.tree is not None
    difficulty = truth.easiness[..., 0] - truth.easiness[..., 1]
    return tree_responses(rng, truth.tree, truth.signals[0], difficulty)


FAMILIES = {"tree": Family("Tree model", Softmax, _simulate)}
