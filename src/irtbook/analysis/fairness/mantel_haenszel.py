"""The Mantel–Haenszel test of differential item functioning (DIF), which needs no fitted model."""

import numpy as np
import pandas as pd

from irtbook.analysis.common.design_effects import design_variance
from irtbook.analysis.common.grouping import distinct_rows, group_numbers
from irtbook.analysis.common.inputs import responses_of
from irtbook.analysis.common.p_values import adjusted
from irtbook.analysis.common.pairwise import effective_weights
from irtbook.core.responses import Responses
from irtbook.errors import DataError
from irtbook.numerics.arrays import Flags, Floats, Integers

_DELTA = 2.35  # One logit is this many points on the Educational Testing Service's delta scale.
_LEVEL = 0.05
# At least this many people must share a set of answered items for it to count as a booklet.
_BOOKLET = 100
_ROUNDS = 10
_COLUMNS = ["odds_ratio", "lower", "upper", "delta", "ets_class", "chi_squared", "p_value"]


def mantel_haenszel(
    responses: Responses, groups: str, reference: object = None, *, purify: bool = False
) -> pd.DataFrame:
    """Test each binary item for DIF by Mantel and Haenszel's method.

    It compares the groups' odds of a 1 among people with the same sum score. A set of items that
    100 people or more answered is a booklet, whose takers are matched only with each other. Anyone
    else who left items out is matched on the sum that they would be expected to get on the whole
    test. Items with more categories count in the sum, but are not tested.

    Args:
        responses: Keyed answers. Their weights, clusters and strata are used.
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
            f"No two people in different groups of {groups} have comparable sums that are the "
            "same, so there is nobody to compare. Use dif, which matches on θ."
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
    booklet = distinct_rows(answered)[0]
    pooled = (np.bincount(booklet, weights)[booklet] < _BOOKLET) | answered.all(axis=1)
    totals = scores[:, anchors].sum(axis=1, dtype=np.int64)
    if (incomplete := pooled & ~answered[:, anchors].all(axis=1) & (weights > 0)).any():
        of_anchors = scores[:, anchors], answered[:, anchors], responses.sizes[anchors] - 1
        totals[incomplete] = np.rint(_expected_totals(*of_anchors, weights)[incomplete])
    keys = np.where(pooled, 0, booklet + 1) * (totals.max() + 2) + totals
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
            pair, design = counts[[number, 0]], None
            if (df := responses.design_degrees_of_freedom) is not None:
                compared = weights * given * np.isin(numbers, (0, number))
                answers = numbers == number, scores[:, item], stratum
                design = _design_effect(responses, compared, *answers), df
            rows.append({"item": responses.items[item], "group": name, **_test(pair, design)})
    table = pd.DataFrame(rows, columns=["item", "group", "answers", "compared", *_COLUMNS])
    return table.set_index("item").assign(p_adjusted=adjusted(table["p_value"]))


def _expected_totals(
    scores: np.ndarray, answered: Flags, highest: Integers, weights: Floats
) -> Floats:
    """Return each person's sum, with the expected score added for each item that they left out.

    The expected scores come from a few steps of joint estimation in a Rasch model, so they allow
    for how hard both the answered and the omitted items are.
    """
    from scipy.special import expit

    ability, easiness, possible = np.zeros(len(scores)), np.zeros(len(highest)), answered * highest
    for _ in range(_ROUNDS):
        for of_people in (True, False):
            p = expit(ability[:, None] + easiness)
            residuals, variances = scores - possible * p, possible * p * (1 - p)
            if of_people:
                ability += (residuals.sum(axis=1) / (variances.sum(axis=1) + 0.1)).clip(-1, 1)
            else:
                easiness += (weights @ residuals / (weights @ variances + 0.1)).clip(-1, 1)
    return scores.sum(axis=1) + (expit(ability[:, None] + easiness) * ~answered) @ highest


def _design_effect(
    responses: Responses, weights: Floats, focal: Flags, right: np.ndarray, stratum: Integers
) -> float:
    """Return the design effect of the focal group's number right minus its expected number."""
    sizes = np.maximum(np.bincount(stratum, weights), 1e-300)

    def within(values: np.ndarray) -> Floats:
        return values - (np.bincount(stratum, weights * values) / sizes)[stratum]

    group, answer = within(focal), within(right)
    # Taking out the groups' difference keeps real DIF from passing for variation between clusters.
    answer -= group * (weights @ (group * answer)) / max(weights @ group**2, 1e-300)
    independent = weights @ (group * answer) ** 2
    return design_variance(weights * group * answer, responses) / independent if independent else 1


def _test(counts: Floats, design: tuple[float, int] | None) -> dict[str, object]:
    """Test one item, from its counts by group (focal first), answer (1 first) and stratum.

    With clusters or strata, `design` has the design effect and the degrees of freedom.
    """
    from scipy.special import chdtrc, fdtrc, ndtri, stdtrit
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
    effect, df = design or (1.0, None)
    statistic = test.statistic / effect
    p_value = chdtrc(1, statistic) if df is None else fdtrc(1, df, statistic)
    one_sided, two_sided = ndtri([0.95, 0.975]) if df is None else stdtrit(df, [0.95, 0.975])
    with np.errstate(divide="ignore", invalid="ignore"):  # The odds ratio may be 0 or infinite.
        log_ratio, se = tables.logodds_pooled, tables.logodds_pooled_se * np.sqrt(effect)
        ratios = np.exp([log_ratio, log_ratio - two_sided * se, log_ratio + two_sided * se])
        delta = _DELTA * log_ratio
        large = abs(delta) >= 1.5 and not abs(delta) - 1 <= one_sided * _DELTA * se
    letter = "A" if p_value >= _LEVEL or abs(delta) < 1 else "C" if large else "B"
    return row | dict(zip(_COLUMNS, (*ratios, delta, letter, statistic, p_value), strict=True))
