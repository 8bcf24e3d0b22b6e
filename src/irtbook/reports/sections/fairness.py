"""Whether the items work alike in every group, and what that does to the groups' means."""

from collections.abc import Mapping
from statistics import NormalDist

import pandas as pd

from irtbook.data.text import counted
from irtbook.reports import benchmarks
from irtbook.reports.groups import GroupComparison
from irtbook.reports.privacy import FEWEST_IN_A_GROUP
from irtbook.reports.sections.section import MOST_ROWS, Section
from irtbook.reports.words import capital, named, p_column, quoted, series, with_wording

_STATES = ("absent", "few", "failed", "compared")
# Each table's columns: what they are called, and their formats.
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
) -> Section:
    section = Section()
    if groups is None:
        section.choose("groups", "absent", *_STATES)
        return section
    state = "compared" if groups.means else "failed" if groups.sizes else "few"
    section.choose("groups", state, *_STATES)
    section.say(grouping=groups.grouping, fewest_in_a_group=FEWEST_IN_A_GROUP)
    if groups.means:
        section.say(ungrouped=counted(groups.left_out, "respondent"))
        section.say(any_ungrouped=groups.left_out > 0, many_groups=len(groups.sizes) > 2)
        section.say(groups=series(map(quoted, groups.sizes)), reference=quoted(groups.reference))
        section.say(small_groups=groups.smallest < benchmarks.SMALL_SAMPLE)
        _invariance(section, groups)
        _dif(section, groups, texts)
        _means(section, groups, thetas)
    return section


def _invariance(section: Section, groups: GroupComparison) -> None:
    section.say(invariance_tested=bool(groups.invariance), invariance_fails=False)
    if not groups.invariance:
        return
    table = pd.DataFrame(groups.invariance).set_index("step")
    for step in ("metric", "scalar"):
        verdict = benchmarks.judge_step(table["p_value"][step], table["rmsea"][step])
        section.choose(step, verdict, "holds", "nearly", "fails", "untested")
    section.say(invariance_fails=section.values["metric_fails"] or section.values["scalar_fails"])
    table = table if table["df"]["metric"] else table.drop("metric")
    table = table.assign(p_value=p_column(table["p_value"]))
    section.show_as("invariance", table.rename(index=capital).rename_axis("Model"), _INVARIANCE)


def _dif(section: Section, groups: GroupComparison, texts: Mapping[str, str]) -> None:
    states = "notable", "slight", "none", "untested"
    section.say(matched=groups.method == "matched", purified=groups.method == "purified")
    if not groups.dif:
        section.choose("dif", "untested", *states)
        section.say(anchors_differ=False)
        return
    table = pd.DataFrame(groups.dif)
    by_size = table.sort_values("size", ascending=False, kind="stable")
    flagged, notable = by_size[by_size["flagged"]], by_size[by_size["notable"]]
    verdict = "notable" if len(notable) else "slight" if len(flagged) else "none"
    section.choose("dif", verdict, *states)
    section.say(notable_dif=benchmarks.NOTABLE_DIF, anchors_differ=bool(flagged["anchor"].any()))
    section.say(dif_items=flagged["item"].nunique(), notable=named(notable["item"].unique(), texts))
    section.say(dif_tested=counted(table["item"].nunique(), "item"))
    if len(flagged):
        top = flagged.iloc[0]
        where = f" at {quoted(top['node'])}" if "node" in table else ""
        section.say(most_dif=with_wording(top["item"], texts) + where)
        section.say(most_dif_group=quoted(top["group"]))
    labels = table["item"] + (", " + table["node"] if "node" in table else "")
    shown = table.set_axis(pd.Index(labels, name="Item"))[
        table.index.isin(by_size.index[:MOST_ROWS])
    ]
    shown = shown.assign(p_adjusted=p_column(shown["p_adjusted"]))
    hidden = ["size"] * (groups.method == "matched") + ["group"] * (len(groups.sizes) == 2)
    section.show_as("dif", shown.drop(columns=hidden), _DIF)


def _means(section: Section, groups: GroupComparison, thetas: Mapping[str, str]) -> None:
    table = pd.DataFrame(groups.means)
    best = "partial" if "partial" in table else "equal"
    shift = (table[best] - table["equal"]).abs().max()
    section.say(any_freed=best == "partial", shift=shift, shift_shows=round(shift, 2) > 0)

    others = table[table["group"] != groups.reference]
    furthest = others.iloc[others[best].abs().argmax()]
    gap, margin = furthest[best], furthest[f"{best}_se"] * NormalDist().inv_cdf(0.975)
    section.say(gap=gap, gap_lower=gap - margin, gap_upper=gap + margin, has_gap=margin > 0)
    section.say(gap_group=quoted(furthest["group"]), gap_trait=thetas[furthest["theta"]])

    several = table["theta"].nunique() > 1
    labels = table["group"] + (", " + table["theta"] if several else "")
    shown = table.assign(people=table["group"].map(groups.sizes))
    section.show_as("means", shown.set_axis(pd.Index(labels, name="Group")), _MEANS)
