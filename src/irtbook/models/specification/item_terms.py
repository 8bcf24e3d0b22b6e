"""The design matrix of an item formula, which can use item properties and covariates."""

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

ITEM = "item"  # The name that a formula uses for the factor with one level for each item.
MAX_VALUES = 50_000_000  # The limit on the size of the design matrix.


@dataclass(frozen=True)
class ItemTerms:
    """An item formula, with what is needed to build its design matrix for any respondents.

    A *cell* is one combination of values of the covariates that the formula uses. The design has a
    row for each cell and item. A formula without covariates has a single cell.
    """

    design: Design
    properties: dict[str, list[Any]]  # the item properties used, and the items' names
    covariates: tuple[str, ...]

    @classmethod
    def learn(cls, formula: str, responses: Responses, contrasts: str = "treatment") -> Self:
        """Learn the formula's columns from the responses. They may be linearly dependent."""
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
        rows = responses.covariates[list(covariates)]
        # One respondent from each cell is enough, unless the formula calls a function such as
        # center(), whose mean must be taken over all the respondents.
        if "(" not in formula.replace("C(", "") or not covariates:
            rows = rows.iloc[_cells(rows)[1]]
        design = Design.learn(formula, _cross(rows, properties), contrasts, check_rank=False)
        if not design.columns:
            raise ConfigError(f"The item formula '{formula}' has no terms. Use '1' for none.")
        return cls(design, properties, covariates)

    @property
    def columns(self) -> tuple[str, ...]:
        return self.design.columns

    def matrix(self, responses: Responses) -> tuple[Integers, Floats]:
        """Return each respondent's cell, and the design as cells by items by columns."""
        for name in self.covariates:
            responses.covariate(name)
        rows = responses.covariates[list(self.covariates)]
        cells, examples = _cells(rows)
        return cells, self.at(rows.iloc[examples])

    def at(self, rows: pd.DataFrame) -> Floats:
        """Return the design for these rows of covariates, as rows by items by columns."""
        if len(rows) * len(self.properties[ITEM]) * len(self.columns) > MAX_VALUES:
            raise self._too_large()
        matrix = self.design.matrix(_cross(rows[list(self.covariates)], self.properties))
        return matrix.to_numpy().reshape(len(rows), -1, len(self.columns))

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
    """Return the variables of an item formula that are covariates of the respondents."""
    of_items, of_respondents = (
        {ITEM, *responses.item_property_names},
        set(responses.covariate_names),
    )
    names = formula_variables(formula, of_items | of_respondents)
    for name in names:
        if name not in of_items | of_respondents:
            raise DataError(
                f"The item formula needs '{name}', which is neither an item property nor a "
                f"covariate.{did_you_mean(name, of_items | of_respondents)} The item properties "
                f"are: {', '.join(responses.item_property_names) or 'none'}."
            )
        if name in of_items & of_respondents:
            raise DataError(f"'{name}' is both an item property and a covariate. Rename one.")
    return tuple(name for name in names if name in of_respondents)


def _cells(rows: pd.DataFrame) -> tuple[Integers, Integers]:
    """Return the cell of each row of covariates, and the first row in each cell."""
    cells: Integers = np.zeros(len(rows), np.intp)
    if len(rows.columns):
        by_cell = rows.groupby(list(rows.columns), sort=False, dropna=False, observed=True)
        cells = by_cell.ngroup().to_numpy()
    return cells, np.unique(cells, return_index=True)[1]


def _cross(rows: pd.DataFrame, properties: Mapping[str, list[Any]]) -> pd.DataFrame:
    """Return a frame with a row for each combination of a row of covariates and an item."""
    import pandas as pd

    items = pd.DataFrame(properties)
    crossed = rows.iloc[np.arange(len(rows)).repeat(len(items))].copy()
    for name, values in items.items():
        crossed[name] = np.tile(values.to_numpy(), len(rows))
    return crossed
