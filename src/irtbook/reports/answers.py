"""The report's account of the answers: who, what, the key, and what was dropped."""

import re

import pandas as pd

from irtbook.core.responses import describe_scales
from irtbook.data.keying.keyed import Keyed
from irtbook.data.text import as_text, counted, natural_order
from irtbook.reports import benchmarks
from irtbook.reports.privacy import describable_items, people, pooled_options
from irtbook.reports.sections.section import MOST_ROWS, Section
from irtbook.reports.words import quoted, series, with_wording

_MOST_PROPERTIES, _MOST_OPTIONS = 3, 12  # as columns of a table
_NO_OPTION = ("other", "omitted")


def answers_section(keyed: Keyed) -> Section:
    responses, section = keyed.responses, Section()
    gaps, size = responses.total((~responses.answered).sum(axis=1)), people(responses)
    marked = sum(map(bool, responses.choices.options)) if responses.choices else 0
    section.say(respondents=responses.respondents, items=len(responses.items), rows=keyed.rows_read)
    scales = describe_scales(responses.items, responses.scales)
    section.say(
        scales=re.sub(r"(?<=[0-9])-(?=[0-9])", " to ", scales).replace(" by ", " in steps of ")
    )
    shared = len(set(responses.scales)) == 1 and not marked
    labels = series(map(quoted, responses.scales[0].labels or ()), most=11) if shared else ""
    section.say(labelled=bool(labels), labels=labels)
    section.say(any_marked=marked > 0, marked=counted(marked, "item"))
    section.say(all_marked=marked == len(responses.items))
    section.say(any_gaps=gaps > 0, lacking=counted(gaps, "answer"))
    share = gaps / (responses.respondents * len(responses.items))
    section.say(gap_share=share, many_gaps=share >= 0.001)
    section.say(any_dropped=bool(keyed.dropped), dropped="; ".join(map(str, keyed.dropped)))
    section.say(any_reversed=bool(keyed.reversed), reversed_items=series(keyed.reversed, most=12))
    section.say(remarks=" ".join(keyed.notes), any_remarks=bool(keyed.notes))
    section.say(credited=bool(keyed.credit), credit=keyed.credit or "")
    section.say(counts=responses.weighting == "frequency", survey=responses.weighting == "sampling")
    section.say(small=size < benchmarks.SMALL_SAMPLE, large=size >= benchmarks.LARGE_SAMPLE)
    section.say(effective=round(size))

    table = keyed.item_table().loc[describable_items(responses)]
    rest = table["item_rest"].dropna()
    weak = rest[rest.round(2) < benchmarks.WEAK_ITEM].sort_values()
    section.say(any_rest=len(rest) > 0, any_weak=len(weak) > 0, weak=series(weak.index))
    section.say(all_weak=len(weak) == len(rest), only_weakest=len(weak) == 1)
    section.say(weak_benchmark=benchmarks.WEAK_ITEM, long=len(table) > MOST_ROWS, most=MOST_ROWS)
    if len(rest):
        weakest = str(rest.idxmin())
        section.say(weakest_item=with_wording(weakest, keyed.texts), weakest_r=rest[weakest])
    table = table.loc[listed_items(table)]
    shown = {
        "Wording": table["text"],
        "Scale": table["subscale"],
        "Key": table["reversed"].map({True: "reversed", False: ""}),
        "Answers": table["answers"] if gaps else None,
        "Mean": table["mean"],
        "r": table["item_rest"],
    }
    # Without their wording, the items' properties are what says what they are.
    properties = responses.item_properties.iloc[:, : 0 if keyed.texts else _MOST_PROPERTIES]
    described = properties.loc[table.index].map(as_text).drop(columns=list(shown), errors="ignore")
    section.show(
        "items",
        described.join(pd.DataFrame(shown)).rename_axis("Item"),
        {"Mean": ".2f", "r": ".2f"},
    )
    if marked:
        _distractors(section, keyed, list(table.index))
    return section


def listed_items(table: pd.DataFrame) -> list[str]:
    """All, in their order; of a long test, those that go least with the rest."""
    weakest = set(table["item_rest"].fillna(-1).nsmallest(MOST_ROWS).index)
    return [item for item in table.index if item in weakest]


def _distractors(section: Section, keyed: Keyed, items: list[str]) -> None:
    options = pooled_options(keyed.distractors())
    options = options[
        options.index.get_level_values("item").isin(describable_items(keyed.responses))
    ]
    wrong = options[~options["right"]].drop("omitted", level="option", errors="ignore")
    keys = options[options["right"]].reset_index().groupby("item", sort=False)
    table = pd.DataFrame({"Key": keys["option"].agg(" or ".join), "Right": keys["share"].sum()})
    table["r"] = keys["r"].max()
    # Of an item's distractors, a reviewer asks about the most chosen and the most misleading.
    by_item = wrong.reset_index().sort_values("r", ascending=False, kind="stable")
    rival = by_item.dropna(subset="r").drop_duplicates("item").set_index("item")
    table = table.join(
        rival[["option", "share", "r"]].set_axis(["Rival", "Chosen", "Its r"], axis=1)
    )
    doubtful = table.index[(table["Its r"].round(2) > table["r"].round(2)) & (table["Its r"] > 0)]
    section.say(any_doubtful=len(doubtful) > 0, doubtful=series(doubtful))
    formats = {"Right": ".0%", "r": ".2f", "Chosen": ".0%", "Its r": ".2f"}
    section.show("key", table[table.index.isin(items)].rename_axis("Item"), formats)
    names = sorted(
        options.index.unique("option"), key=lambda o: (o in _NO_OPTION, natural_order(o))
    )
    if len(names) <= _MOST_OPTIONS:
        shares = options["share"].unstack(sort=False)[names].rename_axis(index="Item", columns=None)
    else:  # options in words differ from item to item
        shares = options["share"].to_frame("Chosen").rename_axis(["Item", "option"])
    section.show("options", shares[shares.index.get_level_values(0).isin(items)], ".0%")
