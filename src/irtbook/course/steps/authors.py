"""Steps that run a function which the config names: a simulation's batch, or any slow work."""

import inspect
from pathlib import Path

from irtbook.course.definition.course import Course
from irtbook.course.steps.analyses import existing, keyed_dataset, tabulate
from irtbook.course.steps.author_code import running_own_code
from irtbook.course.steps.step import Settings, Work, step
from irtbook.errors import ConfigError
from irtbook.functions import blamed_on, check_settings, function_file, load_function


def own_files(reference: str) -> list[str]:
    """The file that holds a function, if it is the course's own."""
    return [existing(str(file))] if (file := function_file(reference)) else []


def batch_names(course: Course, simulation: str) -> list[str]:
    return [f"{first}-{last}" for first, last in course.batches(simulation)]


def _simulating(course: Course, simulation: str, batch: str) -> Settings:
    if batch not in (names := batch_names(course, simulation)):
        raise ConfigError(f"{simulation} has no batch {batch}. It has {', '.join(names)}.")
    described = course.entry("simulations", simulation)
    own_files(described["study"])
    return {
        "design": {k: v for k, v in described.items() if k not in ("replicates", "batch")},
        "seed": course.seed(simulation),
        "replicates": [int(end) for end in batch.split("-")],
    }


@step(
    "results/simulations/{simulation}/{batch}.parquet",
    _simulating,
    own_code=True,
    loaded_as=("simulation",),
    sections=("simulations",),
)
def simulate(work: Work, simulation: str, batch: str) -> None:
    from irtbook.studies import Simulation

    (first, last), seed = work.settings["replicates"], work.seed(simulation)
    # Each batch has its own stream for code that ignores its `rng`, or they would all be alike.
    with running_own_code(work, (seed + first) % 2**32):
        result = Simulation.run(work.settings["design"], seed, range(first, last + 1))
    result.save(work.output)
    print(result)


def _computing(course: Course, name: str) -> Settings:
    described: Settings = {"datasets": [], "tables": [], "files": [], "settings": {}}
    described |= course.entry("steps", name)
    own_files(str(described["function"]))
    return described | {"seed": course.seed(f"step/{name}")}


@step(
    "results/steps/{name}.zip", _computing, own_code=True, loaded_as=("step",), sections=("steps",)
)
def compute(work: Work, name: str) -> None:
    import pandas as pd

    from irtbook.course.steps.stored import save_value

    reference, keywords = work.settings["function"], dict(work.settings["settings"])
    files = [*map(Path, work.settings["files"])]
    arguments = [keyed_dataset(work, dataset).responses for dataset in work.settings["datasets"]]
    arguments += [pd.read_parquet(work.need(tabulate, table)) for table in work.settings["tables"]]
    with running_own_code(work, work.settings["seed"]):
        work.depend_on(*files)
        function = load_function(reference)
        if "seed" in inspect.signature(function).parameters and "seed" not in keywords:
            keywords["seed"] = work.seed(name)
        check_settings(function, reference, keywords, given=len(arguments) + len(files))
        with blamed_on(reference):
            value = function(*arguments, *files, **keywords)
    save_value(value, work.output, reference)
