"""What each call of `load` stands for: in a build, in JupyterLab and in a downloaded notebook."""

from irtbook.course.definition.course import Course
from irtbook.course.steps import authors
from irtbook.course.steps.sources import Described
from irtbook.course.steps.step import STEPS, Result
from irtbook.errors import ConfigError

LOADABLE = {kind: step for step in STEPS.values() for kind in step.loaded_as}
FILE = "file"  # `load.file` stands for a path, which any rule may make


def results_of(course: Course, kind: str, names: tuple[str, ...]) -> list[Result]:
    """One result, or a simulation's batches."""
    step, names = LOADABLE[kind], _complete(course, kind, names)
    if step is authors.simulate:
        return [step.at(course, *names, batch) for batch in authors.batch_names(course, *names)]
    return [step.at(course, *names)]


def entries_of(course: Course, kind: str, names: tuple[str, ...]) -> list[tuple[str, str]]:
    """The entries of the config that the call rests on, each as its section and its name."""
    if kind == FILE:
        return []
    entries = list(zip(LOADABLE[kind].sections, _complete(course, kind, names), strict=True))
    if kind == "step":
        described = course.entry("steps", *names)
        entries += [("datasets", name) for name in described.get("datasets", [])]
        entries += [("sources", name) for name in described.get("tables", [])]
    return entries


def sources_of(course: Course, kind: str, names: tuple[str, ...]) -> list[Described]:
    found = []
    for section, name in entries_of(course, kind, names):
        if section == "datasets":
            found += course.sources(name)
        elif section == "sources":
            found.append((name, course.entry(section, name)))
    return found


def _complete(course: Course, kind: str, names: tuple[str, ...]) -> tuple[str, ...]:
    loadable = LOADABLE[kind]
    names += ("bayes_2pl",) if kind == "posterior" and len(names) == 1 else ()
    if len(names) != len(loadable.sections):
        fields = loadable.fields[: len(loadable.sections)]
        raise ConfigError(f"load.{kind} takes these names: {', '.join(fields)}.")
    for section, name in zip(loadable.sections, names, strict=True):
        course.entry(section, name)
    return names
