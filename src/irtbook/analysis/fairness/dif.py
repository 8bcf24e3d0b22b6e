"""Differential item functioning (DIF): items that groups answer differently at the same θ."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from math import ceil
from typing import Any

import numpy as np
import pandas as pd

from irtbook.analysis.common.p_values import adjusted, check_level
from irtbook.analysis.common.plottable import Plottable
from irtbook.analysis.compare import LikelihoodRatio, scaled_ratio
from irtbook.analysis.fairness.invariance import equal_items_fit
from irtbook.analysis.implied.answers import Implied
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, ModelError, did_you_mean
from irtbook.models import Fit, Model
from irtbook.models.results.nesting import degrees_of_freedom
from irtbook.numerics.arrays import Floats
from irtbook.numerics.workers import working

MAX_TESTS = 300
_MAX_ROUNDS = 6
# Purification keeps at least this share of each θ's items as anchors, and at least two.
_ANCHOR_SHARE = 1 / 3


@dataclass(frozen=True, eq=False, repr=False)
class Dif(Plottable):
    """A likelihood-ratio test of DIF for every item, or for every node of every item of a tree.

    Attributes:
        table: A row for each item (and node), with `chi_squared`, `df`, `p_value`, `p_adjusted`,
            `flagged`, and whether it is an `anchor`. `signed` is the expected answer of `group`
            minus that of the reference group at the same θ, averaged over the θs of `group`.
            `unsigned` averages the absolute difference. With more than two groups, `group` is the
            one with the largest `unsigned`.
        equal: The fit in which every item is equal across groups.
        partial: The fit in which only the anchors are equal.
        freed: For each row's name, such as "N1" or "N1:extreme", the fit in which it was free.
    """

    table: pd.DataFrame
    equal: Fit
    partial: Fit
    freed: dict[str, Fit]
    notes: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        """The names of the table's rows, in the form that `free` and `anchors` accept."""
        return [label if isinstance(label, str) else ":".join(label) for label in self.table.index]

    @property
    def flagged(self) -> list[str]:
        """The names of the items, or of the items' nodes, that show DIF."""
        return list(compress(self.names, self.table["flagged"]))

    @property
    def means(self) -> pd.DataFrame:
        """Each group's mean on each θ, with all items equal and with DIF allowed for.

        The two columns are `equal_items` and `with_dif`.
        """
        fits = {"equal_items": self.equal, "with_dif": self.partial}
        return pd.DataFrame({name: fit.populations["mean"] for name, fit in fits.items()})

    def __repr__(self) -> str:
        heading = f"DIF by {self.equal.model.groups}, against {self.equal.groups[0]}"
        return "\n".join([heading, self.table.round(3).to_string(), *self.notes])


def dif(
    data: Responses | Fit,
    model: Model | str | None = None,
    *,
    anchors: Sequence[str] | None = None,
    purify: bool = True,
    level: float = 0.05,
    **settings: Any,
) -> Dif:
    """Test each item for a difference between groups that their θs do not explain.

    Each test is a likelihood ratio between a fit in which the item's parameters are equal across
    the groups and one in which they are free. In a tree, each node of each item is tested.

    Args:
        data: Responses, or a fit that still holds its responses.
        model: A `Model` with `groups`, or a family's name. The default is Böckenholt's tree.
        anchors: Items, nodes or "item:node"s that are known to be equal. All the others are tested
            against these, without purification.
        purify: Whether to free the flagged items and test again, until the anchors stay the same.
            With False, each item is tested with all the others as its anchors.
        level: The false discovery rate to allow, by Benjamini and Hochberg's adjustment.
        **settings: Any setting of `Model`, such as `groups="gender"`, or any option of `fit`.

    Returns:
        A `Dif`, with a `table` of tests and effect sizes, and the names that are `flagged`.
    """
    check_level(level)
    scan = _Scan(equal_items_fit(data, model, settings))
    free = frozenset() if anchors is None else scan.all_but(anchors)
    if (tests := len(scan.names if anchors is None else free)) > MAX_TESTS:
        raise ModelError(
            f"A scan refits the model for each of {tests:,} items or nodes, and the limit is "
            f"{MAX_TESTS}. Use mantel_haenszel, scan each subscale alone, or name more `anchors`."
        )
    notes, tried = [], {free}
    while True:
        table = scan.test(free, scan.names if anchors is None else free)
        table["p_adjusted"] = adjusted(table["p_value"])
        table["flagged"] = table["p_adjusted"] < level
        if anchors is not None or not purify or (chosen := scan.to_free(table)) == free:
            break
        if chosen in tried or len(tried) == _MAX_ROUNDS:
            notes.append("The choice of anchors did not settle. These are the last tried.")
            break
        tried.add(free := chosen)
    table["anchor"] = [name not in free for name in scan.names]
    if purify and (kept := table.index[table["flagged"] & table["anchor"]].tolist()):
        notes.append(
            f"So many differ that some had to stay as anchors: {', '.join(kept)}. The groups' "
            "means are only as comparable as those are; judge them by their effect sizes."
        )
    notes += [f"{name} could not be tested. {why}" for name, why in scan.failures.items()]
    table = table.join(scan.effects()).set_axis(scan.labels)
    freed = {name: larger for name, (_, larger) in scan.pairs.items()}
    return Dif(table, scan.equal, scan.fit(free), freed, (*scan.equal.notes, *notes))


class _Scan:
    """The fits and tests of one search for DIF. Each set of free items is fitted only once."""

    def __init__(self, equal: Fit) -> None:
        self.equal = equal
        self.fits: dict[frozenset[str], Fit] = {frozenset(): equal}
        # The smaller and the larger fit of each test in the latest round.
        self.pairs: dict[str, tuple[Fit, Fit]] = {}
        self.failures: dict[str, str] = {}
        keys = ["item", "node"] if equal.trees else ["item"]
        self.tested = equal.item_parameters.drop_duplicates(keys).set_index(keys)
        self.labels = self.tested.index
        self.names = [":".join(key) if equal.trees else key for key in self.labels]

    def all_but(self, anchors: Sequence[str]) -> frozenset[str]:
        """Check the user's anchors, and return the names of all the other items or nodes."""
        anchors = [anchors] if isinstance(anchors, str) else list(map(str, anchors))
        aliases = {
            name: {name, *label} if self.equal.trees else {name}
            for name, label in zip(self.names, self.labels, strict=True)
        }
        known = set().union(*aliases.values())
        if unknown := [anchor for anchor in anchors if anchor not in known]:
            hint = did_you_mean(unknown[0], sorted(known))
            raise ConfigError(f"The anchor '{unknown[0]}' is not an item of this fit.{hint}")
        free = frozenset(name for name in self.names if aliases[name].isdisjoint(anchors))
        for theta, names in self._by_theta().items():
            if free >= set(names):
                raise ConfigError(f"No anchor measures '{theta}'. Add one, such as {names[0]}.")
        if not free:
            raise ConfigError("Every item is an anchor, so none is left to test. Name fewer.")
        return free

    def fit(self, free: frozenset[str], near: frozenset[str] = frozenset()) -> Fit:
        """Return the fit with these names free, refitting from the one that frees `near`."""
        if free not in self.fits:
            names = [name for name in self.names if name in free]
            # Guessing stays equal, because one group's estimate would mostly reflect its prior.
            by_kind = {"easiness": names, "slope": names}
            chosen = by_kind if self.equal.model.family == "3pl" else names
            self.fits[free] = self.fits[near].refit(free=chosen)
        return self.fits[free]

    def test(self, free: frozenset[str], wanted: Sequence[str] | frozenset[str]) -> pd.DataFrame:
        """Test each `wanted` name, free against equal, while the others stay as `free` has them."""
        self.fit(free)
        self.pairs, self.failures, rows = {}, {}, {}
        for name in (name for name in self.names if name in wanted):
            try:
                pair = self.fit(free - {name}, free), self.fit(free | {name}, free)
                test = _likelihood_ratio(*pair)
            except ModelError as error:
                self.failures[name] = str(error)
                continue
            self.pairs[name], rows[name] = pair, (test.statistic, test.df, test.p_value)
        columns = ["chi_squared", "df", "p_value"]
        return pd.DataFrame(list(rows.values()), list(rows), columns, float).reindex(self.names)

    def to_free(self, table: pd.DataFrame) -> frozenset[str]:
        """Choose the flagged names to free, the clearest first, leaving each θ enough anchors."""
        free: list[str] = []
        for names in self._by_theta().values():
            flagged = table.loc[names].query("flagged")
            spare = max(len(names) - max(ceil(_ANCHOR_SHARE * len(names)), 2), 0)
            free += list((flagged["chi_squared"] - flagged["df"]).nlargest(spare).index)
        return frozenset(free)

    def effects(self) -> pd.DataFrame:
        """Return the signed and unsigned effect sizes of the latest tests (see `Dif`)."""
        implied, rows = Implied(self.equal, None), {}
        parts = [(p, *p.points()) for p in implied.populations if p.group]
        groups = np.array([population.group for population, _, _ in parts])
        sizes = np.array([implied.weights[population.members].sum() for population, _, _ in parts])
        shares = sizes / np.bincount(groups, sizes)[groups]
        with working("Effect sizes", progress=False):
            for name, label in zip(self.names, self.labels, strict=True):
                if name not in self.pairs:
                    continue
                item = self.equal.items.index(label[0] if self.equal.trees else label)
                smaller, larger = self.pairs[name]
                sums = np.zeros((len(self.equal.groups), 2))
                for (population, points, weights), share in zip(parts, shares, strict=True):
                    at = population.thetas(points, larger), population.group, item
                    difference = _difference_from_reference(larger, *at)
                    if self.equal.trees:  # Subtract what is due to the item's other nodes.
                        difference = difference - _difference_from_reference(smaller, *at)
                    both = np.array([difference, np.abs(difference)])
                    sums[population.group] += share * both @ weights
                furthest = 1 + sums[1:, 1].argmax()
                rows[name] = self.equal.groups[furthest], *sums[furthest]
        return pd.DataFrame(list(rows.values()), list(rows), ["group", "signed", "unsigned"])

    def _by_theta(self) -> dict[str, list[str]]:
        """Return the names of the items or nodes that measure each θ."""
        names = pd.Series(self.names).groupby(self.tested["theta"].to_numpy(), sort=False)
        return {str(theta): list(of_theta) for theta, of_theta in names}


def _likelihood_ratio(smaller: Fit, larger: Fit) -> LikelihoodRatio:
    if (df := degrees_of_freedom(smaller, larger)) <= 0:
        raise ModelError("Only one group answered it.")
    return scaled_ratio(smaller, larger, df)


def expected_answers(fit: Fit, theta: Floats, group: int, item: int) -> Floats:
    """Return a group's expected answer to an item, at each row of `theta` (points by θs).

    If the tree has a skip or speed node, this is conditional on an outcome that is a rating.
    """
    categories, scale = fit.outcome_categories[item], fit.scales[item]
    rated = ~np.isnan(categories)
    probabilities = fit.by_group[group].probabilities(theta)[:, item, rated]
    return scale.low + scale.step * (probabilities @ categories[rated]) / probabilities.sum(axis=1)


def _difference_from_reference(fit: Fit, theta: Floats, group: int, item: int) -> Floats:
    return expected_answers(fit, theta, group, item) - expected_answers(fit, theta, 0, item)
