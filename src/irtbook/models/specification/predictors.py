"""The predictors of a model: its groups, its latent regression and its item formula."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from irtbook.core.formulas import Design, formula_variables
from irtbook.core.responses import MISSING, Responses
from irtbook.errors import ConfigError, DataError, ModelError, did_you_mean
from irtbook.models.specification.item_terms import ItemTerms, formula_covariates
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.model import Model
from irtbook.numerics.arrays import Flags, Floats, Integers, independent_columns

if TYPE_CHECKING:
    import pandas as pd

MAX_GROUPS = 200
MAX_CELLS = 500  # Each cell of an item formula needs an integration of its own.


@dataclass(frozen=True)
class Regression:
    """The design of the latent regression, which is centred and whitened for the optimiser.

    Centring makes the regression's prediction average 0 over the sample.
    """

    design: Design
    centre: Floats
    whitening: Floats

    @classmethod
    def learn(cls, model: Model, covariates: pd.DataFrame, weights: Floats) -> Self:
        design = Design.learn(str(model.formula), covariates, model.contrasts)
        if design.columns[:1] != ("Intercept",) or len(design.columns) == 1:
            raise ModelError(
                f"The formula '{model.formula}' needs its intercept and at least one covariate. "
                "Remove any '0 +' or '- 1'."
            )
        matrix = design.matrix(covariates).to_numpy()[:, 1:]
        centre = np.average(matrix, axis=0, weights=weights)
        root = np.linalg.qr((matrix - centre) * np.sqrt(weights / weights.sum())[:, None], "r")
        whitening = np.linalg.inv(root).T
        # Scale each column into ±1, so that no θ changes by more than a coefficient does.
        whitening /= np.abs(whitening @ (matrix - centre).T).max(axis=1, keepdims=True)
        return cls(design, centre, whitening)

    def whiten(self, covariates: pd.DataFrame) -> Floats:
        """Return the centred and whitened design, as columns by respondents."""
        return self.whitening @ (self.design.matrix(covariates).to_numpy()[:, 1:] - self.centre).T

    def original(self, coefficients: Floats) -> Floats:
        """Convert whitened coefficients to θs by the design's columns, with the intercept first."""
        slopes = coefficients @ self.whitening
        return np.column_stack([-slopes @ self.centre, slopes])


@dataclass(frozen=True)
class ItemRegression:
    """The regression of easiness on an item formula, and which columns have a coefficient."""

    terms: ItemTerms
    kept: Flags  # nodes by columns: those that are linearly independent of earlier columns
    personal: Flags  # the columns that differ between respondents
    magnitude: Floats  # each column's largest size, by which it is divided for the optimiser
    typical: Floats  # items by columns, averaged over the respondents


@dataclass(frozen=True)
class PredictorValues:
    """Each respondent's group, covariates and cell of the item formula.

    A respondent whose values are unknown is treated as an average member of the reference group.
    """

    group: Integers
    covariates: Floats  # whitened: columns by respondents
    cell: Integers
    terms: Floats | None  # cells by items by the item formula's columns


@dataclass(frozen=True)
class Predictors:
    """The groups and formulas of a model, as they were learnt from the fitted sample."""

    covariate: str | None = None  # the name of the covariate that defines the groups
    groups: tuple[str, ...] = ()  # the reference first
    regression: Regression | None = None
    effects: ItemRegression | None = None

    @classmethod
    def learn(
        cls, layout: Layout, responses: Responses, outcomes: Integers, weights: Floats
    ) -> Predictors:
        """Learn the groups and the formulas' columns. Pass only the respondents who are fitted."""
        model, regression = layout.model, None
        if model.formula is not None:
            regression = Regression.learn(model, responses.covariates, weights)
        predictors = cls(model.groups, _groups(model, responses), regression)
        if model.item_formula is None:
            return predictors
        predictor_values = predictors.read(responses, np.ones(len(responses), bool))
        effects = _effects(layout, responses, outcomes, weights, predictor_values)
        return cls(model.groups, predictors.groups, regression, effects)

    @property
    def columns(self) -> int:
        """The number of columns of the latent regression, not counting its intercept."""
        return len(self.regression.centre) if self.regression else 0

    @property
    def variables(self) -> list[str]:
        """The names of the covariates that the model uses."""
        names = [self.covariate] if self.covariate else []
        names += self.regression.design.variables if self.regression else ()
        return names + list(self.effects.terms.covariates if self.effects else ())

    def where(self, group: int) -> str:
        """Return words such as " where gender is 2", or "" for `ALL` or a fit without groups."""
        return (
            f" where {self.covariate} is {self.groups[group]}" if self.groups and group >= 0 else ""
        )

    def position(self, group: Any) -> int:
        """Return the position of a group, given its name or its value in the covariate."""
        name = label(group)
        if name not in self.groups:
            known = f"The groups are {', '.join(self.groups)}." if self.groups else "It has none."
            raise ModelError(
                f"The fit has no group '{name}'.{did_you_mean(name, self.groups)} {known}"
            )
        return self.groups.index(name)

    def read(self, responses: Responses, present: Flags) -> PredictorValues:
        """Return the predictors' values for any respondents.

        Only those marked in `present` must have covariates. The others' groups are used if known.
        """
        group, cell = np.zeros((2, len(responses)), np.intp)
        covariates, terms = np.zeros((self.columns, len(responses))), None
        if self.covariate is not None:
            responses.covariate(self.covariate)
            values = responses.covariates[self.covariate]
            numbers, found = values.factorize()
            known = {name: position for position, name in enumerate(self.groups)}
            group = np.array([*(known.get(label(value), -1) for value in found), -1])[numbers]
            if (unknown := present & (group < 0)).any():
                raise DataError(
                    f"The {self.covariate} '{values[unknown].iloc[0]}' (id "
                    f"{values.index[unknown][0]}) was not among the groups fitted: "
                    f"{', '.join(self.groups)}. Recode it, or refit."
                )
            group = np.maximum(group, 0)
        if self.regression and present.any():
            covariates[:, present] = self.regression.whiten(responses.covariates[present])
        if self.effects:
            terms = self.effects.typical[None]
            if self.effects.personal.any() and present.any():
                cell[present], terms = self.effects.terms.matrix(responses.take(present))
        return PredictorValues(group, covariates, cell, terms)


def variables_of(model: Model, responses: Responses) -> list[str]:
    """Return the names of the covariates that a model will use, before it is fitted."""
    names = [model.groups] if model.groups else []
    if model.formula is not None:
        names += formula_variables(model.formula, responses.covariate_names)
    if model.item_formula is not None:
        names += formula_covariates(model.item_formula, responses)
    return names


def label(value: Any) -> str:
    """Return a group's name. Both 1 and 1.0 give "1", as missing values turn integers to floats."""
    whole = isinstance(value, float | np.floating) and float(value).is_integer()
    return str(int(value) if whole else value)


def _groups(model: Model, responses: Responses) -> tuple[str, ...]:
    """Return the names of the groups, with the reference group first."""
    if model.groups is None:
        return ()
    values = responses.covariates[model.groups].astype(object).factorize(sort=True)[1]
    names = list(dict.fromkeys(map(label, values)))
    if len(names) < 2:
        raise DataError(f"Everyone has the same {model.groups}, so there are no groups to compare.")
    if len(names) > MAX_GROUPS:
        raise ModelError(
            f"{model.groups} has {len(names):,} values, and the limit is {MAX_GROUPS} groups. "
            "Merge some, or put it in `formula` if it is a quantity."
        )
    reference = names[0] if model.reference is None else label(model.reference)
    if reference not in names:
        raise ConfigError(
            f"The reference '{reference}' is no {model.groups}.{did_you_mean(reference, names)} "
            f"The groups are {', '.join(names)}."
        )
    return reference, *(name for name in names if name != reference)


def _effects(
    layout: Layout,
    responses: Responses,
    outcomes: Integers,
    weights: Floats,
    predictor_values: PredictorValues,
) -> ItemRegression:
    """Learn the item formula, and find which of its columns are identified at each node."""
    model = layout.model
    terms = ItemTerms.learn(str(model.item_formula), responses, model.contrasts)
    cell, design = terms.matrix(responses)
    if len(design) > MAX_CELLS:
        raise ModelError(
            f"The item formula's covariates ({', '.join(terms.covariates)}) take {len(design):,} "
            f"sets of values, and the limit is {MAX_CELLS}. Round them, move terms without an "
            "item property to `formula`, or use `method: laplace`."
        )
    magnitude = np.maximum(np.abs(design).max(axis=(0, 1)), 1e-300)
    scaled = design / magnitude
    # The groups' means and the regression come first: a term that repeats them is dropped.
    others = np.arange(1, predictor_values.group.max() + 1)[:, None]
    earlier = np.vstack([predictor_values.group == others, predictor_values.covariates])
    items, kept = np.arange(len(layout.items)), []
    for node in range(len(layout.nodes)):
        reached = layout.codes(outcomes, items, np.full(len(items), node)) != MISSING
        gram = np.zeros((len(earlier) + len(magnitude),) * 2)
        first, last = slice(len(earlier)), slice(len(earlier), None)
        gram[first, first] = (earlier * reached.sum(axis=0)) @ earlier.T
        for number, matrix in enumerate(scaled):
            here = reached[:, cell == number]
            gram[last, last] += (matrix.T * here.sum(axis=1)) @ matrix
            gram[last, first] += matrix.T @ (here @ earlier[:, cell == number].T)
        gram[first, last] = gram[last, first].T
        kept.append(independent_columns(gram)[last])
    typical = np.average(design, axis=0, weights=np.bincount(cell, weights))
    personal = (design != design[0]).any(axis=(0, 1))
    return ItemRegression(terms, np.array(kept), personal, magnitude, typical)
