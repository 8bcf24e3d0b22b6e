"""The chances of each answer, given the respondent's other answers.

They are in proportion to the posterior mean of p(outcome | θ) / p(the answer given | θ), so one
posterior serves for all of a respondent's items.
"""

from collections.abc import Iterator

import numpy as np

from irtbook.analysis.common.grouping import distinct_rows
from irtbook.analysis.common.pairwise import chunks
from irtbook.analysis.implied.answers import STEP, Implied, Population
from irtbook.analysis.implied.quadrature import is_grid, shifted_points
from irtbook.numerics.arrays import Floats, Integers, exponentiate
from irtbook.numerics.workers import Workers

_TINY = 1e-100
_WIDENING = 1.5  # of a posterior, so that its points also cover it without any one answer
_OWN_POINTS = 128  # for each respondent, and more with more θs


def leave_one_out(implied: Implied, workers: Workers) -> list[Floats]:
    """For each item, those who answered it by outcomes."""
    answered = implied.answered
    counts = answered.sum(axis=0)
    # Each answer's row, when they are sorted by item.
    place = answered.cumsum(axis=0, dtype=np.int32) + (counts.cumsum() - counts - 1).astype(
        np.int32
    )
    probabilities = np.empty((counts.sum(), implied.scores.shape[1]))
    for population in implied.populations:
        points, weights = population.points(whole_test=True)
        on_grid = is_grid(weights)
        parts = (
            _on_grid(population, points, weights, workers)
            if on_grid
            else _on_own_points(population)
        )
        for rows, ratios in parts:
            probabilities[place[rows][answered[rows]]] = ratios[answered[rows]]
    probabilities /= probabilities.sum(axis=1, keepdims=True)
    return np.split(probabilities, counts.cumsum()[:-1])


def _on_grid(
    population: Population, points: Floats, weights: Floats, workers: Workers
) -> Iterator[tuple[Integers, Floats]]:
    implied, members = population.implied, population.members
    probabilities = population.probabilities(points)
    floor, (items, size) = np.maximum(probabilities, _TINY), probabilities.shape[1:]
    logs = np.log(floor).reshape(len(points), -1)
    ratios = (probabilities[:, :, None] / floor[..., None]).reshape(len(points), -1)
    # Respondents whose log-likelihoods differ by a constant have one posterior, as happens under
    # Rasch nodes. An irregular contrast of the points finds them.
    contrast = np.random.default_rng(0).standard_normal(len(points))
    marks = ((contrast - contrast.mean()) @ logs).reshape(items, size)
    keys = [implied.given(marks, members[c]).sum(axis=1) for c in chunks(len(members), items)]
    _, first, alike = np.unique(np.concatenate(keys).round(8), True, True)
    order = np.argsort(alike, kind="stable")
    members, examples, alike = members[order], members[first], alike[order]
    batches = list(chunks(len(examples), max(min(len(points), 1000), min(ratios.shape[1], 4000))))

    def mean_ratios(at: slice) -> Floats:
        chunk = batches[at.start]
        chosen = implied.outcomes[examples[chunk], :, None] == np.arange(size)
        posterior = logs @ chosen.reshape(len(chosen), -1).T + np.log(weights)[:, None]
        exponentiate(posterior)
        return (posterior.T @ ratios).reshape(-1, items, size, size)

    for chunk, means in zip(batches, workers.map(mean_ratios, len(batches), 1), strict=True):
        sharing = np.arange(*np.searchsorted(alike, [chunk.start, chunk.stop]))
        for part in (sharing[c] for c in chunks(len(sharing), items * size)):
            rows, own = members[part], alike[part, None] - chunk.start
            yield rows, means[own, np.arange(items), implied.outcomes[rows]]


def _on_own_points(population: Population) -> Iterator[tuple[Integers, Floats]]:
    """With many θs or sharp posteriors, importance sampling around each respondent's mode."""
    implied, members = population.implied, population.members
    size = len(implied.fit.dimensions)
    count, rng = _OWN_POINTS * 2 ** int(np.log2(size + 1) - 1), np.random.default_rng(0)
    alike, examples = distinct_rows(implied.outcomes[members])
    order = np.argsort(alike, kind="stable")
    members, examples, alike = members[order], members[examples], alike[order]
    for chunk in chunks(len(examples), count * implied.scores.size // 4):
        outcomes = implied.outcomes[examples[chunk]]
        mode, information = _near_mode(population, outcomes)
        root = _WIDENING * np.linalg.inv(np.linalg.cholesky(information))
        standard = shifted_points(size, count, len(mode), rng)
        points = mode[:, None] + standard @ root
        probabilities = population.probabilities(points.reshape(-1, size))
        probabilities = probabilities.reshape(*points.shape[:2], *probabilities.shape[1:])
        given = np.take_along_axis(probabilities, outcomes[:, None, :, None], axis=3)[..., 0]
        given = np.where(outcomes[:, None] >= 0, np.maximum(given, _TINY), 1)
        logs = np.log(given).sum(axis=2) + (standard**2 - points**2).sum(axis=2) / 2
        posterior = np.exp(logs - logs.max(axis=1, keepdims=True))
        means = np.einsum("nqj,nqjk->njk", posterior[..., None] / given, probabilities)
        sharing = slice(*np.searchsorted(alike, [chunk.start, chunk.stop]))
        yield members[sharing], means[alike[sharing] - chunk.start]


def _near_mode(population: Population, outcomes: Integers) -> tuple[Floats, Floats]:
    """By Fisher scoring; also the posterior's information there."""
    identity = np.eye(len(population.implied.fit.dimensions))
    chosen = outcomes[..., None] == np.arange(population.implied.scores.shape[1])
    asked, mode = (outcomes >= 0)[..., None], np.zeros((len(outcomes), len(identity)))
    for _ in range(20):
        nearby = mode + STEP * np.vstack([np.zeros(len(identity)), identity])[:, None]
        table = population.probabilities(nearby.reshape(-1, len(identity)))
        probabilities, *moved = np.split(table, len(nearby))
        rates = ((moved - probabilities) / STEP * asked).reshape(len(identity), len(mode), -1)
        scores = rates / np.maximum(probabilities, 1e-12).reshape(len(mode), -1)
        information = identity + rates.swapaxes(0, 1) @ scores.transpose(1, 2, 0)
        gradient = np.vecdot(scores, chosen.reshape(len(mode), -1)).T - mode
        step = np.linalg.solve(information, gradient[..., None])[..., 0]
        mode = mode + step / np.maximum(np.abs(step).max(axis=1, keepdims=True), 1)
        if np.vecdot(step, gradient).max() < 0.05:  # within a quarter of the posterior's SD
            break
    return mode, information
