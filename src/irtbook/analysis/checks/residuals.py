"""Checks on each answer's residual at the respondent's θ: infit and outfit, Q3 and person fit."""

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
_LEAST_VARIANCE = 10**-2.5  # in outfit, as in mirt: one freak answer must not decide it
_WIDEST_SPREAD = np.sqrt(2)  # of a mean square; past it the cube root is far from normal


@dataclass(frozen=True, eq=False, repr=False)
class Q3(Plottable):
    """Yen's correlations between the items' residuals.

    Attributes:
        matrix: Items by items; NaN where too few answered both.
        mean: Over the pairs. Estimating θ from the same answers puts it below 0.
        expected: Items by items: what a true model gives each pair, with that mean. It is lowest
            for the items that weigh most in θ, and on a long test all but the same for every pair.
        pairs: `first`, `second`, `answers`, `q3`, `expected`, and their difference, `adjusted`. The
            largest comes first. Above 0.2, a pair has more in common than θ.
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
        table: By id, so keep it private: `answers`, `infit` and `outfit` with their `_z`, `lz`,
            Snijders's `lz_star`, and its one-sided `p_value`. The last two are NaN for someone
            whose answers do no more than fix their θ.
        weights: Each respondent's.
    """

    table: pd.DataFrame
    weights: pd.Series

    def share_flagged(self, level: float = 0.05) -> float:
        """The share of respondents whose answers are less likely than they should be.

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
    """Each item's mean squared residual, over what the model expects it to be.

    Args:
        fit: Any fit.
        responses: Those that it was fitted to. Only a saved fit needs them.

    Returns:
        By item: `infit`, `outfit`, and each as a normal deviate (`_z`). θ is the posterior mean
        from the same answers, which puts them below 1 on a short test: compare the items.
    """
    return Residuals(Implied(fit, responses)).infit_outfit()


def q3(fit: Fit, responses: Responses | None = None) -> Q3:
    """Look for pairs of items that have more in common than θ.

    Args:
        fit: Any fit.
        responses: Those that it was fitted to. Only a saved fit needs them.
    """
    return Residuals(Implied(fit, responses)).q3()


def person_fit(fit: Fit, responses: Responses | None = None) -> PersonFit:
    """Look for respondents whose answers do not go together.

    Args:
        fit: Any fit.
        responses: Those that it was fitted to, or new ones. Only a saved fit needs them.
    """
    return Residuals(Implied(fit, responses)).person_fit()


class _Sums(NamedTuple):
    by_item: Floats  # the terms of the mean squares
    by_person: Floats  # the same, then lz, lz* and its skewness
    pairs: PairSums  # of the residuals
    absorbed: Floats  # items by items: the sum of the covariance that estimating θ takes from them


class Residuals:
    """Worked out once for each distinct respondent: its `examples`, by `alike`."""

    def __init__(self, implied: Implied) -> None:
        self.implied = implied
        self.alike, self.examples = implied.distinct()
        self.theta = implied.posterior_means()[self.examples]
        self.outcomes = implied.outcomes[self.examples]

    def infit_outfit(self) -> pd.DataFrame:
        items = pd.Index(self.implied.items, name="item")
        return pd.DataFrame(_mean_squares(self._sums.by_item), items)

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
        # lz* has a long lower tail, so it is referred to the chi-squared with its skewness.
        df = 8 / np.minimum(skewness, -1e-3) ** 2
        columns = {
            "answers": (self.outcomes >= 0).sum(axis=1),
            **_mean_squares(np.array(sums)),
            "lz": lz,
            "lz_star": lz_star,
            "p_value": chdtrc(df, np.maximum(df - lz_star * np.sqrt(2 * df), 0)),
        }
        ids = implied.responses.ids
        table = pd.DataFrame({name: values[self.alike] for name, values in columns.items()}, ids)
        return PersonFit(table, pd.Series(implied.weights, ids, name="weight"))

    @cached_property
    @working("Residuals", progress=False)
    def _sums(self) -> _Sums:
        implied, size = self.implied, len(self.implied.items)
        weights, by_person = np.bincount(self.alike, implied.effective), []
        by_item, absorbed = np.zeros((6, size)), np.zeros((size, size))
        pairs = PairSums(*np.zeros((4, size, size)))
        for rows in chunks(len(self.theta), min(implied.scores.size, 1000)):
            theta, people = self.theta[rows], self.examples[rows]
            probabilities = implied.probabilities(theta, people)
            rates = np.array(
                [
                    (implied.probabilities(theta + STEP * axis, people) - probabilities).T / STEP
                    for axis in np.eye(theta.shape[1])
                ]
            ).transpose(0, 3, 2, 1)
            residuals, terms = self._terms(rows, probabilities)
            likelihood, information = _lz(probabilities, rates, self.outcomes[rows])
            by_person.append(np.vstack([terms.sum(axis=2), likelihood]))
            by_item += weights[rows] @ terms
            pairs += PairSums.of(residuals, terms[0] > 0, weights[rows])
            slopes = (
                np.einsum("dnjk,jk->ndj", rates, implied.scores.astype(float)) * terms[0, :, None]
            )
            errors = self._posterior_covariance(people, information) * weights[rows, None, None]
            absorbed += slopes.reshape(-1, size).T @ (errors @ slopes).reshape(-1, size)
        return _Sums(by_item, np.hstack(by_person), pairs, absorbed)

    def _posterior_covariance(self, people: Integers, information: Floats) -> Floats:
        priors = np.array([group.arrays.covariance for group in self.implied.fit.by_group])
        prior = priors[self.implied.membership[people]]
        return np.linalg.solve(np.eye(prior.shape[1]) + prior @ information, prior)

    def _terms(self, rows: slice, probabilities: Floats) -> tuple[Floats, Floats]:
        """Each answer's residual, and the six terms whose sums give the mean squares."""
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
        variance = np.maximum(variance, _LEAST_VARIANCE)
        outfit = residuals**2 / variance, fourth / variance**2 - 1
        return residuals, np.array([used, *infit, *outfit]) * used


def _mean_squares(sums: Floats) -> dict[str, Floats]:
    """With Wilson and Hilferty's cube root, as Wright and Masters standardise them."""
    count, squares, variance, infit_noise, standardised, outfit_noise = np.where(
        sums[0] > 0, sums, np.nan
    )
    columns: dict[str, Floats] = {}
    for name, value, spread in (
        ("infit", squares / variance, np.sqrt(np.maximum(infit_noise, _TINY)) / variance),
        ("outfit", standardised / count, np.sqrt(np.maximum(outfit_noise, _TINY)) / count),
    ):
        spread = np.minimum(spread, _WIDEST_SPREAD)
        columns |= {name: value, f"{name}_z": (np.cbrt(value) - 1) * 3 / spread + spread / 3}
    return columns


def _lz(probabilities: Floats, rates: Floats, outcomes: np.ndarray) -> tuple[Floats, Floats]:
    """By respondent: lz, lz* and its skewness; then their information. `rates` are by θ.

    lz* leaves out the part of the log-likelihood that the score for θ predicts, which is the part
    that estimating θ has used up.
    """
    # Respondents come last, which keeps every sum over a long, unbroken run of numbers.
    probabilities, rates, outcomes = (
        probabilities.transpose(1, 2, 0),
        rates.transpose(0, 2, 3, 1),
        outcomes.T,
    )
    floor, size = np.maximum(probabilities, _TINY), outcomes.shape[1]
    logs = np.log(floor)
    logs -= np.einsum("jkn,jkn->jn", probabilities, logs)[:, None]
    answered = (outcomes >= 0)[:, None]
    chosen = (outcomes[:, None] == np.arange(probabilities.shape[1])[:, None]).reshape(-1, size)
    logs, probabilities = logs.reshape(-1, size), (probabilities * answered).reshape(-1, size)
    scores = (rates / floor).reshape(len(rates), -1, size)
    weighted = scores * probabilities
    information = np.einsum("aon,bon->nab", weighted, scores) + 1e-9 * np.eye(len(rates))
    effects = np.linalg.solve(information, np.einsum("aon,on->na", weighted, logs)[..., None])
    results = []
    for values in (logs, logs - np.einsum("an,aon->on", effects[..., 0].T.copy(), scores)):
        weighted = probabilities * values * values
        variance = weighted.sum(axis=0)
        sd = np.sqrt(np.where(variance > 1e-6, variance, np.nan))
        results.append((values * chosen).sum(axis=0) / sd)
    return np.array([*results, np.einsum("on,on->n", weighted, values) / sd**3]), information
