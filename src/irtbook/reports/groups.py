"""Fitting the preferred model by group: invariance, DIF, and the means with and without it."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from irtbook.analysis.fairness.dif import MAX_TESTS, dif
from irtbook.analysis.fairness.invariance import invariance
from irtbook.analysis.fairness.mantel_haenszel import mantel_haenszel
from irtbook.core.responses import Responses
from irtbook.errors import DataError, ModelError
from irtbook.models import Fit, Model, fit
from irtbook.reports.benchmarks import LEVEL, NOTABLE_DIF
from irtbook.reports.privacy import large_groups, people
from irtbook.reports.thetas import traits

MOST_TO_PURIFY = 100  # items, or items' nodes: every round refits the model for each
Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class GroupComparison:
    """As plain data. Where the groups could not be compared, the tables are empty.

    Attributes:
        grouping: The covariate.
        sizes: Of the groups that are large enough. The first, and largest, is the reference.
        left_out: The respondents in none of these.
        smallest: The effective size of the last.
        method: Of the DIF tests: "purified", "unpurified", "matched", or "none" if too many.
        invariance: By `step`, as `irtbook.invariance` gives it.
        dif: By `item` and `node`, with its `size` and whether that is `notable`.
        means: By `group` and `theta`: `equal` and, if any item was freed, `partial`, with errors.
    """

    grouping: str
    sizes: dict[str, int]
    left_out: int = 0
    smallest: float = 0
    method: str = ""
    invariance: Rows = field(default_factory=list)
    dif: Rows = field(default_factory=list)
    means: Rows = field(default_factory=list)

    @property
    def reference(self) -> str:
        return next(iter(self.sizes))


def compare_groups(
    responses: Responses, model: Model, grouping: str, threads: int = 1
) -> GroupComparison:
    """Those in a small group are left out before anything is fitted."""
    kept, sizes = large_groups(responses, grouping)
    if len(sizes) < 2:
        return GroupComparison(grouping, {})
    left_out, responses = responses.total(~kept), responses.take(np.flatnonzero(kept))
    smallest = min(sizes.values()) * people(responses) / responses.respondents
    found = GroupComparison(grouping, sizes, left_out, smallest)
    model = replace(model, groups=grouping, reference=found.reference)
    try:
        equal = fit(responses, model, threads=threads, progress=False)
        method = _method(equal, responses)
        scan = _by_matching if method == "matched" else _by_likelihood
        table, partial = (pd.DataFrame(), equal) if method == "none" else scan(equal, responses)
        means = _means(equal, partial, list(sizes))
    except (ModelError, DataError):  # the reason would say how a named group answered
        return found
    return replace(
        found, method=method, invariance=_invariance(equal), dif=_rows(table), means=_rows(means)
    )


def _method(equal: Fit, responses: Responses) -> str:
    tests = len(equal.items) if equal.trees is None else equal.trees.has_node.sum()
    if tests <= MOST_TO_PURIFY:
        return "purified"
    if responses.sizes.max() == 2:
        return "matched"
    return "unpurified" if tests <= MAX_TESTS else "none"


def _invariance(equal: Fit) -> Rows:
    try:
        return _rows(invariance(equal, by_node=False).table.rename_axis("step"))
    except ModelError:  # a group too small for items of its own
        return []


def _by_likelihood(equal: Fit, responses: Responses) -> tuple[pd.DataFrame, Fit]:
    """Also gives the fit in which the items that differ are free."""
    purify = _method(equal, responses) == "purified"
    result = dif(equal, purify=purify, level=LEVEL)
    table, partial = result.table.dropna(subset="p_value"), result.partial
    size = table["unsigned"] / _sds(responses)[table.index.get_level_values("item")].to_numpy()
    table = table.assign(size=size, notable=table["flagged"] & (size.round(2) >= NOTABLE_DIF))
    if not purify and 0 < 2 * len(result.flagged) <= len(table):
        partial, table = equal.refit(free=result.flagged), table.assign(anchor=~table["flagged"])
    return table, partial


def _by_matching(equal: Fit, responses: Responses) -> tuple[pd.DataFrame, Fit]:
    table = mantel_haenszel(responses, str(equal.model.groups), equal.groups[0], purify=True)
    table = table.dropna(subset="p_value").sort_values("p_adjusted", kind="stable")
    table = table[~table.index.duplicated()]
    table = table.assign(df=1, size=table["delta"].abs(), flagged=table["p_adjusted"] < LEVEL)
    table["notable"] = table["flagged"] & (table["ets_class"] != "A")
    free = list(table.index[table["flagged"]])[: len(table) // 2]
    table["anchor"] = ~table.index.isin(free)
    return table, equal.refit(free=free) if free else equal


def _sds(responses: Responses) -> pd.Series:
    weights, sds = responses.case_weights, []
    for codes, scale in zip(responses.codes.T, responses.scales, strict=True):
        shares = np.bincount(codes + 1, weights, scale.size + 1)[1:]
        sds.append(np.cov(scale.values, aweights=shares, ddof=0) if shares.any() else np.nan)
    return pd.Series(np.sqrt(np.array(sds)), list(responses.items))


def _means(equal: Fit, partial: Fit, groups: list[str]) -> pd.DataFrame:
    """In the reference group's SDs."""
    index = pd.MultiIndex.from_product([groups, traits(equal)], names=["group", "theta"])
    table = pd.DataFrame(index=index)
    fits = {"equal": equal} | ({} if partial is equal else {"partial": partial})
    for name, each in fits.items():
        means = each.estimates().query("kind == 'mean'").set_index(["group", "theta"])
        means, sd = means.reindex(index), each.sd[index.get_level_values("theta")].to_numpy()
        table[name], table[f"{name}_se"] = means["estimate"].fillna(0) / sd, means["se"] / sd
    return table


def _rows(table: pd.DataFrame) -> Rows:
    return [{str(k): v for k, v in row.items()} for row in table.reset_index().to_dict("records")]
