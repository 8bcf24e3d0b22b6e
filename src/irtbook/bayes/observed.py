"""Checks the answers and covariates, and prepares them for the Bayesian 2PL."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from irtbook.bayes.model import Model
from irtbook.bayes.priors import Priors
from irtbook.core.formulas import Design, formula_variables
from irtbook.core.responses import Responses, Scale
from irtbook.errors import DataError, ModelError

MAX_RESPONDENTS = 100_000
MAX_ITEMS = 500
MAX_TERMS = 500


@dataclass(frozen=True, eq=False)
class Observed:
    """The data of the respondents who are in the model.

    Attributes:
        responses: Their answers on the scale 0-1, with only the covariates that the formula uses.
        terms: The design matrix in sum contrasts, as respondents by columns, without an intercept.
        factors: The names of the categorical covariates.
        left_out: How many respondents were left out, for each reason.
    """

    responses: Responses
    terms: pd.DataFrame
    factors: tuple[str, ...]
    left_out: dict[str, int]

    @property
    def unidentified(self) -> int:
        """How many combinations of mean difficulty and coefficients the data cannot identify."""
        columns = np.column_stack([np.ones(len(self.terms)), self.terms])
        return columns.shape[1] - int(np.linalg.matrix_rank(columns))


def observe(responses: Responses, model: Model) -> Observed:
    """Check the responses against the model, and return the data to sample from.

    Respondents who gave no answers, or who lack a covariate of the formula, are left out and
    counted.
    """
    if (rated := responses.sizes > 2).any():
        raise ModelError(
            f"The Bayesian 2PL needs binary answers, and {responses.items[rated.argmax()]} is on "
            f"the scale {responses.scales[rated.argmax()]}. Set `binary_from` on the dataset to "
            "the lowest answer that counts as 1."
        )
    _check_limit("items", len(responses.items), MAX_ITEMS, "Fit one scale at a time.")
    variables = _variables(responses, model)
    unanswered = ~responses.answered.any(axis=1)
    incomplete = responses.covariates[variables].isna().any(axis=1).to_numpy() & ~unanswered
    if responses.clusters is not None or responses.strata is not None:
        raise ModelError(
            "The Bayesian 2PL treats respondents as independent, so with `clusters` or `strata` "
            "its intervals would be wrong. Fit the 2PL by maximum likelihood, which allows for "
            "them, or remove those settings and put what they stand for in the formula."
        )
    counts = _counts(responses)
    reasons = {
        "no answers": int(counts @ unanswered),
        "a missing covariate": int(counts @ incomplete),
    }
    counts[unanswered | incomplete] = 0

    remedy = "Take a `sample` of the dataset, or fit the 2PL by maximum likelihood."
    _check_limit("respondents", int(counts.sum()), MAX_RESPONDENTS, remedy)
    responses = _one_row_each(responses, counts)
    if len(responses) < 2 or len(responses.items) < 2:
        raise DataError(
            "The Bayesian 2PL needs at least 2 items, and 2 respondents with an answer and every "
            f"covariate in the formula. There are {len(responses.items)} and {len(responses)}."
        )
    for item, answered in zip(responses.items, responses.answered.sum(axis=0), strict=True):
        if not answered:
            raise DataError(f"Nobody in the model answered the item {item}. Leave it out.")
    for name, column in responses.covariates[variables].select_dtypes(exclude="number").items():
        _check_limit(f"levels of {name}", column.nunique(), MAX_TERMS, "Merge levels, or drop it.")

    observed = with_design(responses, model, {reason: n for reason, n in reasons.items() if n})
    if model.priors.coefficients == Priors().coefficients:
        _check_units(observed.terms)
    return observed


def with_design(responses: Responses, model: Model, left_out: dict[str, int]) -> Observed:
    """Build the design matrix for responses from which nobody more has to be left out."""
    variables = _variables(responses, model)
    design = Design.learn(model.formula or "1", responses.covariates, "sum", check_rank=False)
    terms = design.matrix(responses.covariates).drop(columns="Intercept", errors="ignore")
    _check_limit(
        "columns from the formula", terms.shape[1], MAX_TERMS, "Merge levels, or drop terms."
    )
    factors = [
        name
        for name in variables
        if any(
            re.match(rf"{re.escape(name)}$|C\(`?{re.escape(name)}`?[,)]", f) for f in design.levels
        )
    ]
    labels = {scale.labels for scale in responses.scales}
    scale = Scale(0, 1, labels.pop() if len(labels) == 1 else None)
    covariates = responses.covariates[variables]
    binary = Responses(responses.codes, responses.ids, responses.items, scale, covariates)
    return Observed(binary, terms, tuple(factors), left_out)


def _variables(responses: Responses, model: Model) -> list[str]:
    """Return the names of the covariates that the formula uses."""
    used = formula_variables(model.formula or "1", responses.covariates)
    return [name for name in responses.covariates.columns if name in used]


def _counts(responses: Responses) -> np.ndarray:
    """Return how many people each row stands for. Other kinds of weight are refused."""
    weights = responses.case_weights
    if responses.weighting == "sampling" or (weights % 1).any():
        raise ModelError(
            "The Bayesian 2PL takes only weights that count identical respondents: with others, "
            "its intervals would be wrong. Fit the 2PL by maximum likelihood, or remove `weights` "
            "and put what they adjust for in the formula."
        )
    return weights.astype(np.int64)


def _one_row_each(responses: Responses, counts: np.ndarray) -> Responses:
    """Repeat each row by its count. The id 7, counted three times, becomes 7.1, 7.2 and 7.3."""
    people = responses.take(np.repeat(np.arange(len(counts)), counts))
    if counts.max(initial=0) <= 1:
        return people
    numbers = np.arange(len(people)) - np.repeat(counts.cumsum() - counts, counts) + 1
    ids = pd.Index([f"{row}.{n}" for row, n in zip(people.ids, numbers, strict=True)], name="id")
    return people.replace(ids=ids, covariates=people.covariates.set_axis(ids))


def _check_limit(what: str, count: int, limit: int, remedy: str) -> None:
    if count > limit:
        raise ModelError(f"The Bayesian 2PL takes up to {limit:,} {what}, not {count:,}. {remedy}")


def _check_units(terms: pd.DataFrame) -> None:
    """Refuse a term whose units do not suit the default priors.

    With a year of birth, for example, those priors would hold the coefficient near 0 unnoticed.
    """
    for term, column in terms.items():
        if not column.isin([-1, 0, 1]).all() and (abs(column.mean()) > 2 or column.std() < 0.1):
            raise ModelError(
                f"The term {term} has mean {column.mean():.3g} and SD {column.std():.3g}, so the "
                "default priors, which suit values around 0 ± 1, would decide its coefficient. "
                "Wrap the covariate in scale() in the formula, or set `priors: coefficients`."
            )
