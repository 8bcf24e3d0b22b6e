"""All the checks of one fit, gathered in one object."""

from functools import cached_property

import pandas as pd

from irtbook.analysis.checks.overall_fit import OverallFit, overall_fit_of
from irtbook.analysis.checks.residuals import Q3, PersonFit, Residuals
from irtbook.analysis.checks.s_x2 import s_x2_of
from irtbook.analysis.common.plottable import Plottable
from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.item_fit import ItemTables
from irtbook.core.responses import Responses
from irtbook.errors import ModelError
from irtbook.models import Fit


class Checks(Plottable):
    """The checks of a fit. Each is computed when it is first used, and they share their work.

    Attributes:
        overall: The result of the function `overall_fit`.
        s_x2: The result of the function `s_x2`. The attributes `item_fit`, `observed_and_expected`,
            `infit_outfit`, `q3` and `person_fit` likewise hold the results of those functions.
    """

    def __init__(self, implied: Implied) -> None:
        self._implied = implied

    @cached_property
    def overall(self) -> OverallFit:
        return overall_fit_of(self._implied)

    @cached_property
    def s_x2(self) -> pd.DataFrame:
        return s_x2_of(self._implied)

    @cached_property
    def item_fit(self) -> pd.DataFrame:
        return self._item_tables.tests()

    @cached_property
    def observed_and_expected(self) -> pd.DataFrame:
        return self._item_tables.shares()

    @cached_property
    def infit_outfit(self) -> pd.DataFrame:
        return self._residuals.infit_outfit()

    @cached_property
    def q3(self) -> Q3:
        return self._residuals.q3()

    @cached_property
    def person_fit(self) -> PersonFit:
        return self._residuals.person_fit()

    def __repr__(self) -> str:
        try:
            tests = self.s_x2
        # S-X² would take too long with so many different sets of answered items.
        except ModelError:
            tests = self.item_fit
        items = tests.join(self.infit_outfit[["infit", "outfit"]]).round(3)
        parts = self.overall, items.to_string(max_rows=40), self.q3, self.person_fit
        return "\n\n".join(map(str, parts))

    @cached_property
    def _residuals(self) -> Residuals:
        return Residuals(self._implied)

    @cached_property
    def _item_tables(self) -> ItemTables:
        return ItemTables(self._implied)


def check(fit: Fit, responses: Responses | None = None) -> Checks:
    """Check a fit as a whole, by item, by pair of items and by person. Also `fit.check()`.

    Args:
        fit: The fitted model to check.
        responses: The responses that it was fitted to. Only a fit loaded from a file needs them.

    Returns:
        A `Checks`, which prints a summary and has each check as an attribute.
    """
    return Checks(Implied(fit, responses))
