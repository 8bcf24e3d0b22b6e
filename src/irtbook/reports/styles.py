"""The report's section on extreme response style, the habit of choosing a scale's ends."""

from collections.abc import Mapping
from typing import Any

from irtbook.reports.benchmarks import CLEAR_AIC
from irtbook.reports.sections.section import ReportSection
from irtbook.reports.thetas import LEVELS
from irtbook.reports.words import strength


def quoted_sums(sums: Mapping[str, Any]) -> dict[str, float]:
    """Return the expected sum scores at one SD above and below the mean of the trait.

    `sums` is the result of `style_sums`. The keys of the result are such as "favours_above".
    """
    places = {"above": abs(LEVELS - 1).argmin(), "below": abs(LEVELS + 1).argmin()}
    return {
        f"{side}_{at}": float(sums[side][place]) for side in sums for at, place in places.items()
    }


def style_section(style: Mapping[str, Any] | None, titles: Mapping[str, str]) -> ReportSection:
    """Return the section for the result of `describe_style`. `titles` has the models' names."""
    section = ReportSection()
    found = style is not None and round(style["gain"]) > CLEAR_AIC
    section.add_values(style_tested=style is not None, style_found=found)
    if style is not None and found:
        section.add_values(style_model=titles[style["model"]], style_rival=titles[style["rival"]])
        section.add_values(style_gain=style["gain"], style_trait=style["trait"] or "the trait")
        section.add_values(style_r=style["r"], style_strength=strength(style["r"]))
        section.add_values(**quoted_sums(style["sums"]))
    return section
