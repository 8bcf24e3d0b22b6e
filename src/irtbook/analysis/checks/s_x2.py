"""Orlando and Thissen's S-X², with Kang and Chen's extension to ratings.

It compares an item's answers among people with the same sum score with what the model expects of
them. Someone who left items out is held to the sum of those that they answered.
"""

from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from irtbook.analysis.common.grouping import distinct_rows
from irtbook.analysis.common.p_values import adjusted
from irtbook.analysis.common.pairwise import chunks
from irtbook.analysis.implied.answers import Implied, Population
from irtbook.analysis.implied.given_total import NEGLIGIBLE, GivenTotal
from irtbook.core.responses import Responses
from irtbook.errors import ModelError
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.workers import working

FEWEST_EXPECTED = 1.0  # in a cell; smaller ones join a neighbour
MAX_WORK = 3e11  # points × outcomes × the sum of each pattern's highest score: about a minute


def s_x2(fit: Fit, responses: Responses | None = None) -> pd.DataFrame:
    """Test each item's answers against the sum score.

    Args:
        fit: Any fit. With groups, the statistic adds over them.
        responses: Those that it was fitted to. Only a saved fit needs them.

    Returns:
        By item: `s_x2`, `df`, `p_value`, `p_adjusted` for the number of items, and the effect size
        `rmsea`. They are NaN for an item with too few answers to leave a degree of freedom.
    """
    return s_x2_of(Implied(fit, responses))


@working("S-X²", progress=False)
def s_x2_of(implied: Implied) -> pd.DataFrame:
    from scipy.special import chdtrc

    statistic = np.zeros(len(implied.items))
    df = -np.array([len(implied.fit.parameters_of(item)) for item in implied.items], float)
    order = np.argsort(implied.scores, axis=1, kind="stable")
    for populations in implied.by_group():
        tables = reduce(add, map(_tables, populations))
        in_order = np.take_along_axis(tables, order[None, None], axis=3)
        item, rows = _rows(in_order, implied.scores.max(axis=1))
        observed, expected = _joined(rows)
        cells = np.isfinite(expected)
        terms = np.zeros_like(expected)
        terms[cells] = (observed - expected)[cells] ** 2 / expected[cells]
        statistic += np.bincount(item, terms.sum(axis=1), len(df))
        df += np.bincount(item, cells.sum(axis=1) - 1, len(df))
    statistic[df <= 0] = df[df <= 0] = np.nan
    p_values, answers = chdtrc(df, statistic), implied.effective @ implied.answered
    columns = {
        "s_x2": statistic,
        "df": df,
        "p_value": p_values,
        "p_adjusted": adjusted(p_values),
        "rmsea": np.sqrt(np.maximum(statistic - df, 0) / df / np.maximum(answers - 1, 1)),
    }
    return pd.DataFrame(columns, pd.Index(implied.items, name="item"))


def _tables(population: Population) -> Floats:
    """Observed and expected counts, by sum score (prorated to the whole test), item and outcome."""
    implied, members = population.implied, population.members
    scores, highest = implied.scores, implied.scores.max(axis=1)
    answered = implied.answered[members]
    totals = implied.given(scores.astype(np.int8), members).sum(axis=1)
    possible = answered @ highest
    # The lowest and highest sums fix every answer, and so does the sum of one item.
    telling = (totals > 0) & (totals < possible) & (answered.sum(axis=1) > 1)
    tables = np.zeros((2, highest.sum() + 1, *scores.shape))
    if not telling.any():
        return tables
    members, answered, totals = members[telling], answered[telling], totals[telling]
    weights = implied.effective[members]
    stratum = np.rint(totals * highest.sum() / possible[telling]).astype(int)

    # The shortest patterns come first, since a chunk's work goes by its longest.
    length = possible[telling].astype(">u4")[:, None].view(np.uint8)
    pattern, examples = distinct_rows(np.c_[length, np.packbits(answered, axis=1)])
    _, first, case = np.unique(pattern * (highest.sum() + 1) + totals, True, True)
    sizes, of_case = np.bincount(case, weights), pattern[first]
    points, prior = population.points(whole_test=True)
    _check_work(len(points), possible[telling][examples], scores.size)
    given = GivenTotal(population.probabilities(points), prior, scores)
    known = np.zeros(len(first), bool)
    for chunk in chunks(len(examples), min(max(len(points), scores.size), 400)):
        cases = slice(*np.searchsorted(of_case, [chunk.start, chunk.stop]))
        own = of_case[cases] - chunk.start
        joint = given.joint(answered[examples[chunk]], own, totals[first[cases]])
        of_total = (joint @ np.ones(scores.shape[1])).max(axis=1)
        known[cases] = of_total > NEGLIGIBLE
        scale = sizes[cases] * known[cases] / np.maximum(of_total, NEGLIGIBLE)
        strata, place = np.unique(stratum[first[cases]], return_inverse=True)
        tables[1, strata] += np.tensordot(
            (place == np.arange(len(strata))[:, None]) * scale, joint, 1
        )
    size = scores.shape[1]
    for item, outcomes in enumerate(implied.outcomes[members].T):
        cells, counted = stratum * size + np.maximum(outcomes, 0), answered[:, item] & known[case]
        tables[0, :, item] = np.bincount(cells, weights * counted, len(tables[0]) * size).reshape(
            -1, size
        )
    return tables


def _check_work(points: int, highest: Integers, outcomes: int) -> None:
    """`highest` has each pattern's highest sum."""
    if (work := float(points) * highest.sum() * outcomes) > MAX_WORK:
        raise ModelError(
            f"S-X² would take too long: the respondents answered {len(highest):,} different sets "
            f"of items, which is about {work / MAX_WORK:.1f} times the work allowed. Use item_fit, "
            "which tests the same and needs no sum scores."
        )


def _rows(tables: Floats, highest: Integers) -> tuple[Integers, Floats]:
    """Join neighbouring sums until their outcomes can be cut into two cells that are large enough.

    Gives each row's item, and its observed and expected counts by outcome.
    """
    last = tables.shape[1] - 1
    pending, latest = np.zeros_like(tables[:, 0]), np.full(len(highest), -1)
    items, rows, count = [], [], 0
    for total in range(last + 1):
        pending += tables[:, total]
        below = pending[1].cumsum(axis=1)
        splits = ((below >= FEWEST_EXPECTED) & (below <= below[:, -1:] - FEWEST_EXPECTED)).any(1)
        # A sum below the item's highest score rules outcomes out, so such sums go together.
        free = ((total >= highest) & (total < last - highest)) | (total == last)
        (closed,) = np.nonzero(splits & free)
        items.append(closed)
        rows.append(pending[:, closed])
        pending[:, closed], latest[closed] = 0, count + np.arange(len(closed))
        count += len(closed)
    counts = np.concatenate(rows, axis=1)
    counts[:, latest[latest >= 0]] += pending[:, latest >= 0]
    return np.concatenate(items), counts


def _joined(counts: Floats) -> tuple[Floats, Floats]:
    """In each row the smallest cell joins its smaller neighbour, for as long as it is too small.

    A cell that is gone, or that never could be filled, comes last and expects infinity.
    """
    gone = ((0, 0), (0, 1))  # a neighbour for the first and the last cell
    observed, expected = np.pad(counts[0], gone), np.pad(counts[1], gone)
    expected[(expected == 0) & (observed == 0)] = np.inf
    while True:
        order = np.argsort(np.isinf(expected), axis=1, kind="stable")
        observed, expected = (np.take_along_axis(part, order, 1) for part in (observed, expected))
        (row,) = np.nonzero(expected.min(axis=1) < FEWEST_EXPECTED)
        if not len(row):
            return observed, expected
        cell = expected[row].argmin(axis=1)
        into = np.where(expected[row, cell - 1] <= expected[row, cell + 1], cell - 1, cell + 1)
        observed[row, into] += observed[row, cell]
        expected[row, into] += expected[row, cell]
        expected[row, cell] = np.inf
