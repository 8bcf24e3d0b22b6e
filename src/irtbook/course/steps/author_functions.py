"""The steps that call a function named in the config: a simulation, or an entry of `steps`."""

import inspect
from contextlib import nullcontext
from pathlib import Path

from irtbook.course.definition.course import Course
from irtbook.course.receipts.fingerprints import file_state
from irtbook.course.steps.analyses import load_keyed, require_file, tabulate
from irtbook.course.steps.author_code import running_author_code
from irtbook.course.steps.step import Job, Settings, step
from irtbook.errors import ConfigError
from irtbook.functions import check_settings, function_file, load_function, report_user_errors


def function_files(reference: str) -> list[str]:
    """Return a list with the course's file that defines a function, or [] if it is in a package."""
    return [require_file(str(file))] if (file := function_file(reference)) else []


def batch_names(course: Course, simulation: str) -> list[str]:
    """Return the name of each batch of a simulation, such as "0-199"."""
    return [f"{first}-{last}" for first, last in course.batches(simulation)]


def _simulate_settings(course: Course, simulation: str, batch: str) -> Settings:
    if batch not in (names := batch_names(course, simulation)):
        raise ConfigError(f"{simulation} has no batch {batch}. It has {', '.join(names)}.")
    entry = course.entry("simulations", simulation)
    function_files(entry["study"])
    return {
        "design": {k: v for k, v in entry.items() if k not in ("replicates", "batch")},
        "seed": course.seed(simulation),
        "replicates": [int(end) for end in batch.split("-")],
    }


@step("results/simulations/{simulation}/{batch}.parquet", _simulate_settings)
def simulate(job: Job, simulation: str, batch: str) -> None:
    """Run one batch of a simulation's replicates."""
    from irtbook.studies import Simulation
    from irtbook.studies.design import BUILT_IN_STUDIES

    (first, last), seed = job.settings["replicates"], job.seed(simulation)
    is_built_in = job.settings["design"]["study"] in BUILT_IN_STUDIES
    # Each batch seeds the global generators differently. Otherwise a study that ignores its `rng`
    # argument would give the same replicates in every batch.
    with nullcontext() if is_built_in else running_author_code(job, (seed + first) % 2**32):
        result = Simulation.run(job.settings["design"], seed, range(first, last + 1))
    result.save(job.output)
    print(result)


def _compute_settings(course: Course, name: str) -> Settings:
    entry: Settings = {"datasets": [], "tables": [], "files": [], "settings": {}}
    entry |= course.entry("steps", name)
    function_files(str(entry["function"]))
    return entry | {"seed": course.seed(f"step/{name}")}


@step("results/steps/{name}.zip", _compute_settings)
def compute(job: Job, name: str) -> None:
    """Call the function of an entry of `steps` and save what it returns."""
    import pandas as pd

    from irtbook.stored_values import save_value

    reference, keywords = job.settings["function"], dict(job.settings["settings"])
    files = [*map(Path, job.settings["files"])]
    arguments = [load_keyed(job, dataset).responses for dataset in job.settings["datasets"]]
    arguments += [pd.read_parquet(job.require(tabulate, table)) for table in job.settings["tables"]]
    job.depend_on(*files)
    with running_author_code(job, job.settings["seed"]):
        function = load_function(reference)
        if "seed" in inspect.signature(function).parameters and "seed" not in keywords:
            keywords["seed"] = job.seed(name)
        check_settings(function, reference, keywords, given=len(arguments) + len(files))
        with report_user_errors(reference):
            value = function(*arguments, *files, **keywords)
    job.origins += [f"Data: {f.name}, SHA-256 {file_state(f)}" for f in files if f.is_file()]
    save_value(value, job.output, reference)
