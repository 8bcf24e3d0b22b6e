"""Gathers all the values and tables of the full report on one dataset."""

from typing import Any

import pandas as pd

from irtbook.analysis.checks.all_checks import check
from irtbook.analysis.classical.correlations import parallel_analysis
from irtbook.data.keying.keyed import Keyed
from irtbook.reports.answers import answers_section
from irtbook.reports.candidates import TITLES, Candidates, modelled_responses
from irtbook.reports.privacy import FEWEST
from irtbook.reports.sections.fairness import fairness_section
from irtbook.reports.sections.misfit import fit_section
from irtbook.reports.sections.model import (
    comparison_section,
    information,
    parameters_section,
    precision_section,
)
from irtbook.reports.sections.section import Formats, ReportSection
from irtbook.reports.sections.structure import structure_section
from irtbook.reports.styles import style_section
from irtbook.reports.words import list_in_words, theta_names


class Report:
    """The contents of the full report: the preferred model, its checks and their judgements.

    Attributes:
        values: The numbers, phrases and flags that the notebook passes to `quote`.
        tables: Each table with its formats, for `table`. A table that does not apply is absent.
        fit: The fit of the preferred model.
        responses: The answers to the items that were modelled.
        parallel: The parallel analysis of those answers.
        information: Each trait's test information curve.
        listed: The items that the tables list, which is all of them unless the test is long.
    """

    def __init__(self, keyed: Keyed, candidates: Candidates) -> None:
        self.fit, (self.responses, subscales) = candidates.preferred, modelled_responses(keyed)
        self.parallel = parallel_analysis(self.responses)
        self.information = information(self.fit)
        checks, answers = check(self.fit, self.responses), answers_section(keyed)
        self.listed: list[str] = list(answers.tables["items"][0].index)
        unmodelled = [item for item in keyed.responses.items if item not in self.responses.items]
        sections = [
            answers,
            ReportSection(
                {
                    "any_aside": bool(unmodelled),
                    "aside": list_in_words(unmodelled),
                    "fewest": FEWEST,
                }
            ),
            structure_section(self.parallel, len(subscales) or 1, checks.q3, keyed.texts),
            comparison_section(candidates),
            parameters_section(self.fit, self.responses, self.listed),
            precision_section(self.fit, self.responses, self.information),
            fit_section(self.fit, checks, self.responses, keyed.texts),
            fairness_section(candidates.groups, theta_names(self.fit), keyed.texts),
            style_section(candidates.style, TITLES),
        ]
        self.values: dict[str, Any] = {}
        self.tables: dict[str, tuple[pd.DataFrame, Formats]] = {}
        for section in sections:
            assert not self.values.keys() & section.values.keys()
            self.values |= section.values
            self.tables |= {name: each for name, each in section.tables.items() if each[0].size}
