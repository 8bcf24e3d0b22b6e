"""The reports' benchmarks, and functions that judge a statistic against them.

The judgements allow for the sample's size. They use each value as the page rounds it, so that no
sentence contradicts the number beside it. docs/reports.md gives the benchmarks' sources.
"""

from math import isnan, sqrt
from statistics import NormalDist

LEVEL = 0.05  # the significance level of every test
CLEAR_AIC = 10  # a model is clearly better if its AIC is lower by more than this
CLOSE_RMSEA, ADEQUATE_RMSEA = 0.05, 0.089
ADEQUATE_SRMSR = 0.05
DEPENDENT_Q3 = 0.2
RELIABLE_FOR_GROUPS, RELIABLE_FOR_PEOPLE = 0.7, 0.9
NOTABLE_DIF = 0.2  # the size of DIF, in SDs of the item's answers
WEAK_ITEM = 0.2  # an item is weak if its item-rest correlation is below this
FEWEST_FOR_FIT = 100  # respondents; judgements of fit use large-sample distributions
SMALL_SAMPLE, LARGE_SAMPLE = 200, 2000

_ONE_SIDED_Z = NormalDist().inv_cdf(1 - LEVEL)


def judge_rmsea(lower: float, upper: float, people: float) -> str:
    """Judge an RMSEA by the limits of its 90% confidence interval.

    Returns "close" or "adequate" if the whole interval is within that benchmark, "poor" if it is
    wholly above the adequate one, and "undecided" otherwise. Returns "rough" if there are too few
    people to judge, and "untested" if there is no interval.
    """
    if isnan(upper):
        return "untested"
    if people < FEWEST_FOR_FIT:
        return "rough"
    if round(upper, 3) <= ADEQUATE_RMSEA:
        return "close" if round(upper, 3) <= CLOSE_RMSEA else "adequate"
    return "poor" if round(lower, 3) > ADEQUATE_RMSEA else "undecided"


def judge_srmsr(srmsr: float, chance: float, pairs: int, people: float) -> str:
    """Judge an SRMSR, allowing for the value `chance` that a true model would give.

    Returns "adequate" if it is within the benchmark, and "untested" if it is NaN. Otherwise returns
    "rough" if there are too few people to judge, "poor" if it is higher than sampling error
    explains, and "undecided" if not. `pairs` is the number of pairs of items in the SRMSR.
    """
    if isnan(srmsr):
        return "untested"
    if round(srmsr, 3) <= ADEQUATE_SRMSR:
        return "adequate"
    if people < FEWEST_FOR_FIT:
        return "rough"
    # SRMSR² is a mean of squared residuals, so it is about misfit² + chance². Subtract chance², and
    # a one-sided margin for its sampling variance, to get a lower bound on misfit².
    variance = (2 * chance**4 + 4 * chance**2 * ADEQUATE_SRMSR**2) / pairs
    lower_bound = srmsr**2 - chance**2 - _ONE_SIDED_Z * sqrt(variance)
    return "poor" if lower_bound > ADEQUATE_SRMSR**2 else "undecided"


def judge_fit(rmsea: str, srmsr: str) -> str:
    """Combine the judgements of RMSEA and SRMSR into "good", "mixed", "poor" or "undecided"."""
    judged = {rmsea, srmsr} - {"untested"}
    if "poor" in judged:
        return "mixed" if judged & {"close", "adequate"} else "poor"
    return "good" if judged and not judged & {"undecided", "rough"} else "undecided"


def judge_flagged(share: float, people: float) -> str:
    """Judge the share of respondents whom the person-fit test flags.

    Returns "expected" if chance explains it, and otherwise "high" if it is at least twice the
    significance level, or else "raised". Returns "untested" if the share is NaN.
    """
    if isnan(share):
        return "untested"
    margin = _ONE_SIDED_Z * sqrt(LEVEL * (1 - LEVEL) / people)
    if round(share, 3) <= LEVEL + margin:
        return "expected"
    return "high" if round(share, 3) >= 2 * LEVEL else "raised"


def judge_reliability(reliability: float) -> str:
    """Return "people" or "groups" for what the scores are reliable enough to compare, or "low"."""
    if round(reliability, 2) < RELIABLE_FOR_GROUPS:
        return "low"
    return "people" if round(reliability, 2) >= RELIABLE_FOR_PEOPLE else "groups"


def judge_step(p_value: float, rmsea: float) -> str:
    """Judge one step of a test of measurement invariance, such as equal slopes.

    Returns "holds" if the test is not significant, "nearly" if it is but the RMSEA is small,
    "fails" otherwise, and "untested" if there is no p value.
    """
    if isnan(p_value):
        return "untested"
    if p_value >= LEVEL:
        return "holds"
    return "nearly" if round(rmsea, 3) <= CLOSE_RMSEA else "fails"
