"""A fitted model: making it, showing it, saving it, and what it leads on to."""

from __future__ import annotations

from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

from irtbook.core.responses import Responses
from irtbook.models.estimation.calibrate import calibrate
from irtbook.models.estimation.start import Guess
from irtbook.models.likelihood.sample import Sample
from irtbook.models.results.applied import Applied
from irtbook.models.results.estimates import all_item_columns
from irtbook.models.results.group import Section
from irtbook.models.results.storage import Findings, load_fit, save_fit, saved_method
from irtbook.models.results.summary import Summary, summarise
from irtbook.models.scoring.simulation import simulate
from irtbook.models.specification.model import Model
from irtbook.models.uncertainty.information import guesses_from
from irtbook.numerics.arrays import Floats
from irtbook.numerics.workers import working

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_CONSTRAINTS = {"invariance", "free", "anchors"}


class Fit(Applied):
    """A converged fit. Scores and standard errors are computed when first asked for.

    With groups, `sd`, `correlation`, `coefficients` and the curves are the reference group's:
    `group(name)` has each one's, and `populations` compares them.
    """

    _BY_METHOD: ClassVar[dict[str, type[Fit]]] = {}  # the methods whose results are of another kind

    def __init_subclass__(cls, method: str) -> None:
        cls._BY_METHOD[method] = cls

    @staticmethod
    def to(sample: Sample, threads: int = 1, progress: bool | None = None) -> Fit:
        """Fit responses that have been prepared.

        Args:
            sample: The responses as the model sees them.
            threads: How many to use.
            progress: Whether a long fit shows its progress.
        """
        return Fit._BY_METHOD.get(sample.layout.model.method, Fit)._to(sample, threads, progress)

    def moved(self, vector: Floats) -> Fit:
        """The same model at other free parameters, for derivatives of its probabilities.

        Args:
            vector: In place of `vector`.
        """
        return Fit(self.calibration.moved(vector), None, self.threads, self.progress)

    def along(self, *moving: str, **held: float) -> Section:
        """For curves over some θs.

        Args:
            moving: The θs that the curves run along; by default the content.
            held: The values of the others; by default 0.
        """
        return self.group().along(*moving, **held)

    def category_probabilities(self, theta: Floats) -> Floats:
        """θs by items by categories, along the content θ.

        Args:
            theta: Its values.
        """
        return self.group().category_probabilities(theta)

    def simulate(self, respondents: int | pd.DataFrame, rng: np.random.Generator) -> Responses:
        """New responses from this model.

        Args:
            respondents: How many; or, where the model reads covariates, a frame of them by id.
            rng: The source of chance.
        """
        return simulate(self.calibration, respondents, rng)

    def refit(self, **settings: Any) -> Fit:
        """The same responses under a model with these settings changed.

        Args:
            settings: As for `Model`. A change of `invariance`, `free` or `anchors` starts from this
                fit, and takes a fraction of the time.
        """
        responses, model = self._own(None), Model.of(self.model, **settings)
        assert self.sample is not None
        if not (model.groups and settings.keys() <= _CONSTRAINTS):
            return Fit.to(Sample.prepare(responses, model), self.threads, self.progress)
        sample = self.sample.constrained(model)
        same = sample.strata[0].patterns is self.sample.strata[0].patterns
        guesses = self._guesses if same else None
        with working("Fitting", self.threads, self.progress) as workers:
            return Fit(calibrate(sample, workers, guesses), sample, self.threads, self.progress)

    def check(self, responses: Responses | None = None) -> Any:
        """Does it fit? See `irtbook.check`.

        Args:
            responses: Those that it was fitted to. Only a saved fit needs them.
        """
        import irtbook

        return irtbook.check(self, responses)

    def plot(self, kind: str | None = None, *arguments: Any, **options: Any) -> Figure:
        """A figure of this fit. See `irtbook.plot`.

        Args:
            kind: The plot's name. By default, the Wright map.
            arguments: What it takes besides the fit, such as an item.
            options: Its options.
        """
        import irtbook

        return irtbook.plot(self, kind, *arguments, **options)

    def to_dict(self) -> dict[str, Any]:
        """The main results, as plain data."""
        items = all_item_columns(self.calibration)
        results = {
            "model": self.model.to_config(),
            "method": self.method,
            "respondents": self.respondents,
            "parameters": self.parameters,
            "loglik": self.loglik,
            "aic": self.aic,
            "bic": self.bic,
            **self.group().to_dict(),
            "items": [
                dict(zip(items, row, strict=True)) for row in zip(*items.values(), strict=True)
            ],
            "convergence": asdict(self.convergence),
            "notes": list(self.notes),
        }
        if self.groups:
            results["groups"] = {
                group.name: {"respondents": group.respondents, **group.to_dict()}
                for group in self.by_group
            }
        if self.calibration.predictors.effects:
            results["item_effects"] = {
                n: c.dropna().to_dict() for n, c in self.item_effects.items()
            }
        return results

    def summary(self, standard_errors: bool = True) -> Summary:
        """Text that Jupyter shows as tables.

        Args:
            standard_errors: Whether to compute and show them, and the reliabilities.
        """
        if not standard_errors:
            return summarise(self.calibration)
        return summarise(self.calibration, self._estimates(0.95), self._reliability)

    def __repr__(self) -> str:
        return str(self.summary(standard_errors=False))

    def _repr_html_(self) -> str:
        return self.summary(standard_errors=False).html

    def save(self, path: str | Path) -> None:
        """Write an NPZ file with the scores and standard errors, but no responses.

        Args:
            path: The file, which is replaced.
        """
        findings = Findings(self._uncertainty, self.scores, self._reliability)
        save_fit(path, self.calibration, findings, self.to_dict())

    @staticmethod
    def load(path: str | Path) -> Fit:
        """Read a fit.

        Args:
            path: What `save` wrote.
        """
        return Fit._BY_METHOD.get(saved_method(path), Fit)._load(path)

    @classmethod
    def _to(cls, sample: Sample, threads: int, progress: bool | None) -> Fit:
        with working("Fitting", threads, progress) as workers:
            return cls(calibrate(sample, workers), sample, threads, progress)

    @classmethod
    def _load(cls, path: str | Path) -> Fit:
        calibration, (uncertainty, scores, reliability) = load_fit(path)
        loaded = cls(calibration)
        vars(loaded).update(_uncertainty=uncertainty, scores=scores, _reliability=reliability)
        return loaded

    @cached_property
    def _guesses(self) -> list[Guess]:
        assert self.sample is not None
        with working("Fitting", self.threads, self.progress) as workers:
            return guesses_from(self.calibration, self.sample.strata, workers)
