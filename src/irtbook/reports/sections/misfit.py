"""Whether the preferred model fits: as a whole, by item and by person."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from irtbook.analysis.checks.all_checks import Checks
from irtbook.analysis.checks.overall_fit import OverallFit
from irtbook.core.responses import Responses
from irtbook.data.keying.reversal import correlate
from irtbook.data.text import counted
from irtbook.errors import ModelError
from irtbook.models import Fit
from irtbook.reports import benchmarks
from irtbook.reports.privacy import people
from irtbook.reports.sections.section import MOST_ROWS, Section
from irtbook.reports.thetas import has_slopes
from irtbook.reports.words import named, p_column, p_text, with_wording

_ITEM_FIT = {
    "s_x2": ("S-X²", ",.1f"),
    "df": ("df", ",.0f"),
    "p_adjusted": ("Adj. p", ""),
    "rmsea": ("RMSEA", ".3f"),
}


def fit_section(
    fit: Fit, checks: Checks, responses: Responses, texts: Mapping[str, str]
) -> Section:
    section, overall = Section(), checks.overall
    chance, pairs = chance_srmsr(overall, responses, has_slopes(fit))
    rmsea = benchmarks.judge_rmsea(overall.rmsea_lower, overall.rmsea_upper, people(responses))
    srmsr = benchmarks.judge_srmsr(overall.srmsr, chance, pairs, people(responses))
    if rmsea == "untested" and pairs <= 3:  # a model that saturates so few must reproduce them
        srmsr = "untested"
    section.choose("rmsea", rmsea, "close", "adequate", "poor", "undecided", "rough", "untested")
    section.choose("srmsr", srmsr, "adequate", "poor", "undecided", "rough", "untested")
    section.choose("fit", benchmarks.judge_fit(rmsea, srmsr), "good", "mixed", "poor", "undecided")
    section.say(
        test=overall.name, statistic=overall.statistic, df=overall.df, p=p_text(overall.p_value)
    )
    section.say(is_c2=overall.name == "C2", rejected=overall.p_value < benchmarks.LEVEL)
    section.say(
        rmsea=overall.rmsea, rmsea_lower=overall.rmsea_lower, rmsea_upper=overall.rmsea_upper
    )
    section.say(srmsr=overall.srmsr, chance_srmsr=chance, why_untested=" ".join(overall.notes[-1:]))
    section.say(close=benchmarks.CLOSE_RMSEA, adequate=benchmarks.ADEQUATE_RMSEA)
    section.say(srmsr_benchmark=benchmarks.ADEQUATE_SRMSR, level=benchmarks.LEVEL)

    try:
        items = checks.s_x2.dropna(subset="p_value")
    except ModelError:  # so many sets of items were answered that it would take too long
        items = pd.DataFrame(columns=[*_ITEM_FIT, "p_value"], dtype=float)
    significant = items["p_adjusted"] < benchmarks.LEVEL
    large = significant & (items["rmsea"].round(3) > benchmarks.CLOSE_RMSEA)
    verdict = "large" if large.any() else "slight" if significant.any() else "none"
    section.choose(
        "misfit", verdict if len(items) else "untested", "large", "slight", "none", "untested"
    )
    section.say(tested=counted(len(items), "item"), significant=int(significant.sum()))
    section.say(misfitting=named(items[large].sort_values("rmsea", ascending=False).index, texts))
    if significant.any():
        worst = str(items.loc[significant, "rmsea"].idxmax())
        section.say(worst=with_wording(worst, texts), worst_rmsea=items["rmsea"][worst])
    shown = items[items.index.isin(items["s_x2"].div(items["df"]).nlargest(MOST_ROWS).index)]
    shown = shown.assign(p_adjusted=p_column(shown["p_adjusted"])).rename_axis("Item")
    section.show_as("item_fit", shown, _ITEM_FIT)

    share = checks.person_fit.share_flagged(benchmarks.LEVEL)
    flagged = benchmarks.judge_flagged(share, people(responses))
    section.choose("flagged", flagged, "expected", "raised", "high", "untested")
    section.say(flagged=share)
    return section


def chance_srmsr(overall: OverallFit, responses: Responses, slopes: bool) -> tuple[float, int]:
    """About the SRMSR of a true model in a sample like this, and the pairs that it is over.

    A correlation has a variance of about (1 − r²)² / n. Under one factor with free slopes, what
    is left of that in its residual is about (1 − r)² / n.
    """
    used = np.triu(pd.notna(overall.residual_correlations.to_numpy()), 1)
    correlations, counts = correlate(responses)
    if not used.any():
        return float("nan"), 0
    variances = (1 - np.abs(np.nan_to_num(correlations[used])) ** (1 if slopes else 2)) ** 2
    return float(np.sqrt(variances.sum() / counts[used].sum())), int(used.sum())
