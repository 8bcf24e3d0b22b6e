"""From a source to a file on this machine, with its checksum verified."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from irtbook.course.definition.course import Course
from irtbook.course.layout import RESOURCES
from irtbook.course.receipts.hooks import unwatched
from irtbook.course.steps.step import Settings, Work, step
from irtbook.data.sources import Source, fetch, probe, verify
from irtbook.errors import ConfigError
from irtbook.files import write_text

Described = tuple[str, dict[str, Any]]  # a source's name and entry


def for_reading(sources: Sequence[Described]) -> list[Described]:
    """Whether a source is public changes nothing that is made from it."""
    return [(name, {k: v for k, v in entry.items() if k != "public"}) for name, entry in sources]


def source_input(described: Described) -> Path:
    """What a rule that reads the source takes as its input."""
    source = Source.from_config(*described)
    return source.file if source.kind == "file" else download.path(source.file.as_posix())


def source_file(work: Work, described: Described) -> tuple[Source, Path]:
    source = Source.from_config(*described)
    path = source.path(work.resources)
    if source.kind != "file":
        work.need(download, source.file.as_posix())
    elif not path.is_file():
        fetch(source, work.resources)  # which says what to do
    work.depend_on(path)
    name = path.name if source.kind == "file" else source.file.as_posix()
    work.origins.append(f"Data: {name}, SHA-256 {verify(source, path)}")
    return source, path


def remedy_if_unreachable(course: Course, described: Described) -> str | None:
    """Asked once for each build, as it may try the network."""
    source, cache = Source.from_config(*described), course.root / RESOURCES
    if source.path(cache).is_file():
        return None
    if (file := source.file.as_posix()) not in course.unreachable:
        reason = probe(source, cache, course.config["mirror"])
        course.unreachable[file] = reason and f"{source.advice(cache)} ({reason})"
    return course.unreachable[file]


def _fetching(course: Course, file: str) -> Settings:
    inline = [(name, entry["source"]) for name, entry in course.config["datasets"].items()]
    for name, entry in [*course.config["sources"].items(), *inline]:
        if isinstance(entry, dict) and Source.from_config(name, entry).file.as_posix() == file:
            return {"sources": for_reading([(name, entry)]), "mirror": course.config["mirror"]}
    raise ConfigError(f"No source in the config is saved as {RESOURCES / file}.")


# The result is the checksum. Were it the file, Snakemake might delete the only copy.
@step("results/downloads/{file}.sha256", _fetching)
def download(work: Work, file: str) -> None:
    source = Source.from_config(*work.settings["sources"][0])
    with unwatched():
        path = fetch(source, work.resources, work.settings["mirror"])
    work.depend_on(path)
    write_text(work.output, f"{verify(source, path)}  {path.as_posix()}\n")
    print(path)
