"""The report's account of extreme responding."""

from collections.abc import Mapping
from typing import Any

from irtbook.reports.benchmarks import CLEAR_AIC
from irtbook.reports.sections.section import Section
from irtbook.reports.thetas import LEVELS
from irtbook.reports.words import strength


def quoted_sums(sums: Mapping[str, Any]) -> dict[str, float]:
    """At one SD above and below the mean of the trait."""
    places = {"above": abs(LEVELS - 1).argmin(), "below": abs(LEVELS + 1).argmin()}
    return {
        f"{side}_{at}": float(sums[side][place]) for side in sums for at, place in places.items()
    }


def style_section(style: Mapping[str, Any] | None, titles: Mapping[str, str]) -> Section:
    section = Section()
    found = style is not None and round(style["gain"]) > CLEAR_AIC
    section.say(style_tested=style is not None, style_found=found)
    if style is not None and found:
        section.say(style_model=titles[style["model"]], style_rival=titles[style["rival"]])
        section.say(style_gain=style["gain"], style_trait=style["trait"] or "the trait")
        section.say(style_r=style["r"], style_strength=strength(style["r"]))
        section.say(**quoted_sums(style["sums"]))
    return section
