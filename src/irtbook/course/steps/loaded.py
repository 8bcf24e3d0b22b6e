"""Finds the results that a call of `load` reads."""

from irtbook.course.definition.course import Course
from irtbook.course.definition.entries import complete_names
from irtbook.course.definition.loads import LOAD_KINDS
from irtbook.course.steps.author_functions import batch_names, simulate
from irtbook.course.steps.step import STEPS, Result


def results_of(course: Course, kind: str, names: tuple[str, ...]) -> list[Result]:
    """Return the one result that `load.KIND(*names)` reads, or all batches of a simulation."""
    names = complete_names(course, kind, names)
    step = STEPS[LOAD_KINDS[kind].step]
    if step is simulate:
        return [step.result(course, *names, batch) for batch in batch_names(course, *names)]
    return [step.result(course, *names)]
