"""What describes the respondents and the items: covariates and item properties."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from irtbook.data.formats.measures import read_covariate
from irtbook.data.formats.side_files import read_property_file
from irtbook.data.formats.table import Log, Table
from irtbook.data.reading.columns import Columns, match
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import fold
from irtbook.errors import ConfigError, DataError

Values = dict[str, NDArray[Any]]


class Describer:
    """Reads the columns that were named, those that a formula needs, and the Warehouse's own."""

    def __init__(
        self,
        table: Table,
        columns: Columns,
        settings: Settings,
        log: Log,
        root: Path,
        variables: Sequence[str],
    ) -> None:
        self.table, self.settings, self.log = table, settings, log
        given = settings.item_properties
        self.file = root / given if isinstance(given, str) else None
        listed = [] if given is None or self.file else settings.columns("item_properties", given)
        if listed and columns.item is None:
            raise ConfigError(
                f"{table.path} is wide, so {settings.say('item_properties')} names a file: one "
                "with a row for each item, and a column for each property."
            )
        needed = [*(settings.covariates or ()), *filter(None, (settings.groups, settings.weights))]
        self.covariates = list(dict.fromkeys(match(needed, table.header, table.path, "column")))
        self.properties = match(listed, table.header, table.path, "column")
        named = {*self.covariates, *self.properties}
        self.variables = [name for name in variables if name not in {"item", *named}]
        self.unasked = [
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
        return [*self.covariates, *self.properties, *self.unasked, *variables]

    def describe(
        self,
        rows: pd.DataFrame,
        ids: pd.Index,
        items: Sequence[str],
        person: NDArray[Any] | None = None,
        item: NDArray[Any] | None = None,
    ) -> tuple[Values, Values]:
        """By respondent and by item. In a long file, `person` and `item` place each row."""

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
        for name in self.unasked:
            of_items = fold(name).startswith("itemcov_")
            try:
                if of_items:
                    properties[name] = by_item(name)
                else:
                    covariates[name] = by_person(name)
            except DataError:  # nobody asked for it, so it must not stop the analysis
                key = self.settings.say("item_properties" if of_items else "covariates")
                self.log.notes.append(f"{name} was left out. Name it in {key} to see why.")
        covariates |= {name: by_person(name) for name in self.covariates}
        for name in (name for name in self.variables if name not in properties):
            self.table.position(name)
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
        """A column of a long file, given in any or all of a person's or an item's rows."""
        given = ~pd.isna(values)
        result = np.full(len(names), np.nan, values.dtype)
        result[owner[given]] = values[given]
        differs = given & (result[owner] != values)
        if differs.any():
            row, of_items = differs.argmax(), names.name == "item"
            key = self.settings.say("item_properties" if of_items else "covariates")
            raise DataError(
                f"{self.table.path}, row {column.index[row]}: {column.name} is both {values[row]} "
                f"and {result[owner[row]]} for {names.name} {names[owner[row]]}. Correct the file, "
                f"or take it out of {key}, which describe {'items' if of_items else 'respondents'}."
            )
        return result
