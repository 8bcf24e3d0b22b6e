"""The parameters on the scale that users read, with standard errors by the delta method."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

import numpy as np

from irtbook.models.estimation.calibration import Calibration
from irtbook.models.estimation.notes import UNIT_CORRELATION
from irtbook.models.families.family import above_lowest
from irtbook.models.results.intervals import Columns, EstimateTable, Label, logistic
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.parameters import ALL, Parameter
from irtbook.models.specification.structure import Block
from irtbook.numerics.arrays import Floats
from irtbook.numerics.normal import Correlation, pairs
from irtbook.numerics.quadratic import ONE

_STEP = 1e-6


class ItemValues(NamedTuple):
    """The item parameters of one block.

    `easiness` and `location` have an entry for each observed category but an item's lowest.
    """

    slopes: Floats  # θs by items
    asymptotes: dict[str, Floats]  # on the logit scale
    easiness: Floats
    location: Floats  # slope × difficulty

    @classmethod
    def of(cls, block: Block, values: Floats) -> "ItemValues":
        unconstrained = block.unconstrained(values)
        easiness = block.link.easiness(block.observed, unconstrained)
        return cls(
            values[block.slope_index],
            {kind: unconstrained[:, column] for kind, column in block.link.ASYMPTOTES.items()},
            easiness[above_lowest(block.observed)],
            block.link.location(block.observed, easiness),
        )


# Some estimates, and a function that makes their labels. Numerical derivatives recompute the
# estimates many times, and do not need the labels.
Piece = tuple[Floats, Callable[[], Iterable[Label]]]


def item_columns(calibration: Calibration, group: int) -> Columns:
    """Return one group's table of item parameters.

    It has a row for each pseudo-item of a tree, or else for each category but an item's lowest.
    """
    layout, values = calibration.layout, calibration.item_values(group)
    table: dict[str, list[Any]] = {}
    for block in calibration.structure(group).blocks:
        item_rows, _ = np.nonzero(above_lowest(block.observed))
        slopes, asymptotes, easiness, location = ItemValues.of(block, values)
        columns: Columns = {"item": [layout.items[item] for item in block.items[item_rows]]}
        if layout.trees or layout.categories > 2:
            columns["node" if layout.trees else "category"] = _terms(layout, block)
        columns["theta"] = [layout.dimensions[block.dimensions[0]]] * len(item_rows)
        columns["slope"] = slopes[0, item_rows]
        if layout.family.style:
            columns[f"{layout.family.style}_slope"] = slopes[1, item_rows]
        columns |= {"easiness": easiness, "difficulty": location / slopes[0, item_rows]}
        columns |= {kind: logistic(logits)[item_rows] for kind, logits in asymptotes.items()}
        for name, column in columns.items():
            table.setdefault(name, []).extend(
                column if isinstance(column, list) else column.tolist()
            )
    return table


def all_item_columns(calibration: Calibration) -> Columns:
    """Return the table of item parameters, with a column `group` if the groups' items differ."""
    groups = calibration.predictors.groups
    if not groups or not calibration.layout.items_differ:
        return item_columns(calibration, 0)
    tables = [item_columns(calibration, group) for group in range(len(groups))]
    names = [name for name, table in zip(groups, tables, strict=True) for _ in table["item"]]
    return {"group": names} | {c: [v for table in tables for v in table[c]] for c in tables[0]}


def effect_table(calibration: Calibration) -> Floats:
    """Return the item formula's coefficients as columns by nodes, with NaN for any dropped."""
    effects = calibration.predictors.effects
    assert effects is not None
    table = np.full(effects.kept.T.shape, np.nan)
    for parameter, index in calibration.parameters.items():
        if parameter.kind == "item_effect":
            table[parameter.detail[0], parameter.node] = calibration.vector[index]
    return table / effects.magnitude[:, None]


def estimate_table(calibration: Calibration, covariance: Floats) -> EstimateTable:
    """Return every reported estimate, with its standard error by the delta method.

    `covariance` is that of the free parameters. The Jacobian is found by forward differences.
    """
    positions: dict[Label, int] = {}  # A parameter that groups share is listed only once.
    for position, label in enumerate(x for _, labels in _pieces(calibration) for x in labels()):
        positions.setdefault(label, position)
    shown = np.array(list(positions.values()))

    def values(vector: Floats) -> Floats:
        return np.concatenate([part for part, _ in _pieces(calibration.moved(vector))])[shown]

    estimate = values(calibration.vector)
    variances = _variances(calibration, list(positions), values, covariance)
    se = np.sqrt(np.maximum(variances, 0))

    is_correlation = np.array([label.kind == "correlation" for label in positions])
    rho = np.clip(estimate[is_correlation], -1, 1)
    at_one = np.abs(rho) > UNIT_CORRELATION
    angle_se = se[is_correlation] / np.sqrt(np.maximum(1 - rho**2, 1e-12))
    if at_one.any():
        angle_se[at_one] = _angle_errors_at_one(calibration, covariance, np.sign(rho))[at_one]
    # The delta method would claim that a correlation of ±1 has no error at all.
    one_sided = 1 - np.cos(np.minimum(angle_se, np.pi))
    se[is_correlation] = np.where(at_one, one_sided, np.minimum(se[is_correlation], 2))
    return EstimateTable(list(positions), estimate, se, angle_se)


def _variances(
    calibration: Calibration,
    labels: list[Label],
    values: Callable[[Floats], Floats],
    covariance: Floats,
) -> Floats:
    """Return the variance of each of the `values` of the free parameters.

    An item's estimates depend only on its own parameters and on those that belong to no item. So
    one parameter of every item can be changed at the same time.
    """
    vector, parameters = calibration.vector, calibration.parameters
    centre = values(vector)

    def derivative(changed: Any) -> Floats:
        moved = vector.copy()
        moved[changed] += _STEP
        return (values(moved) - centre) / _STEP

    shared = parameters.of_item(ALL, False)
    own = {name: parameters.of_item(j, False) for j, name in enumerate(calibration.layout.items)}
    changes = [
        *shared,
        *([i for i in slot if i is not None] for slot in zip_longest(*own.values())),
    ]
    jacobian, rows_of = np.array(list(map(derivative, changes))), defaultdict(list)
    for row, label in enumerate(labels):
        rows_of["" if label.kind in ("step", "item_effect") else label.item].append(row)
    variances = np.empty(len(labels))
    for item, rows in rows_of.items():
        used = np.concatenate([shared, own.get(item, shared[:0])])
        part = jacobian[: len(used), rows]
        variances[rows] = (part * (covariance[np.ix_(used, used)] @ part)).sum(axis=0)
    return variances


def _angle_errors_at_one(calibration: Calibration, covariance: Floats, signs: Floats) -> Floats:
    """Return the standard error of the angle between two θs, for each group and pair of θs.

    It is valid where their correlation is ±1. `signs` has the sign of each correlation.
    """
    size, errors = len(calibration.layout.dimensions), []
    first, second = np.triu_indices(size, 1)
    for group, group_signs in enumerate(signs.reshape(-1, len(first))):
        angles = [
            calibration.parameters.numbers[Parameter("correlation", group, theta=a, detail=(b,))]
            for a, b in zip(*pairs(size), strict=True)
        ]
        # `Structure.correlation` keeps a regression's θs slightly apart, which would hide how the
        # angle changes at ±1. So the factor is computed directly.
        d_factor = Correlation.from_angles(calibration.vector[angles], size).d_factor
        apart = d_factor[:, first] - group_signs[:, None] * d_factor[:, second]
        of_angles = covariance[np.ix_(angles, angles)]
        errors.append(np.einsum("apd,ab,bpd->p", apart, of_angles, apart, optimize=True))
    return np.sqrt(np.abs(np.concatenate(errors)))


def _pieces(calibration: Calibration) -> Iterator[Piece]:
    """Yield all the estimates in the order of the table: populations, item effects, then items."""
    groups = calibration.predictors.groups or ("",)
    for group, name in enumerate(groups):
        yield from _population_pieces(calibration, group, name)
    if effects := calibration.predictors.effects:
        table, nodes = effect_table(calibration).T, calibration.layout.nodes
        yield (
            table[~np.isnan(table)],
            lambda: (
                Label("item_effect", item=nodes[node], term=effects.terms.columns[column])
                for node, column in np.argwhere(~np.isnan(table))
            ),
        )
    for group, name in enumerate(groups):
        values = calibration.item_values(group)
        for block in calibration.structure(group).blocks:
            yield from _item_pieces(calibration, name, block, ItemValues.of(block, values))


def _population_pieces(calibration: Calibration, group: int, name: str) -> Iterator[Piece]:
    thetas, parameters = calibration.layout.dimensions, calibration.parameters
    population = parameters.populations[group]
    has_unit = [Parameter("sd", ALL, theta=d) in parameters.numbers for d in range(len(thetas))]
    means, sds = (
        np.flatnonzero(f) for f in (population.mean != ONE, (population.scale != ONE) | has_unit)
    )
    yield (
        calibration.mean(group)[means],
        lambda: (Label("mean", name, thetas[d], term=thetas[d]) for d in means),
    )
    yield (
        calibration.sd(group)[sds],
        lambda: (Label("sd", name, thetas[d], term=thetas[d]) for d in sds),
    )
    if len(thetas) > 1:
        upper = np.triu_indices(len(thetas), 1)
        yield (
            calibration.correlation(group)[upper],
            lambda: (
                Label("correlation", name, term=f"{thetas[a]}:{thetas[b]}")
                for a, b in zip(*upper, strict=True)
            ),
        )
    if regression := calibration.predictors.regression:
        columns = regression.design.columns
        yield (
            regression.original(calibration.whitened_coefficients(group)).ravel(),
            lambda: (Label("coefficient", name, t, term=c) for t in thetas for c in columns),
        )


def _item_pieces(
    calibration: Calibration, group: str, block: Block, values: ItemValues
) -> Iterator[Piece]:
    layout = calibration.layout
    free, (item_rows, _) = layout.free_slopes[block.nodes], np.nonzero(above_lowest(block.observed))

    def labels(kind: str, depends_on: tuple[str, ...], rows: Any, m: int = 0) -> Iterator[Label]:
        freed = np.any([layout.freed[each] for each in depends_on], axis=0)
        by_category, theta = kind in ("easiness", "difficulty"), block.dimensions[m]
        terms = (
            _terms(layout, block) if by_category else [layout.nodes[n] for n in block.nodes[rows]]
        )
        for item, node, term in zip(block.items[rows], block.nodes[rows], terms, strict=True):
            owner = group if freed[item, node] else ""
            yield Label(kind, owner, layout.dimensions[theta], layout.items[item], str(term))

    if layout.shared_steps and layout.categories > 2:
        yield from _step_pieces(
            layout, group if calibration.parameters.steps_by_group else "", block, values
        )
    for m, slopes in enumerate(values.slopes):
        yield slopes[free], partial(labels, "slope", ("slope",), free, m)
    yield values.easiness, partial(labels, "easiness", ("easiness",), item_rows)
    difficulty = values.location / values.slopes[0, item_rows]
    yield difficulty, partial(labels, "difficulty", ("easiness", "slope"), item_rows)
    for kind, logits in values.asymptotes.items():
        if calibration.parameters.priors[kind][1]:
            yield logits, partial(labels, kind, (kind,), slice(None))


def _step_pieces(layout: Layout, group: str, block: Block, values: ItemValues) -> Iterator[Piece]:
    """Yield the steps that items share, as distances from an item's mean location.

    There is one set of steps for each number of categories.
    """
    item_rows, categories = np.nonzero(above_lowest(block.observed))
    sizes, examples = np.unique(layout.sizes[block.items], return_index=True)
    for size, example in zip(sizes, examples, strict=True):
        scale, steps = layout.scales[int((layout.sizes == size).argmax())], item_rows == example
        if steps.sum() > 1:
            of = str(scale) if len(set(layout.sizes)) > 1 else ""
            names = [Label("step", group, "", of, str(scale.values[k])) for k in categories[steps]]
            yield values.location[steps] - values.location[steps].mean(), names.copy


def _terms(layout: Layout, block: Block) -> list[Any]:
    """Return the node or the category that each easiness of the block belongs to."""
    item_rows, categories = np.nonzero(above_lowest(block.observed))
    if layout.trees:
        return [layout.nodes[node] for node in block.nodes[item_rows]]
    return [
        layout.scales[j].values[k] for j, k in zip(block.items[item_rows], categories, strict=True)
    ]
