"""The report's section on how well the preferred model fits: overall, by item and by person."""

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
from irtbook.reports.privacy import effective_size
from irtbook.reports.sections.section import MAX_ROWS, ReportSection
from irtbook.reports.thetas import has_slopes
from irtbook.reports.words import list_items, p_column, p_text, with_wording

_ITEM_FIT = {
    "s_x2": ("S-X²", ",.1f"),
    "df": ("df", ",.0f"),
    "p_adjusted": ("Adj. p", ""),
    "rmsea": ("RMSEA", ".3f"),
}


def fit_section(
    fit: Fit, checks: Checks, responses: Responses, texts: Mapping[str, str]
) -> ReportSection:
    """Return the judgements of overall, item and person fit. `texts` has the items' wording."""
    section, overall = ReportSection(), checks.overall
    chance, pairs = chance_srmsr(overall, responses, has_slopes(fit))
    rmsea = benchmarks.judge_rmsea(
        overall.rmsea_lower, overall.rmsea_upper, effective_size(responses)
    )
    srmsr = benchmarks.judge_srmsr(overall.srmsr, chance, pairs, effective_size(responses))
    if rmsea == "untested" and pairs <= 3:
        # The model has enough parameters to reproduce so few correlations even if it is false.
        srmsr = "untested"
    section.add_flags("rmsea", rmsea, "close", "adequate", "poor", "undecided", "rough", "untested")
    section.add_flags("srmsr", srmsr, "adequate", "poor", "undecided", "rough", "untested")
    section.add_flags(
        "fit", benchmarks.judge_fit(rmsea, srmsr), "good", "mixed", "poor", "undecided"
    )
    section.add_values(
        test=overall.name, statistic=overall.statistic, df=overall.df, p=p_text(overall.p_value)
    )
    section.add_values(is_c2=overall.name == "C2", rejected=overall.p_value < benchmarks.LEVEL)
    section.add_values(
        rmsea=overall.rmsea, rmsea_lower=overall.rmsea_lower, rmsea_upper=overall.rmsea_upper
    )
    section.add_values(
        srmsr=overall.srmsr, chance_srmsr=chance, why_untested=" ".join(overall.notes[-1:])
    )
    section.add_values(close=benchmarks.CLOSE_RMSEA, adequate=benchmarks.ADEQUATE_RMSEA)
    section.add_values(srmsr_benchmark=benchmarks.ADEQUATE_SRMSR, level=benchmarks.LEVEL)

    try:
        items = checks.s_x2.dropna(subset="p_value")
    except ModelError:  # S-X² would take too long with so many patterns of missing answers
        items = pd.DataFrame(columns=[*_ITEM_FIT, "p_value"], dtype=float)
    significant = items["p_adjusted"] < benchmarks.LEVEL
    large = significant & (items["rmsea"].round(3) > benchmarks.CLOSE_RMSEA)
    verdict = "large" if large.any() else "slight" if significant.any() else "none"
    section.add_flags(
        "misfit", verdict if len(items) else "untested", "large", "slight", "none", "untested"
    )
    section.add_values(tested=counted(len(items), "item"), significant=int(significant.sum()))
    section.add_values(
        misfitting=list_items(items[large].sort_values("rmsea", ascending=False).index, texts)
    )
    if significant.any():
        worst = str(items.loc[significant, "rmsea"].idxmax())
        section.add_values(worst=with_wording(worst, texts), worst_rmsea=items["rmsea"][worst])
    shown = items[items.index.isin(items["s_x2"].div(items["df"]).nlargest(MAX_ROWS).index)]
    shown = shown.assign(p_adjusted=p_column(shown["p_adjusted"])).rename_axis("Item")
    section.add_columns_as_table("item_fit", shown, _ITEM_FIT)

    share = checks.person_fit.share_flagged(benchmarks.LEVEL)
    flagged = benchmarks.judge_flagged(share, effective_size(responses))
    section.add_flags("flagged", flagged, "expected", "raised", "high", "untested")
    section.add_values(flagged=share)
    return section


def chance_srmsr(overall: OverallFit, responses: Responses, slopes: bool) -> tuple[float, int]:
    """Return the approximate SRMSR of a true model in this sample, and the number of pairs in it.

    A sample correlation r has a variance of about (1 − r²)² / n. If the model has free `slopes`, it
    absorbs part of that, and the residual's variance is about (1 − |r|)² / n.
    """
    used = np.triu(pd.notna(overall.residual_correlations.to_numpy()), 1)
    correlations, counts = correlate(responses)
    if not used.any():
        return float("nan"), 0
    variances = (1 - np.abs(np.nan_to_num(correlations[used])) ** (1 if slopes else 2)) ** 2
    return float(np.sqrt(variances.sum() / counts[used].sum())), int(used.sum())
