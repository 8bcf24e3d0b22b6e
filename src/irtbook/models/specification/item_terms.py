"""The design of an item formula: item properties, and their interactions with covariates."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from irtbook.core.formulas import Design, formula_variables
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, DataError, ModelError, did_you_mean
from irtbook.numerics.arrays import Floats, Integers

if TYPE_CHECKING:
    import pandas as pd

ITEM = "item"  # in a formula, the items themselves
MAX_VALUES = 50_000_000  # in the design


@dataclass(frozen=True)
class ItemTerms:
    """A formula learnt on the crossing of the items with the *cells*.

    A cell is one combination of the covariates that the formula reads. Without any, there is one.
    """

    design: Design
    properties: dict[str, list[Any]]  # those that it reads, and the items' names
    covariates: tuple[str, ...]

    @classmethod
    def learn(cls, formula: str, responses: Responses, contrasts: str = "treatment") -> Self:
        """Columns may follow from one another: see `independent_columns`."""
        import pandas as pd

        covariates = formula_covariates(formula, responses)
        properties: dict[str, list[Any]] = {ITEM: list(responses.items)}
        for name in formula_variables(formula, responses.item_property_names):
            if name in responses.item_property_names and name != ITEM:
                values = responses.item_properties[name]
                if values.isna().any():
                    raise DataError(
                        f"The item property '{name}' is missing for {values.isna().idxmax()}. "
                        "Give it a value, or leave the item out."
                    )
                properties[name] = (
                    values if pd.api.types.is_numeric_dtype(values) else values.astype(str)
                ).tolist()
        people = responses.covariates[list(covariates)]
        # Every respondent counts in a mean that center() subtracts, and not every cell.
        if "(" not in formula.replace("C(", "") or not covariates:
            people = people.iloc[_cells(people)[1]]
        design = Design.learn(formula, _cross(people, properties), contrasts, check_rank=False)
        if not design.columns:
            raise ConfigError(f"The item formula '{formula}' has no terms. Use '1' for none.")
        return cls(design, properties, covariates)

    @property
    def columns(self) -> tuple[str, ...]:
        return self.design.columns

    def matrix(self, responses: Responses) -> tuple[Integers, Floats]:
        """Each respondent's cell, and the design as cells by items by columns."""
        for name in self.covariates:
            responses.covariate(name)
        people = responses.covariates[list(self.covariates)]
        cells, examples = _cells(people)
        return cells, self.at(people.iloc[examples])

    def at(self, people: pd.DataFrame) -> Floats:
        """The design as these rows of covariates, by items, by columns."""
        if len(people) * len(self.properties[ITEM]) * len(self.columns) > MAX_VALUES:
            raise self._too_large()
        matrix = self.design.matrix(_cross(people[list(self.covariates)], self.properties))
        return matrix.to_numpy().reshape(len(people), -1, len(self.columns))

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"design": self.design.to_dict()}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        design = Design.from_dict(saved["design"])
        return cls(design, saved["properties"], tuple(saved["covariates"]))

    def _too_large(self) -> ModelError:
        return ModelError(
            f"The item formula '{self.design.formula}' makes a design of over {MAX_VALUES:,} "
            "values. Round its covariates, or use fewer terms."
        )


def formula_covariates(formula: str, responses: Responses) -> tuple[str, ...]:
    """The names in an item formula that are the respondents' and not the items'."""
    of_items, of_people = {ITEM, *responses.item_property_names}, set(responses.covariate_names)
    names = formula_variables(formula, of_items | of_people)
    for name in names:
        if name not in of_items | of_people:
            raise DataError(
                f"The item formula needs '{name}', which is neither an item property nor a "
                f"covariate.{did_you_mean(name, of_items | of_people)} The item properties are: "
                f"{', '.join(responses.item_property_names) or 'none'}."
            )
        if name in of_items & of_people:
            raise DataError(f"'{name}' is both an item property and a covariate. Rename one.")
    return tuple(name for name in names if name in of_people)


def _cells(people: pd.DataFrame) -> tuple[Integers, Integers]:
    """Each respondent's cell, and the first respondent of each."""
    cells: Integers = np.zeros(len(people), np.intp)
    if len(people.columns):
        by_cell = people.groupby(list(people.columns), sort=False, dropna=False, observed=True)
        cells = by_cell.ngroup().to_numpy()
    return cells, np.unique(cells, return_index=True)[1]


def _cross(people: pd.DataFrame, properties: Mapping[str, list[Any]]) -> pd.DataFrame:
    """A row for each of these respondents and each item."""
    import pandas as pd

    items = pd.DataFrame(properties)
    crossed = people.iloc[np.arange(len(people)).repeat(len(items))].copy()
    for name, values in items.items():
        crossed[name] = np.tile(values.to_numpy(), len(people))
    return crossed
