"""All the checks of one fit, gathered in one object."""

from functools import cached_property

import pandas as pd

from irtbook.analysis.checks.chance import Chance, chance_of
from irtbook.analysis.checks.overall_fit import OverallFit, overall_fit_of
from irtbook.analysis.checks.residuals import Q3, PersonFit, Residuals
from irtbook.analysis.checks.s_x2 import s_x2_of
from irtbook.analysis.classical.correlations import ParallelAnalysis, parallel_analysis_of
from irtbook.analysis.common import reasons
from irtbook.analysis.common.design_effects import FEWEST_DEGREES_OF_FREEDOM
from irtbook.analysis.common.plottable import Plottable
from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.item_fit import ItemTables
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, DataError, ModelError
from irtbook.models import Fit

_JUDGED = ("overall", "srmsr", "s_x2", "item_fit", "q3", "dimensions")


class Checks(Plottable):
    """The checks of a fit. Each is computed when it is first used, and they share their work.

    Attributes:
        overall: The result of the function `overall_fit`.
        s_x2: The result of the function `s_x2`. The attributes `item_fit`, `observed_and_expected`,
            `infit_outfit`, `q3` and `person_fit` likewise hold the results of those functions.
        dimensions: The result of `parallel_analysis` with this fit.
        chance: What the residual correlations would be if the model were true, by simulation. It
            has their mean `srmsr`, and `srmsr_limit`, which one sample in 20 exceeds.
        dependent_pairs: The table `q3.pairs` with two more columns. If the model is true, some
            pair's `adjusted` exceeds its `chance` in one sample in 20. `beyond_chance` flags those.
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

    @cached_property
    def dimensions(self) -> ParallelAnalysis:
        return parallel_analysis_of(self._implied)

    @cached_property
    def chance(self) -> Chance:
        return chance_of(self._implied, self._residuals.design_effect())

    @cached_property
    def dependent_pairs(self) -> pd.DataFrame:
        return self.chance.beside(self.q3)

    def cannot_judge(self, name: str) -> reasons.Reason | None:
        """Return why a check has no valid result, as a `code` and a `sentence`, or None if it has.

        Args:
            name: "overall", "srmsr", "s_x2", "item_fit", "q3" or "dimensions".
        """
        if name not in _JUDGED:
            raise ConfigError(f"There is no check '{name}'. Choose from {', '.join(_JUDGED)}.")
        trees = self._implied.fit.trees
        if name == "item_fit" and trees and not trees.keeps_categories:
            return reasons.MERGED_CATEGORIES
        try:
            return self._reason(name)
        except ModelError:  # The check refused to do so much work.
            return reasons.TOO_MUCH_WORK
        except DataError:  # No two items have a correlation.
            return reasons.TOO_FEW_ITEMS

    def __repr__(self) -> str:
        use_item_fit = self.cannot_judge("s_x2") and not self.cannot_judge("item_fit")
        tests = self.item_fit if use_item_fit else self.s_x2
        items = tests.join(self.infit_outfit[["infit", "outfit"]]).round(3)
        shown = items.drop(columns="reason", errors="ignore").to_string(max_rows=40)
        return "\n\n".join(map(str, (self.overall, shown, self.q3, self.person_fit)))

    def _reason(self, name: str) -> reasons.Reason | None:
        if name in ("overall", "dimensions"):
            return getattr(self, name).reason
        if name in ("srmsr", "s_x2") and self._implied.selection.reason:
            return self._implied.selection.reason
        if (design := self._implied.contrasts) and design.df < FEWEST_DEGREES_OF_FREEDOM:
            return reasons.TOO_FEW_CLUSTERS
        if name in ("s_x2", "item_fit"):
            if getattr(self, name)["p_value"].notna().any():
                return None
            return self._implied.selection.reason or reasons.TOO_FEW_ANSWERS
        # A model can reproduce three correlations even if it is false.
        return reasons.TOO_FEW_ITEMS if len(self.q3.pairs) <= 3 else self.chance.reason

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
