"""The report's section on the data: respondents, items, the answer key and what was dropped."""

import re

import pandas as pd

from irtbook.core.scales import describe_scales
from irtbook.data.keying.keyed import Keyed
from irtbook.data.text import as_text, counted, natural_order
from irtbook.reports import benchmarks
from irtbook.reports.privacy import describable_items, effective_size, pooled_options
from irtbook.reports.sections.section import MAX_ROWS, ReportSection
from irtbook.reports.words import in_quotes, list_in_words, with_wording

_MAX_PROPERTIES, _MAX_OPTIONS = 3, 12  # the most that fit as columns of a table
_NO_OPTION = ("other", "omitted")


def answers_section(keyed: Keyed) -> ReportSection:
    """Return the values and tables that describe a dataset before any model is fitted."""
    responses, section = keyed.responses, ReportSection()
    missing, size = responses.total((~responses.answered).sum(axis=1)), effective_size(responses)
    multiple_choice = sum(map(bool, responses.choices.options)) if responses.choices else 0
    section.add_values(
        respondents=responses.respondents, items=len(responses.items), rows=keyed.rows_read
    )
    scales = describe_scales(responses.items, responses.scales)
    section.add_values(
        scales=re.sub(r"(?<=[0-9])-(?=[0-9])", " to ", scales).replace(" by ", " in steps of ")
    )
    has_one_scale = len(set(responses.scales)) == 1 and not multiple_choice
    labels = (
        list_in_words(map(in_quotes, responses.scales[0].labels or ()), most=11)
        if has_one_scale
        else ""
    )
    section.add_values(labelled=bool(labels), labels=labels)
    section.add_values(any_marked=multiple_choice > 0, marked=counted(multiple_choice, "item"))
    section.add_values(all_marked=multiple_choice == len(responses.items))
    section.add_values(any_gaps=missing > 0, lacking=counted(missing, "answer"))
    share = missing / (responses.respondents * len(responses.items))
    section.add_values(gap_share=share, many_gaps=share >= 0.001)
    section.add_values(any_dropped=bool(keyed.dropped), dropped="; ".join(map(str, keyed.dropped)))
    section.add_values(
        any_reversed=bool(keyed.reversed), reversed_items=list_in_words(keyed.reversed, most=12)
    )
    section.add_values(remarks=" ".join(keyed.notes), any_remarks=bool(keyed.notes))
    section.add_values(credited=bool(keyed.credit), credit=keyed.credit or "")
    section.add_values(
        counts=responses.weighting == "frequency", survey=responses.weighting == "sampling"
    )
    section.add_values(small=size < benchmarks.SMALL_SAMPLE, large=size >= benchmarks.LARGE_SAMPLE)
    section.add_values(effective=round(size))

    table = keyed.item_table().loc[describable_items(responses)]
    item_rest = table["item_rest"].dropna()
    weak = item_rest[item_rest.round(2) < benchmarks.WEAK_ITEM].sort_values()
    section.add_values(
        any_rest=len(item_rest) > 0, any_weak=len(weak) > 0, weak=list_in_words(weak.index)
    )
    section.add_values(all_weak=len(weak) == len(item_rest), only_weakest=len(weak) == 1)
    section.add_values(
        weak_benchmark=benchmarks.WEAK_ITEM, long=len(table) > MAX_ROWS, most=MAX_ROWS
    )
    if len(item_rest):
        weakest = str(item_rest.idxmin())
        section.add_values(
            weakest_item=with_wording(weakest, keyed.texts), weakest_r=item_rest[weakest]
        )
    table = table.loc[listed_items(table)]
    columns = {
        "Wording": table["text"],
        "Scale": table["subscale"],
        "Key": table["reversed"].map({True: "reversed", False: ""}),
        "Answers": table["answers"] if missing else None,
        "Mean": table["mean"],
        "r": table["item_rest"],
    }
    # If the items have no wording, show their properties so that a reader can tell them apart.
    properties = responses.item_properties.iloc[:, : 0 if keyed.texts else _MAX_PROPERTIES]
    described = (
        properties.loc[table.index].map(as_text).drop(columns=list(columns), errors="ignore")
    )
    section.add_table(
        "items",
        described.join(pd.DataFrame(columns)).rename_axis("Item"),
        {"Mean": ".2f", "r": ".2f"},
    )
    if multiple_choice:
        _add_distractor_tables(section, keyed, list(table.index))
    return section


def listed_items(table: pd.DataFrame) -> list[str]:
    """Return the items that tables list, in their original order.

    In a long test, these are the `MAX_ROWS` items with the lowest item-rest correlations.
    """
    weakest = set(table["item_rest"].fillna(-1).nsmallest(MAX_ROWS).index)
    return [item for item in table.index if item in weakest]


def _add_distractor_tables(section: ReportSection, keyed: Keyed, items: list[str]) -> None:
    """Add the tables of the multiple-choice items: their keys, and how often options are chosen."""
    options = pooled_options(keyed.distractors())
    options = options[
        options.index.get_level_values("item").isin(describable_items(keyed.responses))
    ]
    wrong = options[~options["right"]].drop("omitted", level="option", errors="ignore")
    keys = options[options["right"]].reset_index().groupby("item", sort=False)
    table = pd.DataFrame({"Key": keys["option"].agg(" or ".join), "Right": keys["share"].sum()})
    table["r"] = keys["r"].max()
    # An item's rival is the wrong option that has the highest correlation r.
    by_item = wrong.reset_index().sort_values("r", ascending=False, kind="stable")
    rival = by_item.dropna(subset="r").drop_duplicates("item").set_index("item")
    table = table.join(
        rival[["option", "share", "r"]].set_axis(["Rival", "Chosen", "Its r"], axis=1)
    )
    doubtful = table.index[(table["Its r"].round(2) > table["r"].round(2)) & (table["Its r"] > 0)]
    section.add_values(any_doubtful=len(doubtful) > 0, doubtful=list_in_words(doubtful))
    formats = {"Right": ".0%", "r": ".2f", "Chosen": ".0%", "Its r": ".2f"}
    section.add_table("key", table[table.index.isin(items)].rename_axis("Item"), formats)
    names = sorted(
        options.index.unique("option"), key=lambda o: (o in _NO_OPTION, natural_order(o))
    )
    if len(names) <= _MAX_OPTIONS:
        shares = options["share"].unstack(sort=False)[names].rename_axis(index="Item", columns=None)
    else:  # too many for a column each, as when every item has its own options in words
        shares = options["share"].to_frame("Chosen").rename_axis(["Item", "option"])
    section.add_table("options", shares[shares.index.get_level_values(0).isin(items)], ".0%")
