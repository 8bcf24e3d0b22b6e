"""The part of a fit that says what was fitted, how well, and with what estimates."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from irtbook.core.responses import Responses, Scale
from irtbook.core.trees import ItemTrees, Tree
from irtbook.errors import ModelError, did_you_mean
from irtbook.models.estimation.calibration import Calibration, Convergence
from irtbook.models.likelihood.sample import Sample
from irtbook.models.results.estimates import all_item_columns, effect_table, estimate_columns
from irtbook.models.results.group import Arrays, Group
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.model import Model
from irtbook.models.specification.predictors import Regression
from irtbook.models.uncertainty.information import Uncertainty, uncertainty_of
from irtbook.numerics.arrays import Floats, Integers
from irtbook.numerics.workers import working

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Fitted:
    calibration: Calibration
    sample: Sample | None = None  # a loaded fit holds no responses
    threads: int = 1
    progress: bool | None = None

    # What was fitted

    @property
    def model(self) -> Model:
        return self._layout.model

    @property
    def method(self) -> str:
        return self.model.method

    @property
    def responses(self) -> Responses | None:
        """None in a loaded fit."""
        return self.sample.responses if self.sample else None

    @property
    def items(self) -> tuple[str, ...]:
        return self._layout.items

    @property
    def scales(self) -> tuple[Scale, ...]:
        return self._layout.scales

    @property
    def scale(self) -> Scale:
        """The one that every item has."""
        return self._layout.scale

    @property
    def trees(self) -> ItemTrees | None:
        return self._layout.trees

    @property
    def tree(self) -> Tree | ItemTrees | None:
        """The one that every item has, or else `trees`."""
        return self.trees.common if self.trees and not self.trees.mixed else self.trees

    @property
    def dimensions(self) -> tuple[str, ...]:
        return self._layout.dimensions

    @property
    def content(self) -> str:
        """The θ that is the trait and not a style; with several scales, the first one's."""
        return self._layout.content[0]

    @property
    def groups(self) -> tuple[str, ...]:
        """Their names, the reference first; empty without groups."""
        return self.calibration.predictors.groups

    @property
    def regression(self) -> Regression | None:
        return self.calibration.predictors.regression

    @property
    def person_by_item(self) -> bool:
        """Whether the item formula reads covariates."""
        effects = self.calibration.predictors.effects
        return bool(effects and effects.personal.any())

    @property
    def item_nodes(self) -> list[tuple[str, str, str]]:
        """The item, node and θ of whatever has parameters. Outside a tree the node is empty."""
        layout = self._layout
        varies = [p.structure.seen.sum(axis=2) > 1 for p in self.calibration.parameters.populations]
        return [
            (layout.items[item], layout.nodes[node], layout.dimensions[layout.theta_of[item, node]])
            for item, node in np.argwhere(np.any(varies, axis=0))
        ]

    @property
    def outcome_categories(self) -> Floats:
        """Items by outcomes: the mean code of the categories behind each, or NaN for none."""
        return self._layout.outcome_categories

    # How well

    @property
    def respondents(self) -> int:
        """Those who answered anything; with frequency weights, the people behind the rows."""
        return sum(self.calibration.sizes)

    @property
    def total_weight(self) -> float:
        return self.calibration.total_weight

    @property
    def digest(self) -> str:
        """Identifies what was predicted: log-likelihoods compare only where it is equal."""
        return self.calibration.digest

    @property
    def notes(self) -> tuple[str, ...]:
        """Whatever a reader must know, as sentences."""
        return self.calibration.notes

    @property
    def convergence(self) -> Convergence:
        return self.calibration.solution.convergence

    @property
    def loglik(self) -> float:
        return self.calibration.solution.loglik

    @property
    def log_prior(self) -> float:
        """Of the parameters that have a prior. `loglik` leaves it out."""
        return self.calibration.parameters.log_prior(self.vector)[0]

    @property
    def parameters(self) -> int:
        return self.calibration.parameters.size

    @property
    def effective_parameters(self) -> float:
        """With sampling weights, the sum of the parameters' design effects; else their number."""
        sampled = self.model.weighting == "sampling"
        return self._uncertainty.effective_parameters if sampled else self.parameters

    @property
    def aic(self) -> float:
        return 2 * self.parameters - 2 * self.loglik

    @property
    def bic(self) -> float:
        """With the respondents as the sample's size; glmer counts the answers."""
        return float(np.log(self.total_weight)) * self.parameters - 2 * self.loglik

    # Estimates

    def group(self, name: Any = None) -> Group:
        """One group's population and items.

        Args:
            name: As in `groups`, or as in the covariate. By default, the reference group.
        """
        return self.by_group[0 if name is None else self.calibration.predictors.position(name)]

    @cached_property
    def by_group(self) -> tuple[Group, ...]:
        """In the order of `groups`. Without groups there is one."""
        return tuple(Group(self.calibration, g) for g in range(len(self.calibration.sizes)))

    @property
    def arrays(self) -> Arrays:
        """The main estimates as arrays, which need no pandas."""
        return self.group().arrays

    @property
    def sd(self) -> pd.Series:
        """Of each θ, about its regression if there is one. With free slopes it is fixed at 1."""
        return self.group().sd

    @property
    def correlation(self) -> pd.DataFrame:
        return self.group().correlation

    @property
    def correlations(self) -> pd.Series:
        """Each pair once, named like "side:direction"."""
        return self.group().correlations

    @property
    def covariance(self) -> pd.DataFrame:
        return self.group().covariance

    @property
    def coefficients(self) -> pd.DataFrame:
        """The formula's columns by θs. The intercept puts the sample's mean at 0."""
        return self.group().coefficients

    @property
    def populations(self) -> pd.DataFrame:
        """Respondents, mean and SD, by group and θ."""
        import pandas as pd

        rows = [
            (group.name, theta, group.respondents, mean, sd)
            for group in self.by_group
            for theta, mean, sd in zip(self.dimensions, *group.arrays[:2], strict=True)
        ]
        columns = ["group", "theta", "respondents", "mean", "sd"]
        return pd.DataFrame(rows, columns=columns).set_index(columns[:2])

    @property
    def item_parameters(self) -> pd.DataFrame:
        """Slope, easiness and difficulty by item and node or category; by group too, if freed."""
        import pandas as pd

        return pd.DataFrame(all_item_columns(self.calibration))

    @property
    def item_effects(self) -> pd.DataFrame:
        """What each column of the item formula adds to the easiness, at each node of a tree."""
        import pandas as pd

        columns = [node or "easiness" for node in self._layout.nodes]
        if (effects := self.calibration.predictors.effects) is None:
            return pd.DataFrame(columns=columns, dtype=float)
        table = pd.DataFrame(effect_table(self.calibration), list(effects.terms.columns), columns)
        return table.dropna(how="all")

    def estimates(self, level: float = 0.95) -> pd.DataFrame:
        """Every estimate with its standard error and confidence interval.

        Args:
            level: The share of intervals that should hold the truth.
        """
        import pandas as pd

        table = pd.DataFrame(self._estimates(level))
        return table if self.groups else table.drop(columns="group")

    @property
    def vector(self) -> Floats:
        """The free parameters, as the optimiser holds them."""
        return self.calibration.vector

    @property
    def vector_covariance(self) -> Floats:
        return self._uncertainty.covariance

    def parameters_of(self, item: str, content_only: bool = False) -> Integers:
        """The places in `vector` that belong to this item alone.

        Args:
            item: Its name.
            content_only: Leave out skip and speed nodes, and slopes on other θs than the content.
        """
        if item not in self.items:
            raise ModelError(f"The fit has no item '{item}'.{did_you_mean(item, self.items)}")
        return self.calibration.parameters.of_item(self.items.index(item), content_only)

    @property
    def _layout(self) -> Layout:
        return self.calibration.layout

    def _estimates(self, level: float) -> dict[str, Any]:
        covariance = self.vector_covariance
        with working("Intervals", progress=False):
            return estimate_columns(self.calibration, covariance, level)

    @cached_property
    def _uncertainty(self) -> Uncertainty:
        assert self.sample is not None  # a loaded fit has this already
        with working("Standard errors", self.threads, self.progress) as workers:
            return uncertainty_of(self.calibration, self.sample.strata, workers)
