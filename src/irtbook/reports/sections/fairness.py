"""The report's section on groups: whether the items work alike in each, and the groups' means."""

from collections.abc import Mapping
from statistics import NormalDist

import pandas as pd

from irtbook.data.text import counted
from irtbook.reports import benchmarks
from irtbook.reports.groups import GroupComparison
from irtbook.reports.privacy import FEWEST_IN_A_GROUP
from irtbook.reports.sections.section import MAX_ROWS, ReportSection
from irtbook.reports.words import (
    capital,
    in_quotes,
    list_in_words,
    list_items,
    p_column,
    with_wording,
)

_STATES = ("absent", "few", "failed", "compared")
# The heading and the number format of each column of the tables.
_TEST = {"chi_squared": ("χ²", ",.1f"), "df": ("df", ",.0f")}
_INVARIANCE = {"aic": ("AIC", ",.0f"), **_TEST, "p_value": ("p", ""), "rmsea": ("RMSEA", ".3f")}
_DIF = {
    **_TEST,
    "p_adjusted": ("Adj. p", ""),
    "group": ("Group", ""),
    "signed": ("Signed", "+.2f"),
    "unsigned": ("Unsigned", ".2f"),
    "size": ("In SDs", ".2f"),
    "delta": ("Delta", "+.2f"),
    "ets_class": ("Class", ""),
}
_MEANS = {
    "people": ("People", ",.0f"),
    "equal": ("Equal items", ".2f"),
    "equal_se": ("SE", ".2f"),
    "partial": ("Allowing for DIF", ".2f"),
    "partial_se": ("Its SE", ".2f"),
}


def fairness_section(
    groups: GroupComparison | None, thetas: Mapping[str, str], texts: Mapping[str, str]
) -> ReportSection:
    """Return the section for a comparison of groups, which is None if the dataset has none.

    `thetas` maps each θ to its phrase, and `texts` maps each item to its wording.
    """
    section = ReportSection()
    if groups is None:
        section.add_flags("groups", "absent", *_STATES)
        return section
    state = "compared" if groups.means else "failed" if groups.sizes else "few"
    section.add_flags("groups", state, *_STATES)
    section.add_values(grouping=groups.grouping, fewest_in_a_group=FEWEST_IN_A_GROUP)
    if groups.means:
        section.add_values(ungrouped=counted(groups.left_out, "respondent"))
        section.add_values(any_ungrouped=groups.left_out > 0, many_groups=len(groups.sizes) > 2)
        section.add_values(
            groups=list_in_words(map(in_quotes, groups.sizes)),
            reference=in_quotes(groups.reference),
        )
        section.add_values(small_groups=groups.smallest < benchmarks.SMALL_SAMPLE)
        _add_invariance(section, groups)
        _add_dif(section, groups, texts)
        _add_means(section, groups, thetas)
    return section


def _add_invariance(section: ReportSection, groups: GroupComparison) -> None:
    section.add_values(invariance_tested=bool(groups.invariance), invariance_fails=False)
    if not groups.invariance:
        return
    table = pd.DataFrame(groups.invariance).set_index("step")
    for step in ("metric", "scalar"):
        verdict = benchmarks.judge_step(table["p_value"][step], table["rmsea"][step])
        section.add_flags(step, verdict, "holds", "nearly", "fails", "untested")
    section.add_values(
        invariance_fails=section.values["metric_fails"] or section.values["scalar_fails"]
    )
    table = table if table["df"]["metric"] else table.drop("metric")
    table = table.assign(p_value=p_column(table["p_value"]))
    section.add_columns_as_table(
        "invariance", table.rename(index=capital).rename_axis("Model"), _INVARIANCE
    )


def _add_dif(section: ReportSection, groups: GroupComparison, texts: Mapping[str, str]) -> None:
    states = "notable", "slight", "none", "untested"
    section.add_values(matched=groups.method == "matched", purified=groups.method == "purified")
    if not groups.dif:
        section.add_flags("dif", "untested", *states)
        section.add_values(anchors_differ=False)
        return
    table = pd.DataFrame(groups.dif)
    by_size = table.sort_values("size", ascending=False, kind="stable")
    flagged, notable = by_size[by_size["flagged"]], by_size[by_size["notable"]]
    verdict = "notable" if len(notable) else "slight" if len(flagged) else "none"
    section.add_flags("dif", verdict, *states)
    section.add_values(
        notable_dif=benchmarks.NOTABLE_DIF, anchors_differ=bool(flagged["anchor"].any())
    )
    section.add_values(
        dif_items=flagged["item"].nunique(), notable=list_items(notable["item"].unique(), texts)
    )
    section.add_values(dif_tested=counted(table["item"].nunique(), "item"))
    if len(flagged):
        top = flagged.iloc[0]
        where = f" at {in_quotes(top['node'])}" if "node" in table else ""
        section.add_values(most_dif=with_wording(top["item"], texts) + where)
        section.add_values(most_dif_group=in_quotes(top["group"]))
    labels = table["item"] + (", " + table["node"] if "node" in table else "")
    shown = table.set_axis(pd.Index(labels, name="Item"))[
        table.index.isin(by_size.index[:MAX_ROWS])
    ]
    shown = shown.assign(p_adjusted=p_column(shown["p_adjusted"]))
    hidden = ["size"] * (groups.method == "matched") + ["group"] * (len(groups.sizes) == 2)
    section.add_columns_as_table("dif", shown.drop(columns=hidden), _DIF)


def _add_means(section: ReportSection, groups: GroupComparison, thetas: Mapping[str, str]) -> None:
    """Add the groups' means, how far DIF shifts them, and the largest gap to the reference."""
    table = pd.DataFrame(groups.means)
    best = "partial" if "partial" in table else "equal"
    shift = (table[best] - table["equal"]).abs().max()
    section.add_values(any_freed=best == "partial", shift=shift, shift_shows=round(shift, 2) > 0)

    others = table[table["group"] != groups.reference]
    furthest = others.iloc[others[best].abs().argmax()]
    gap, margin = furthest[best], furthest[f"{best}_se"] * NormalDist().inv_cdf(0.975)
    section.add_values(gap=gap, gap_lower=gap - margin, gap_upper=gap + margin, has_gap=margin > 0)
    section.add_values(gap_group=in_quotes(furthest["group"]), gap_trait=thetas[furthest["theta"]])

    several = table["theta"].nunique() > 1
    labels = table["group"] + (", " + table["theta"] if several else "")
    shown = table.assign(people=table["group"].map(groups.sizes))
    section.add_columns_as_table("means", shown.set_axis(pd.Index(labels, name="Group")), _MEANS)
