"""Reads a dataset from start to finish: from its settings and its file to keyed responses."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from irtbook.core.responses import MISSING, OMITTED, Responses, Scale
from irtbook.core.survey import single_cluster_strata
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import ReadingLog
from irtbook.data.formats.text_columns import read_ids
from irtbook.data.keying.keyed import Dropped, Keyed
from irtbook.data.keying.multiple_choice import check_answer_key, refuse_undecided_blanks
from irtbook.data.keying.reversal import check_key, reverse_items
from irtbook.data.keying.short_scales import check_scale
from irtbook.data.limits import MAX_RESPONDENTS
from irtbook.data.reading.columns import named_items
from irtbook.data.reading.reader import read_responses
from irtbook.data.settings.parsed import AllowedAnswers, Settings
from irtbook.data.sources import Source, checksum, verify
from irtbook.data.text import counted, listing
from irtbook.errors import ConfigError, DataError


def read(path: str | Path, **settings: Any) -> Keyed:
    """Reads a file of answers, keys the items, and checks the key against the data.

    Args:
        path: A CSV, TSV, Excel, Parquet, SPSS or Stata file, wide or long.
        **settings: The keys of a dataset in the config, such as `items`, `scale`, `reverse`,
            `answer_key` and `covariates`. docs/data.md lists them all.

    Returns:
        The `responses`, with the record of what was read, reversed and dropped.
    """
    return read_dataset(settings, path)


def read_dataset(
    entry: Mapping[str, Any],
    path: str | Path,
    source: Source | None = None,
    root: str | Path = ".",
    *,
    variables: Sequence[str] = (),
    command_line: bool = False,
) -> Keyed:
    """Returns the keyed responses of a dataset, after checking its key against the data.

    Args:
        entry: The dataset's settings, as in the config.
        path: The file of answers.
        source: Where the file came from. If it has a checksum, the file must match it.
        root: The folder that other paths in the settings are relative to.
        variables: The variables that formulas use. Each is read as a covariate or an item property.
        command_line: Whether error messages show command-line options instead of config keys.
    """
    path, settings, log = Path(path), Settings(entry, command_line=command_line), ReadingLog()
    if source is not None and source.kind == "irw" and settings.repeats in ("first", "last"):
        raise ConfigError(
            f"The Warehouse promises no row order, so {settings.show('repeats', settings.repeats)} "
            f"could keep another answer each time. Use {settings.show('repeats', 'drop')}."
        )
    sha256 = verify(source, path) if source is not None and path.is_file() else None
    responses, answers, texts, rows_read = read_responses(
        path, settings, log, Path(root), variables
    )
    items = responses.items
    reverse = named_items("reverse", settings.reverse, items, settings)
    subscales = {
        name: tuple(named_items("subscales", members, items, settings))
        for name, members in settings.subscales.items()
    }
    for name, text in settings.texts.items():
        texts |= dict.fromkeys(named_items("texts", [name], items, settings), text)

    responses = _apply_key(responses, answers, reverse, path, settings, log)
    # The key is checked before `complete` and `sample` drop anyone, so that the check has most
    # power.
    for name, members in (subscales or {"": items}).items() if settings.check_key else ():
        subscale = responses.select(members) if name else responses
        marked = (
            [bool(options) for options in subscale.choices.options] if subscale.choices else [False]
        )
        if any(marked):
            log.notes += check_answer_key(
                subscale, f"{path}, subscale {name}" if name else str(path), settings
            )
        if not all(marked):
            log.notes += check_key(subscale, reverse, path, name, settings)
    if settings.complete:
        responses = _complete_cases(responses, path, settings, log)
    if settings.sample is not None:
        responses = _sample(responses, Path(root) / settings.sample, settings, log)
    if settings.binary_from is not None:
        responses = _dichotomise(responses, answers, settings)
    responses = _apply_design(responses, path, settings, log)
    return Keyed(
        responses,
        tuple(item for item in items if item in reverse),
        {item: texts[item] for item in items if item in texts},
        subscales,
        rows_read,
        tuple(Dropped(count, unit, reason) for (unit, reason), count in log.dropped.items()),
        tuple(log.notes),
        sha256 or checksum(path),
        source.credit if source else None,
        settings.groups,
    )


def _apply_key(
    responses: Responses,
    answers: list[AllowedAnswers],
    reverse: list[str],
    path: Path,
    settings: Settings,
    log: ReadingLog,
) -> Responses:
    """Returns the responses weighted and reversed, with blanks scored as `omitted` says."""
    blank, pairs = responses.codes == OMITTED, list(zip(responses.items, answers, strict=True))
    responses.codes[blank] = MISSING
    if settings.weights:
        responses = responses.weighted(settings.weights, settings.weighting)
    blanks = responses.total(blank.sum(axis=1))
    refuse_undecided_blanks(blanks, path, settings)
    if marked := [item for item, allowed in pairs if allowed.right and item in reverse]:
        raise ConfigError(
            f"{marked[0]} is marked by {settings.show('answer_key')}, so it cannot be reversed. "
            f"Take it out of {settings.show('reverse')}."
        )
    on_default_scale = [item for item, allowed in pairs if allowed is settings.default_answers]
    log.notes += check_scale(responses, on_default_scale, path, settings)
    if unanswered := np.array(responses.items)[responses.codes.max(axis=0) == MISSING].tolist():
        log.notes.append(f"Nobody answered {listing(unanswered)}.")
    responses = reverse_items(responses, reverse)
    if settings.omitted == "wrong" and blanks:
        responses.codes[blank] = 0
        log.notes.append(f"Marked as wrong: {counted(blanks, 'blank answer')}.")
    return responses


def _apply_design(
    responses: Responses, path: Path, settings: Settings, log: ReadingLog
) -> Responses:
    """Returns the responses with the clusters and strata that the settings name."""
    try:
        responses = responses.with_design(settings.clusters, settings.strata)
    except DataError as error:
        raise DataError(f"{path}: {error}") from None
    if responses.strata is not None and (
        single := single_cluster_strata(responses.clusters, responses.strata)
    ):
        log.notes.append(
            f"{settings.strata} has {counted(single, 'value')} with only one "
            f"{'cluster' if settings.clusters else 'row'}. Each is compared with the mean of all, "
            "so standard errors err on the large side."
        )
    return responses


def _complete_cases(
    responses: Responses, path: Path, settings: Settings, log: ReadingLog
) -> Responses:
    """Returns the respondents who answered every item."""
    complete = np.asarray(responses.answered.all(axis=1))
    if not complete.any():
        raise DataError(
            f"Nobody in {path} answered every item. Leave out {settings.show('complete', True)}."
        )
    log.drop(responses.total(~complete), "respondent", "with some answers missing")
    return responses.take(np.flatnonzero(complete))


def _sample(responses: Responses, path: Path, settings: Settings, log: ReadingLog) -> Responses:
    """Returns the respondents whose ids the file at `path` lists, in that file's order."""
    table = open_table(path, ["id"], settings.for_side_file(), ReadingLog())
    column = table.load(["id"], MAX_RESPONDENTS)["id"]
    if pd.api.types.is_integer_dtype(responses.ids):
        person, distinct = read_ids(column)
        ids = distinct[person].astype(str)
    else:
        ids = pd.Index(column.astype(str))
    if ids.empty:
        raise DataError(f"{path} lists no ids. Put one in each row, under the name id.")
    if ids.has_duplicates:
        raise DataError(f"{path} lists {listing(ids[ids.duplicated()].unique())} more than once.")
    positions = responses.ids.astype(str).get_indexer(ids)
    if (positions < 0).any():
        raise DataError(
            f"{path} lists {counted((positions < 0).sum(), 'id')} not among the respondents "
            f"that are kept: {listing(ids[positions < 0])}. Take them out of it."
        )
    sample = responses.take(positions)
    log.drop(responses.respondents - sample.respondents, "respondent", "outside the sample")
    return sample


def _dichotomise(
    responses: Responses, answers: list[AllowedAnswers], settings: Settings
) -> Responses:
    """Returns the responses recoded as 1 from the answer `binary_from` up, and as 0 below it."""
    thresholds = [1 if allowed.right else settings.binary_threshold(allowed) for allowed in answers]
    scales = []
    for scale, threshold in zip(responses.scales, thresholds, strict=True):
        names = scale.labels or tuple(f"{value:g}" for value in scale.values)
        scales.append(Scale(0, 1, (" or ".join(names[:threshold]), " or ".join(names[threshold:]))))
    ones = responses.codes >= np.array(thresholds, np.int8)
    return responses.replace(
        codes=np.where(responses.answered, ones, np.int8(MISSING)), scales=scales
    )
