"""Runs a study's replicates, saves and loads them in batches, and summarises them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from irtbook.errors import DataError, ModelError
from irtbook.files import replacing
from irtbook.studies.design import BUILT_IN_STUDIES, StudyDesign

FORMAT = 1
_COLUMNS = {
    "replicate": "int64",
    "model": "str",
    "measure": "str",
    "value": "float64",
    "reason": "str",
}


@dataclass(frozen=True, eq=False, repr=False)
class Simulation:
    """The results of some replicates of a study.

    A replicate depends only on the design, the seed and its own number. So replicates can run in
    any order and in separate jobs, and any one can be run again.
    """

    design: StudyDesign
    seed: int
    records: pd.DataFrame  # a row for each measure of each replicate, or for each failed fit

    @classmethod
    def run(cls, entry: Mapping[str, Any], seed: int, replicates: Iterable[int]) -> Self:
        """Run some replicates of a study, and return their results.

        Args:
            entry: The key `study`, and the study's settings. `study` is "recovery", "skips", a
                function `replicate(rng, **settings)` that returns named numbers, or
                "file.py:function".
            seed: Together with a replicate's number, it determines that replicate's random numbers.
            replicates: The numbers of the replicates to run, such as `range(200)`.
        """
        design = StudyDesign.from_entry(entry)
        rows: list[tuple[int, str, str, float, str]] = []
        for number in sorted(set(replicates)):
            measures, failures = design.outcome(seed, number)
            rows += [
                (number, model, "failed", np.nan, reason) for model, reason in failures.items()
            ]
            rows += [(number, *measure, value, "") for measure, value in measures.items()]
        return cls(design, seed, pd.DataFrame(rows, columns=list(_COLUMNS)).astype(_COLUMNS))

    @property
    def replicates(self) -> int:
        """Return the number of replicates that were run, including those with a failed fit."""
        return self.records["replicate"].nunique()

    @property
    def failures(self) -> pd.DataFrame:
        """Return a row for each failed fit, with its replicate, its model and the reason."""
        failed = self.records["reason"] != ""
        return self.records.loc[failed, ["replicate", "model", "reason"]].reset_index(drop=True)

    @property
    def results(self) -> pd.DataFrame:
        """Return a table with a row for each replicate and a column for each measure.

        If the study names models, the columns are (model, measure) pairs. A replicate in which any
        fit failed is left out, so that all models are compared on the same datasets.
        """
        succeeded = self.records[self.records["reason"] == ""]
        if (count := succeeded["replicate"].nunique()) < 2:
            first = "".join(
                f" The first failure: {reason}" for reason in self.failures["reason"][:1]
            )
            raise ModelError(
                f"Every fit succeeded in only {count} of {self.replicates} replicates, which is "
                f"too few to summarise. Run more replicates, or more respondents.{first}"
            )
        order = pd.MultiIndex.from_frame(succeeded[["model", "measure"]].drop_duplicates())
        wide = succeeded.pivot(index="replicate", columns=["model", "measure"], values="value")
        wide = wide.reindex(columns=order)
        return wide if (succeeded["model"] != "").any() else wide.droplevel("model", axis=1)

    def summary(self) -> pd.DataFrame:
        """Return a table that summarises each measure over the successful replicates.

        Its columns are the `true` value, the value in the `first` replicate, the `mean`, the mean's
        Monte Carlo standard error `mcse` (sd / √replicates), and the `sd`.
        """
        results = self.results
        measures = [key if isinstance(key, tuple) else ("", key) for key in results.columns]
        return pd.DataFrame(
            {
                "true": [self.design.truth.get(measure, np.nan) for measure in measures],
                "first": results.iloc[0],
                "mean": results.mean(),
                "mcse": results.sem(),
                "sd": results.std(),
            }
        )

    def draw(self, replicate: int | None = None) -> Any:
        """Run one replicate again, and return all that the study's function returns.

        The default is the first replicate in which every fit succeeded.
        """
        number = self.results.index[0] if replicate is None else replicate
        return self.design.draw(self.seed, int(number))

    def __repr__(self) -> str:
        return (
            f"<Simulation: {self.design.study}, {self.replicates:,} replicates, "
            f"{len(self.failures):,} failed fits>"
        )

    def save(self, path: str | Path) -> None:
        """Write the records as Parquet, with the design and the seed."""
        frame = self.records.copy()
        metadata = {
            "format": FORMAT,
            "entry": {"study": self.design.study, **self.design.settings},
            "truth": [(*measure, value) for measure, value in self.design.truth.items()],
            "seed": self.seed,
        }
        frame.attrs = json.loads(json.dumps(metadata, default=lambda array: array.tolist()))
        with replacing(path) as scratch:
            frame.to_parquet(scratch, index=False)

    @classmethod
    def load(cls, paths: str | Path | Sequence[str | Path]) -> Self:
        """Load one or more saved batches of a simulation, in any order, and join them."""
        paths = [paths] if isinstance(paths, str | Path) else paths
        if not paths:
            raise DataError("There are no batches to load. Give the path of at least one.")
        batches = [cls._load_batch(path) for path in paths]
        first, loaded = batches[0], set[int]()
        for path, batch in zip(paths, batches, strict=True):
            if (batch.design, batch.seed) != (first.design, first.seed):
                raise DataError(
                    f"{path} has another design or seed than {paths[0]}. Run both again."
                )
            if repeated := loaded.intersection(batch.records["replicate"]):
                raise DataError(f"{path} repeats replicate {min(repeated)}. Load each one once.")
            loaded.update(batch.records["replicate"])
        records = pd.concat([batch.records for batch in batches])
        records = records.sort_values("replicate", kind="stable", ignore_index=True)
        return cls(first.design, first.seed, records)

    @classmethod
    def _load_batch(cls, path: str | Path) -> Self:
        try:
            frame = pd.read_parquet(path)
            metadata, frame.attrs = frame.attrs, {}
            if metadata["format"] > FORMAT:
                raise DataError(f"{path} was written by a newer irtbook. Upgrade, or run it again.")
            return cls(_stored_design(metadata), metadata["seed"], frame[list(_COLUMNS)])
        except (OSError, ValueError, KeyError) as error:
            raise DataError(f"{path} holds no simulation ({error}). Run it again.") from error


def _stored_design(metadata: Mapping[Any, Any]) -> StudyDesign:
    """Return the design that a saved batch describes, without running any of a user's code.

    Early files lack `truth`. They all come from the built-in studies, which can supply it.
    """
    if "truth" not in metadata and metadata["entry"]["study"] in BUILT_IN_STUDIES:
        return StudyDesign.from_entry(metadata["entry"])
    settings = dict(metadata["entry"])
    truth = {(model, name): value for model, name, value in metadata["truth"]}
    return StudyDesign(settings.pop("study"), settings, truth)
