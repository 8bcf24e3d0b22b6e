"""The design matrix of the fixed effects in a model fitted by Laplace's approximation.

It has the item formula's columns for each node, then the latent regression's columns for each θ. A
decision is one respondent's binary response at one node of one item.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from irtbook.core.formulas import Design
from irtbook.errors import ModelError
from irtbook.models.likelihood.sample import Sample
from irtbook.models.specification.item_terms import ITEM, ItemTerms
from irtbook.models.specification.predictors import Regression
from irtbook.numerics.arrays import Flags, Floats, independent_columns

MAX_VALUES = 200_000_000  # The limit for the design matrix and for the Hessian's arrays.


class Effect(NamedTuple):
    """One fixed effect, which is one column of the design matrix."""

    kind: str  # "item_effect" or "coefficient"
    place: str  # the node or the θ
    column: str
    personal: bool  # whether it differs between respondents

    @property
    def label(self) -> tuple[str, str, str, str]:
        """The kind, θ, item and term that identify this effect in the table of estimates."""
        if self.kind == "coefficient":
            return self.kind, self.place, "", self.column
        return self.kind, "", self.place, self.column

    def __str__(self) -> str:
        return f"{self.column} at {self.place}" if self.place else self.column


@dataclass(frozen=True)
class FixedPart:
    """The fixed effects that can be estimated, and their design matrix."""

    formulas: tuple[Design | None, ItemTerms]  # the θs' formula, and the item formula
    effects: list[Effect]
    matrix: Floats  # the decisions reached, by effects
    typical: Floats  # items by nodes by effects, averaged over the respondents
    covariates: Floats  # respondents by the formula's columns, centred
    centre: dict[str, float]  # the mean of each of those columns
    dropped: list[Effect]  # effects that are linear combinations of earlier ones

    @classmethod
    def learn(cls, sample: Sample, reached: Flags) -> Self:
        """Build the design.

        `reached` marks the decisions made, as respondents by items by nodes.
        """
        layout, model = sample.layout, sample.layout.model
        responses, weights = sample.responses.take(sample.counted), sample.weights[sample.counted]
        formula = model.item_formula or ("1" if model.random_items else f"0 + {ITEM}")
        terms = ItemTerms.learn(formula, responses, model.contrasts)
        cell, by_cell = terms.matrix(responses)
        personal = (by_cell != by_cell[0]).any(axis=(0, 1))
        covariates, centre, design = np.zeros((len(responses), 0)), {}, None
        if model.formula is not None:
            regression = Regression.learn(model, responses.covariates, weights)
            design = regression.design
            given = design.matrix(responses.covariates).to_numpy()[:, 1:]
            covariates = given - regression.centre
            centre = dict(zip(design.columns[1:], regression.centre, strict=True))

        effects = [
            Effect("item_effect", node, column, bool(varies))
            for node in layout.nodes
            for column, varies in zip(terms.columns, personal, strict=True)
        ] + [Effect("coefficient", t, column, True) for t in layout.dimensions for column in centre]
        person, item, node = np.nonzero(reached)
        if len(person) * len(effects) > MAX_VALUES:
            raise ModelError(
                f"{len(person):,} decisions by {len(effects):,} effects are over the limit of "
                f"{MAX_VALUES:,} values for the method laplace. Use fewer terms, or mml."
            )
        nodes, thetas = np.eye(len(layout.nodes)), np.eye(len(layout.dimensions))
        parts = [
            nodes[node, :, None] * by_cell[cell[person], item, None],
            thetas[layout.theta_of[item, node], :, None] * covariates[person, None],
        ]
        matrix = np.hstack([part.reshape(len(person), -1) for part in parts])
        average = np.average(by_cell, axis=0, weights=np.bincount(cell, weights))
        typical = np.zeros((*reached.shape[1:], len(effects)))
        by_node = np.einsum("kl,ic->iklc", nodes, average)
        typical[..., : by_node[0, 0].size] = by_node.reshape(*reached.shape[1:], -1)

        kept = _identified(effects, matrix)
        dropped = [effect for effect, keep in zip(effects, kept, strict=True) if not keep]
        effects = [effect for effect in effects if effect not in dropped]
        matrix, typical = matrix[:, kept], typical[..., kept]
        return cls((design, terms), effects, matrix, typical, covariates, centre, dropped)


def _identified(effects: list[Effect], matrix: Floats) -> Flags:
    """Return which effects to keep so that the design matrix has full rank.

    An item effect that duplicates a coefficient of the latent regression is dropped. A coefficient
    is never dropped: if it is not identified, that is an error.
    """
    order = np.lexsort(([e.kind != "coefficient" for e in effects], [e.personal for e in effects]))
    gram = matrix.T @ matrix
    kept = np.empty(len(effects), bool)
    kept[order] = independent_columns(gram[np.ix_(order, order)])
    for effect, keep in zip(effects, kept, strict=True):
        if effect.kind == "coefficient" and not keep:
            raise ModelError(
                f"The effect of {effect.column} on '{effect.place}' cannot be told from the "
                "difficulty of the items that those respondents were given. Add common items, or "
                "remove that term from the formula."
            )
    return kept
