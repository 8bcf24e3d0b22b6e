"""The Mantel–Haenszel test of differential item functioning (DIF), which needs no fitted model."""

import numpy as np
import pandas as pd

from irtbook.analysis.common.grouping import distinct_rows, group_numbers
from irtbook.analysis.common.inputs import responses_of
from irtbook.analysis.common.p_values import adjusted
from irtbook.analysis.common.pairwise import effective_weights
from irtbook.core.responses import Responses
from irtbook.errors import DataError
from irtbook.numerics.arrays import Flags, Floats, Integers

_DELTA = 2.35  # One logit is this many points on the Educational Testing Service's delta scale.
_LEVEL = 0.05
_ONE_SIDED = 1.645  # This is the standard normal's 95th percentile.
_COLUMNS = ["odds_ratio", "lower", "upper", "delta", "ets_class", "chi_squared", "p_value"]


def mantel_haenszel(
    responses: Responses, groups: str, reference: object = None, *, purify: bool = False
) -> pd.DataFrame:
    """Test each binary item for DIF by Mantel and Haenszel's method.

    It compares the groups' odds of a 1 among people with the same sum score. People are matched
    only with others who answered the same items, because sums over different items are not
    comparable. Items with more categories count in the sum, but are not tested.

    Args:
        responses: Keyed answers. Their weights are used.
        groups: The name of the covariate that holds each respondent's group.
        reference: The group that the others are compared with. The default is the first in order.
        purify: Whether to test again with the significant items of class B or C left out of the
            sum, so that they cannot make other items look unfair. The tested item always counts.

    Returns:
        A row for each item and each `group` other than the reference. `answers` counts the two
        groups' answers, and `compared` those that had a match. `odds_ratio` is the group's odds
        over the reference's, with a 95% interval from `lower` to `upper`. `delta` is 2.35 times its
        log, and `ets_class` grades it as A (negligible), B (moderate) or C (large). The test is
        `chi_squared`, with a continuity correction, `p_value` and `p_adjusted`.
    """
    responses = responses_of(responses)
    if not len(binary := np.flatnonzero(responses.sizes == 2)):
        raise DataError(
            "The Mantel–Haenszel test is for right-or-wrong items, and there are none. Use dif."
        )
    numbers, names = group_numbers(responses, groups, reference)
    answered = responses.answered
    weights = responses.case_weights * answered.any(axis=1) * (numbers >= 0)
    weights = effective_weights(weights, responses.weighting)
    table = _table(
        responses, binary, (numbers, names), weights, np.ones(len(responses.items), bool)
    )
    if not table["compared"].any():
        raise DataError(
            f"No two people in different groups of {groups} answered the same items with the same "
            "sum, so there is nobody to compare. Use dif, which matches on θ."
        )
    suspects = table[table["ets_class"].isin(["B", "C"]) & (table["p_adjusted"] < _LEVEL)]
    if purify and len(suspects):
        # The items with the largest statistics leave the sum first, and a third always stay.
        clearest = suspects.sort_values("chi_squared", ascending=False).index.unique()
        anchors = ~np.isin(responses.items, clearest[: 2 * len(responses.items) // 3])
        table = _table(responses, binary, (numbers, names), weights, anchors)
    return table


def _table(
    responses: Responses,
    binary: Integers,
    groups: tuple[Integers, list[str]],
    weights: Floats,
    anchors: Flags,
) -> pd.DataFrame:
    """Test the `binary` items, matching on the sum of the anchors and the tested item."""
    (numbers, names), answered, rows = groups, responses.answered, []
    scores = np.maximum(responses.codes, 0)
    totals = scores[:, anchors].sum(axis=1, dtype=np.int64)
    keys = distinct_rows(answered)[0] * (totals.max() + 2) + totals
    on_anchors = np.unique(keys, return_inverse=True)[1]
    for item in binary:
        stratum = on_anchors
        if not anchors[item]:
            stratum = np.unique(keys + scores[:, item], return_inverse=True)[1]
        given, shape = answered[:, item] & (weights > 0), (len(names), 2, stratum.max() + 1)
        cells = np.ravel_multi_index(
            (numbers[given], 1 - responses.codes[given, item], stratum[given]), shape
        )
        counts = np.bincount(cells, weights[given], np.prod(shape)).reshape(shape)
        for number, name in enumerate(names[1:], start=1):
            rows.append(
                {"item": responses.items[item], "group": name, **_test(counts[[number, 0]])}
            )
    table = pd.DataFrame(rows, columns=["item", "group", "answers", "compared", *_COLUMNS])
    return table.set_index("item").assign(p_adjusted=adjusted(table["p_value"]))


def _test(counts: Floats) -> dict[str, object]:
    """Test one item, from its counts by group (focal first), answer (1 first) and stratum."""
    from statsmodels.stats.contingency_tables import StratifiedTable

    sizes = counts.sum(axis=1)
    matched = counts[..., (sizes > 0).all(axis=0) & (sizes.sum(axis=0) > 1)]
    row: dict[str, object] = {"answers": counts.sum(), "compared": matched.sum()}
    if not (matched.sum(axis=0) > 0).all(axis=0).any():  # No stratum has both answers.
        return row
    tables = StratifiedTable(matched)
    expected = matched[0].sum(axis=0) * matched[:, 0].sum(axis=0) / matched.sum(axis=(0, 1))
    # The continuity correction is skipped if it exceeds the difference from the expected count,
    # since it would then make a perfect match look like DIF.
    test = tables.test_null_odds(correction=abs((matched[0, 0] - expected).sum()) >= 0.5)
    with np.errstate(divide="ignore", invalid="ignore"):  # The odds ratio may be 0 or infinite.
        delta, se = _DELTA * tables.logodds_pooled, _DELTA * tables.logodds_pooled_se
        ratios = tables.oddsratio_pooled, *tables.oddsratio_pooled_confint()
        large = abs(delta) >= 1.5 and not abs(delta) - 1 <= _ONE_SIDED * se
    letter = "A" if test.pvalue >= _LEVEL or abs(delta) < 1 else "C" if large else "B"
    values = *ratios, delta, letter, test.statistic, test.pvalue
    return row | dict(zip(_COLUMNS, values, strict=True))
