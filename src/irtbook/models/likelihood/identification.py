"""Data that cannot identify a model: each is refused with its cause, before any fitting."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from irtbook.core.responses import MISSING, Responses
from irtbook.errors import DataError, ModelError
from irtbook.models.likelihood.strata import Stratum, columns
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.parameters import ParameterMap
from irtbook.models.specification.predictors import People
from irtbook.models.specification.structure import Block, Structure
from irtbook.numerics.arrays import Flags, Floats, Integers, connected, independent_columns


@dataclass(frozen=True)
class Booklets:
    """The items of one θ, in sets such that nobody answered from two."""

    theta: str
    items: list[list[str]]
    taken: Integers  # each respondent's set, or −1

    def __str__(self) -> str:
        return listing([f"({listing(items, 3)})" for items in self.items], 3)


def check_items(parameters: ParameterMap) -> None:
    layout = parameters.layout
    if len(empty := np.flatnonzero(~parameters.chosen.any(axis=(0, 2, 3)))):
        names = listing([layout.items[item] for item in empty])
        raise DataError(f"Nobody answered {names}. Leave such items out.")
    for group, population in enumerate(parameters.populations):
        for block in population.structure.blocks:
            _check_block(population.structure, block, parameters.predictors.where(group))


def _check_block(structure: Structure, block: Block, where: str) -> None:
    layout = structure.layout
    varying = [layout.items[item] for item in np.unique(block.items)]
    needed = 2 if block.dimensions[0] in structure.sd_index else 3
    if len(varying) < needed:
        remedies = ["add items", *["merge small groups"] * bool(where)]
        if layout.trees and len(structure.dimensions) > 1:
            remedies += ["let its node share a θ with `thetas`", "use a tree without that node"]
        if len(varying) == 2:
            remedies.append("fit a model without free slopes")
        advice = ", or ".join(remedies)
        raise ModelError(
            f"Too few items to identify the θ '{structure.dimensions[block.dimensions[0]]}'"
            f"{where}: it needs {needed} whose answers vary there, and has "
            f"{listing(varying) or 'none'}. {advice[0].upper()}{advice[1:]}."
        )
    for scoring in block.scoring[1:]:
        for item, scores, chosen in zip(block.items, scoring, block.seen, strict=True):
            if np.ptp(scores[chosen]) == 0 or chosen.sum() < 3:
                raise ModelError(
                    f"Item {layout.items[item]} has too few categories in use{where} to tell "
                    "extreme responding from content. Leave it out, or fit gpcm."
                )


def check_anchors(parameters: ParameterMap) -> None:
    """Groups are compared through the items that they share and have both answered."""
    layout, predictors = parameters.layout, parameters.predictors
    if not predictors.groups or predictors.effects:
        return
    varying = [population.structure.seen.sum(axis=2) > 1 for population in parameters.populations]
    answered = np.array(varying) & parameters.chosen.any(axis=3)
    for d, theta in enumerate(layout.dimensions):
        by_slopes = parameters.has_scales[d] and layout.free_slopes[layout.on(d).any(axis=0)].all()
        for kind, needed in (("easiness", parameters.has_means[d]), ("slope", by_slopes)):
            shared = answered[:, layout.on(d) & ~layout.freed[kind]]
            if needed and (apart := np.flatnonzero(connected(shared))).size:
                raise ModelError(
                    f"Nothing links {predictors.covariate} {predictors.groups[apart[0]]} to "
                    f"{predictors.groups[0]} on '{theta}': no item whose {kind} they share was "
                    "answered in both, with answers that vary. Add common items or anchors, or "
                    "use `invariance: configural`, which compares no means."
                )


def check_populations(parameters: ParameterMap, strata: Sequence[Stratum]) -> None:
    """A variance needs someone with two answers, and a correlation someone with one on each θ."""
    predictors = parameters.predictors
    for group, population in enumerate(parameters.populations):
        blocks, where = population.structure.blocks, predictors.where(group)
        mine = [stratum.patterns for stratum in strata if stratum.group == group]
        if not mine:
            raise ModelError(f"Nobody has an answer{where}. Merge small groups.")
        names = [population.structure.dimensions[block.dimensions[0]] for block in blocks]
        lengths = np.hstack([[answers.lengths for answers in each.answers] for each in mine])
        for name, count in zip(names, lengths, strict=True):
            if count.max() < 2:
                raise ModelError(
                    f"Nobody has two answers on the θ '{name}'{where}, so its variance is not "
                    "identified. Check that each row is one respondent, or let its node share a "
                    "θ with `thetas`."
                )
        for first, second in combinations(range(len(names)), 2):
            if not np.minimum(lengths[first], lengths[second]).any():
                raise ModelError(
                    f"Nobody has answers on both '{names[first]}' and '{names[second]}'{where}, so "
                    "their correlation is not identified. Fit them separately, or give them one θ."
                )
        if not predictors.groups:
            return
        for b, block in enumerate(blocks):
            counts = np.sum([each.counts[b] for each in mine], axis=0)
            for d, scoring in zip(block.dimensions, block.scoring, strict=True):
                if not all((counts * inside).any() for inside in _off_the_ends(block, scoring)):
                    raise _infinite_mean(
                        predictors.covariate, [predictors.groups[group]], parameters, d
                    )
        covariates = np.hstack([each.covariates for each in mine])
        design = np.vstack([np.ones(covariates.shape[1]), covariates])
        if not independent_columns(design @ design.T).all():
            raise ModelError(
                f"Each group has its own coefficients, but{where} a term of the formula is "
                f"constant or follows from the others. Leave {predictors.covariate} out of the "
                "formula, and merge levels that a group lacks."
            )


def check_levels(parameters: ParameterMap, strata: Sequence[Stratum], responses: Responses) -> None:
    """A factor's level whose every answer is at one end would have an infinite mean."""
    assert parameters.predictors.regression
    design = parameters.predictors.regression.design
    # Ends by θs by respondents: who has an answer away from that end.
    inside = np.zeros((2, len(parameters.layout.dimensions), len(responses)), bool)
    for stratum in strata:
        patterns = stratum.patterns
        for block, answers in zip(patterns.structure.blocks, patterns.answers, strict=True):
            for d, scoring in zip(block.dimensions, block.scoring, strict=True):
                for end, table in enumerate(_off_the_ends(block, scoring)):
                    inside[end, d, stratum.members] |= answers.look_up(table.astype(np.int32)) > 0
    members = np.concatenate([stratum.members for stratum in strata])
    for variable in design.variables:
        codes, levels = responses.covariates[variable].iloc[members].factorize()
        is_factor = any(f == variable or f.startswith(f"C({variable}") for f in design.levels)
        if not is_factor and len(levels) > 2:
            continue
        for d, (above, below) in enumerate(inside.swapaxes(0, 1)[..., members]):
            stuck = (np.bincount(codes, above) == 0) | (np.bincount(codes, below) == 0)
            if stuck.any():
                raise _infinite_mean(variable, list(map(str, levels[stuck])), parameters, d)


def unlinked_booklets(layout: Layout, outcomes: Integers, counted: Flags) -> list[Booklets]:
    found, members = [], np.flatnonzero(counted)
    answered = columns(outcomes, members) != MISSING
    for d, theta in enumerate(layout.dimensions):
        items = np.flatnonzero(layout.on(d).any(axis=1))
        links = answered if len(items) == len(answered) else answered[items]
        if (sets := connected(links)).any():
            taken = np.full(len(counted), -1)
            for number in range(sets.max() + 1):
                taken[members[links[sets == number].any(axis=0)]] = number
            names = [[layout.items[j] for j in items[sets == n]] for n in range(sets.max() + 1)]
            found.append(Booklets(theta, names, taken))
    return found


def check_linking(parameters: ParameterMap, unlinked: Sequence[Booklets], people: People) -> None:
    """A covariate that only says who took which booklet cannot be told from their difficulty."""
    assert parameters.predictors.regression
    regression = parameters.predictors.regression
    for booklets in unlinked:
        takers = booklets.taken >= 0
        sets = booklets.taken[takers] == np.arange(len(booklets.items))[:, None]
        own = np.linalg.solve(regression.whitening, people.covariates[:, takers])
        design = np.vstack([sets, own])
        if not (kept := independent_columns(design @ design.T)[len(sets) :]).all():
            raise ModelError(
                f"Nothing links the items {booklets}: nobody answered from two of these sets. So "
                f"the effect of {regression.design.columns[1 + kept.argmin()]} on "
                f"'{booklets.theta}' cannot be told from a difference in their difficulty. Add "
                "common items, or remove that term from the formula."
            )


def listing(names: Sequence[str], most: int = 8) -> str:
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def _off_the_ends(block: Block, scoring: Floats) -> tuple[Flags, Flags]:
    """Items by categories: which score above the item's least, and which below its most."""
    lowest = np.where(block.seen, scoring, np.inf).min(axis=1, keepdims=True)
    highest = np.where(block.seen, scoring, -np.inf).max(axis=1, keepdims=True)
    return scoring > lowest, scoring < highest


def _infinite_mean(
    variable: str | None, levels: list[str], parameters: ParameterMap, dimension: int
) -> ModelError:
    return ModelError(
        f"Where {variable} is {listing(levels)}, no answer or only those at one end bear on "
        f"'{parameters.layout.dimensions[dimension]}', so the group's mean has no finite estimate. "
        "Merge small groups."
    )
