"""Birnbaum's three-parameter logistic model."""

from collections.abc import Mapping
from functools import cached_property
from typing import ClassVar

import numpy as np

from irtbook.core.responses import Responses
from irtbook.models.families.family import Expectation, Family, GeneratingValues, Link, log_logistic
from irtbook.models.families.partial_credit import Softmax
from irtbook.numerics.arrays import Flags, Floats
from irtbook.simulate.responses import guessing_responses

# Few respondents are weak enough to reveal an item's lower asymptote, so its logit needs a prior.
# This one is centred on 0.2, a random guess among five options, and has 95% between 0.08 and 0.40.
_PRIOR = (-1.4, 0.5)


class Guessing(Link):
    """The link P(1) = g + (1 − g) · logistic(slope · θ + easiness).

    The two columns of `unconstrained` are logit(g) and the easiness.
    """

    ASYMPTOTES: ClassVar[Mapping[str, int]] = {"guessing": 0}

    def _tabulate(self) -> None:
        log_guess, log_rest = log_logistic(self.unconstrained[:, :1, None])
        logits = self.slopes[0, :, None, None] * self.theta[0] + self.unconstrained[:, 1:, None]
        log_knows, log_lacks = log_logistic(logits)
        log_right = np.logaddexp(log_guess, log_rest + log_knows)
        self.log_p = np.concatenate([log_rest + log_lacks, log_right], axis=1)
        self.p = np.exp(self.log_p)
        self.guess, self.knows = np.exp(log_guess), np.exp(log_knows)
        self.guess_ratio = np.exp(log_guess - log_right)  # g / P(1)

    @cached_property
    def d_eta(self) -> Floats:
        return np.concatenate([-self.knows, (1 - self.guess_ratio) * (1 - self.knows)], axis=1)[
            None
        ]

    def intercept_scores(self, expect: Expectation) -> Floats:
        by_guess = np.concatenate(
            np.broadcast_arrays(-self.guess, self.guess_ratio - self.guess), axis=1
        )
        tables = by_guess, self.d_eta[0]
        return np.stack([expect.where_chosen(table).sum(axis=1) for table in tables], axis=1)

    @staticmethod
    def slots(observed: Flags) -> Flags:
        return observed

    @staticmethod
    def easiness(observed: Flags, unconstrained: Floats) -> Floats:
        return unconstrained * [0, 1]

    @staticmethod
    def location(observed: Flags, easiness: Floats) -> Floats:
        return -easiness[:, 1]

    @staticmethod
    def shift(observed: Flags, scores: Floats) -> Floats:
        return scores

    @staticmethod
    def start(shares: Floats, scoring: Floats, loadings: Floats) -> tuple[Floats, Floats]:
        guess = np.minimum(1 / (1 + np.exp(-_PRIOR[0])), 0.7 * shares[:, 1])
        knows = (shares[:, 1] - guess) / (1 - guess)
        slopes, unconstrained = Softmax.start(
            np.column_stack([1 - knows, knows]), scoring, loadings
        )
        unconstrained[:, 0] = np.log(guess / (1 - guess))
        return slopes, unconstrained


def _simulate(rng: np.random.Generator, truth: GeneratingValues) -> Responses:
    content, easiness = truth.signals[0, ..., 0], truth.easiness[:, 0, 1]
    return guessing_responses(rng, content, easiness, 1.0, truth.asymptotes["guessing"])


FAMILIES = {
    "3pl": Family(
        "Three-parameter logistic model",
        Guessing,
        _simulate,
        free_slopes=True,
        for_more_categories="gpcm",
        priors={"guessing": _PRIOR},
    )
}
