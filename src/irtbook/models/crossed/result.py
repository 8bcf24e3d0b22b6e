"""A fit by Laplace's approximation."""

from __future__ import annotations

from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np

from irtbook.core.responses import describe_scales
from irtbook.errors import ConfigError, ModelError
from irtbook.models.crossed.fitting import maximise_laplace
from irtbook.models.crossed.solution import CrossedSolution
from irtbook.models.estimation.calibration import Convergence
from irtbook.models.likelihood.sample import Sample
from irtbook.models.results.fit import Fit
from irtbook.models.results.summary import Summary, Table
from irtbook.models.scoring.scores import Scores
from irtbook.models.specification.layout import Layout
from irtbook.models.specification.model import METHODS
from irtbook.numerics.arrays import Floats

if TYPE_CHECKING:
    import pandas as pd

_TITLES = {
    "sd": "SDs of the θs",
    "correlation": "Correlations of the θs",
    "item_sd": "SDs of the items about their formula",
    "item_correlation": "Correlations of the items' residuals",
    "coefficient": "Coefficients",
    "item_effect": "Effects on easiness",
}


class CrossedFit(Fit, method="laplace"):
    """What `fit` gives with `random_items` or the method laplace.

    It has estimates, scores and a likelihood. Curves, checks and predictions need fixed items.
    """

    solution: CrossedSolution

    def __init__(
        self,
        solution: CrossedSolution,
        sample: Sample | None = None,
        threads: int = 1,
        progress: bool | None = None,
    ) -> None:
        vars(self).update(solution=solution, sample=sample, threads=threads, progress=progress)

    @property
    def calibration(self) -> NoReturn:
        """Whatever needs it is refused here."""
        raise ModelError(
            "A fit with random items or the method laplace has estimates, scores and a likelihood, "
            "but no curves, checks, predictions or simulator. For those, fit the model without "
            "`random_items` and `method`."
        )

    @property
    def groups(self) -> tuple[str, ...]:
        return ()

    @property
    def respondents(self) -> int:
        return self.solution.respondents

    @property
    def total_weight(self) -> float:
        return self.respondents

    @property
    def digest(self) -> str:
        return self.solution.digest

    @property
    def notes(self) -> tuple[str, ...]:
        return self.solution.notes

    @property
    def convergence(self) -> Convergence:
        return self.solution.convergence

    @property
    def loglik(self) -> float:
        return self.solution.loglik

    @property
    def parameters(self) -> int:
        return self.solution.parameters

    @cached_property
    def scores(self) -> Scores:
        """Laplace's approximation takes each posterior as normal, so means equal modes."""
        return self.solution.scores

    @property
    def sd(self) -> pd.Series:
        """Of each θ, about its regression if there is one."""
        return self._series("sd")

    @property
    def correlations(self) -> pd.Series:
        """Of the θs, each pair once, named like "side:direction"."""
        return self._series("correlation")

    @property
    def correlation(self) -> pd.DataFrame:
        import pandas as pd

        matrix = np.eye(len(self.dimensions))
        upper = np.triu_indices(len(matrix), 1)
        matrix[upper] = matrix.T[upper] = self.correlations
        return pd.DataFrame(matrix, list(self.dimensions), list(self.dimensions))

    @property
    def covariance(self) -> pd.DataFrame:
        return self.correlation * np.outer(self.sd, self.sd)

    @property
    def item_sd(self) -> pd.Series:
        """Of the items about their formula, at each node of a tree or as "easiness"."""
        return self._series("item_sd").rename({"": "easiness"})

    @property
    def item_correlations(self) -> pd.Series:
        """Of an item's residuals at two nodes of a tree."""
        return self._series("item_correlation")

    @property
    def coefficients(self) -> pd.DataFrame:
        """The formula's columns by θs. The intercept puts the sample's mean at 0."""
        import pandas as pd

        by_theta: dict[str, dict[str, float]] = {theta: {} for theta in self.dimensions}
        for each in sorted(self.solution.estimates, key=lambda each: each.term != "Intercept"):
            if each.kind == "coefficient":
                by_theta[each.theta][each.term] = each.estimate
        return pd.DataFrame(by_theta, dtype=float)

    @property
    def item_effects(self) -> pd.DataFrame:
        """What each column of the item formula adds to the easiness, at each node of a tree."""
        import pandas as pd

        values = {each[:4]: each.estimate for each in self.solution.estimates}
        by_node: dict[str, dict[str, float]] = {node: {} for node in self._layout.nodes}
        for effect in self.solution.effects:
            if effect.kind == "item_effect":
                by_node[effect.place][effect.column] = values[effect.label]
        return pd.DataFrame(by_node, dtype=float).rename(columns={"": "easiness"})

    @property
    def item_parameters(self) -> pd.DataFrame:
        """Easiness for the average respondent: what the formula explains, plus the residual."""
        import pandas as pd

        table = pd.DataFrame(self.solution.item_rows)
        easiness = table["explained"] + table.get("residual", 0)
        table = table.assign(slope=1.0, easiness=easiness, difficulty=-easiness)
        return table if any(self._layout.nodes) else table.drop(columns="node")

    def estimates(self, level: float = 0.95) -> pd.DataFrame:
        """Every estimate with its standard error and confidence interval.

        Args:
            level: The share of intervals that should hold the truth.
        """
        import pandas as pd

        if not 0 < level < 1:
            raise ConfigError(f"The level is {level}. Give a share, such as 0.95.")
        table = pd.DataFrame(self.solution.estimates)
        estimate = table["estimate"].to_numpy()
        z = NormalDist().inv_cdf((1 + level) / 2)
        margin = z * table["se"].to_numpy()
        # Items are few, and their SD's error grows with the SD, so its interval leans upwards.
        lean = (table["kind"] == "item_sd").to_numpy() * min(z / (2 * len(self.items)) ** 0.5, 0.95)
        below, above = estimate - margin / (1 + lean), estimate + margin / (1 - lean)
        is_sd, is_rho = (table["kind"].str.endswith(kind) for kind in ("sd", "correlation"))
        # A correlation's interval is that of an angle, so it stays within ±1.
        angle = np.arccos(np.clip(estimate, -1, 1))
        turn = margin / np.maximum(np.sin(angle), 1e-12)
        lower = np.where(is_rho, np.cos(np.minimum(angle + turn, np.pi)), below)
        upper = np.where(is_rho, np.cos(np.maximum(angle - turn, 0)), above)
        return table.assign(lower=np.where(is_sd, np.maximum(lower, 0), lower), upper=upper)

    def to_dict(self) -> dict[str, Any]:
        """The main results, as plain data."""
        totals = ("method", "respondents", "parameters", "loglik", "aic", "bic")
        series = ("sd", "correlations", "item_sd", "item_correlations")
        return {
            "model": self.model.to_config(),
            **{name: getattr(self, name) for name in totals},
            **{name: getattr(self, name).to_dict() for name in series},
            "coefficients": self.coefficients.to_dict() if self.model.formula else {},
            "item_effects": {n: c.dropna().to_dict() for n, c in self.item_effects.items()},
            "items": self.item_parameters.to_dict("records"),
            "convergence": asdict(self.convergence),
            "notes": list(self.notes),
        }

    def summary(self, standard_errors: bool = True) -> Summary:
        """Text that Jupyter shows as tables.

        Args:
            standard_errors: Whether to show them.
        """
        title = self._layout.family.title + " with random items" * self.model.random_items
        lines = [
            f"{title}, by {METHODS[self.method]}",
            f"{self.respondents:,} respondents, {len(self.items)} items on the scale "
            f"{describe_scales(self.items, self.scales)}, {self.parameters} parameters",
            f"Log-likelihood −{-self.loglik:,.2f}, AIC {self.aic:,.2f}, BIC {self.bic:,.2f}",
            f"Converged in {self.convergence.iterations} steps",
        ]
        tables: dict[str, Table] = {}
        for each in self.solution.estimates:
            shown = f"{each.estimate:z.3f}".replace("-", "−")
            shown += f" ({each.se:.3f})" * standard_errors
            heading = _TITLES[each.kind] + ", with standard errors" * standard_errors
            column = (each.kind != "sd" and (each.theta or each.item)) or "estimate"
            tables.setdefault(heading, {}).setdefault(each.term or "easiness", {})[column] = shown
        return Summary(lines, tables, list(self.notes))

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary().html

    def save(self, path: str | Path) -> None:
        """Write an NPZ file with the scores and standard errors, but no responses.

        Args:
            path: The file, which is replaced.
        """
        self.solution.save(path, self.to_dict())

    @classmethod
    def _to(cls, sample: Sample, threads: int, progress: bool | None) -> Fit:
        return cls(maximise_laplace(sample, progress), sample, threads, progress)

    @classmethod
    def _load(cls, path: str | Path) -> Fit:
        return cls(CrossedSolution.load(path))

    @property
    def _layout(self) -> Layout:
        return self.solution.layout

    @cached_property
    def _reliability(self) -> Floats:
        return np.array(self.solution.reliability)

    def _series(self, kind: str) -> pd.Series:
        import pandas as pd

        found = {e.term: e.estimate for e in self.solution.estimates if e.kind == kind}
        return pd.Series(found, dtype=float, name=kind)
