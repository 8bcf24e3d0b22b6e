"""Keyed responses with the record of how they were made, and the file that holds both."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from irtbook.core.responses import MISSING, Responses, Scale, describe_scales
from irtbook.core.storage import details, with_details
from irtbook.data.keying.multiple_choice import distractors
from irtbook.data.keying.reversal import correlate, item_rest, reverse_items
from irtbook.data.text import counted, listing
from irtbook.errors import DataError
from irtbook.files import replacing

FORMAT = 2
_RECORD = b"irtbook.keyed"


class Dropped(NamedTuple):
    count: int  # type: ignore[assignment]
    unit: str  # row, respondent, answer or response time
    reason: str

    def __str__(self) -> str:
        return f"{counted(self.count, self.unit)} {self.reason}"


@dataclass(frozen=True, eq=False, repr=False)
class Keyed:
    """Keyed responses, with the record of how they were read.

    Attributes:
        responses: The answers, after keying.
        reversed: The items that were reversed.
        texts: The items' wording, where it is known.
        subscales: Each subscale's items; empty if all form one scale.
        rows_read: The file's rows of data.
        dropped: What was left out, and why.
        notes: What a reader should know.
        sha256: The file's checksum.
        credit: Who collected the data.
        groups: The covariate that holds each respondent's group.
    """

    responses: Responses
    reversed: tuple[str, ...]
    texts: dict[str, str]
    subscales: dict[str, tuple[str, ...]]
    rows_read: int
    dropped: tuple[Dropped, ...]
    notes: tuple[str, ...]
    sha256: str
    credit: str | None
    groups: str | None = None

    @property
    def unkeyed(self) -> Responses:
        return reverse_items(self.responses, self.reversed)

    def correlations(self, keyed: bool = True) -> pd.DataFrame:
        """Between items, each pair over those who answered both."""
        items = list(self.responses.items)
        return pd.DataFrame(correlate(self.responses if keyed else self.unkeyed)[0], items, items)

    def item_table(self) -> pd.DataFrame:
        """By item. An item's rest is the sum of its subscale's other z-scores."""
        responses, items = self.responses, self.responses.items
        subscale = {item: name for name, members in self.subscales.items() for item in members}
        weights, means = responses.case_weights, []
        for codes, scale in zip(responses.codes.T, responses.scales, strict=True):
            shares = np.bincount(codes + 1, weights, scale.size + 1)[1:]
            means.append(shares @ scale.values / shares.sum() if shares.any() else np.nan)
        table = pd.DataFrame(
            {
                "text": [self.texts.get(item, "") for item in items],
                "subscale": [subscale.get(item, "") for item in items],
                "reversed": [item in self.reversed for item in items],
                "answers": [responses.total(codes != MISSING) for codes in responses.codes.T],
                "mean": means,
            },
            index=pd.Index(items, name="item"),
        )
        for column, keyed in (("item_rest_before", False), ("item_rest", True)):
            correlations = self.correlations(keyed)
            for members in map(list, self.subscales.values() or [items]):
                table.loc[members, column] = item_rest(
                    correlations.loc[members, members].to_numpy()
                )
        return table

    def distractors(self) -> pd.DataFrame:
        """By multiple-choice item and option: `right`, `respondents`, `share` and `r`.

        `r` is the option's correlation with the score on the other items of its subscale.
        """
        parts = [self.responses.select(items) for items in self.subscales.values()]
        return pd.concat([distractors(part) for part in parts or [self.responses]])

    def __repr__(self) -> str:
        responses = self.responses
        lines = [
            f"{counted(responses.respondents, 'respondent')} and "
            f"{counted(len(responses.items), 'item')} on the scale{'s' * responses.mixed} "
            f"{describe_scales(responses.items, responses.scales)}, "
            f"from {counted(self.rows_read, 'row')}.",
            f"Missing answers: {responses.total((~responses.answered).sum(axis=1)):,}.",
            f"Reversed: {listing(self.reversed, 20) or 'none'}.",
            f"Dropped: {'; '.join(map(str, self.dropped)) or 'nothing'}.",
        ]
        return "\n".join(lines + [f"Note: {note}" for note in self.notes])

    def to_dict(self) -> dict[str, Any]:
        """The record without the responses, for JSON."""
        record = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return record | {
            "dropped": [each._asdict() for each in self.dropped],
            "items": self.responses.items,
            "scale": None if self.responses.mixed else self.responses.scale.to_dict(),
            "scales": [scale.to_dict() for scale in self.responses.scales],
            "respondents": self.responses.respondents,
        }

    def save(self, path: str | Path) -> None:
        """As Parquet, one row per respondent, with the record in the file's metadata."""
        responses = self.responses
        columns = {"id": pa.array(responses.ids.to_numpy())}
        for item, codes in zip(responses.items, responses.codes.T, strict=True):
            columns[f"category:{item}"] = pa.array(codes, mask=codes == MISSING)
        if responses.seconds is not None:
            for item, seconds in zip(responses.items, responses.seconds.T, strict=True):
                columns[f"seconds:{item}"] = pa.array(seconds, from_pandas=True)
        for name, values in responses.covariates.items():
            columns[f"covariate:{name}"] = pa.array(values.to_numpy(), from_pandas=True)
        about, more = details(responses)
        columns |= {name: pa.array(values) for name, values in more.items()}
        record = self.to_dict() | about | {"format": FORMAT, "digest": responses.digest}
        with replacing(path) as scratch:
            table = pa.table(columns, metadata={_RECORD: json.dumps(record)})
            pq.write_table(table, scratch, write_page_checksum=True)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with pq.ParquetFile(path, page_checksum_verification=True) as file:
                record = json.loads((file.schema_arrow.metadata or {})[_RECORD])
                if record["format"] > FORMAT:
                    raise DataError(
                        f"{path} was written by a newer irtbook. Upgrade, or delete it."
                    )
                responses = _responses(file.read(use_threads=False), record)
            if responses.digest != record["digest"]:
                raise ValueError("its answers are not the ones that were saved")
            return cls(
                responses,
                tuple(record["reversed"]),
                record["texts"],
                {name: tuple(items) for name, items in record["subscales"].items()},
                record["rows_read"],
                tuple(Dropped(**each) for each in record["dropped"]),
                tuple(record["notes"]),
                record["sha256"],
                record["credit"],
                record.get("groups"),
            )
        except (OSError, KeyError, ValueError, pa.ArrowException) as error:
            raise DataError(
                f"{path} is missing or damaged, or holds no keyed responses ({error}). "
                "Delete it and build again."
            ) from error


def _responses(table: pa.Table, record: dict[str, Any]) -> Responses:
    def group(prefix: str) -> dict[str, pa.ChunkedArray]:
        names = (name for name in table.column_names if name.startswith(prefix))
        return {name.removeprefix(prefix): table[name] for name in names}

    answers, times = group("category:"), group("seconds:")
    ids = pd.Index(table["id"].to_numpy(), name="id")
    covariates = {name: column.to_numpy() for name, column in group("covariate:").items()}
    responses = Responses(
        np.column_stack([column.fill_null(MISSING).to_numpy() for column in answers.values()]),
        ids,
        tuple(answers),
        Scale.from_dict(record["scale"] or record["scales"][0]),
        pd.DataFrame(covariates, index=ids, columns=pd.Index(list(covariates), dtype=str)),
        np.column_stack([column.to_numpy() for column in times.values()]) if times else None,
    )
    return with_details(responses, record, table) if record["format"] > 1 else responses
