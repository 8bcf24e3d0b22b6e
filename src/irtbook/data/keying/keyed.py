"""Defines `Keyed`, the result of reading a dataset, and the Parquet file that stores it."""

import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from irtbook.core.responses import MISSING, Responses, Scale
from irtbook.core.scales import describe_scales
from irtbook.core.storage import export_details, restore_details
from irtbook.data.keying.multiple_choice import distractors
from irtbook.data.keying.reversal import correlate, item_rest, reverse_items
from irtbook.data.text import counted, listing
from irtbook.errors import DataError
from irtbook.files import replacing

FORMAT = 3
_RECORD = b"irtbook.keyed"


class Dropped(NamedTuple):
    """A count of things that were left out while reading, with the reason."""

    count: int  # type: ignore[assignment]
    unit: str  # It is "row", "respondent", "answer" or "response time".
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
        subscales: Each subscale's items. It is empty if no subscales were declared.
        rows_read: The number of rows of data in the file.
        dropped: What was left out, and why.
        notes: Warnings about the data that did not stop the reading.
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
        """The responses as they were before any item was reversed."""
        return reverse_items(self.responses, self.reversed)

    def correlations(self, keyed: bool = True) -> pd.DataFrame:
        """Returns the items' Pearson correlations, each over the respondents who answered both.

        With `keyed=False`, they are the correlations before any item was reversed.
        """
        items = list(self.responses.items)
        return pd.DataFrame(correlate(self.responses if keyed else self.unkeyed)[0], items, items)

    def item_table(self) -> pd.DataFrame:
        """Returns each item's text, subscale, keying, number of answers, mean and item-rest r.

        `item_rest` is the item's correlation with the sum of the z-scores of the other items in its
        subscale. `item_rest_before` is the same before any item was reversed.
        """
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
        """Returns a row for each option of each multiple-choice item.

        `right` says whether the option is keyed as right, and `respondents` and `share` say how
        many chose it. `r` is the correlation of choosing it with the score on the subscale's other
        items.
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
        if design := _describe_design(responses):
            lines.insert(1, f"Sampled in {design}.")
        return "\n".join(lines + [f"Note: {note}" for note in self.notes])

    def to_dict(self) -> dict[str, Any]:
        """Returns everything except the answers themselves, in a form that suits JSON."""
        record = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return record | {
            "dropped": [each._asdict() for each in self.dropped],
            "items": self.responses.items,
            "scale": None if self.responses.mixed else self.responses.scale.to_dict(),
            "scales": [scale.to_dict() for scale in self.responses.scales],
            "respondents": self.responses.respondents,
        }

    def save(self, path: str | Path) -> None:
        """Writes a Parquet file with a row per respondent, and the rest in the file's metadata."""
        responses = self.responses
        columns = {"id": pa.array(responses.ids.to_numpy())}
        for item, codes in zip(responses.items, responses.codes.T, strict=True):
            columns[f"category:{item}"] = pa.array(codes, mask=codes == MISSING)
        if responses.seconds is not None:
            for item, seconds in zip(responses.items, responses.seconds.T, strict=True):
                columns[f"seconds:{item}"] = pa.array(seconds, from_pandas=True)
        for name, values in responses.covariates.items():
            columns[f"covariate:{name}"] = pa.array(values.to_numpy(), from_pandas=True)
        metadata, detail_columns = export_details(responses)
        columns |= {name: pa.array(values) for name, values in detail_columns.items()}
        record = self.to_dict() | metadata | {"format": FORMAT, "digest": responses.digest}
        with replacing(path) as scratch:
            table = pa.table(columns, metadata={_RECORD: json.dumps(record)})
            pq.write_table(table, scratch, write_page_checksum=True)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Reads a file that `save` wrote, and checks that its answers are unchanged."""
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


def _describe_design(responses: Responses) -> str:
    """Returns text such as "50 clusters and 2 strata", or "" if there are neither."""
    parts = []
    if responses.clusters is not None:
        parts.append(counted(len(np.unique(responses.clusters)), "cluster"))
    if responses.strata is not None:
        strata = len(np.unique(responses.strata))
        parts.append("1 stratum" if strata == 1 else f"{strata:,} strata")
    return " and ".join(parts)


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
    return restore_details(responses, record, table) if record["format"] > 1 else responses
