"""Comparing fits to the same responses."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace

import pandas as pd

from irtbook.analysis.common.inputs import check_is_fit
from irtbook.errors import ModelError
from irtbook.models import Fit
from irtbook.models.results.nesting import degrees_of_freedom, on_boundary, why_not_nested
from irtbook.models.specification.model import METHODS


@dataclass(frozen=True)
class LikelihoodRatio:
    """A test of one model against a larger one.

    Attributes:
        statistic: Twice the gain in log-likelihood; with sampling weights, over `scaling`.
        conservative: Whether the smaller model has a correlation of 1 or a variance of 0, so that
            the true p is smaller than `p_value`.
        scaling: Satorra and Bentler's correction for sampling weights; otherwise 1.
    """

    statistic: float
    df: int
    p_value: float
    conservative: bool
    scaling: float = 1.0

    def to_frame(self) -> pd.DataFrame:
        """One row, so that several tests' rows can be joined."""
        return pd.DataFrame([asdict(self)])


def compare(fits: Mapping[str, Fit]) -> pd.DataFrame:
    """Parameters, log-likelihood, AIC and BIC by name, and each AIC's distance from the best.

    Args:
        fits: By name; all by one method, and to the same responses.
    """
    check_comparable(fits)
    columns = ["parameters", "loglik", "aic", "bic"]
    rows = {name: {c: getattr(fit, c) for c in columns} for name, fit in fits.items()}
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")
    return table.assign(delta_aic=table["aic"] - table["aic"].min())


def likelihood_ratio(smaller: Fit, larger: Fit) -> LikelihoodRatio:
    """Test a model against one that contains it.

    Args:
        smaller: The fit with fewer θs, slopes, covariates or parameters that differ by group.
        larger: A fit to the same responses. Models that are not nested are refused.
    """
    check_comparable({"smaller": smaller, "larger": larger})
    if (df := degrees_of_freedom(smaller, larger)) <= 0:
        raise ModelError(
            f"The first model has {smaller.parameters} parameters and the second "
            f"{larger.parameters}. Give the smaller one first."
        )
    if reason := why_not_nested(smaller, larger):
        raise ModelError(f"The models are not nested: {reason}. Compare their AICs instead.")
    return replace(scaled_ratio(smaller, larger, df), conservative=on_boundary(smaller, larger))


def scaled_ratio(smaller: Fit, larger: Fit, df: int) -> LikelihoodRatio:
    """The test, for fits that are known to be nested."""
    from scipy.special import chdtrc

    scaling = 1.0
    if larger.model.weighting == "sampling":
        scaling = (larger.effective_parameters - smaller.effective_parameters) / df
        if scaling <= 0:  # as can happen in a small sample
            scaling = larger.effective_parameters / larger.parameters
    statistic = max(2 * (larger.loglik - smaller.loglik), 0.0) / scaling
    return LikelihoodRatio(statistic, df, float(chdtrc(df, statistic)), False, scaling)


def check_comparable(fits: Mapping[str, Fit]) -> None:
    if not isinstance(fits, Mapping) or not fits:
        raise ModelError("Give the fits by name, as in {'tree': first, 'graded': second}.")
    for fit in fits.values():
        check_is_fit(fit)
    (first_name, first), *others = fits.items()
    for name, other in others:
        if other.method != first.method:
            crossed = "laplace" in (first.method, other.method)
            remedy = "the other with method='laplace'" if crossed else "both by one method"
            raise ModelError(
                f"'{first_name}' was fitted by {METHODS[first.method]} and '{name}' by "
                f"{METHODS[other.method]}. The methods give different log-likelihoods for one "
                f"model, so their AICs do not compare. Refit {remedy}."
            )
        if other.digest != first.digest:
            raise ModelError(
                f"'{first_name}' and '{name}' are not models of the same responses: the "
                "respondents, items, key or weights differ, one left people out for a missing "
                "covariate or group, or one tree merges categories or also "
                "models skips or speed. Their log-likelihoods and AICs do not compare."
            )
