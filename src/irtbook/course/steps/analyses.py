"""From sources to responses, fits and posteriors. Each step imports only what it needs."""

import json
import runpy
import sys
import traceback
from contextlib import chdir, redirect_stderr
from dataclasses import replace
from pathlib import Path
from typing import Any

from irtbook.course.definition.course import Course
from irtbook.course.receipts.fingerprints import file_state
from irtbook.course.steps.author_code import running_own_code
from irtbook.course.steps.sources import for_reading, source_file
from irtbook.course.steps.step import Settings, Work, step
from irtbook.data.settings.declarations import named_files
from irtbook.errors import ConfigError, DataError
from irtbook.files import replacing, write_text

# Keys of a dataset that say what to do with it, not how to read it.
_NOT_FOR_READING = ("source", "prepare", "title", "description", "report", "tree", "formula")


def existing(path: str) -> str:
    if not Path(path).is_file():
        raise ConfigError(f"The config names the file {path}, which does not exist.")
    return path


def _preparing(course: Course, dataset: str) -> Settings:
    described = course.entry("datasets", dataset)
    if "prepare" not in described:
        raise ConfigError(f"The dataset '{dataset}' has no prepare script.")
    script = described["prepare"]["script"]
    return {"script": existing(script), "sources": for_reading(course.sources(dataset))}


@step(
    "results/prepared/{dataset}.csv",
    _preparing,
    own_code=True,
    loaded_as=("preparation",),
    sections=("datasets",),
)
def prepare(work: Work, dataset: str) -> None:
    paths = [source_file(work, described)[1] for described in work.settings["sources"]]
    script = work.settings["script"]
    with replacing(work.output) as scratch:
        with running_own_code(work):
            _run_script(script, [*paths, scratch])
        if not scratch.exists():
            raise DataError(f"{script} failed: it wrote no output file")
        counts = scratch.with_suffix(".json")
        text = counts.read_text(encoding="utf-8") if counts.exists() else json.dumps({})
        write_text(kept := work.output.with_suffix(".json"), text)
        work.made.append(kept)
        counts.unlink(missing_ok=True)


def _run_script(script: str, arguments: list[Path]) -> None:
    """As `python SCRIPT ARGUMENTS` would, but where its reads can be watched."""
    argv, sys.argv = sys.argv, [script, *map(str, arguments)]
    sys.path.insert(0, str(Path(script).resolve().parent))
    try:
        with chdir("."), redirect_stderr(sys.stdout):
            runpy.run_path(script, run_name="__main__")
    except SystemExit as stop:
        if stop.code:
            raise DataError(f"{script} failed: {stop.code}") from None
    except Exception as error:
        print(traceback.format_exc())
        lines = [
            f.lineno for f in traceback.extract_tb(error.__traceback__) if f.filename == script
        ]
        place = f"{script}:{lines[-1]}" if lines else script
        raise DataError(f"{place} failed: {type(error).__name__}: {error}") from None
    finally:
        sys.argv = argv


def _reading(course: Course, dataset: str) -> Settings:
    described = course.entry("datasets", dataset)
    reading = {key: value for key, value in described.items() if key not in _NOT_FOR_READING}
    if "formula" in described and "covariates" not in described:
        reading["formula"] = described["formula"]  # which then names them
    for path in named_files(described):
        existing(path)
    sources = for_reading(course.sources(dataset))
    return {"entry": reading, "sources": sources[:1], "prepared": "prepare" in described}


@step(
    "results/keyed/{dataset}.parquet",
    _reading,
    loaded_as=("dataset", "responses"),
    sections=("datasets",),
)
def key(work: Work, dataset: str) -> None:
    from irtbook.core.formulas import formula_variables
    from irtbook.data.dataset import read_dataset

    entry, (described,) = dict(work.settings["entry"]), work.settings["sources"]
    variables = formula_variables(entry.pop("formula")) if "formula" in entry else ()
    if work.settings["prepared"]:
        keyed = read_dataset(entry, work.need(prepare, dataset), variables=variables)
        keyed = replace(keyed, credit=described[1].get("credit"))
    else:
        source, path = source_file(work, described)
        keyed = read_dataset(entry, path, source=source, variables=variables)
    for file in named_files(entry):
        kind = "Sample" if file == entry.get("sample") else "Data"
        work.origins.append(f"{kind}: {Path(file).name}, SHA-256 {file_state(file)}")
    keyed.save(work.output)
    print(keyed)


def _tabulating(course: Course, source: str) -> Settings:
    return {"sources": for_reading([(source, course.entry("sources", source))])}


@step("results/plain/{source}.parquet", _tabulating, loaded_as=("table",), sections=("sources",))
def tabulate(work: Work, source: str) -> None:
    from irtbook.data.formats.frames import read_plain_table

    table = read_plain_table(source_file(work, work.settings["sources"][0])[1])
    with replacing(work.output) as scratch:
        table.to_parquet(scratch)
    print(f"{len(table):,} rows of {', '.join(map(str, table.columns))}")


def _recoding(course: Course, dataset: str) -> Settings:
    return {"tree": course.entry("datasets", dataset).get("tree", "bockenholt")}


@step(
    "results/recoded/{dataset}.parquet",
    _recoding,
    loaded_as=("pseudo_items",),
    sections=("datasets",),
)
def recode(work: Work, dataset: str) -> None:
    from irtbook.core import trees

    responses = keyed_dataset(work, dataset).responses
    recoded = trees.recode(responses, work.settings["tree"])
    recoded.save(work.output)
    print(recoded.counts)


def _modelling(course: Course, dataset: str, model: str) -> Settings:
    described = course.entry("models", model)
    if "subscales" in course.entry("datasets", dataset):
        described = {"scales": True} | described
    return {"model": described}


def uses_datasets_tree(model: dict[str, Any]) -> bool:
    return model.get("family", "tree") == "tree" and "tree" not in model


@step(
    "results/fits/{dataset}/{model}.npz",
    _modelling,
    loaded_as=("fit",),
    sections=("datasets", "models"),
)
def fit(work: Work, dataset: str, model: str) -> None:
    from irtbook import models

    result = models.fit(*_data_and_model(work, dataset), threads=work.threads)
    result.save(work.output)
    print(result)


@step(
    "results/candidates/{dataset}.zip", _recoding, loaded_as=("candidates",), sections=("datasets",)
)
def compare(work: Work, dataset: str) -> None:
    from irtbook.reports.candidates import fit_candidates

    result = fit_candidates(keyed_dataset(work, dataset), work.settings["tree"], work.threads)
    result.save(work.output)
    print(result.table)


def _folding(course: Course, dataset: str, model: str) -> Settings:
    # The model's name stays out of the seed, so that all models meet the same folds.
    folds = {"folds": course.config["folds"], "seed": course.seed(dataset)}
    return _modelling(course, dataset, model) | folds


@step(
    "results/heldout/{dataset}/{model}.npz",
    _folding,
    loaded_as=("heldout",),
    sections=("datasets", "models"),
)
def heldout(work: Work, dataset: str, model: str) -> None:
    from irtbook.analysis.heldout import cross_validate

    folds, seed = work.settings["folds"], work.seed(f"the folds of {dataset}")
    data, described = _data_and_model(work, dataset)
    result = cross_validate(data, described, folds=folds, seed=seed, threads=work.threads)
    result.save(work.output)
    print(f"log score {result.log_score}")


def _sampling(course: Course, dataset: str, model: str) -> Settings:
    formula = course.entry("datasets", dataset).get("formula")
    described = ({"formula": formula} if formula else {}) | course.entry("bayesian_models", model)
    return {"model": described, "seed": course.seed(f"{dataset}/{model}")}


@step(
    "results/posteriors/{dataset}/{model}.nc",
    _sampling,
    loaded_as=("posterior",),
    sections=("datasets", "bayesian_models"),
)
def sample(work: Work, dataset: str, model: str) -> None:
    from irtbook import bayes

    posterior = bayes.sample(
        keyed_dataset(work, dataset).responses,
        bayes.Model.from_config(work.settings["model"]),
        seed=work.seed(f"{dataset}/{model}"),
        threads=work.threads,
        progress=sys.stderr.isatty(),
    )
    posterior.save(work.output)
    print(posterior)


def keyed_dataset(work: Work, dataset: str) -> Any:
    from irtbook.data.keying.keyed import Keyed

    return Keyed.load(work.need(key, dataset))


def _data_and_model(work: Work, dataset: str) -> tuple[Any, Any]:
    from irtbook.core.trees import PseudoItems
    from irtbook.models import Model

    keyed, described = keyed_dataset(work, dataset), work.settings["model"]
    model = Model.from_config(described, subscales=keyed.subscales, groups=keyed.groups)
    if uses_datasets_tree(described):
        return PseudoItems.load(work.need(recode, dataset)), model
    return keyed.responses, model
