"""The draws from the Bayesian 2PL, with the data and the model that gave them."""

import html
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import xarray as xr
from scipy.special import expit

from irtbook.bayes import storage
from irtbook.bayes.diagnostics import Diagnostics
from irtbook.bayes.likelihood import AnswerBlock
from irtbook.bayes.model import Model
from irtbook.bayes.observed import Observed
from irtbook.bayes.recoding import SMALLEST_GROUP, to_contrasts, without_small_groups
from irtbook.core.responses import Responses, Scale
from irtbook.errors import ConfigError, DataError
from irtbook.numerics.arrays import Floats

_DIMENSIONS = {"difficulty": ["item"], "log_slope": ["item"], "coefficients": ["term"]}


@dataclass(frozen=True, eq=False, repr=False)
class Posterior:
    """Draws from the posterior of the Bayesian 2PL.

    Every parameter is an xarray over `chain` and `draw`, so arithmetic on it is done draw by draw.
    """

    model: Model
    observed: Observed
    draws: xr.Dataset
    diagnostics: Diagnostics
    seed: int

    @property
    def responses(self) -> Responses:
        """The responses of the people who are in the model."""
        return self.observed.responses

    @property
    def items(self) -> tuple[str, ...]:
        return self.responses.items

    @property
    def scale(self) -> Scale:
        return self.responses.scale

    @property
    def scales(self) -> tuple[Scale, ...]:
        return self.responses.scales

    @property
    def difficulty(self) -> xr.DataArray:
        """Each item's difficulty: the ability at which a 1 is as likely as a 0."""
        return self.draws["difficulty"]

    @property
    def slope(self) -> xr.DataArray:
        """Each item's slope: how much the log odds of a 1 rise with one unit of ability."""
        return xr.ufuncs.exp(self.draws["log_slope"]).rename("slope")

    discrimination = slope  # Both names are in common use.

    @property
    def easiness(self) -> xr.DataArray:
        """Each item's log odds of a 1 at ability 0, which is the d in slope · ability + d."""
        return (-self.slope * self.difficulty).rename("easiness")

    @property
    def coefficients(self) -> xr.DataArray:
        """The formula's coefficients, in the model's `contrasts`. `draws` has sum contrasts."""
        matrix = to_contrasts(self.model, self.observed) if self.model.formula else pd.DataFrame()
        values = self.draws["coefficients"].values @ matrix.to_numpy(float).T
        return self.label(values, "coefficients", term=list(matrix.index))

    def estimates(self, level: float = 0.95) -> pd.DataFrame:
        """Return a table like `Fit.estimates`, with posterior means (`estimate`) and SDs (`se`).

        Args:
            level: The probability of the central credible intervals, from `lower` to `upper`.
        """
        if not 0 < level < 1:
            raise ConfigError(f"The level is {level}. Give a share, such as 0.95.")
        kinds = {"coefficient": self.coefficients, "slope": self.slope}
        rows = []
        for kind, draws in (
            kinds | {"easiness": self.easiness, "difficulty": self.difficulty}
        ).items():
            for name, values in zip(draws[draws.dims[2]].values, draws.values.T, strict=True):
                item, term = ("", name) if kind == "coefficient" else (name, "")
                interval = np.quantile(values, [(1 - level) / 2, (1 + level) / 2])
                rows.append(
                    [kind, "theta", item, term, values.mean(), values.std(ddof=1), *interval]
                )
        columns = ["kind", "theta", "item", "term", "estimate", "se", "lower", "upper"]
        return pd.DataFrame(rows, columns=columns)

    def chance(self, ability: float | xr.DataArray) -> xr.DataArray:
        """Return the probability of a 1 on each item, for a person of this ability (x·γ + θ)."""
        return xr.apply_ufunc(expit, self.slope * (ability - self.difficulty))

    def category_probabilities(self, theta: Floats) -> Floats:
        """Return the probabilities of 0 and 1, as draws by abilities by items by categories."""
        slopes = self.slope.values.reshape(-1, 1, len(self.items))
        logit = slopes * (theta[:, None] - self.difficulty.values.reshape(slopes.shape))
        odds = np.exp(np.minimum(logit, 700))
        zero = 1 / (1 + odds)
        return np.stack([zero, odds * zero], axis=-1)

    def abilities(self, people: slice = slice(None)) -> xr.DataArray:
        """Draw each person's ability (x·γ + θ) given their answers, once in each draw."""
        ids = self.responses.ids[people]
        answers, terms = (
            AnswerBlock(self.responses.codes[people]),
            self.observed.terms.values[people],
        )
        rng = np.random.default_rng([self.seed, 1, people.start or 0])
        minus_b, slopes = -self.difficulty.values, self.slope.values
        coefficients = self.draws["coefficients"].values
        values = np.empty((*minus_b.shape[:2], len(ids)))
        for draw in np.ndindex(minus_b.shape[:2]):
            prior_mean = terms @ coefficients[draw]
            values[draw] = answers.draw_abilities(minus_b[draw], slopes[draw], prior_mean, rng)
        return self.label(values, "ability", id=ids.to_numpy())

    def label(self, values: Floats, name: str, **coords: object) -> xr.DataArray:
        """Wrap values as an xarray over `chain`, `draw` and then the dimensions in `coords`."""
        coords = {"chain": self.draws["chain"], "draw": self.draws["draw"], **coords}
        return xr.DataArray(values, coords, list(coords), name)

    def thinned(self, every: int) -> Self:
        """Keep one draw in `every`, for a figure or a slow summary that does not need them all."""
        return replace(self, draws=self.draws.isel(draw=slice(None, None, every)))

    def select(self, items: Sequence[str]) -> Self:
        """Keep only these items, for example to draw their curves. Nothing is refitted."""
        observed = replace(self.observed, responses=self.responses.select(items))
        return replace(self, observed=observed, draws=self.draws.sel(item=list(items)))

    def renamed(self, names: Mapping[str, str]) -> Self:
        """Give the items other names, such as their wording, for tables and plots."""
        items = tuple(names.get(item, item) for item in self.items)
        if len(set(items)) < len(items):
            repeated = next(item for item in items if items.count(item) > 1)
            raise DataError(f"Two items would both be called '{repeated}'. Give each its own name.")
        observed = replace(self.observed, responses=replace(self.responses, items=items))
        return replace(self, observed=observed, draws=self.draws.assign_coords(item=list(items)))

    def without_small_groups(self, smallest: int = SMALLEST_GROUP) -> Self:
        """Return a posterior to publish, whose summaries reveal no small group's result.

        People in a small level or cell of the covariates are removed and counted. The scale's zero
        and the coefficients are restated without them. Everyone else's probabilities stay the same.

        Args:
            smallest: The fewest people that a group may have.
        """
        parts = without_small_groups(self.model, self.observed, self.draws, smallest, self.seed)
        if parts is None:
            return self
        model, observed, values = parts
        draws = labelled(values, observed).assign_coords(draw=self.draws["draw"])
        return replace(self, model=model, observed=observed, draws=draws)

    def prior(self) -> Self:
        """Replace the draws by draws from the prior. Every summary, curve and check takes these."""
        shape = self.draws.sizes["chain"], self.draws.sizes["draw"]
        rng = np.random.default_rng([self.seed, 2])
        values = self.model.priors.draw(rng, shape, len(self.items), self.observed.terms.shape[1])
        return replace(self, draws=labelled(values, self.observed))

    def save(self, path: str | Path) -> None:
        """Write a NetCDF file, which ArviZ can open. It holds the respondents' answers."""
        storage.write(path, self.model, self.observed, self.draws, self.diagnostics, self.seed)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `save` wrote."""
        return cls(*storage.read(path))

    def __repr__(self) -> str:
        observed, table = self.observed, self.diagnostics.table
        hyper = self.draws.drop_dims(["item", "term"]).to_dataframe()
        lines = [
            f"Bayesian 2PL: {len(self.responses):,} respondents, {len(self.items)} items, "
            f"{self.responses.answered.sum():,} answers",
            *(f"Left out for {reason}: {count:,}" for reason, count in observed.left_out.items()),
            f"Ability ~ {self.model.formula or 1}",
            f"NUTS: {self.draws.sizes['chain']} chains of {self.draws.sizes['draw']:,} draws, "
            f"target_accept {self.diagnostics.target_accept:g}, "
            f"{self.diagnostics.divergences} divergent",
            f"R-hat at most {table['rhat'].max():.3f}; effective sample size at least "
            f"{table['ess_bulk'].min():,.0f} (bulk) and {table['ess_tail'].min():,.0f} (tail)",
            hyper.agg(["mean", "std"]).T.set_axis(["mean", "sd"], axis=1).round(2).to_string(),
            *self.diagnostics.problems(),
        ]
        if observed.unidentified:
            lines.append(
                f"Only the prior identifies {observed.unidentified} combination(s) of mean "
                "difficulty and the coefficients: a cell is empty, or terms overlap."
            )
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(repr(self))}</pre>"


def labelled(values: Mapping[str, Floats], observed: Observed) -> xr.Dataset:
    """Return the parameters' draws as a dataset, labelled by chain, draw, item and term."""
    chains, draws = values["correlation"].shape
    return xr.Dataset(
        {name: (["chain", "draw", *_DIMENSIONS.get(name, [])], v) for name, v in values.items()},
        coords={
            "chain": np.arange(chains),
            "draw": np.arange(draws),
            "item": np.array(observed.responses.items, dtype=str),
            "term": np.array(observed.terms.columns, dtype=str),
        },
    )
