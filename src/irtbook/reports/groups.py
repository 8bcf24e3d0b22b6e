"""Compares groups under the preferred model: invariance, DIF, and the groups' means."""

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
from irtbook.reports.privacy import effective_size, large_groups
from irtbook.reports.thetas import traits

# The DIF tests are purified only up to this many items (in a tree, nodes of items), because each
# round of purification refits the model once for each of them.
MAX_TESTS_TO_PURIFY = 100
Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class GroupComparison:
    """The results of comparing groups, as plain data that JSON can hold.

    If the groups could not be compared, `invariance`, `dif` and `means` are empty.

    Attributes:
        grouping: The name of the covariate that defines the groups.
        sizes: The size of each group that is large enough. The first is the largest, and is the
            reference group.
        left_out: The number of respondents who are in none of these groups.
        smallest: The effective sample size of the smallest group.
        method: How DIF was tested: "purified" or "unpurified" (by likelihood), "matched" (by
            Mantel-Haenszel), or "none" if there were too many items.
        invariance: A row for each `step`, as `irtbook.invariance` gives it.
        dif: A row for each `item` (and `node`), with the effect's `size` and whether it is
            `notable`.
        means: A row for each `group` and `theta`. `equal` is the mean when all items are equal
            across groups, and `partial` when those with DIF are free, if there are any. Their
            standard errors are `equal_se` and `partial_se`.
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
    """Fit `model` to the groups of the covariate `grouping`, and return their comparison.

    Respondents in a group that is too small to publish are left out before anything is fitted.
    """
    kept, sizes = large_groups(responses, grouping)
    if len(sizes) < 2:
        return GroupComparison(grouping, {})
    left_out, responses = responses.total(~kept), responses.take(np.flatnonzero(kept))
    smallest = min(sizes.values()) * effective_size(responses) / responses.respondents
    comparison = GroupComparison(grouping, sizes, left_out, smallest)
    model = replace(model, groups=grouping, reference=comparison.reference)
    try:
        equal = fit(responses, model, threads=threads, progress=False)
        method = _dif_method(equal, responses)
        test_dif = _dif_by_mantel_haenszel if method == "matched" else _dif_by_likelihood
        table, partial = (pd.DataFrame(), equal) if method == "none" else test_dif(equal, responses)
        means = _group_means(equal, partial, list(sizes))
    except (ModelError, DataError):  # the message is dropped, as it may reveal a group's answers
        return comparison
    return replace(
        comparison,
        method=method,
        invariance=_invariance_rows(equal),
        dif=_as_records(table),
        means=_as_records(means),
    )


def _dif_method(equal: Fit, responses: Responses) -> str:
    """Return the most thorough method of testing DIF that is fast enough for so many items."""
    tests = len(equal.items) if equal.trees is None else equal.trees.has_node.sum()
    if tests <= MAX_TESTS_TO_PURIFY:
        return "purified"
    if responses.sizes.max() == 2:
        return "matched"
    return "unpurified" if tests <= MAX_TESTS else "none"


def _invariance_rows(equal: Fit) -> Rows:
    try:
        return _as_records(invariance(equal, by_node=False).table.rename_axis("step"))
    except ModelError:  # a group is too small to estimate its own item parameters
        return []


def _dif_by_likelihood(equal: Fit, responses: Responses) -> tuple[pd.DataFrame, Fit]:
    """Return the table of `dif`'s tests, and the fit in which the items with DIF are free.

    `equal` is the fit in which all items are equal across groups. An effect's `size` is its
    unsigned effect divided by the SD of the item's answers.
    """
    purify = _dif_method(equal, responses) == "purified"
    result = dif(equal, purify=purify, level=LEVEL)
    table, partial = result.table.dropna(subset="p_value"), result.partial
    size = table["unsigned"] / _item_sds(responses)[table.index.get_level_values("item")].to_numpy()
    table = table.assign(size=size, notable=table["flagged"] & (size.round(2) >= NOTABLE_DIF))
    if not purify and 0 < 2 * len(result.flagged) <= len(table):
        partial, table = equal.refit(free=result.flagged), table.assign(anchor=~table["flagged"])
    return table, partial


def _dif_by_mantel_haenszel(equal: Fit, responses: Responses) -> tuple[pd.DataFrame, Fit]:
    """Return the table of Mantel-Haenszel tests, and the fit with the flagged items free.

    Each item keeps its most significant comparison. At most half of the items are freed, so that
    the rest can anchor the scale.
    """
    table = mantel_haenszel(responses, str(equal.model.groups), equal.groups[0], purify=True)
    table = table.dropna(subset="p_value").sort_values("p_adjusted", kind="stable")
    table = table[~table.index.duplicated()]
    table = table.assign(df=1, size=table["delta"].abs(), flagged=table["p_adjusted"] < LEVEL)
    table["notable"] = table["flagged"] & (table["ets_class"] != "A")
    free = list(table.index[table["flagged"]])[: len(table) // 2]
    table["anchor"] = ~table.index.isin(free)
    return table, equal.refit(free=free) if free else equal


def _item_sds(responses: Responses) -> pd.Series:
    """Return the weighted SD of each item's answers."""
    weights, sds = responses.case_weights, []
    for codes, scale in zip(responses.codes.T, responses.scales, strict=True):
        shares = np.bincount(codes + 1, weights, scale.size + 1)[1:]
        sds.append(np.cov(scale.values, aweights=shares, ddof=0) if shares.any() else np.nan)
    return pd.Series(np.sqrt(np.array(sds)), list(responses.items))


def _group_means(equal: Fit, partial: Fit, groups: list[str]) -> pd.DataFrame:
    """Return the groups' means and standard errors, in SDs of the reference group."""
    index = pd.MultiIndex.from_product([groups, traits(equal)], names=["group", "theta"])
    table = pd.DataFrame(index=index)
    fits = {"equal": equal} | ({} if partial is equal else {"partial": partial})
    for name, each in fits.items():
        means = each.estimates().query("kind == 'mean'").set_index(["group", "theta"])
        means, sd = means.reindex(index), each.sd[index.get_level_values("theta")].to_numpy()
        table[name], table[f"{name}_se"] = means["estimate"].fillna(0) / sd, means["se"] / sd
    return table


def _as_records(table: pd.DataFrame) -> Rows:
    return [{str(k): v for k, v in row.items()} for row in table.reset_index().to_dict("records")]
