"""Rules that keep a report from showing or implying any one person's result.

Small groups and rarely answered items are left out before anything is estimated. Hiding them
afterwards would not be enough, because a reader could work out a hidden value from a total, or from
effects that sum to zero.
"""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from irtbook.analysis.common.grouping import group_numbers
from irtbook.core.responses import Responses
from irtbook.errors import DataError
from irtbook.models import Fit, fit
from irtbook.numerics.arrays import Flags, Floats

if TYPE_CHECKING:
    from irtbook.analysis.predictive import PredictiveChecks

FEWEST = 5  # every published number must describe at least this many people
FEWEST_IN_A_GROUP = 20  # a smaller group would also say almost nothing about DIF


def effective_size(responses: Responses, among: Flags | slice = slice(None)) -> float:
    """Return the number of people that the rows `among` stand for.

    With sampling weights w, this is the effective sample size (Σw)² / Σw², which is small when a
    few weights dominate. Otherwise it is the sum of the weights, or the number of rows.
    """
    weights = np.ones(len(responses)) if responses.weights is None else responses.weights
    weights = weights[among]
    if responses.weighting != "sampling" or not weights.any():
        return float(weights.sum())
    return float(weights.sum() ** 2 / (weights @ weights))


def describable_items(responses: Responses) -> list[str]:
    """Return the items that at least `FEWEST` people answered, or raise DataError if none."""
    answered = zip(responses.items, responses.answered.T, strict=True)
    items = [item for item, given in answered if round(effective_size(responses, given)) >= FEWEST]
    if not items:
        raise DataError(
            f"No item has answers from {FEWEST} people, so a report would show single people's "
            "results. Add respondents, or give the dataset `report: none`."
        )
    return items


def large_groups(responses: Responses, groups: str) -> tuple[Flags, dict[str, int]]:
    """Return which rows are in a group of at least `FEWEST_IN_A_GROUP`, and those groups' sizes.

    The sizes are in descending order. `groups` is the name of a covariate.
    """
    if pd.Series(responses.covariate(groups)).nunique() < 2:
        return np.zeros(len(responses), bool), {}
    numbers, names = group_numbers(responses, groups)
    numbers = np.where(responses.answered.any(axis=1), numbers, -1)
    large = [
        n for n in range(len(names)) if effective_size(responses, numbers == n) >= FEWEST_IN_A_GROUP
    ]
    sizes = {names[n]: responses.total(numbers == n) for n in large}
    return np.isin(numbers, large), dict(sorted(sizes.items(), key=lambda pair: -pair[1]))


def publishable(result: Fit, responses: Responses) -> Fit:
    """Return the fit, refitted without groups and rarely answered items if it has any.

    The estimates for a small group or for such an item could reveal one person's answers.
    """
    items = describable_items(responses)
    if not result.groups and len(items) == len(responses.items):
        return result
    no_group_settings: dict[str, Any] = {
        "reference": None,
        "invariance": "scalar",
        "free": None,
        "anchors": None,
    }
    scales = {
        name: [i for i in members if i in items]
        for name, members in (result.model.scales or {}).items()
    }
    scales = {name: members for name, members in scales.items() if members}
    tree = result.trees or result.model.tree
    model = replace(
        result.model, groups=None, scales=scales or None, tree=tree, **no_group_settings
    )
    return fit(responses.select(items), model, progress=False)


def pooling_matrix(counts: Floats) -> Floats:
    """Return the matrix M for which `counts @ M` replaces small counts by local averages.

    Neighbouring counts are joined into runs of at least `FEWEST` people. Each count is replaced by
    the mean of its run, so the total stays the same.
    """
    runs, run_total = np.zeros(len(counts), int), 0.0
    for place, count in enumerate(counts[:-1]):
        run_total += count
        full = run_total >= FEWEST and counts[place + 1 :].sum() >= FEWEST
        runs[place + 1], run_total = runs[place] + full, run_total * (not full)
    together = runs[:, None] == runs
    return together / together.sum(axis=0)


def pooled_totals(checks: "PredictiveChecks") -> "PredictiveChecks":
    """Return the checks with the counts of rare sum scores averaged with their neighbours.

    Otherwise the plot would show, for example, that exactly one person had the top score.
    """
    matrix, totals = pooling_matrix(checks.sum_scores.observed.values), checks.sum_scores
    observed, replicated = (
        each.copy(data=each.values @ matrix) for each in (totals.observed, totals.replicated)
    )
    return replace(checks, sum_scores=replace(totals, observed=observed, replicated=replicated))


def pooled_options(distractors: pd.DataFrame) -> pd.DataFrame:
    """Return the table of multiple-choice options without details about very few people.

    Each item's rare wrong answers in words are joined as "other", and no rare option has a
    correlation.
    """
    table = distractors.reset_index()
    rare = table["respondents"] < FEWEST
    table["r"] = table["r"].mask(rare)
    # A rare typed answer could identify its writer. A single letter or digit cannot, so it stays.
    table.loc[
        rare & ~table["right"] & (table["option"].str.len() > 1) & (table["option"] != "omitted"),
        "option",
    ] = "other"
    pooled = table.groupby(["item", "option"], sort=False)
    table = pooled.agg({"right": "any", "respondents": "sum", "share": "sum", "r": "first"})
    # The covariances of an item's options sum to zero, so a reader could work out a hidden one from
    # the others. If the hidden ones describe too few people, hide the next rarest option's too.
    hidden = table["respondents"].where(table["r"].isna(), 0).groupby("item").sum()
    for item in hidden.index[(hidden > 0) & (hidden < FEWEST)]:
        shown = table.loc[item].dropna(subset="r")
        if len(shown):
            table.loc[(item, shown["respondents"].idxmin()), "r"] = np.nan
    return table
