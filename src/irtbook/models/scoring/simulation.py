"""Drawing new responses from a calibration, with the simulator of its family."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from irtbook.core.responses import MISSING, Responses
from irtbook.errors import ConfigError
from irtbook.models.estimation.calibration import Calibration
from irtbook.models.families.family import GeneratingValues
from irtbook.models.likelihood.strata import split
from irtbook.models.specification.item_terms import ITEM
from irtbook.models.specification.structure import Structure
from irtbook.numerics.arrays import Floats
from irtbook.simulate.responses import draw_thetas

if TYPE_CHECKING:
    import pandas as pd


def simulate(
    calibration: Calibration, respondents: int | pd.DataFrame, rng: np.random.Generator
) -> Responses:
    """Draw θs and then answers, for a number of respondents or for a frame of their covariates."""
    blank = _blank(calibration, respondents)
    predictor_values = calibration.predictors.read(blank, np.ones(len(blank), bool))
    for group, terms, members in split(predictor_values, np.arange(len(blank))):
        theta = draw_thetas(
            rng, len(members), calibration.sd(group), calibration.correlation(group)
        )
        theta += calibration.mean(group)
        theta += (
            calibration.whitened_coefficients(group) @ predictor_values.covariates[:, members]
        ).T
        values = calibration.item_values(group, terms)
        blank.codes[members], seconds = _draw(rng, calibration.structure(group), values, theta)
        if blank.seconds is not None:
            blank.seconds[members] = seconds
    return blank


def _blank(calibration: Calibration, respondents: int | pd.DataFrame) -> Responses:
    """Return responses with the right items and covariates, in which every answer is missing."""
    layout, predictors = calibration.layout, calibration.predictors
    if isinstance(respondents, int | np.integer):
        if predictors.variables:
            raise ConfigError(
                f"This fit reads {', '.join(dict.fromkeys(predictors.variables))}. "
                "Give the respondents as a frame of their covariates."
            )
        count, ids, covariates = int(respondents), None, None
    else:
        covariates = respondents.rename_axis("id")
        count, ids = len(covariates), covariates.index
    if count < 1:
        raise ConfigError("Simulate at least one respondent.")
    shape, timed = (count, len(layout.items)), layout.trees and layout.trees.cut is not None
    properties = dict(predictors.effects.terms.properties) if predictors.effects else {}
    return Responses(
        np.full(shape, MISSING, np.int8),
        ids,
        layout.items,
        covariates=covariates,
        seconds=np.empty(shape) if timed else None,
        scales=layout.scales,
        item_properties={k: np.array(v) for k, v in properties.items() if k != ITEM},
    )


def _draw(
    rng: np.random.Generator, structure: Structure, values: Floats, theta: Floats
) -> tuple[np.ndarray, Floats]:
    """Draw the codes and the response times in seconds, each as respondents by items."""
    layout, link = structure.layout, structure.layout.family.link
    with np.errstate(divide="ignore"):  # A node that never varied always gives its one answer.
        easiness = (
            np.log(structure.constant_probabilities)
            if layout.trees
            else np.zeros(structure.observed.shape)
        )
    # The simulators get slope × θ, so that a slope of 0 or below needs no special case.
    signals = np.zeros((len(structure.blocks[0].dimensions), len(theta), *layout.has_node.shape))
    logits = np.zeros((len(layout.items), layout.categories))
    for block in structure.blocks:
        logits[block.items] = block.unconstrained(values)
        easiness[block.items, block.nodes] = link.easiness(
            block.observed, block.unconstrained(values)
        )
        for signal, d, slopes in zip(
            signals, block.dimensions, values[block.slope_index], strict=True
        ):
            signal[:, block.items, block.nodes] = theta[:, [d]] * slopes

    codes, seconds = np.empty(signals.shape[1:3], np.int8), np.empty(signals.shape[1:3])
    trees = layout.trees.by_item if layout.trees else (None,) * len(layout.items)
    kinds = list(zip(trees, layout.sizes.tolist(), strict=True))
    for tree, size in dict.fromkeys(kinds):
        items = np.flatnonzero([kind == (tree, size) for kind in kinds])
        nodes = [layout.nodes.index(node) for node in tree.nodes] if tree else [0]
        asymptotes = {k: 1 / (1 + np.exp(-logits[items, c])) for k, c in link.ASYMPTOTES.items()}
        of_items = signals[:, :, items][..., nodes], easiness[items][:, nodes, :size]
        drawn = layout.family.simulate(rng, GeneratingValues(tree, *of_items, asymptotes))
        codes[:, items] = drawn.codes
        seconds[:, items] = np.nan if drawn.seconds is None else drawn.seconds
    if not layout.trees:
        observed = structure.observed[:, 0]
        constant = observed.sum(axis=1) < 2
        codes[:, constant] = np.where(observed.any(axis=1), observed.argmax(axis=1), MISSING)[
            constant
        ]
    return codes, seconds
