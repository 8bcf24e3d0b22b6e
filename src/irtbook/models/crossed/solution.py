"""The results of Laplace's approximation, and how they are saved and loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Self

from irtbook.core.formulas import Design
from irtbook.models.crossed.design import Effect
from irtbook.models.estimation.calibration import Convergence
from irtbook.models.results.archive import plain_ids, reading_archive, write_archive
from irtbook.models.results.storage import KIND, describe_layout, read_layout
from irtbook.models.scoring.scores import Scores
from irtbook.models.specification.item_terms import ItemTerms
from irtbook.models.specification.layout import Layout


class CrossedEstimate(NamedTuple):
    """One estimate with its label. Saved files hold the fields in this order."""

    kind: str
    theta: str
    item: str
    term: str
    estimate: float
    se: float


@dataclass(frozen=True)
class CrossedSolution:
    """Everything that a `CrossedFit` reports."""

    layout: Layout
    formulas: tuple[Design | None, ItemTerms]  # the θs' formula, and the item formula
    respondents: int
    digest: str
    loglik: float
    parameters: int
    convergence: Convergence
    notes: tuple[str, ...]
    estimates: tuple[CrossedEstimate, ...]
    effects: tuple[Effect, ...]
    item_rows: tuple[dict[str, Any], ...]
    scores: Scores
    reliability: list[float]

    def save(self, path: str | Path, results: dict[str, Any]) -> None:
        kept = "digest", "estimates", "effects", "item_rows", "reliability"
        about = results | describe_layout(self.layout) | {k: getattr(self, k) for k in kept}
        design, terms = self.formulas
        about |= {"design": design and design.to_dict(), "item_terms": terms.to_dict()}
        ids = plain_ids(self.scores.mean.index)
        write_archive(path, KIND, about, ids=ids, scores=self.scores.to_array())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        import pandas as pd

        with reading_archive(path, KIND) as (about, arrays):
            layout, ids = read_layout(about), pd.Index(arrays["ids"], name="id")
            design = about["design"] and Design.from_dict(about["design"])
            return cls(
                layout,
                (design, ItemTerms.from_dict(about["item_terms"])),
                about["respondents"],
                about["digest"],
                about["loglik"],
                about["parameters"],
                Convergence(**about["convergence"]),
                tuple(about["notes"]),
                tuple(CrossedEstimate(*each) for each in about["estimates"]),
                tuple(Effect(*each) for each in about["effects"]),
                tuple(about["item_rows"]),
                Scores.from_array(arrays["scores"], ids, layout.dimensions),
                about["reliability"],
            )
