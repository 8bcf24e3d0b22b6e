"""Answers beside what a fit implies about them: the part that every check of fit shares.

The checks see a model only through its outcomes' probabilities, so a new family needs nothing here.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from irtbook.analysis.common.grouping import distinct_rows
from irtbook.analysis.common.inputs import check_is_fit, responses_of
from irtbook.analysis.common.pairwise import chunks, effective_weights
from irtbook.analysis.implied.quadrature import standard_normal_points
from irtbook.core.responses import MISSING, Responses
from irtbook.errors import DataError, ModelError
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats, Integers

STEP = 1e-5  # of a finite difference
MAX_CELLS = 500
_HALVINGS = 3  # of a group whose covariates give its members different means
_PROBES = np.linspace(-2.5, 2.5, 11)


class Implied:
    """The respondents who count, with their outcomes and weights as the fit reads them."""

    def __init__(self, fit: Fit, responses: Responses | None) -> None:
        check_is_fit(fit)
        responses = responses_of(fit if responses is None else responses)
        outcomes, weights = fit.outcomes(responses).T, fit.weights(responses)
        counted = (outcomes != MISSING).any(axis=1) & (weights > 0)
        if not counted.any():
            raise DataError("Nobody in these responses answered any of the fit's items.")
        self.fit, self.items, self._given = fit, fit.items, (responses, counted)
        self.responses = responses if counted.all() else responses.take(counted)
        self.outcomes = np.ascontiguousarray(outcomes[counted])  # respondents by items
        self.answered = self.outcomes != MISSING
        self.weights = weights[counted]
        weighting = fit.model.weighting or responses.weighting
        self.sampled = weighting == "sampling"
        self.effective = effective_weights(self.weights, weighting)
        self.scores = outcome_scores(fit)

    @cached_property
    def populations(self) -> list["Population"]:
        membership = self.membership
        cell, examples = distinct_rows(np.c_[membership, self._item_term_marks()])
        if len(examples) > MAX_CELLS:
            raise ModelError(
                f"The item formula gives the items {len(examples):,} different sets of easinesses, "
                f"and this check takes {MAX_CELLS}. Round its person covariates, or move those "
                "that do not interact with items to `formula`."
            )
        means = self.fit.prior_means(self.responses)
        return [
            Population(self, int(membership[example]), members)
            for number, example in enumerate(examples)
            for members in _alike(np.flatnonzero(cell == number), means, _HALVINGS)
        ]

    @cached_property
    def membership(self) -> Integers:
        """Each respondent's place among the fit's groups."""
        everyone, counted = self._given
        return self.fit.membership(everyone)[counted]

    def distinct(self) -> tuple[Integers, Integers]:
        """Number the respondents that the model can tell apart; also give one for each number."""
        if self.fit.regression is not None or self.fit.person_by_item:
            return np.arange(len(self.weights)), np.arange(len(self.weights))
        groups = self.membership.astype(np.int16)[:, None].view(np.int8)
        return distinct_rows(np.c_[groups, self.outcomes])

    def probabilities(self, theta: Floats, rows: Integers) -> Floats:
        """These respondents by items by outcomes, each at their own row of `theta`."""
        groups = self.membership[rows]
        if self.fit.person_by_item or np.ptp(groups):
            return self.fit.probabilities(theta, self.responses.take(rows))
        return self.fit.by_group[groups[0]].probabilities(theta)

    @cached_property
    def design(self) -> Floats:
        """Respondents by the columns of the fit's formula."""
        assert self.fit.regression is not None
        return self.fit.regression.design.matrix(self.responses.covariates).to_numpy()

    def posterior_means(self) -> Floats:
        """Respondents by θs."""
        everyone, counted = self._given  # a fit remembers the scores of its own responses
        return self.fit.posterior_means(everyone)[counted]

    def by_group(self) -> list[list["Population"]]:
        groups = sorted({population.group for population in self.populations})
        return [[p for p in self.populations if p.group == group] for group in groups]

    def given(self, table: Floats, rows: Integers | slice) -> Floats:
        """The entry of an items by outcomes table for each of these respondents' answers, or 0."""
        padded = np.column_stack([table, np.zeros(len(table), table.dtype)])
        return padded[np.arange(len(table)), self.outcomes[rows]]

    def _item_term_marks(self) -> Floats:
        """Equal for respondents whose covariates give them the same item parameters."""
        marks = np.zeros(len(self.responses))
        if self.fit.person_by_item:
            mixture = np.random.default_rng(0).random(self.scores.shape)
            for rows in chunks(len(marks), mixture.size):
                some = self.responses.take(rows)
                at_zero = self.fit.probabilities(
                    np.zeros((len(some), len(self.fit.dimensions))), some
                )
                marks[rows] = np.tensordot(at_zero, mixture).round(9)
        return marks


@dataclass(frozen=True, eq=False)
class Population:
    """Respondents whose θs share one normal distribution: a group, or a like part of one."""

    implied: Implied
    group: int
    members: Integers

    def probabilities(self, points: Floats, fit: Fit | None = None) -> Floats:
        """Points by items by outcomes, under the fit or one near it."""
        fit = fit or self.implied.fit
        theta = self.thetas(points, fit)
        if fit.person_by_item:
            return fit.probabilities(theta, self._responses.take(np.zeros(len(theta), int)))
        return fit.by_group[self.group].probabilities(theta)

    def thetas(self, points: Floats, fit: Fit) -> Floats:
        """From standard normal points, which lie along the population's principal axes."""
        mean, covariance = self._moments(fit)
        variances, axes = np.linalg.eigh(covariance)
        # The symmetric root changes smoothly with the parameters, and the axes alone would not.
        root = axes * np.sqrt(np.maximum(variances, 0)) @ axes.T
        return mean + points @ (root @ self._axes).T

    def points(self, whole_test: bool = False) -> tuple[Floats, Floats]:
        """Points and weights, fine enough for a pair of items or for all of them together."""
        size = len(self._axes)
        line = np.concatenate([np.outer(_PROBES, axis) for axis in np.eye(size)])
        centre = np.sqrt(self.probabilities(line))
        rates = [np.sqrt(self.probabilities(line + STEP * axis)) - centre for axis in np.eye(size)]
        information = 4 * (np.square(rates) / STEP**2).sum(axis=3)  # axes by probes by items
        sharpness = 2 * information.max(axis=(1, 2))
        if whole_test:
            most_answers = self.implied.answered[self.members].sum(axis=1).max()
            total = np.sort(information, axis=2)[..., -most_answers:].sum(axis=2).max(axis=1)
            sharpness = np.maximum(sharpness, total)
        return standard_normal_points(1.3 / np.sqrt(1.5 + sharpness), self.implied.scores.size)

    @cached_property
    def _axes(self) -> Floats:
        return np.linalg.eigh(self._moments(self.implied.fit)[1])[1]

    def _moments(self, fit: Fit) -> tuple[Floats, Floats]:
        group = fit.by_group[self.group]
        if fit.regression is None:
            return group.arrays.mean, group.arrays.covariance
        (centre, spread), coefficients = self._covariates, group.coefficients.to_numpy()
        explained = coefficients.T @ spread @ coefficients
        return group.arrays.mean + centre @ coefficients, group.arrays.covariance + explained

    @cached_property
    def _covariates(self) -> tuple[Floats, Floats]:
        """The mean and the covariance of the formula's columns."""
        columns, weights = self.implied.design[self.members], self.implied.weights[self.members]
        spread = np.cov(columns.T, aweights=weights, ddof=0)
        return np.average(columns, axis=0, weights=weights), spread

    @cached_property
    def _responses(self) -> Responses:
        return self.implied.responses.take(self.members)


def outcome_scores(fit: Fit) -> Integers:
    """Items by outcomes: the category's number from 0. A skip scores as the item's middle."""
    categories = fit.outcome_categories
    middle = np.nanmean(categories, axis=1, keepdims=True)
    scores = np.where(np.isnan(categories), middle, categories)
    if (categories % 1 > 0).any():  # a tree merges categories: number what is left
        scores = np.array([np.searchsorted(np.unique(c[c >= 0]), row) for c, row in
                           zip(categories, scores, strict=True)])  # fmt: skip
    return scores.astype(int)


def _alike(members: Integers, means: Floats, halvings: int) -> Iterator[Integers]:
    """Parts within which the means are close enough to be taken as normal."""
    own = means[members]
    widest = own[:, own.var(axis=0).argmax()]
    if not halvings or np.ptp(widest) < 0.1:
        yield members
        return
    for half in (widest <= widest.mean(), widest > widest.mean()):
        yield from _alike(members[half], means, halvings - 1)
