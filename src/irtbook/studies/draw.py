"""Defines `Draw`, which a study returns to keep its data and fits as well as its measures."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, DataError, ModelError
from irtbook.models import Fit, Model, fit


@dataclass(eq=False)
class Draw:
    """One simulated dataset, the models fitted to it, and what was measured.

    Attributes:
        responses: The simulated answers.
        by_person: Named arrays with a value for each person, such as the true trait.
        fits: The fit of each model that succeeded, by name.
        failures: The error message of each model that failed, by name.
        measures: The numbers that the simulation records for this replicate.
    """

    responses: Responses
    by_person: dict[str, NDArray[Any]] = field(default_factory=dict)
    fits: dict[str, Fit] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    measures: dict[Any, float] = field(default_factory=dict)

    @cached_property
    def people(self) -> pd.DataFrame:
        """Return `by_person` as a table with a row for each respondent's id."""
        return pd.DataFrame(self.by_person, self.responses.ids)

    def fit(self, name: str, model: Model, responses: Responses | None = None) -> None:
        """Fit a model and store it under `name`, or record the reason if the fit fails.

        Each person's posterior mean on the trait is stored in `by_person` under the same name.
        """
        try:
            result = fit(self.responses if responses is None else responses, model, progress=False)
            scores = result.scores.arrays["mean"][:, result.dimensions.index(result.content)]
        except (ModelError, DataError) as error:
            self.failures[name] = str(error)
            return
        self.fits[name], self.by_person[name] = result, scores


def require_sizes(**sizes: int) -> None:
    """Raise ConfigError unless each of these settings is a whole number of at least 2."""
    for name, size in sizes.items():
        if not isinstance(size, int) or size < 2:
            raise ConfigError(f"`{name}` is {size!r}. Give a whole number, 2 or more.")
