"""The Rasch model and the 2PL, and the partial credit and rating scale models that extend them."""

from functools import cached_property, partial

import numpy as np

from irtbook.core.responses import Responses
from irtbook.models.families.family import Expectation, Family, GeneratingValues, Link, above_lowest
from irtbook.numerics.arrays import Flags, Floats
from irtbook.simulate.responses import partial_credit_responses


class Softmax(Link):
    """The adjacent-category link, P(k) ∝ exp(Σ scoring(k) · slope · θ + easiness(k)).

    The sum is over the item's θs. With two categories, this is the logistic link.
    """

    LINEAR_ODDS = True

    def _tabulate(self) -> None:
        rates = (self.slopes[..., None] * self.scoring)[..., None]
        logits = rates[0] * self.theta[0]
        for rate, theta in zip(rates[1:], self.theta[1:], strict=True):
            logits += rate * theta
        logits += self.easiness(self.observed, self.unconstrained)[..., None]
        logits -= logits.max(axis=1, keepdims=True)
        self.p = np.exp(logits)
        total = self.p.sum(axis=1, keepdims=True)
        self.p /= total
        logits -= np.log(total)
        logits[~self.observed] = 0
        self.log_p = logits

    @cached_property
    def d_eta(self) -> Floats:
        expected = self.scoring[:, :, None] @ self.p
        rates = self.scoring[..., None] - expected
        rates[:, ~self.observed] = 0
        return rates

    def intercept_scores(self, expect: Expectation) -> Floats:
        return expect.where_chosen(np.ones_like(self.p)) - expect.where_answered(self.p)

    @staticmethod
    def slots(observed: Flags) -> Flags:
        return above_lowest(observed)

    @staticmethod
    def easiness(observed: Flags, unconstrained: Floats) -> Floats:
        return np.where(observed, unconstrained, -np.inf)

    @staticmethod
    def location(observed: Flags, easiness: Floats) -> Floats:
        # This is the point at which a category becomes likelier than the observed one below it.
        item, category = np.nonzero(observed)
        above = np.diff(item) == 0
        return -np.diff(easiness[observed])[above] / np.diff(category)[above]

    @staticmethod
    def shift(observed: Flags, scores: Floats) -> Floats:
        return (scores - scores[np.arange(len(observed)), observed.argmax(axis=1), None]) * observed

    @staticmethod
    def start(shares: Floats, scoring: Floats, loadings: Floats) -> tuple[Floats, Floats]:
        # These values would be exact if θ were normal, with one variance, within each category.
        centred = scoring - (scoring * shares).sum(axis=2, keepdims=True)
        sd = np.sqrt(np.maximum((centred**2 * shares).sum(axis=2), 0.01))
        slopes = loadings / sd / (1 - loadings**2)
        unconstrained = np.log(np.maximum(shares, 1e-12))
        unconstrained -= (centred**2 * (slopes**2 * (1 - loadings**2))[..., None]).sum(axis=0) / 2
        return slopes, unconstrained - unconstrained[
            np.arange(len(unconstrained)), (shares > 0).argmax(axis=1), None
        ]


def _simulate(rng: np.random.Generator, truth: GeneratingValues) -> Responses:
    content, *style = truth.signals[..., 0]
    return partial_credit_responses(rng, content, truth.easiness[:, 0], 1.0, *style)


_family = partial(Family, link=Softmax, simulate=_simulate)
FAMILIES = {
    "rasch": _family("Rasch model", for_more_categories="pcm"),
    "2pl": _family("Two-parameter logistic model", free_slopes=True, for_more_categories="gpcm"),
    "rsm": _family("Rating scale model", shared_steps=True),
    "pcm": _family("Partial credit model"),
    "gpcm": _family("Generalised partial credit model", free_slopes=True),
    "gpcm_extreme": _family(
        "Generalised partial credit model with an extreme-response θ",
        free_slopes=True,
        style="extreme",
    ),
}
