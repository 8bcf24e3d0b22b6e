"""Orlando and Thissen's S-X² test of item fit, with Kang and Chen's extension to ratings.

It compares the observed and expected answers to an item among people with the same sum score. For
someone who left items out, the expected answers are conditional on the sum of the items that they
did answer.
"""

from functools import reduce
from operator import add

import numpy as np
import pandas as pd

from irtbook.analysis.common.grouping import distinct_rows
from irtbook.analysis.common.p_values import adjusted
from irtbook.analysis.common.pairwise import chunks
from irtbook.analysis.implied.answers import Implied, Subpopulation
from irtbook.analysis.implied.given_total import NEGLIGIBLE, GivenTotal
from irtbook.core.responses import Responses
from irtbook.errors import ModelError
from irtbook.models import Fit
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.workers import working

FEWEST_EXPECTED = 1.0  # A cell with a smaller expected count is merged with a neighbour.
# Work is points × outcomes × the sum of the highest scores of all the sets of answered items. This
# much takes about a minute.
MAX_WORK = 3e11


def s_x2(fit: Fit, responses: Responses | None = None) -> pd.DataFrame:
    """Test each item's fit with Orlando and Thissen's S-X², extended to ratings by Kang and Chen.

    S-X² is Σ (observed − expected)² / expected, over the table of the item's categories by the sum
    score. Cells with an expected count below 1 are merged with their neighbours.

    Args:
        fit: The fitted model to check. With groups, the statistic is summed over them.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.

    Returns:
        A row for each item, with `s_x2`, `df`, `p_value`, `p_adjusted` (Benjamini and Hochberg) and
        the effect size `rmsea`. They are NaN for an item with no degrees of freedom.
    """
    return s_x2_of(Implied(fit, responses))


@working("S-X²", progress=False)
def s_x2_of(implied: Implied) -> pd.DataFrame:
    """Compute `s_x2` from responses that are already paired with their fit."""
    from scipy.special import chdtrc

    statistic = np.zeros(len(implied.items))
    df = -np.array([len(implied.fit.parameters_of(item)) for item in implied.items], float)
    order = np.argsort(implied.scores, axis=1, kind="stable")
    for populations in implied.by_group():
        tables = reduce(add, map(_tables, populations))
        in_order = np.take_along_axis(tables, order[None, None], axis=3)
        item, rows = _merge_sums(in_order, implied.scores.max(axis=1))
        observed, expected = _merge_outcomes(rows)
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


def _tables(population: Subpopulation) -> Floats:
    """Return the observed and the expected counts, each as sum scores by items by outcomes.

    The sum of someone who left items out is prorated to the whole test to choose their row.
    """
    implied, members = population.implied, population.members
    scores, highest = implied.scores, implied.scores.max(axis=1)
    answered = implied.answered[members]
    totals = implied.given(scores.astype(np.int8), members).sum(axis=1)
    possible = answered @ highest
    # The lowest and highest sums determine every answer, and so does the sum of a single item. Such
    # respondents say nothing about fit.
    informative = (totals > 0) & (totals < possible) & (answered.sum(axis=1) > 1)
    tables = np.zeros((2, highest.sum() + 1, *scores.shape))
    if not informative.any():
        return tables
    members, answered, totals = members[informative], answered[informative], totals[informative]
    weights = implied.effective[members]
    stratum = np.rint(totals * highest.sum() / possible[informative]).astype(int)

    # A pattern is a set of answered items, and a case is a pattern with a total. Patterns are
    # sorted by length, because the work on a chunk depends on its longest pattern.
    length = possible[informative].astype(">u4")[:, None].view(np.uint8)
    pattern, examples = distinct_rows(np.c_[length, np.packbits(answered, axis=1)])
    _, first, case = np.unique(pattern * (highest.sum() + 1) + totals, True, True)
    sizes, of_case = np.bincount(case, weights), pattern[first]
    points, prior = population.points(whole_test=True)
    _check_work(len(points), possible[informative][examples], scores.size)
    given_total = GivenTotal(population.probabilities(points), prior, scores)
    computable = np.zeros(len(first), bool)
    for chunk in chunks(len(examples), min(max(len(points), scores.size), 400)):
        cases = slice(*np.searchsorted(of_case, [chunk.start, chunk.stop]))
        in_chunk = of_case[cases] - chunk.start
        joint = given_total.joint(answered[examples[chunk]], in_chunk, totals[first[cases]])
        of_total = (joint @ np.ones(scores.shape[1])).max(axis=1)
        computable[cases] = of_total > NEGLIGIBLE
        scale = sizes[cases] * computable[cases] / np.maximum(of_total, NEGLIGIBLE)
        strata, place = np.unique(stratum[first[cases]], return_inverse=True)
        tables[1, strata] += np.tensordot(
            (place == np.arange(len(strata))[:, None]) * scale, joint, 1
        )
    size = scores.shape[1]
    for item, outcomes in enumerate(implied.outcomes[members].T):
        cells = stratum * size + np.maximum(outcomes, 0)
        counted = answered[:, item] & computable[case]
        tables[0, :, item] = np.bincount(cells, weights * counted, len(tables[0]) * size).reshape(
            -1, size
        )
    return tables


def _check_work(points: int, highest: Integers, outcomes: int) -> None:
    """Refuse a test that would take too long. `highest` has each pattern's highest sum."""
    if (work := float(points) * highest.sum() * outcomes) > MAX_WORK:
        raise ModelError(
            f"S-X² would take too long: the respondents answered {len(highest):,} different sets "
            f"of items, which is about {work / MAX_WORK:.1f} times the work allowed. Use item_fit, "
            "which tests the same and needs no sum scores."
        )


def _merge_sums(tables: Floats, highest: Integers) -> tuple[Integers, Floats]:
    """Merge neighbouring sum scores until each row can be split into two large enough cells.

    Returns each row's item, and the observed and expected counts as rows by outcomes.
    """
    last = tables.shape[1] - 1
    pending, latest = np.zeros_like(tables[:, 0]), np.full(len(highest), -1)
    items, rows, count = [], [], 0
    for total in range(last + 1):
        pending += tables[:, total]
        below = pending[1].cumsum(axis=1)
        splits = ((below >= FEWEST_EXPECTED) & (below <= below[:, -1:] - FEWEST_EXPECTED)).any(1)
        # A sum near either end of the range makes some of the item's outcomes impossible, so such
        # sums do not close a row.
        may_close = ((total >= highest) & (total < last - highest)) | (total == last)
        (closed,) = np.nonzero(splits & may_close)
        items.append(closed)
        rows.append(pending[:, closed])
        pending[:, closed], latest[closed] = 0, count + np.arange(len(closed))
        count += len(closed)
    counts = np.concatenate(rows, axis=1)
    counts[:, latest[latest >= 0]] += pending[:, latest >= 0]
    return np.concatenate(items), counts


def _merge_outcomes(counts: Floats) -> tuple[Floats, Floats]:
    """Merge each row's smallest cell with its smaller neighbour, until no cell is too small.

    Returns the observed and expected counts. Cells that were merged away, or are impossible, come
    last in their row and have an infinite expected count.
    """
    padding = ((0, 0), (0, 1))  # An extra cell serves as a neighbour to the first and the last.
    observed, expected = np.pad(counts[0], padding), np.pad(counts[1], padding)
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
