"""A model's scores and parameters as CSV, for use outside the course."""

from pathlib import Path
from typing import Any

from irtbook.course.definition.course import Course
from irtbook.course.steps.analyses import compare, fit, sample
from irtbook.course.steps.step import STEPS, Result, Settings, Work, step

PREFERRED = "preferred"  # stands for the candidate that a full report prefers


def exported_result(course: Course, dataset: str, model: str) -> Result:
    if model in course.config["bayesian_models"]:
        return sample.at(course, dataset, model)
    if model == PREFERRED and model not in course.config["models"]:
        return compare.at(course, dataset)
    return fit.at(course, dataset, model)


def tables_of(result: Result) -> Result | None:
    """Its export, if it is a model."""
    if result.step is compare:
        return export.at(result.course, *result.names, PREFERRED)
    return export.at(result.course, *result.names) if result.step in (fit, sample) else None


def _exporting(course: Course, dataset: str, model: str) -> Settings:
    result = exported_result(course, dataset, model)
    result.step.settings(course, *result.names)  # for a wrong name's message
    return {"of": [result.step.name, *result.names]}


@step("results/tables/{dataset}/{model}", _exporting)
def export(work: Work, dataset: str, model: str) -> None:
    from irtbook.data.export import write_csv

    name, *names = work.settings["of"]
    scores, estimates = _TABLES[name](work.need(STEPS[name], *names))
    write_csv(scores, work.output / "scores.csv")
    write_csv(estimates.set_index("kind"), work.output / "parameters.csv")


def _of_fit(path: Path) -> tuple[Any, Any]:
    from irtbook.models import Fit

    result = Fit.load(path)
    return result.scores.to_frame(), result.estimates()


def _of_candidates(path: Path) -> tuple[Any, Any]:
    from irtbook.reports.candidates import Candidates

    result = Candidates.load(path).preferred
    return result.scores.to_frame(), result.estimates()


def _of_posterior(path: Path) -> tuple[Any, Any]:
    from irtbook.analysis.population import person_scores
    from irtbook.bayes import Posterior

    posterior = Posterior.load(path)
    return person_scores(posterior), posterior.estimates()


_TABLES = {fit.name: _of_fit, compare.name: _of_candidates, sample.name: _of_posterior}
