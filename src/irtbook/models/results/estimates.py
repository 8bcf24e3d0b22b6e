"""Parameters as users read them, with standard errors by the delta method."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from irtbook.errors import ConfigError
from irtbook.models.estimation.calibration import Calibration
from irtbook.models.estimation.notes import UNIT_CORRELATION
from irtbook.models.families.family import above_lowest
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.parameters import ALL, Parameter
from irtbook.models.specification.structure import Block
from irtbook.numerics.arrays import Floats
from irtbook.numerics.normal import Correlation, pairs
from irtbook.numerics.quadratic import ONE

_STEP = 1e-6
Columns = dict[str, Any]  # of a table, by name


class Label(NamedTuple):
    kind: str
    group: str = ""  # empty where all groups share it
    theta: str = ""
    item: str = ""
    term: str = ""


class ItemValues(NamedTuple):
    """A block's parameters. The last two have an entry for each category but an item's lowest."""

    slopes: Floats  # θs by items
    asymptotes: dict[str, Floats]  # their logits
    easiness: Floats
    location: Floats  # slope × difficulty

    @classmethod
    def of(cls, block: Block, values: Floats) -> "ItemValues":
        raw = block.raw(values)
        easiness = block.link.easiness(block.seen, raw)
        return cls(
            values[block.slope_index],
            {kind: raw[:, column] for kind, column in block.link.ASYMPTOTES.items()},
            easiness[above_lowest(block.seen)],
            block.link.location(block.seen, easiness),
        )


# Some estimates, and their labels on demand.
Piece = tuple[Floats, Callable[[], Iterable[Label]]]


def item_columns(calibration: Calibration, group: int) -> Columns:
    """One row for each pseudo-item, or for each category of an item but its lowest."""
    layout, values = calibration.layout, calibration.item_values(group)
    table: dict[str, list[Any]] = {}
    for block in calibration.structure(group).blocks:
        own, _ = np.nonzero(above_lowest(block.seen))
        slopes, asymptotes, easiness, location = ItemValues.of(block, values)
        columns: Columns = {"item": [layout.items[item] for item in block.items[own]]}
        if layout.trees or layout.categories > 2:
            columns["node" if layout.trees else "category"] = _terms(layout, block)
        columns["theta"] = [layout.dimensions[block.dimensions[0]]] * len(own)
        columns["slope"] = slopes[0, own]
        if layout.family.style:
            columns[f"{layout.family.style}_slope"] = slopes[1, own]
        columns |= {"easiness": easiness, "difficulty": location / slopes[0, own]}
        columns |= {kind: _logistic(logits)[own] for kind, logits in asymptotes.items()}
        for name, column in columns.items():
            table.setdefault(name, []).extend(
                column if isinstance(column, list) else column.tolist()
            )
    return table


def all_item_columns(calibration: Calibration) -> Columns:
    """With a column `group` where the groups' items differ."""
    groups = calibration.predictors.groups
    if not groups or not any(flags.any() for flags in calibration.layout.freed.values()):
        return item_columns(calibration, 0)
    tables = [item_columns(calibration, group) for group in range(len(groups))]
    names = [name for name, table in zip(groups, tables, strict=True) for _ in table["item"]]
    return {"group": names} | {c: [v for table in tables for v in table[c]] for c in tables[0]}


def effect_table(calibration: Calibration) -> Floats:
    """The item formula's columns by nodes, with NaN for one that was dropped."""
    effects = calibration.predictors.effects
    assert effects is not None
    table = np.full(effects.kept.T.shape, np.nan)
    for parameter, index in calibration.parameters.items():
        if parameter.kind == "item_effect":
            table[parameter.detail[0], parameter.node] = calibration.vector[index]
    return table / effects.magnitude[:, None]


def estimate_columns(calibration: Calibration, covariance: Floats, level: float) -> Columns:
    if not 0 < level < 1:
        raise ConfigError(f"The level is {level}. Give a share, such as 0.95.")
    z = NormalDist().inv_cdf((1 + level) / 2)
    first: dict[Label, int] = {}  # what groups share is listed once
    for position, label in enumerate(x for _, labels in _pieces(calibration) for x in labels()):
        first.setdefault(label, position)
    shown = np.array(list(first.values()))

    def values(vector: Floats) -> Floats:
        return np.concatenate([part for part, _ in _pieces(calibration.moved(vector))])[shown]

    estimate = values(calibration.vector)
    nudged = calibration.vector + _STEP * np.eye(len(covariance))
    jacobian = (np.array([values(vector) for vector in nudged]) - estimate) / _STEP
    se = np.sqrt(np.maximum((jacobian * (covariance @ jacobian)).sum(axis=0), 0))
    lower, upper = estimate - z * se, estimate + z * se

    table: Columns = dict(zip(Label._fields, map(list, zip(*first, strict=True)), strict=True))
    kinds = np.array(table["kind"])
    is_sd, is_correlation = kinds == "sd", kinds == "correlation"
    lower[is_sd] = np.maximum(lower[is_sd], 0)
    # A correlation's interval is that of the angle between its θs, so it stays within ±1.
    rho = np.clip(estimate[is_correlation], -1, 1)
    at_one = np.abs(rho) > UNIT_CORRELATION
    spread = se[is_correlation] / np.sqrt(np.maximum(1 - rho**2, 1e-12))
    if at_one.any():
        spread[at_one] = _parting(calibration, covariance, np.sign(rho))[at_one]
    lower[is_correlation] = np.cos(np.minimum(np.arccos(rho) + z * spread, np.pi))
    upper[is_correlation] = np.cos(np.maximum(np.arccos(rho) - z * spread, 0))
    # The delta method would claim that a correlation of ±1 has no error at all.
    one_sided = 1 - np.cos(np.minimum(spread, np.pi))
    se[is_correlation] = np.where(at_one, one_sided, np.minimum(se[is_correlation], 2))
    # An asymptote's interval is that of its logit.
    is_logit = np.isin(kinds, list(calibration.layout.family.link.ASYMPTOTES))
    for column in (estimate, lower, upper):
        column[is_logit] = _logistic(column[is_logit])
    se[is_logit] *= (estimate * (1 - estimate))[is_logit]
    return table | {"estimate": estimate, "se": se, "lower": lower, "upper": upper}


def _parting(calibration: Calibration, covariance: Floats, signs: Floats) -> Floats:
    """For each group and pair of θs that coincide, the standard error of the angle between them."""
    size, errors = len(calibration.layout.dimensions), []
    first, second = np.triu_indices(size, 1)
    for group, own in enumerate(signs.reshape(-1, len(first))):
        angles = [
            calibration.parameters.numbers[Parameter("correlation", group, theta=a, detail=(b,))]
            for a, b in zip(*pairs(size), strict=True)
        ]
        # Without a regression's floor, which would hide the angle at exactly this point.
        d_factor = Correlation.from_angles(calibration.vector[angles], size).d_factor
        apart = d_factor[:, first] - own[:, None] * d_factor[:, second]
        of_angles = covariance[np.ix_(angles, angles)]
        errors.append(np.einsum("apd,ab,bpd->p", apart, of_angles, apart, optimize=True))
    return np.sqrt(np.abs(np.concatenate(errors)))


def _pieces(calibration: Calibration) -> Iterator[Piece]:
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
    free, (own, _) = layout.free_slopes[block.nodes], np.nonzero(above_lowest(block.seen))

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
            layout, group if calibration.parameters.own_steps else "", block, values
        )
    for m, slopes in enumerate(values.slopes):
        yield slopes[free], partial(labels, "slope", ("slope",), free, m)
    yield values.easiness, partial(labels, "easiness", ("easiness",), own)
    difficulty = values.location / values.slopes[0, own]
    yield difficulty, partial(labels, "difficulty", ("easiness", "slope"), own)
    for kind, logits in values.asymptotes.items():
        if calibration.parameters.priors[kind][1]:
            yield logits, partial(labels, kind, (kind,), slice(None))


def _step_pieces(layout: Layout, group: str, block: Block, values: ItemValues) -> Iterator[Piece]:
    """For each length of scale: where each step lies about an item's mean location."""
    own, categories = np.nonzero(above_lowest(block.seen))
    sizes, examples = np.unique(layout.sizes[block.items], return_index=True)
    for size, example in zip(sizes, examples, strict=True):
        scale, steps = layout.scales[int((layout.sizes == size).argmax())], own == example
        if steps.sum() > 1:
            of = str(scale) if len(set(layout.sizes)) > 1 else ""
            names = [Label("step", group, "", of, str(scale.values[k])) for k in categories[steps]]
            yield values.location[steps] - values.location[steps].mean(), names.copy


def _terms(layout: Layout, block: Block) -> list[Any]:
    """The node or the category of each easiness."""
    own, categories = np.nonzero(above_lowest(block.seen))
    if layout.trees:
        return [layout.nodes[node] for node in block.nodes[own]]
    return [layout.scales[j].values[k] for j, k in zip(block.items[own], categories, strict=True)]


def _logistic(logits: Floats) -> Floats:
    return (1 + np.tanh(logits / 2)) / 2
