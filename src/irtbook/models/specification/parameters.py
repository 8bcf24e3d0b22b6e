"""The free parameters, and the map from them to each group's item parameters.

An item parameter is free, equal across groups or items, fixed, or linear in the terms of a formula.
A group's inner vector then standardises its θs: slope × SD, and easiness + slope × mean.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from irtbook.errors import ModelError
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.predictors import Predictors
from irtbook.models.specification.structure import Block, Structure
from irtbook.numerics.arrays import Flags, Floats, Integers
from irtbook.numerics.normal import pairs
from irtbook.numerics.quadratic import ONE, QuadraticMap, Term

MAX_PARAMETERS = 6000
ALL = -1


class Parameter(NamedTuple):
    """What a free parameter is. It belongs to `ALL` groups, items or nodes unless one is given."""

    kind: str
    group: int = ALL
    item: int = ALL
    node: int = ALL
    theta: int = ALL
    detail: tuple[int, ...] = ()  # the category, the formula's column or the other θ


@dataclass
class Population:
    """One group's part of the map. An index is into the free parameters, or `ONE` if fixed."""

    structure: Structure
    scale: Integers  # multiplies each θ's slopes
    mean: Integers  # of each θ; `ONE` where it is fixed, at 0
    item_terms: list[Term] = field(default_factory=list)
    inner_terms: list[Term] = field(default_factory=list)
    located: list[tuple[int, float, int, int]] = field(default_factory=list)  # by a formula


class ParameterMap:
    def __init__(self, layout: Layout, predictors: Predictors, chosen: Flags) -> None:
        """`chosen` is groups by items by nodes by categories: the answers that were given."""
        self.layout, self.predictors, self.chosen = layout, predictors, chosen
        self.numbers: dict[Parameter, int] = {}
        self._reported: dict[int, QuadraticMap] = {}
        self.priors = layout.model.priors
        self.own_steps = bool(layout.freed["easiness"][layout.has_node].all())
        on = [layout.on(d) for d in range(len(layout.dimensions))]
        several = len(chosen) > 1
        # With no free slope, a θ's unit is the logit; otherwise it is the reference group's SD.
        self.in_logits = [not (here & layout.free_slopes).any() for here in on]
        self.has_means = [several and bool((here & ~layout.freed["easiness"]).any()) for here in on]
        self.has_scales = [several and bool((here & ~layout.freed["slope"]).any()) for here in on]
        structures = [Structure(layout, seen, predictors.columns) for seen in self._seen()]
        self._check_size(max(structure.size for structure in structures))
        self.populations = [self._population(*each) for each in enumerate(structures)]
        self.parameters = list(self.numbers)
        self.size = len(self.parameters)
        self._check_size(self.size)
        with_prior = [(i, *self.priors[p.kind]) for p, i in self.items() if p.kind in self.priors]
        indices, self._prior_mean, self._prior_sd = np.array(with_prior).reshape(-1, 3).T
        self._with_prior = indices.astype(int)

    def items(self) -> Iterator[tuple[Parameter, int]]:
        return iter(self.numbers.items())

    @cached_property
    def nominal_size(self) -> int:
        """With the easinesses that are infinite, because a group never chose some category."""
        alike = self.chosen.any(axis=0) & self.chosen.any(axis=3, keepdims=True)
        if not (alike & ~self.chosen)[:, self.layout.freed["easiness"]].any():
            return self.size
        return ParameterMap(self.layout, self.predictors, np.asarray(alike)).size

    def inner(self, group: int, terms: Floats | None = None) -> QuadraticMap:
        """To the group's inner vector. `terms` is the item formula's design: items by columns."""
        return self._map(group, self.populations[group].inner_terms, terms)

    def reported(self, group: int, terms: Floats | None = None) -> QuadraticMap:
        """To the same layout before the θs are standardised; see also `unit`."""
        if terms is not None:
            return self._map(group, self.populations[group].item_terms, terms)
        if group not in self._reported:
            self._reported[group] = self._map(group, self.populations[group].item_terms, None)
        return self._reported[group]

    def unit(self, vector: Floats) -> Floats:
        """By θ, the slope that its Rasch items share beside free ones. Reports divide it out."""
        shared = (Parameter("sd", theta=d) for d in range(len(self.layout.dimensions)))
        return np.array([vector[self.numbers[p]] if p in self.numbers else 1.0 for p in shared])

    def of_item(self, item: int, content_only: bool) -> Integers:
        """The parameters that are one item's; or only those that shape its ratings' curves."""
        layout, found = self.layout, self._by_item.get(item, [])
        if content_only:
            rating = layout.trees.by_item[item].rating_nodes if layout.trees else layout.nodes
            found = [
                p
                for p in found
                if layout.nodes[p.node] in rating
                and (p.kind != "slope" or layout.dimensions[p.theta] in layout.content)
            ]
        return np.array([self.numbers[parameter] for parameter in found], int)

    @cached_property
    def _by_item(self) -> dict[int, list[Parameter]]:
        by_item: dict[int, list[Parameter]] = {}
        for parameter in self.parameters:
            by_item.setdefault(parameter.item, []).append(parameter)
        return by_item

    def log_prior(self, vector: Floats) -> tuple[float, Floats]:
        """And its gradient."""
        gradient = np.zeros(self.size)
        if not len(self._with_prior):
            return 0.0, gradient
        z = (vector[self._with_prior] - self._prior_mean) / self._prior_sd
        gradient[self._with_prior] = -z / self._prior_sd
        return -float((z * z / 2 + np.log(self._prior_sd * np.sqrt(2 * np.pi))).sum()), gradient

    def with_prior(self, information: Floats) -> Floats:
        information[self._with_prior, self._with_prior] += self._prior_sd**-2
        return information

    def oriented(self, vector: Floats) -> Floats:
        """The same model with positive SDs, and each θ pointing the way of its slopes."""
        totals = np.zeros((len(self.populations), len(self.layout.dimensions)))
        scales = np.ones_like(totals)
        for g, population in enumerate(self.populations):
            scales[g] = np.append(vector, 1)[population.scale]
            values = self.reported(g)(vector)
            for block in population.structure.blocks:
                totals[g, list(block.dimensions)] += values[block.slope_index].sum(axis=1)
            for d, index in population.structure.sd_index.items():
                totals[g, d] = values[index]
        linked = np.logical_or(self.has_means, self.has_scales)
        totals = np.where(linked, totals.sum(axis=0), totals)
        of_slopes, of_scales = np.where(totals < 0, -1, 1), np.where(scales < 0, -1, 1)
        of_inner, flips = of_slopes * of_scales, np.ones(self.size)
        for (kind, g, _, _, d, detail), index in self.items():
            if kind in ("slope", "mean") or (kind, g) == ("sd", ALL):
                flips[index] = of_slopes[g, d]
            elif kind == "sd":
                flips[index] = of_scales[g, d]
            elif kind == "coefficient":
                flips[index] = of_inner[g, d]
            elif kind == "correlation":
                flips[index] = of_inner[g, d] * of_inner[g, detail[0]]
        return vector * flips

    def describe(self, index: int) -> str:
        """A parameter, in words."""
        kind, group, item, node, theta, detail = self.parameters[index]
        names, effects = self.layout.dimensions, self.predictors.effects
        if item != ALL:
            words = f"the {kind} of {self.layout.name(item, node)}"
        elif kind == "item_effect" and effects:
            at = f" at {self.layout.nodes[node]}" if self.layout.trees else ""
            words = f"the effect of {effects.terms.columns[detail[0]]}{at}"
        elif kind == "step":
            words = "a step between categories"
        elif kind == "correlation":
            words = f"the correlation of {names[detail[0]]} and {names[theta]}"
        else:
            what = {"sd": "the SD", "mean": "the mean", "coefficient": "a coefficient"}[kind]
            words = f"{what} of {names[theta]}"
        return words + self.predictors.where(group)

    def _seen(self) -> Flags:
        """The categories that have a parameter: those chosen by anyone who shares it."""
        layout, pooled = self.layout, np.asarray(self.chosen.any(axis=0, keepdims=True))
        seen = np.where(layout.freed["easiness"][..., None], self.chosen, pooled)
        for size in np.unique(layout.sizes) if layout.shared_steps else ():
            alike = layout.sizes == size
            mine = seen[:, alike]
            steps = (self.chosen if self.own_steps else pooled)[:, alike].any(axis=1, keepdims=True)
            modelled = mine.any(axis=3, keepdims=True)
            if self.predictors.effects is None:  # an item answered at one end has no location
                rank = steps.cumsum(axis=3)
                for end in (rank == 1, rank == rank[..., -1:]):
                    modelled &= (mine & ~(end & steps)).any(axis=3, keepdims=True)
            seen[:, alike] = np.where(modelled, steps, mine)
        return seen

    def _number(self, parameter: Parameter) -> int:
        return self.numbers.setdefault(parameter, len(self.numbers))

    def _of_item(
        self,
        kind: str,
        group: int,
        item: int,
        node: int,
        theta: int = ALL,
        detail: tuple[int, ...] = (),
    ) -> int:
        own = self.layout.freed[kind][item, node] and self.chosen[group, item, node].any()
        return self._number(Parameter(kind, group if own else ALL, item, node, theta, detail))

    def _population(self, group: int, structure: Structure) -> Population:
        count = len(structure.dimensions)
        population = Population(structure, np.full(count, ONE), np.full(count, ONE))
        for block in structure.blocks:
            shifts = [block.link.shift(block.seen, scores) for scores in block.scoring]
            intercepts = list(self._intercepts(group, population, block, shifts[0]))
            population.item_terms += intercepts
            population.inner_terms += intercepts
            for d, targets, shift in zip(block.dimensions, block.slope_index, shifts, strict=True):
                self._slopes(group, population, block, d, targets, shift)
        rest = [
            Parameter("correlation", group, theta=int(row), detail=(int(column),))
            for row, column in zip(*pairs(count), strict=True)
        ]
        columns = range(structure.covariates)
        rest += [
            Parameter("coefficient", group, theta=d, detail=(c,))
            for d in range(count)
            for c in columns
        ]
        for target, parameter in enumerate(rest, structure.prior.start):
            for terms in (population.item_terms, population.inner_terms):
                terms.append((target, 1.0, self._number(parameter), ONE))
        return population

    def _intercepts(
        self, group: int, population: Population, block: Block, shift: Floats
    ) -> Iterator[Term]:
        asymptotes = {column: kind for kind, column in block.link.ASYMPTOTES.items()}
        shared_steps, effects = self.layout.shared_steps, self.predictors.effects
        rows = zip(
            block.items.tolist(), block.nodes.tolist(), block.intercept_index.tolist(), strict=True
        )
        for (item, node, targets), moves in zip(rows, shift.tolist(), strict=True):
            slots = [(k, target) for k, target in enumerate(targets) if target >= 0]
            # The last slot that the location moves has no step, which identifies the others.
            pivot = max(k for k, _ in slots if moves[k])
            for k, target in slots:
                if kind := asymptotes.get(k):
                    mean, sd = self.priors[kind]
                    index = self._of_item(kind, group, item, node) if sd else ONE
                    yield target, 1.0 if sd else mean, index, ONE
                elif not shared_steps:
                    yield (
                        target,
                        1.0,
                        self._of_item("easiness", group, item, node, detail=(k,)),
                        ONE,
                    )
                else:
                    if k != pivot:
                        owner, size = group if self.own_steps else ALL, int(self.layout.sizes[item])
                        step = Parameter("step", owner, node=node, detail=(size, k))
                        yield target, 1.0, self._number(step), ONE
                    if moves[k] and effects:
                        population.located.append((target, moves[k], item, node))
                    elif moves[k]:
                        yield target, moves[k], self._of_item("easiness", group, item, node), ONE
        if effects:
            for node, column in np.argwhere(effects.kept).tolist():
                if node in block.nodes:
                    self._number(Parameter("item_effect", node=node, detail=(column,)))

    def _slopes(
        self,
        group: int,
        population: Population,
        block: Block,
        d: int,
        targets: Integers,
        shift: Floats,
    ) -> None:
        """The terms of one θ's slopes, and of what its mean adds to the intercepts."""
        free = self.layout.free_slopes[block.nodes]
        slopes = np.full(len(targets), ONE)
        slopes[free] = [
            self._of_item("slope", group, item, node, theta=d)
            for item, node in zip(
                block.items[free].tolist(), block.nodes[free].tolist(), strict=True
            )
        ]
        if not free.all() and not self.in_logits[d]:
            slopes[~free] = self._number(Parameter("sd", theta=d))
        if self.in_logits[d] or (group and self.has_scales[d]):
            population.scale[d] = self._number(Parameter("sd", group, theta=d))
        for target, slope in dict(zip(targets.tolist(), slopes.tolist(), strict=True)).items():
            population.item_terms.append((target, 1.0, slope, ONE))
            population.inner_terms.append((target, 1.0, slope, population.scale[d]))
        if group and self.has_means[d]:
            mean = population.mean[d] = self._number(Parameter("mean", group, theta=d))
            for j, k in np.argwhere((block.intercept_index >= 0) & (shift != 0)):
                term = block.intercept_index[j, k], shift[j, k], slopes[j], mean
                population.inner_terms.append(term)

    def _map(self, group: int, fixed: list[Term], terms: Floats | None) -> QuadraticMap:
        population, effects = self.populations[group], self.predictors.effects
        mapping = QuadraticMap.from_terms(population.structure.size, fixed)
        if effects is None:
            return mapping
        numbers = np.full(effects.kept.shape, ONE)
        for parameter, index in self.items():
            if parameter.kind == "item_effect":
                numbers[parameter.node, parameter.detail[0]] = index
        targets, moves, items, nodes = map(np.array, zip(*population.located, strict=True))
        design = (effects.typical if terms is None else terms) / effects.magnitude
        weights = moves[:, None] * design[items] * effects.kept[nodes]
        rows, columns = np.nonzero(weights)
        return mapping.plus(targets[rows], weights[rows, columns], numbers[nodes[rows], columns])

    @staticmethod
    def _check_size(size: int) -> None:
        if size > MAX_PARAMETERS:
            raise ModelError(
                f"The model has {size:,} parameters, and the limit is {MAX_PARAMETERS:,}. "
                "Fit fewer items, categories, groups or covariates."
            )
