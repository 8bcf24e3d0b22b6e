"""Differential item functioning (DIF): items that groups answer differently at the same θ."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any

import pandas as pd

from irtbook.analysis.common.p_values import check_level
from irtbook.analysis.common.plottable import Plottable
from irtbook.analysis.fairness.invariance import equal_items_fit
from irtbook.analysis.fairness.scan import Scan, fewest_anchors, freeing
from irtbook.core.responses import Responses
from irtbook.errors import ModelError
from irtbook.models import Fit, Model

MAX_TESTS = 300


@dataclass(frozen=True, eq=False, repr=False)
class Dif(Plottable):
    """A test of DIF for every item, or for every node of every item of a tree.

    Attributes:
        table: A row for each item (and node), with `chi_squared`, `df`, `p_value`, `p_adjusted`,
            `flagged`, the kind of `test`, and whether it is an `anchor`. The other columns are
            those of `by_group`, for the group with the largest `unsigned`.
        by_group: A row for each tested `name` and each `group` that answered it, except the one
            that they are compared `against`: the reference group, or else the first that answered.
            `signed` is the group's expected answer minus the other's at the same θ, averaged over
            the group's θs, and `unsigned` averages the absolute difference. The `direction` is
            "higher" or "lower", or "mixed" if `signed` is under half of `unsigned`. `detectable` is
            roughly the smallest `signed` that would be flagged four times in five.
        equal: The fit in which every item is equal across groups.
        partial: The fit in which only the anchors are equal.
        freed: For each name with a likelihood ratio, such as "N1" or "N1:extreme", the fit in which
            it was free.
        anchor_sets: The names in each set of anchors that could be defended: those "chosen", "all
            items", and any rivals. The rivals are the third of a trait's items on which a group is
            "lowest", and the third on which it is "highest", if all its items are flagged or
            some anchor is.
    """

    table: pd.DataFrame
    by_group: pd.DataFrame
    equal: Fit
    partial: Fit
    freed: dict[str, Fit]
    anchor_sets: dict[str, list[str]]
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
    def anchors(self) -> list[str]:
        """The names of the items or nodes that are equal across groups in `partial`."""
        return self.anchor_sets["chosen"]

    @property
    def means(self) -> pd.DataFrame:
        """Each group's mean on each θ, with all items equal and with DIF allowed for.

        The two columns are `equal_items` and `with_dif`.
        """
        fits = {"equal_items": self.equal, "with_dif": self.partial}
        return pd.DataFrame({name: fit.populations["mean"] for name, fit in fits.items()})

    @cached_property
    def means_by_anchors(self) -> pd.DataFrame:
        """Each group's mean on each θ in reference SDs, with a column for each of `anchor_sets`.

        A column is NaN if the model cannot be fitted with those anchors.
        """
        fits, means = {"chosen": self.partial, "all items": self.equal}, {}
        for label, anchors in self.anchor_sets.items():
            free = [name for name in self.names if name not in anchors]
            try:
                fit = fits[label] if label in fits else freeing(self.equal, free)
            except ModelError:
                continue
            means[label] = fit.populations["mean"].div(fit.sd, level="theta")
        return pd.DataFrame(means).reindex(columns=list(self.anchor_sets))

    @property
    def mean_shift(self) -> pd.Series:
        """The furthest that other anchors move each group's mean on each θ, in reference SDs."""
        means = self.means_by_anchors
        return means.sub(means["chosen"], axis=0).abs().max(axis=1).rename("shift")

    def __repr__(self) -> str:
        heading = f"DIF by {self.equal.model.groups}, against {self.equal.groups[0]}"
        hidden = [name for name in ("test", "against") if self.table[name].nunique() < 2]
        shown = self.table.drop(columns=hidden).round(3).to_string()
        return "\n".join([heading, shown, *self.notes])


def dif(
    data: Responses | Fit,
    model: Model | str | None = None,
    *,
    anchors: Sequence[str] | None = None,
    purify: bool = True,
    screen: bool = False,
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
        screen: Whether to start with score tests, which need no further fits. Only the items that
            come near significance then get a likelihood ratio. This is much faster on a long test.
        level: The false discovery rate to allow, by Benjamini and Hochberg's adjustment.
        **settings: Any setting of `Model`, such as `groups="gender"`, or any option of `fit`.

    Returns:
        A `Dif`, with a `table` of tests and effect sizes, and the names that are `flagged`.
    """
    check_level(level)
    scan = Scan(equal_items_fit(data, model, settings), level, screen)
    free = frozenset() if anchors is None else scan.all_but(anchors)
    if (tests := len(free or scan.names)) > MAX_TESTS and (free or not screen):
        raise ModelError(
            f"A scan refits the model for each of {tests:,} items or nodes, and the limit is "
            f"{MAX_TESTS}. Use screen=True without `anchors`, or name more `anchors`."
        )
    notes = []
    if purify and not free:
        free, table, settled = scan.purify()
        if not settled:
            notes.append("The choice of anchors did not settle. The tests use the last tried.")
    else:
        table = scan.test(free, free or scan.names)
    table["anchor"] = [name not in free for name in scan.names]
    if purify and (kept := table.index[table["flagged"] & table["anchor"]].tolist()):
        notes.append(
            f"So many differ that some had to stay as anchors: {', '.join(kept)}. The groups' "
            "means are only as comparable as those are; see `means_by_anchors`."
        )
    notes += [f"{name} could not be tested. {why}" for name, why in scan.failures.items()]
    by_group = scan.effects(table)
    largest = by_group.sort_values("unsigned", kind="stable").drop_duplicates("name", keep="last")
    table = table.drop(columns="scaling").join(largest.set_index("name"))
    return Dif(
        table.set_axis(scan.labels),
        by_group,
        scan.equal,
        scan.fit(free),
        {name: larger for name, (_, larger) in scan.pairs.items()},
        _anchor_sets(scan, table, by_group),
        (*scan.equal.notes, *notes),
    )


def _anchor_sets(scan: Scan, table: pd.DataFrame, by_group: pd.DataFrame) -> dict[str, list[str]]:
    """Return `Dif.anchor_sets`.

    The data cannot say whether the anchors are fair and the flagged items are not, or the reverse.
    So flagged items that lean the same way are a rival, if they are enough to serve as anchors.
    """
    chosen = set(table.index[table["anchor"]])
    sets = {"chosen": chosen, "all items": set(scan.names)}
    for theta in scan.equal.calibration.layout.content:
        names = scan.by_theta().get(theta, [])
        effects, size = by_group[by_group["name"].isin(names)], fewest_anchors(len(names))
        if effects.empty:
            continue
        anchors_differ = (table["flagged"] & table["anchor"])[names].any()
        furthest = effects.groupby("group")["unsigned"].sum().idxmax()
        ranked = list(effects[effects["group"] == furthest].sort_values("signed")["name"])
        for label, rival in {"lowest": ranked[:size], "highest": ranked[-size:]}.items():
            credible = anchors_differ or table.loc[rival, "flagged"].all()
            if credible and len(rival) == size and set(rival) != chosen & set(names):
                sets[label] = sets.get(label, chosen) - set(names) | set(rival)
    return {label: [name for name in scan.names if name in some] for label, some in sets.items()}
