"""What the rules share: the course, and the functions that find their inputs in it."""

import json
import shlex
import sys
from pathlib import Path

from snakemake.dag import DAG
from snakemake.exceptions import MissingInputException, RuleException, WorkflowError
from snakemake.utils import update_config

from irtbook.course.processes.run import command as step_command
from irtbook.course.processes.run import skip_slow_imports

skip_slow_imports()

from irtbook.course.steps import analyses as analysis_steps
from irtbook.course.steps import exports as export_steps
from irtbook.course.steps import authors as own_steps
from irtbook.course.steps import pages as page_steps
from irtbook.course.steps import site as site_steps
from irtbook.course.steps import sources as source_steps
from irtbook.course.build import Build
from irtbook.course.definition.config import read_config
from irtbook.course.layout import CONFIG
from irtbook.course.steps.step import STEPS
from irtbook.course.distribution.wheel import wheel_version
from irtbook.data.settings.declarations import named_files
from irtbook.errors import PageError


def config_with_overrides():
    """What --config and --configfile gave overrides the course's file."""
    settings = read_config(CONFIG)
    update_config(settings, config)
    return settings


build = Build(workflow, config_with_overrides)
config.update(build.course.config)


async def plan_or_fail(dag, jobs, plan=DAG.update, **options):
    """Snakemake takes an old output as it is if it cannot plan the job that makes it.

    A missing input or a mistake would then leave the last site standing, and the build would pass.
    """
    try:
        return await plan(dag, jobs, **options)
    except (MissingInputException, WorkflowError) as error:
        if any(job.rule.name in STEPS for job in jobs):
            build.blame(str(error))
            raise RuleException(str(error)) from error
        raise


DAG.update = plan_or_fail


def step(name, family):
    """The command that runs the function of that name in irtbook/course/*_steps.py."""
    python = shlex.join(step_command(family)).replace("{", "{{").replace("}", "}}")
    return f"exec {python} $PPID {name} {{output:q}} {{log:q}} {{threads}} <<< {{params.settings:q}}"


def settings_of(name):
    """The part of the config that a job is told, and the only part that can make it rerun."""

    # Snakemake does not compare a parameter that takes `output`. The receipt does.
    @build.explained
    def settings(wildcards, output):
        return json.dumps(build.result(name, wildcards).settings)

    return settings


def rerun_if_stale(name):
    """No rule can list the files, modules and libraries that a job turns out to use.

    Its receipt does. This adds no input, and makes the job run if the receipt no longer holds.
    """

    @build.explained
    def compare(wildcards):
        result = build.result(name, wildcards)
        result.settings  # a mistake in the config is found before any job starts
        if workflow.is_main_process and result.path.exists():
            build.rerun(result, result.what_changed())
        return []

    return compare


def this_environment(wildcards):
    """Steps run where irtbook is installed, also when the course's own rules use Conda's."""
    uses_conda = any(str(way) == "conda" for way in workflow.deployment_settings.deployment_method)
    return sys.prefix if uses_conda and Path(sys.prefix, "conda-meta").is_dir() else None


def memory(base, per_input_mb=0):
    """Megabytes to ask a cluster for, growing with the inputs and with each retry."""
    return lambda wildcards, input, attempt: int(attempt * (base + per_input_mb * input.size_mb))


@build.explained
def sampler_threads(wildcards):
    """Samplers share the cores: one that asked for all of them would wait until the very end."""
    pages = [name for name, page in build.course.pages.items() if not page.private]
    loads = {load.call for page in pages for load in build.course.loads(page)}
    samplers = sum(call.startswith("posterior ") for call in loads)
    cores = workflow.resource_settings.cores
    return min(4, max(1, cores // max(samplers, 1))) if cores else 4


# The inputs of the rules for data


def dataset_entry(wildcards):
    return build.course.entry("datasets", wildcards.dataset)


def has_script(wildcards):
    return "prepare" in dataset_entry(wildcards)


def sources_of_dataset(wildcards):
    """Each a file of the course's, or results/downloads/FILE.sha256."""
    return [*map(source_steps.source_input, build.course.sources(wildcards.dataset))]


def named_source(wildcards):
    entry = build.course.entry("sources", wildcards.source)
    return source_steps.source_input((wildcards.source, entry))


# The inputs of the rules for analyses


def uses_datasets_tree(wildcards):
    return analysis_steps.uses_datasets_tree(build.course.entry("models", wildcards.model))


def fit_or_posterior(wildcards):
    """In results/fits or results/posteriors; for the model `preferred`, in results/candidates."""
    return export_steps.exported_result(build.course, wildcards.dataset, wildcards.model).path


def file_of_study(wildcards):
    return own_steps.own_files(build.course.entry("simulations", wildcards.simulation)["study"])


def listed_in_step(key, pattern="{}"):
    return lambda wildcards: [*map(pattern.format, build.result("compute", wildcards).settings[key])]


def file_of_step(wildcards):
    return own_steps.own_files(build.course.entry("steps", wildcards.name)["function"])


# The inputs of the rules for pages


@build.explained
def loaded_by_page(wildcards):
    """The result or the file behind each of its calls of `load`."""
    results = page_steps.loaded_results(build.course, wildcards.page)
    paths = [result.path for of_call in results.values() for result in of_call]
    for load in (load for load in build.course.loads(wildcards.page) if not results[load.call]):
        paths.append(path := Path(*load.arguments))
        if not (path.exists() or any(each.is_producer(str(path)) for each in workflow.rules)):
            raise PageError(
                f"{load.place}: there is no {path}, and no rule in the Snakefile makes it. "
                "Give its path from the course's folder."
            )
    return list(dict.fromkeys(paths))


def notebook_of_page(wildcards):
    return build.course.page(wildcards.page).source


def reviews_of_page(wildcards):
    """Its ledger and its published figures, if it has them."""
    page = build.course.page(wildcards.page)
    return [path for path in (page.ledger, page.published) if path.exists()]


@build.explained
def pages_of_site(wildcards):
    """Less those whose data cannot be had now."""
    build.will_show(wildcards.site)
    pages = site_steps.pages_of(build.course, wildcards.site)
    return [f"results/rendered/{page}.json" for page in pages]


@build.explained
def handouts_of_site(wildcards):
    """In the forms that the config lists."""
    handouts = site_steps.handouts_of(build.course, wildcards.site, build.course.config["handouts"])
    return [result.path for result in handouts]


@build.explained
def every_handout(wildcards):
    return [result.path for result in site_steps.handouts_of(build.course, "site", ["pdf", "docx"])]


@build.explained
def tables_of_reports(wildcards):
    return [result.path for result in site_steps.exported_tables(build.course, "site")]


@build.explained
def every_page_afresh(wildcards):
    pages = site_steps.pages_of(build.course, "site")
    build.will_publish(page_steps.execute.at(build.course, page) for page in pages)
    build.rerun(site_steps.publish.at(build.course), "it is asked for")
    return []
