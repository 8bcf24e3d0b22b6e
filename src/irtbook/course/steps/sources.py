"""Turns a data source into a local file with a verified checksum, downloading it if necessary."""

from collections.abc import Sequence
from pathlib import Path

from irtbook.course.definition.course import Course, NamedSource
from irtbook.course.layout import RESOURCES
from irtbook.course.steps.step import Job, Settings, step
from irtbook.data.sources import Source, fetch, probe, verify
from irtbook.errors import ConfigError
from irtbook.files import write_text


def without_public_flag(sources: Sequence[NamedSource]) -> list[NamedSource]:
    """Return the sources without what they allow to be published, which affects no analysis."""
    flags = ("public", "may_show")
    return [(name, {k: v for k, v in entry.items() if k not in flags}) for name, entry in sources]


def source_input(named_source: NamedSource) -> Path:
    """Return the path that a rule which reads this source declares as its input."""
    source = Source.from_config(*named_source)
    return source.file if source.kind == "file" else download.path(source.file.as_posix())


def source_file(job: Job, named_source: NamedSource) -> tuple[Source, Path]:
    """Return a source and its verified local file, and record the file as an origin of the job."""
    source = Source.from_config(*named_source)
    path = source.path(job.resources)
    if source.kind != "file":
        job.require(download, source.file.as_posix())
    elif not path.is_file():
        fetch(source, job.resources)  # This raises an error that says where to put the file.
    job.depend_on(path)
    name = path.name if source.kind == "file" else source.file.as_posix()
    job.origins.append(f"Data: {name}, SHA-256 {verify(source, path)}")
    return source, path


def remedy_if_unreachable(course: Course, named_source: NamedSource) -> str | None:
    """Return what to do if a source can be neither found nor fetched, and None otherwise.

    The answer is kept in the course, because finding it may take a network request.
    """
    source, cache = Source.from_config(*named_source), course.root / RESOURCES
    if source.path(cache).is_file():
        return None
    if (file := source.file.as_posix()) not in course.unreachable:
        reason = probe(source, cache, course.config["mirror"])
        course.unreachable[file] = reason and f"{source.advice(cache)} ({reason})"
    return course.unreachable[file]


def _download_settings(course: Course, file: str) -> Settings:
    inline = [(name, entry["source"]) for name, entry in course.config["datasets"].items()]
    for name, entry in [*course.config["sources"].items(), *inline]:
        if isinstance(entry, dict) and Source.from_config(name, entry).file.as_posix() == file:
            return {
                "sources": without_public_flag([(name, entry)]),
                "mirror": course.config["mirror"],
            }
    raise ConfigError(f"No source in the config is saved as {RESOURCES / file}.")


# The result is the checksum, not the file. Snakemake deletes outputs, and the file may be the only
# copy.
@step("results/downloads/{file}.sha256", _download_settings)
def download(job: Job, file: str) -> None:
    """Fetch a source into resources/ unless it is there, and write its checksum."""
    source = Source.from_config(*job.settings["sources"][0])
    path = fetch(source, job.resources, job.settings["mirror"])
    job.depend_on(path)
    write_text(job.output, f"{verify(source, path)}  {path.as_posix()}\n")
    print(path)
