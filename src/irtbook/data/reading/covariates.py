"""Reads covariates, which describe respondents, and item properties, which describe items."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.data.formats.numeric import read_covariate
from irtbook.data.formats.side_files import read_property_file
from irtbook.data.formats.table import ReadingLog, Table
from irtbook.data.reading.columns import Columns, match_names
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import fold
from irtbook.errors import ConfigError, DataError

Values = dict[str, NDArray[Any]]


class CovariateReader:
    """Chooses and reads the columns of covariates and item properties.

    It reads the columns that the settings name or a formula uses. By default it also reads those
    that start with cov_ or itemcov_, as in tables of the Item Response Warehouse.
    """

    def __init__(
        self,
        table: Table,
        columns: Columns,
        settings: Settings,
        log: ReadingLog,
        root: Path,
        variables: Sequence[str],
    ) -> None:
        self.table, self.settings, self.log = table, settings, log
        given = settings.item_properties
        self.file = root / given if isinstance(given, str) else None
        listed = (
            [] if given is None or self.file else settings.expand_ranges("item_properties", given)
        )
        if listed and columns.item is None:
            raise ConfigError(
                f"{table.path} is wide, so {settings.show('item_properties')} names a file: one "
                "with a row for each item, and a column for each property."
            )
        with_a_role = settings.groups, settings.weights, settings.clusters, settings.strata
        needed = [*(settings.covariates or ()), *filter(None, with_a_role)]
        self.covariates = list(
            dict.fromkeys(match_names(needed, table.header, table.path, "column"))
        )
        self.properties = match_names(listed, table.header, table.path, "column")
        named = {*self.covariates, *self.properties}
        self.variables = [name for name in variables if name not in {"item", *named}]
        self.prefixed = [
            name
            for name in table.header
            if name not in {*named, *self.variables}
            and (
                (settings.covariates is None and fold(name).startswith("cov_"))
                or (given is None and columns.item and fold(name).startswith("itemcov_"))
            )
        ]

    @property
    def names(self) -> list[str]:
        """The columns to load."""
        variables = filter(self.table.has, self.variables)
        return [*self.covariates, *self.properties, *self.prefixed, *variables]

    def read(
        self,
        rows: pd.DataFrame,
        ids: pd.Index,
        items: Sequence[str],
        person: NDArray[Any] | None = None,
        item: NDArray[Any] | None = None,
    ) -> tuple[Values, Values]:
        """Returns the covariates and the item properties, each as arrays by name.

        For a long file, `person` and `item` give each row's position in `ids` and `items`. A
        formula's variable is a covariate if it is constant within respondents, and otherwise an
        item property.
        """

        def by_person(name: str) -> NDArray[Any]:
            values = read_covariate(self.table, rows[name], self.settings, self.log)
            return values if person is None else self._constant(values, rows[name], person, ids)

        def by_item(name: str) -> NDArray[Any]:
            values = read_covariate(self.table, rows[name], self.settings, self.log)
            assert item is not None
            return self._constant(values, rows[name], item, pd.Index(items, name="item"))

        covariates, properties = {}, {name: by_item(name) for name in self.properties}
        if self.file:
            properties = read_property_file(self.file, items, self.settings, self.log)
        for name in self.prefixed:
            of_items = fold(name).startswith("itemcov_")
            try:
                if of_items:
                    properties[name] = by_item(name)
                else:
                    covariates[name] = by_person(name)
            except DataError:  # The user did not ask for this column, so it must not stop the run.
                key = self.settings.show("item_properties" if of_items else "covariates")
                self.log.notes.append(f"{name} was left out. Name it in {key} to see why.")
        covariates |= {name: by_person(name) for name in self.covariates}
        for name in (name for name in self.variables if name not in properties):
            self.table.position(name)  # This raises if the file has no such column.
            try:
                covariates[name] = by_person(name)
            except DataError:
                if item is None:
                    raise
                properties[name] = by_item(name)
        return covariates, properties

    def _constant(
        self, values: NDArray[Any], column: pd.Series, owner: NDArray[Any], names: pd.Index
    ) -> NDArray[Any]:
        """Returns a long file's column as one value per respondent or item, or raises if it varies.

        `owner` gives each row's position in `names`. The value may be blank in some of the rows.
        """
        given = ~pd.isna(values)
        result = np.full(len(names), np.nan, values.dtype)
        result[owner[given]] = values[given]
        differs = given & (result[owner] != values)
        if differs.any():
            row, of_items = differs.argmax(), names.name == "item"
            key = self.settings.show("item_properties" if of_items else "covariates")
            raise DataError(
                f"{self.table.path}, row {column.index[row]}: {column.name} is both {values[row]} "
                f"and {result[owner[row]]} for {names.name} {names[owner[row]]}. Correct the file, "
                f"or take it out of {key}, which describe {'items' if of_items else 'respondents'}."
            )
        return result
