"""Checks built on the residual of each answer: infit and outfit, Q3, and person fit.

A residual is the answer's score minus its expected score at the respondent's posterior mean θ.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from irtbook.analysis.common.p_values import check_level
from irtbook.analysis.common.pairwise import FEWEST_FOR_A_PAIR, PairSums, chunks
from irtbook.analysis.common.plottable import Plottable
from irtbook.analysis.implied.answers import STEP, Implied
from irtbook.core.responses import Responses
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.workers import working

_TINY = 1e-12
_NO_VARIANCE = 1e-10
# As in mirt, outfit divides by at least this variance, so that one very unlikely answer cannot
# decide it.
_MIN_OUTFIT_VARIANCE = 10**-2.5
# A mean square's SD is capped here, because beyond it the cube root is far from normal.
_MAX_MEAN_SQUARE_SD = np.sqrt(2)


@dataclass(frozen=True, eq=False, repr=False)
class Q3(Plottable):
    """Yen's Q3: the correlations between the items' residuals.

    Attributes:
        matrix: Q3 as items by items. It is NaN where too few respondents answered both.
        mean: The mean over pairs. It is usually below 0, because θ is estimated from the same
            answers.
        expected: The Q3 that each pair would have under a true model, shifted to have that mean. It
            is lowest for the items that weigh most in θ. On a long test it hardly varies.
        pairs: A row for each pair, with `first`, `second`, `answers`, `q3`, `expected`, and
            `adjusted`, which is `q3` minus `expected`. The largest `adjusted` comes first. A value
            above 0.2 suggests that the two items have more in common than θ, and
            `Checks.dependent_pairs` says whether chance could explain it.
    """

    matrix: pd.DataFrame
    mean: float
    expected: pd.DataFrame
    pairs: pd.DataFrame

    def __repr__(self) -> str:
        return f"Q3: mean {self.mean:.3f}. The largest:\n{self.pairs.head().round(3)}"


@dataclass(frozen=True, eq=False, repr=False)
class PersonFit(Plottable):
    """How unusual each respondent's answers are, given their θ.

    Attributes:
        table: A row for each respondent, so keep it private. It has `answers`, `infit` and `outfit`
            with their `_z`, the standardised log-likelihood `lz`, Snijders's `lz_star`, and its
            one-sided `p_value`. The last two are NaN for someone whose answers are only just enough
            to estimate their θ.
        weights: Each respondent's weight.
    """

    table: pd.DataFrame
    weights: pd.Series

    def share_flagged(self, level: float = 0.05) -> float:
        """Return the weighted share of tested respondents whose answers are too unlikely.

        Args:
            level: The largest p value that is flagged. A true model flags about this share.
        """
        check_level(level)
        tested = self.table["p_value"].notna()
        flagged = self.weights[self.table["p_value"] < level].sum()
        return float(flagged / self.weights[tested].sum()) if tested.any() else np.nan

    def __repr__(self) -> str:
        return f"Person fit: {self.share_flagged():.1%} flagged at the 5% level"


def infit_outfit(fit: Fit, responses: Responses | None = None) -> pd.DataFrame:
    """Compute each item's infit and outfit mean squares (Wright and Masters).

    Infit is Σ residual² / Σ variance, and outfit is the mean of residual² / variance. Both use each
    respondent's posterior mean θ. That θ comes from the same answers, so on a short test both fall
    below 1 even for a true model. Compare the items with each other.

    Args:
        fit: The fitted model to check.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.

    Returns:
        A row for each item, with `infit`, `outfit`, and the z scores `infit_z` and `outfit_z`.
    """
    return Residuals(Implied(fit, responses)).infit_outfit()


def q3(fit: Fit, responses: Responses | None = None) -> Q3:
    """Look for pairs of items that have more in common than θ, with Yen's Q3.

    Q3 is the correlation between two items' residuals at each respondent's posterior mean θ.

    Args:
        fit: The fitted model to check.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.

    Returns:
        A `Q3`, with the `matrix` of correlations and a table of `pairs`, the largest first.
    """
    return Residuals(Implied(fit, responses)).q3()


def person_fit(fit: Fit, responses: Responses | None = None) -> PersonFit:
    """Look for respondents whose pattern of answers is unlikely under the model.

    The statistic lz is (log-likelihood − its mean) / its SD, at the respondent's θ. Snijders's lz*
    corrects it for the estimation of θ, and gives the p value.

    Args:
        fit: The fitted model.
        responses: The responses to check, which may be new ones. The default is those that were
            fitted, which a fit loaded from a file does not have.

    Returns:
        A `PersonFit`, whose `table` has a row for each respondent.
    """
    return Residuals(Implied(fit, responses)).person_fit()


class _Sums(NamedTuple):
    """The sums that all three checks need, from one pass over the respondents."""

    by_item: Floats  # The sums of the six terms from `Residuals._terms`.
    by_person: Floats  # The same six sums, followed by lz, lz* and the skewness of lz*.
    pairs: PairSums  # The sums for the residuals' correlations.
    # The summed covariance that estimating θ removes from each pair of items' residuals.
    absorbed: Floats
    # With clusters or strata: each pattern's residuals, and its first five terms.
    by_pattern: Floats | None


class Residuals:
    """Computes the three checks, once for all respondents whom the model cannot tell apart.

    `pattern` numbers each respondent's response pattern, and `examples` has one respondent for each
    pattern.
    """

    def __init__(self, implied: Implied) -> None:
        self.implied = implied
        self.pattern, self.examples = implied.distinct()
        self.theta = implied.posterior_means()[self.examples]
        self.outcomes = implied.outcomes[self.examples]

    def infit_outfit(self) -> pd.DataFrame:
        items = pd.Index(self.implied.items, name="item")
        sums, contrasts = self._sums.by_item.copy(), self.implied.contrasts
        if contrasts and self._sums.by_pattern is not None:
            _, used, squares, variance, _, standardised = self._sums.by_pattern
            weights = self.implied.effective
            for row, top, bottom in ((3, squares, variance), (5, standardised, used)):
                top, bottom = top[self.pattern], bottom[self.pattern]
                mean_square = weights @ top / np.maximum(weights @ bottom, _TINY)
                sums[row] *= contrasts.design_effects(top - mean_square * bottom, weights)
        return pd.DataFrame(_mean_squares(sums), items)

    def design_effect(self) -> float:
        """Return the mean design effect of clusters and strata on the residual correlations."""
        if (contrasts := self.implied.contrasts) is None or self._sums.by_pattern is None:
            return 1.0
        residuals, used = self._sums.by_pattern[:2, self.pattern]
        return contrasts.of_correlations(residuals, used > 0, self.implied.effective)

    def q3(self) -> Q3:
        items, sums = np.array(self.implied.items, object), self._sums.pairs
        matrix = np.where(sums.count >= FEWEST_FOR_A_PAIR, sums.correlation, np.nan)
        first, second = pairs = np.nonzero(np.triu(np.isfinite(matrix), 1))
        count = np.where(np.isfinite(matrix), sums.count, np.nan)
        absorbed = self._sums.absorbed / count
        sd = np.sqrt(np.maximum(self._sums.by_item[2] / np.diag(count) - np.diag(absorbed), _TINY))
        expected, answers = -absorbed / np.outer(sd, sd), sums.count[pairs]
        shares = answers / answers.sum()
        mean = float(np.sum(matrix[pairs] * shares)) if len(answers) else np.nan
        expected += mean - np.sum(expected[pairs] * shares)
        np.fill_diagonal(expected, np.nan)
        columns = {"first": items[first], "second": items[second], "answers": answers}
        table = pd.DataFrame(columns | {"q3": matrix[pairs], "expected": expected[pairs]})
        table["adjusted"] = table["q3"] - table["expected"]
        table = table.sort_values("adjusted", ascending=False, kind="stable", ignore_index=True)
        labels = pd.Index(items, name="item"), list(items)
        return Q3(pd.DataFrame(matrix, *labels), mean, pd.DataFrame(expected, *labels), table)

    def person_fit(self) -> PersonFit:
        from scipy.special import chdtrc

        implied = self.implied
        *sums, lz, lz_star, skewness = self._sums.by_person
        # lz* has a long lower tail, so its p value comes from a mirrored chi-squared distribution
        # with the same skewness.
        df = 8 / np.minimum(skewness, -1e-3) ** 2
        columns = {
            "answers": (self.outcomes >= 0).sum(axis=1),
            **_mean_squares(np.array(sums)),
            "lz": lz,
            "lz_star": lz_star,
            "p_value": chdtrc(df, np.maximum(df - lz_star * np.sqrt(2 * df), 0)),
        }
        ids = implied.responses.ids
        table = pd.DataFrame({name: values[self.pattern] for name, values in columns.items()}, ids)
        return PersonFit(table, pd.Series(implied.weights, ids, name="weight"))

    @cached_property
    @working("Residuals", progress=False)
    def _sums(self) -> _Sums:
        implied, size = self.implied, len(self.implied.items)
        weights, by_person = np.bincount(self.pattern, implied.effective), []
        by_item, absorbed = np.zeros((6, size)), np.zeros((size, size))
        pairs, by_pattern = PairSums(*np.zeros((4, size, size))), []
        for rows in chunks(len(self.theta), min(implied.scores.size, 1000)):
            theta, respondents = self.theta[rows], self.examples[rows]
            probabilities = implied.probabilities(theta, respondents)
            derivatives = np.array(
                [
                    (implied.probabilities(theta + STEP * axis, respondents) - probabilities).T
                    / STEP
                    for axis in np.eye(theta.shape[1])
                ]
            ).transpose(0, 3, 2, 1)
            residuals, terms = self._terms(rows, probabilities)
            likelihood, information = _lz(probabilities, derivatives, self.outcomes[rows])
            by_person.append(np.vstack([terms.sum(axis=2), likelihood]))
            by_item += weights[rows] @ terms
            if implied.contrasts:
                by_pattern.append(np.array([residuals, *terms[:5]], np.float32))
            pairs += PairSums.of(residuals, terms[0] > 0, weights[rows])
            slopes = (
                np.einsum("dnjk,jk->ndj", derivatives, implied.scores.astype(float))
                * terms[0, :, None]
            )
            errors = (
                self._posterior_covariance(respondents, information) * weights[rows, None, None]
            )
            absorbed += slopes.reshape(-1, size).T @ (errors @ slopes).reshape(-1, size)
        kept = np.concatenate(by_pattern, axis=1) if by_pattern else None
        return _Sums(by_item, np.hstack(by_person), pairs, absorbed, kept)

    def _posterior_covariance(self, respondents: Integers, information: Floats) -> Floats:
        priors = np.array([group.arrays.covariance for group in self.implied.fit.by_group])
        prior = priors[self.implied.membership[respondents]]
        return np.linalg.solve(np.eye(prior.shape[1]) + prior @ information, prior)

    def _terms(self, rows: slice, probabilities: Floats) -> tuple[Floats, Floats]:
        """Return each answer's residual, and the six terms whose sums give the mean squares.

        The terms are 1, the squared residual, its mean and its variance, and then the squared
        standardised residual and its variance. All are 0 for an answer that is not used.
        """
        scores = self.implied.scores.astype(float)
        by_item = probabilities.transpose(1, 2, 0)
        mean, second, third, fourth = (
            (scores[:, None] ** np.arange(1, 5)[:, None]) @ by_item
        ).transpose(1, 2, 0)
        variance = second - mean**2
        fourth = fourth - mean * (4 * third - mean * (6 * second - 3 * mean**2))
        residuals = self.implied.given(scores, self.examples[rows]) - mean
        used = (self.outcomes[rows] >= 0) & (variance > _NO_VARIANCE)
        infit = residuals**2, variance, fourth - variance**2
        variance = np.maximum(variance, _MIN_OUTFIT_VARIANCE)
        outfit = residuals**2 / variance, fourth / variance**2 - 1
        return residuals, np.array([used, *infit, *outfit]) * used


def _mean_squares(sums: Floats) -> dict[str, Floats]:
    """Return infit and outfit from the six sums, with their z scores.

    As in Wright and Masters, the z scores use Wilson and Hilferty's cube root transformation.
    """
    count, squares, variance, infit_variance, standardised, outfit_variance = np.where(
        sums[0] > 0, sums, np.nan
    )
    columns: dict[str, Floats] = {}
    for name, value, sd in (
        ("infit", squares / variance, np.sqrt(np.maximum(infit_variance, _TINY)) / variance),
        ("outfit", standardised / count, np.sqrt(np.maximum(outfit_variance, _TINY)) / count),
    ):
        sd = np.minimum(sd, _MAX_MEAN_SQUARE_SD)
        columns |= {name: value, f"{name}_z": (np.cbrt(value) - 1) * 3 / sd + sd / 3}
    return columns


def _lz(probabilities: Floats, derivatives: Floats, outcomes: np.ndarray) -> tuple[Floats, Floats]:
    """Return each respondent's lz, lz* and the skewness of lz*, and then their information matrix.

    `derivatives` are those of the probabilities with respect to each θ. lz* removes from the
    log-likelihood its regression on the score for θ, since estimating θ has used up that part.
    """
    # With respondents on the last axis, every sum runs over contiguous memory, which is faster.
    probabilities, derivatives, outcomes = (
        probabilities.transpose(1, 2, 0),
        derivatives.transpose(0, 2, 3, 1),
        outcomes.T,
    )
    floor, size = np.maximum(probabilities, _TINY), outcomes.shape[1]
    logs = np.log(floor)
    logs -= np.einsum("jkn,jkn->jn", probabilities, logs)[:, None]
    answered = (outcomes >= 0)[:, None]
    chosen = (outcomes[:, None] == np.arange(probabilities.shape[1])[:, None]).reshape(-1, size)
    logs, probabilities = logs.reshape(-1, size), (probabilities * answered).reshape(-1, size)
    scores = (derivatives / floor).reshape(len(derivatives), -1, size)
    weighted = scores * probabilities
    information = np.einsum("aon,bon->nab", weighted, scores) + 1e-9 * np.eye(len(derivatives))
    effects = np.linalg.solve(information, np.einsum("aon,on->na", weighted, logs)[..., None])
    results = []
    for values in (logs, logs - np.einsum("an,aon->on", effects[..., 0].T.copy(), scores)):
        weighted = probabilities * values * values
        variance = weighted.sum(axis=0)
        sd = np.sqrt(np.where(variance > 1e-6, variance, np.nan))
        results.append((values * chosen).sum(axis=0) / sd)
    return np.array([*results, np.einsum("on,on->n", weighted, values) / sd**3]), information
