"""What a report may describe, so that it neither shows nor implies one person's result.

What is too small is left out before anything is estimated. Hiding it afterwards would not do,
since totals and sums to zero give a hidden part away.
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

FEWEST = 5  # people behind any number
FEWEST_IN_A_GROUP = 20  # under this a group's items say next to nothing, either


def people(responses: Responses, among: Flags | slice = slice(None)) -> float:
    """How many these rows stand for. Where a few survey weights dominate, that is fewer."""
    weights = np.ones(len(responses)) if responses.weights is None else responses.weights
    weights = weights[among]
    if responses.weighting != "sampling" or not weights.any():
        return float(weights.sum())
    return float(weights.sum() ** 2 / (weights @ weights))


def describable_items(responses: Responses) -> list[str]:
    """Those that enough people answered."""
    answered = zip(responses.items, responses.answered.T, strict=True)
    items = [item for item, given in answered if round(people(responses, given)) >= FEWEST]
    if not items:
        raise DataError(
            f"No item has answers from {FEWEST} people, so a report would show single people's "
            "results. Add respondents, or give the dataset `report: none`."
        )
    return items


def large_groups(responses: Responses, groups: str) -> tuple[Flags, dict[str, int]]:
    """Who is in a group that is large enough, and those groups' sizes, the largest first."""
    if pd.Series(responses.covariate(groups)).nunique() < 2:
        return np.zeros(len(responses), bool), {}
    numbers, names = group_numbers(responses, groups)
    numbers = np.where(responses.answered.any(axis=1), numbers, -1)
    large = [n for n in range(len(names)) if people(responses, numbers == n) >= FEWEST_IN_A_GROUP]
    sizes = {names[n]: responses.total(numbers == n) for n in large}
    return np.isin(numbers, large), dict(sorted(sizes.items(), key=lambda pair: -pair[1]))


def publishable(result: Fit, responses: Responses) -> Fit:
    """The same model without groups or rare items, since either may stand for one person."""
    items = describable_items(responses)
    if not result.groups and len(items) == len(responses.items):
        return result
    shared: dict[str, Any] = {
        "reference": None,
        "invariance": "scalar",
        "free": None,
        "anchors": None,
    }
    scales = {
        name: [i for i in own if i in items] for name, own in (result.model.scales or {}).items()
    }
    scales = {name: own for name, own in scales.items() if own}
    tree = result.trees or result.model.tree
    model = replace(result.model, groups=None, scales=scales or None, tree=tree, **shared)
    return fit(responses.select(items), model, progress=False)


def pooling_matrix(counts: Floats) -> Floats:
    """Averages neighbouring counts until each run holds enough people to hide one."""
    runs, held = np.zeros(len(counts), int), 0.0
    for place, count in enumerate(counts[:-1]):
        held += count
        full = held >= FEWEST and counts[place + 1 :].sum() >= FEWEST
        runs[place + 1], held = runs[place] + full, held * (not full)
    together = runs[:, None] == runs
    return together / together.sum(axis=0)


def pooled_totals(checks: "PredictiveChecks") -> "PredictiveChecks":
    """With no sum score that shows the few people who have it, as an extreme one would."""
    matrix, totals = pooling_matrix(checks.sum_scores.observed.values), checks.sum_scores
    seen, made = (
        each.copy(data=each.values @ matrix) for each in (totals.observed, totals.replicated)
    )
    return replace(checks, sum_scores=replace(totals, observed=seen, replicated=made))


def pooled_options(distractors: pd.DataFrame) -> pd.DataFrame:
    """With each item's rare wrong options as one "other", and no correlation for what is rare."""
    table = distractors.reset_index()
    rare = table["respondents"] < FEWEST
    table["r"] = table["r"].mask(rare)
    # A rare answer that was typed in could name its writer; a letter or a digit cannot.
    table.loc[
        rare & ~table["right"] & (table["option"].str.len() > 1) & (table["option"] != "omitted"),
        "option",
    ] = "other"
    pooled = table.groupby(["item", "option"], sort=False)
    table = pooled.agg({"right": "any", "respondents": "sum", "share": "sum", "r": "first"})
    # The options' covariances sum to zero, so the rest would give a rare one's away.
    unseen = table["respondents"].where(table["r"].isna(), 0).groupby("item").sum()
    for item in unseen.index[(unseen > 0) & (unseen < FEWEST)]:
        shown = table.loc[item].dropna(subset="r")
        if len(shown):
            table.loc[(item, shown["respondents"].idxmin()), "r"] = np.nan
    return table
