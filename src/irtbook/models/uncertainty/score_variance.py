"""The posterior variance of one block's scores, summed over respondents.

A score's variance is the sum of its squared coefficients on polynomials in θ that are orthonormal
under the respondent's posterior.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from irtbook.models.families.family import Link
from irtbook.models.likelihood.answer_sums import AnswerList, Answers
from irtbook.models.likelihood.stratum_likelihood import score_table
from irtbook.models.specification.structure import Block
from irtbook.numerics.arrays import Floats

_MAX_DEGREE = 12
_SAFE_DEGREE = _LISTED_DEGREE = 6
_BATCH_VALUES = 60_000


class ScoreVariance:
    def __init__(self, block: Block, link: Link, negligible: float) -> None:
        """The series ends with a term under `negligible` of every score's variance."""
        self.axis, self.negligible = link.points[0], negligible
        self.table, index = score_table(block, link)
        self.size = block.span.stop - block.span.start
        self.index = np.where(index < 0, self.size, index - block.span.start)

    def total(
        self, answers: Answers, posterior: Floats, weights: Floats, with_moments: bool
    ) -> tuple[Floats, Floats | None]:
        """And if asked, what each parameter does to each posterior's first two Hermite moments.

        Those are respondents by moments by parameters.
        """
        if isinstance(answers, AnswerList):
            variance, first_two = self._listed(answers, posterior, weights, with_moments)
        else:
            variance, first_two = self._tabled(answers, posterior, weights)
        if not with_moments:
            return variance, None
        linear, square = islice(_orthonormal(self.axis, posterior), 2)
        hermite = (linear**2 - 1) / np.sqrt(2) * posterior
        second = first_two[0] * (hermite * linear).sum(axis=0)
        second += first_two[1] * (hermite * square).sum(axis=0)
        return variance, np.array([first_two[0], second]).transpose(2, 0, 1)

    def _tabled(
        self, answers: Answers, posterior: Floats, weights: Floats
    ) -> tuple[Floats, list[Floats]]:
        variance, first_two = np.zeros((self.size, self.size)), list[Floats]()
        places, rows = self.index.ravel(), self.table.reshape(-1, len(self.axis))
        repeated = np.bincount(places, minlength=self.size)[places] > 1
        shared = np.unique(places[repeated & (places < self.size)])
        for polynomial in _orthonormal(self.axis, posterior):
            means = (rows @ (posterior * polynomial)).reshape(*self.table.shape[:3], -1)
            by_item = np.einsum("jkpn,jkn->jpn", means, answers.indicators).reshape(len(places), -1)
            scores = np.empty((self.size + 1, len(weights)))
            scores[places] = by_item
            for place in shared:  # the slope of Rasch items
                scores[place] = by_item[places == place].sum(axis=0)
            term = (scores[:-1] * weights) @ scores[:-1].T
            variance += term
            if len(first_two) < 2:
                first_two.append(scores[:-1])
            elif (term.diagonal() <= self.negligible * variance.diagonal()).all():
                break
        return variance, first_two

    def _listed(
        self, answers: AnswerList, posterior: Floats, weights: Floats, with_moments: bool
    ) -> tuple[Floats, list[Floats]]:
        """Each respondent's own few parameters, in batches of those with as many answers."""
        polynomials = np.array(list(islice(_orthonormal(self.axis, posterior), _LISTED_DEGREE)))
        tilted = np.ascontiguousarray((polynomials * posterior).T)
        width, table = self.size + 1, self.table.reshape(-1, *self.table.shape[2:])
        variance = np.zeros(width * width)
        first_two = np.zeros((width, len(weights) * with_moments, 2))
        for length in np.unique(answers.lengths[answers.lengths > 0]):
            alike, own = np.flatnonzero(answers.lengths == length), length * self.index.shape[1]
            batch = max(_BATCH_VALUES // (own * max(own, len(self.axis))), 1)
            for people in np.split(alike, range(batch, len(alike), batch)):
                given = answers.matrix.indices[answers.matrix.indptr[people, None] + range(length)]
                places = self.index[given // answers.shape[1]].reshape(-1, own)
                scores = table.take(given, axis=0).reshape(len(people), own, -1) @ tilted[people]
                products = scores @ (scores * weights[people, None, None]).mT
                pairs = (places * width)[..., None] + places[:, None]
                np.add.at(variance, pairs.ravel(), products.ravel())
                if with_moments:
                    np.add.at(first_two, (places, people[:, None]), scores[..., :2])
        return variance.reshape(width, width)[:-1, :-1], list(np.moveaxis(first_two[:-1], 2, 0))


def _orthonormal(axis: Floats, posterior: Floats) -> Iterator[Floats]:
    """Polynomials of degree 1, 2, … that are orthonormal under each respondent's posterior."""
    earlier = [np.ones_like(posterior)]
    for degree in range(1, min(_MAX_DEGREE + 1, len(axis))):
        raised = axis[:, None] * earlier[-1]
        # The last two would do, until the degree nears the number of points that carry weight.
        for other in earlier[-2:] if degree <= _SAFE_DEGREE else earlier:
            raised -= np.einsum("qn,qn,qn->n", raised, other, posterior) * other
        norm = np.sqrt(np.einsum("qn,qn,qn->n", raised, raised, posterior))
        earlier.append(raised / np.where(norm > 1e-8, norm, np.inf))
        yield earlier[-1]
