"""One group of a fit, or all its respondents where it has no groups."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from irtbook.core.responses import Scale
from irtbook.errors import ModelError, did_you_mean
from irtbook.models.estimation.calibration import Calibration
from irtbook.models.families.family import above_lowest
from irtbook.models.results.estimates import ItemValues, item_columns
from irtbook.numerics.arrays import Flags, Floats

if TYPE_CHECKING:
    import pandas as pd


class Arrays(NamedTuple):
    """Estimates that need no pandas. An item has NaN where it has no parameter."""

    mean: Floats  # by θ
    sd: Floats
    correlation: Floats
    covariance: Floats
    slope: Floats  # items by nodes in a tree; else by item
    easiness: Floats  # items by nodes in a tree; else items by categories but the lowest
    difficulty: Floats


@dataclass(frozen=True, eq=False, repr=False)
class Group:
    """A population, and the items as they work in it."""

    calibration: Calibration
    position: int

    def __repr__(self) -> str:
        return f"<Group {self.name}: {self.respondents:,} respondents>"

    @property
    def name(self) -> str:
        return (self.calibration.predictors.groups or ("all",))[self.position]

    @property
    def respondents(self) -> int:
        return self.calibration.sizes[self.position]

    @property
    def items(self) -> tuple[str, ...]:
        return self.calibration.layout.items

    @property
    def scales(self) -> tuple[Scale, ...]:
        return self.calibration.layout.scales

    @property
    def scale(self) -> Scale:
        """The one that every item has."""
        return self.calibration.layout.scale

    @property
    def dimensions(self) -> tuple[str, ...]:
        return self.calibration.layout.dimensions

    @cached_property
    def arrays(self) -> Arrays:
        calibration, layout = self.calibration, self.calibration.layout
        slope = np.full(layout.has_node.shape, np.nan)
        easiness, location = np.full((2, *slope.shape, layout.categories), np.nan)
        for block in calibration.structure(self.position).blocks:
            values = ItemValues.of(block, self._item_values)
            own, categories = np.nonzero(above_lowest(block.seen))
            places = block.items[own], block.nodes[own], categories
            slope[block.items, block.nodes] = values.slopes[0]
            easiness[places], location[places] = values.easiness, values.location
        sd, correlation = calibration.sd(self.position), calibration.correlation(self.position)
        return Arrays(
            calibration.mean(self.position),
            sd,
            correlation,
            correlation * np.outer(sd, sd),
            slope if layout.trees else slope[:, 0],
            easiness[..., 1:].reshape(len(slope), -1),
            (location / slope[..., None])[..., 1:].reshape(len(slope), -1),
        )

    @property
    def mean(self) -> pd.Series:
        """Of each θ, at the whole sample's mean covariates. The reference group's is 0."""
        return _series(self.arrays.mean, list(self.dimensions), "mean")

    @property
    def sd(self) -> pd.Series:
        """Of each θ, about any regression. With free slopes the reference group's is 1."""
        return _series(self.arrays.sd, list(self.dimensions), "sd")

    @property
    def correlation(self) -> pd.DataFrame:
        return _frame(self.arrays.correlation, self.dimensions, self.dimensions)

    @property
    def correlations(self) -> pd.Series:
        """Each pair once, named like "side:direction"."""
        pairs = self.to_dict()["correlations"]
        return _series(np.array(list(pairs.values())), list(pairs), "correlation")

    @property
    def covariance(self) -> pd.DataFrame:
        return _frame(self.arrays.covariance, self.dimensions, self.dimensions)

    @property
    def coefficients(self) -> pd.DataFrame:
        """The formula's columns by θs. The intercept makes it 0 at the sample's mean covariates."""
        if (regression := self.calibration.predictors.regression) is None:
            return _frame(np.zeros((0, len(self.dimensions))), (), self.dimensions)
        values = regression.original(self.calibration.whitened_coefficients(self.position))
        return _frame(values.T, regression.design.columns, self.dimensions)

    @property
    def item_parameters(self) -> pd.DataFrame:
        """Slope, easiness and difficulty, by item and node or by item and category."""
        import pandas as pd

        return pd.DataFrame(item_columns(self.calibration, self.position))

    def to_dict(self) -> dict[str, Any]:
        """The population, as plain data."""
        names, arrays = self.dimensions, self.arrays
        upper = zip(*np.triu_indices(len(names), 1), strict=True)
        return {
            "mean": dict(zip(names, arrays.mean.tolist(), strict=True)),
            "sd": dict(zip(names, arrays.sd.tolist(), strict=True)),
            "correlations": {
                f"{names[a]}:{names[b]}": arrays.correlation[a, b].item() for a, b in upper
            },
            "coefficients": self.coefficients.to_dict()
            if self.calibration.predictors.regression
            else {},
        }

    def probabilities(self, theta: Floats) -> Floats:
        """Points by items by outcomes, with 0 for an outcome that an item lacks.

        Args:
            theta: Points by θs.
        """
        points = np.asarray(theta, float)
        if points.ndim != 2 or points.shape[1] != len(self.dimensions):
            raise ModelError(f"Give a row for each point, with {', '.join(self.dimensions)}.")
        probabilities = self.calibration.structure(self.position).probabilities(
            self._item_values, points.T
        )
        return self.calibration.layout.along_paths(probabilities).transpose(2, 0, 1)

    def along(self, *moving: str, **held: float) -> Section:
        """For curves over some θs.

        Args:
            moving: The θs that the curves run along; by default the content.
            held: The values of the others; by default 0.
        """
        for name in (*moving, *held):
            if name not in self.dimensions:
                raise ModelError(
                    f"The fit has no θ '{name}'.{did_you_mean(name, self.dimensions)} "
                    f"It has {', '.join(self.dimensions)}."
                )
        moving = moving or tuple(t for t in self.calibration.layout.content if t not in held)
        values = np.array([held.get(name, 0.0) for name in self.dimensions])
        return Section(self, np.isin(self.dimensions, moving), values)

    def category_probabilities(self, theta: Floats) -> Floats:
        """θs by items by categories, along the content θ."""
        return self.along().category_probabilities(theta)

    @cached_property
    def _item_values(self) -> Floats:
        return self.calibration.item_values(self.position)


@dataclass(frozen=True)
class Section:
    """A fit along a line through its θs: what `analysis.curves` and `plots.curves` take."""

    group: Group
    moving: Flags
    held: Floats

    @property
    def items(self) -> tuple[str, ...]:
        return self.group.items

    @property
    def scales(self) -> tuple[Scale, ...]:
        return self.group.scales

    @property
    def scale(self) -> Scale:
        return self.group.scale

    def category_probabilities(self, theta: Floats) -> Floats:
        """θs by items by categories; behind a skip or speed node, of an answer that goes on."""
        trees = self.group.calibration.layout.trees
        if trees and not trees.keeps_categories:
            raise ModelError(
                "This tree gives several categories one path, so it has no category curves. "
                "Read its item parameters instead."
            )
        points = np.where(self.moving, np.asarray(theta)[:, None], self.held)
        sizes = np.array([scale.size for scale in self.scales])
        probabilities = self.group.probabilities(points)[..., : sizes.max()]
        probabilities = probabilities * (np.arange(sizes.max()) < sizes[:, None])
        return probabilities / np.maximum(probabilities.sum(axis=2, keepdims=True), 1e-300)


def _series(values: Floats, index: list[str], name: str) -> pd.Series:
    import pandas as pd

    return pd.Series(values, index, float, name, copy=True)


def _frame(values: Floats, index: tuple[str, ...], columns: tuple[str, ...]) -> pd.DataFrame:
    import pandas as pd

    return pd.DataFrame(values, list(index), list(columns), copy=True)
