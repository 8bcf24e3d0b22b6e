"""The report's section on dimensions and on local dependence between pairs of items."""

from collections.abc import Mapping
from statistics import NormalDist

import numpy as np
import pandas as pd

from irtbook.analysis.checks.residuals import Q3
from irtbook.analysis.classical.correlations import ParallelAnalysis
from irtbook.data.text import counted
from irtbook.reports.benchmarks import DEPENDENT_Q3, LEVEL
from irtbook.reports.sections.section import ReportSection
from irtbook.reports.words import with_wording

_MAX_PAIRS = 10


def structure_section(
    parallel: ParallelAnalysis, intended: int, q3: Q3, texts: Mapping[str, str]
) -> ReportSection:
    """Return the judgements of the number of dimensions and of Q3.

    `intended` is the number of traits that the test is meant to measure, and `texts` maps each item
    to its wording.
    """
    section, found = ReportSection(), parallel.dimensions
    verdict = (
        "none"
        if not found
        else "fewer"
        if found < intended
        else "more"
        if found > intended
        else "agree"
    )
    section.add_flags("dimensions", verdict, "none", "fewer", "agree", "more")
    section.add_values(
        dimensions=counted(found, "dimension"), intended=intended, subscales=intended > 1
    )
    shares = parallel.table["observed"].to_numpy() / len(parallel.table)
    section.add_values(
        intended_share=shares[:intended].sum(), next_share=shares[intended : intended + 1].sum()
    )

    pairs = q3.pairs
    critical_z = -NormalDist().inv_cdf(LEVEL / max(len(pairs), 1))
    high = pairs["adjusted"].round(2) > DEPENDENT_Q3
    # With many pairs or few people, some pairs exceed the benchmark by chance. So a pair must also
    # be significant, by Fisher's z with a Bonferroni correction.
    z = np.arctanh(pairs["adjusted"].clip(-0.999, 0.999)) * np.sqrt((pairs["answers"] - 3).clip(0))
    dependent = pairs[high & (z > critical_z)]
    verdict = "found" if len(dependent) else "chance" if high.any() else "none"
    section.add_flags(
        "dependence",
        verdict if len(pairs) > 1 else "untested",
        "found",
        "chance",
        "none",
        "untested",
    )
    section.add_values(
        q3_benchmark=DEPENDENT_Q3, dependent=counted(len(dependent), "pair"), pairs=len(pairs)
    )
    if len(pairs):
        top = (dependent if len(dependent) else pairs).iloc[0]
        first, second = (with_wording(top[side], texts) for side in ("first", "second"))
        section.add_values(closest_pair=f"{first} and {second}", closest_q3=top["adjusted"])
    shown = dependent.head(_MAX_PAIRS)
    names = pd.Index(shown["first"] + " and " + shown["second"], name="Pair")
    columns = {"Q3": shown["q3"].to_numpy(), "Above expected": shown["adjusted"].to_numpy()}
    section.add_table("pairs", pd.DataFrame(columns, names))
    return section
