"""The part of a fit that is applied to respondents: their scores, and their answers' chances."""

from __future__ import annotations

import warnings
from functools import cached_property
from typing import TYPE_CHECKING

from irtbook.core.responses import Responses
from irtbook.errors import DataError
from irtbook.models.likelihood.sample import read_weights
from irtbook.models.results.fitted import Fitted
from irtbook.models.scoring.prediction import predict
from irtbook.models.scoring.respondents import Respondents
from irtbook.models.scoring.scores import Scorer, Scores, reliability
from irtbook.models.specification.model import Model
from irtbook.numerics.arrays import Flags, Floats, Integers
from irtbook.numerics.workers import working

if TYPE_CHECKING:
    import pandas as pd


class Applied(Fitted):
    @cached_property
    def scores(self) -> Scores:
        """Of everyone in the responses, in their order."""
        return self.score(self._own(None))

    @property
    def reliability(self) -> pd.Series:
        """For each θ, the share of its variance that the posterior means account for."""
        import pandas as pd

        return pd.Series(self._reliability, list(self.dimensions), name="reliability", copy=True)

    def score(self, responses: Responses) -> Scores:
        """Posterior means and modes.

        Args:
            responses: Any respondents to these items, with the covariates that the model reads.
        """
        return Scores(self._scorer(responses), responses, self.dimensions)

    def posterior_means(self, responses: Responses | None = None) -> Floats:
        """Respondents by θs. Whoever lacks a covariate has the prior's mean, and not NaN.

        Args:
            responses: Any respondents to these items. By default, those fitted.
        """
        return self._scorer(self._own(responses)).moments[0]

    def weighted_likelihood(self, responses: Responses | None = None) -> pd.DataFrame:
        """Warm's estimates, which are not drawn towards the mean, with their standard errors.

        The columns are like "direction_wle" and "direction_wle_se". A θ with no answer has NaN.

        Args:
            responses: Any respondents to these items. By default, those fitted.
        """
        import pandas as pd

        responses = self._own(responses)
        estimates, errors = self._scorer(responses).weighted_likelihood()
        columns: dict[str, Floats] = {}
        for theta, estimate, error in zip(self.dimensions, estimates.T, errors.T, strict=True):
            columns |= {f"{theta}_wle": estimate, f"{theta}_wle_se": error}
        return pd.DataFrame(columns, responses.ids)

    def outcomes(self, responses: Responses) -> Integers:
        """What this model sees of the responses: its items by respondents.

        Args:
            responses: Any respondents to these items.
        """
        return self._read(responses).outcomes.copy()

    def weights(self, responses: Responses) -> Floats:
        """Each respondent's weight as the fit counts it; 0 for one who lacks a covariate.

        Args:
            responses: Any respondents to these items.
        """
        read, model = self._read(responses), self.model
        if model.weights is None and responses.weights is None:
            model = Model.of(model, weighting=None)
        return read_weights(model, responses, read.outcomes, read.left_out)[0]

    def membership(self, responses: Responses) -> Integers:
        """Each respondent's place in `by_group`.

        Args:
            responses: Any respondents to these items.
        """
        return self._read(responses).people.group

    def prior_means(self, responses: Responses) -> Floats:
        """Respondents by θs: their group's means, plus the formula's.

        Args:
            responses: Any respondents to these items.
        """
        return self._read(responses).prior_means()

    def probabilities(self, theta: Floats, responses: Responses) -> Floats:
        """Respondents by items by outcomes, under each one's own group and covariates.

        Args:
            theta: Respondents by θs.
            responses: Who they are.
        """
        return self._read(responses).probabilities(theta)

    def predict(self, responses: Responses, hidden: Flags | None = None) -> Floats:
        """Respondents by items by outcomes: the chances of each answer, given the others.

        Args:
            responses: Any respondents to these items. Whatever is not predicted is 0.
            hidden: Respondents by items. Only these answers are predicted, and none is used.
        """
        with working("Predicting", self.threads, self.progress) as workers:
            return predict(self._read(responses), None if hidden is None else hidden.T, workers)

    @cached_property
    def _reliability(self) -> Floats:
        assert self.sample is not None  # a loaded fit has this already
        means, sds = self._own_scorer.moments
        return reliability(means, sds, self.sample.weights * self.sample.counted)

    @cached_property
    def _own_scorer(self) -> Scorer:
        assert self.sample is not None
        own = self.sample.responses, self.sample.outcomes, self.sample.left_out
        return Scorer(Respondents(self.calibration, *own), self.threads, self.progress)

    def _own(self, responses: Responses | None) -> Responses:
        if (responses := self.responses if responses is None else responses) is None:
            raise DataError("A loaded fit holds no responses. Give them, or fit them again.")
        return responses

    def _read(self, responses: Responses) -> Respondents:
        if responses is self.responses:
            return self._own_scorer.respondents
        return Respondents.read(self.calibration, responses)

    def _scorer(self, responses: Responses) -> Scorer:
        if responses is self.responses:
            return self._own_scorer
        respondents, unseen = self._read(responses).for_scoring()
        if unseen:
            warnings.warn(unseen, stacklevel=3)
        return Scorer(respondents, self.threads, self.progress)
