"""How many things the items measure, and which pairs have more than that in common."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import pandas as pd

from irtbook.analysis.checks.residuals import Q3
from irtbook.analysis.classical.correlations import ParallelAnalysis
from irtbook.data.text import counted
from irtbook.reports.benchmarks import DEPENDENT_Q3, LEVEL
from irtbook.reports.sections.section import Section
from irtbook.reports.words import with_wording

_MOST_PAIRS = 10


def structure_section(
    parallel: ParallelAnalysis, intended: int, q3: Q3, texts: Mapping[str, str]
) -> Section:
    section, found = Section(), parallel.dimensions
    verdict = (
        "none"
        if not found
        else "fewer"
        if found < intended
        else "more"
        if found > intended
        else "agree"
    )
    section.choose("dimensions", verdict, "none", "fewer", "agree", "more")
    section.say(dimensions=counted(found, "dimension"), intended=intended, subscales=intended > 1)
    shares = parallel.table["observed"].to_numpy() / len(parallel.table)
    section.say(
        intended_share=shares[:intended].sum(), next_share=shares[intended : intended + 1].sum()
    )

    pairs = q3.pairs
    limit = -NormalDist().inv_cdf(LEVEL / max(len(pairs), 1))
    high = pairs["adjusted"].round(2) > DEPENDENT_Q3
    # Fisher's z: among many pairs or few people, some pass the benchmark by chance.
    z = np.arctanh(pairs["adjusted"].clip(-0.999, 0.999)) * np.sqrt((pairs["answers"] - 3).clip(0))
    dependent = pairs[high & (z > limit)]
    verdict = "found" if len(dependent) else "chance" if high.any() else "none"
    section.choose(
        "dependence",
        verdict if len(pairs) > 1 else "untested",
        "found",
        "chance",
        "none",
        "untested",
    )
    section.say(
        q3_benchmark=DEPENDENT_Q3, dependent=counted(len(dependent), "pair"), pairs=len(pairs)
    )
    if len(pairs):
        top = (dependent if len(dependent) else pairs).iloc[0]
        first, second = (with_wording(top[side], texts) for side in ("first", "second"))
        section.say(closest_pair=f"{first} and {second}", closest_q3=top["adjusted"])
    shown = dependent.head(_MOST_PAIRS)
    names = pd.Index(shown["first"] + " and " + shown["second"], name="Pair")
    columns = {"Q3": shown["q3"].to_numpy(), "Above expected": shown["adjusted"].to_numpy()}
    section.show("pairs", pd.DataFrame(columns, names))
    return section
