"""Fits the candidate models that suit a dataset's answers, and chooses one for the report."""

import json
import zipfile
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np
import pandas as pd

from irtbook.analysis.common.pairwise import FEWEST_FOR_A_PAIR
from irtbook.core.responses import Responses
from irtbook.core.scales import are_marks
from irtbook.core.trees import ItemTrees, TreeSettings
from irtbook.data.keying.keyed import Keyed
from irtbook.errors import DataError, ModelError
from irtbook.files import replacing
from irtbook.models import Fit, Model, fit
from irtbook.reports.benchmarks import CLEAR_AIC
from irtbook.reports.groups import GroupComparison, compare_groups
from irtbook.reports.privacy import describable_items, effective_size
from irtbook.reports.thetas import describe_style

FORMAT = 1
FEWEST_FOR_GUESSING = 500  # respondents; with fewer, the prior determines the 3PL's guessing
# gpcm_extreme is tried only up to this many items, because its standard errors need one pass over
# the data for each parameter.
MAX_ITEMS_FOR_STYLE = 100
TITLES = {
    "rasch": "Rasch model",
    "2pl": "two-parameter logistic model",
    "3pl": "three-parameter logistic model",
    "pcm": "partial credit model",
    "gpcm": "generalised partial credit model",
    "graded": "graded response model",
    "tree": "tree model",
    "tree_slopes": "tree model with slopes",
    "gpcm_extreme": "generalised partial credit model with style",
}


@dataclass(frozen=True, eq=False)
class Candidates:
    """The comparison of the candidate models, with the fit of the preferred one.

    Attributes:
        kind: The kind of answers: "binary", "marks" (partial credit) or "ratings".
        table: A row for each model that was fitted, with its `parameters`, `loglik`, `aic` and
            `bic`.
        failures: The error message of each model that could not be fitted.
        name: The name of the preferred model, which is the simplest that no other beats clearly.
        preferred: The fit of that model.
        own_tree: False if Böckenholt's tree replaced the dataset's. That happens when the dataset's
            tree merges categories or models skips or times, since its AIC would not be comparable.
        style: For ratings, the result of `describe_style`.
        groups: The comparison of groups under the preferred model, if the dataset has `groups`.
    """

    kind: str
    table: pd.DataFrame
    failures: dict[str, str]
    name: str
    preferred: Fit
    own_tree: bool
    style: dict[str, Any] | None
    groups: GroupComparison | None

    def save(self, path: str | Path) -> None:
        """Write a zip file that holds the comparison as JSON, and the preferred fit."""
        metadata = vars(self) | {"table": self.table.to_dict("index"), "format": FORMAT}
        metadata["groups"] = self.groups and vars(self.groups)
        del metadata["preferred"]
        with TemporaryDirectory() as folder, replacing(path) as scratch:
            self.preferred.save(saved := Path(folder, "preferred.npz"))
            with zipfile.ZipFile(scratch, "w") as archive:
                archive.writestr(zipfile.ZipInfo("about.json"), json.dumps(metadata))
                archive.writestr(zipfile.ZipInfo(saved.name), saved.read_bytes())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with zipfile.ZipFile(path) as archive, TemporaryDirectory() as folder:
                metadata = json.loads(archive.read("about.json"))
                if metadata.pop("format") > FORMAT:
                    raise DataError(
                        f"{path} was written by a newer irtbook. Upgrade, or delete it."
                    )
                preferred = Fit.load(archive.extract("preferred.npz", folder))
            table = pd.DataFrame.from_dict(metadata.pop("table"), orient="index")
            groups = GroupComparison(**saved) if (saved := metadata.pop("groups")) else None
            return cls(**metadata, table=table, preferred=preferred, groups=groups)
        except (OSError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise DataError(f"{path} is damaged ({error}). Delete it and build again.") from error


def modelled_responses(keyed: Keyed) -> tuple[Responses, dict[str, list[str]]]:
    """Return the responses that the report models, and the items of each subscale.

    An item is left out if too few people answered it or its answers do not vary. The subscales are
    empty unless at least two remain.
    """
    responses, describable = keyed.responses, set(describable_items(keyed.responses))
    if round(effective_size(responses)) < FEWEST_FOR_A_PAIR:
        raise DataError(
            f"A report needs {FEWEST_FOR_A_PAIR} respondents. Add some, or give the dataset "
            "`report: none`."
        )
    codes = responses.codes[responses.case_weights > 0]
    lowest = codes.min(axis=0, where=codes >= 0, initial=np.iinfo(np.int8).max)
    varies = codes.max(axis=0) > lowest
    items = [
        item
        for item, has_variance in zip(responses.items, varies, strict=True)
        if has_variance and item in describable
    ]
    if len(items) < 2:
        raise DataError(
            "A report needs two items whose answers vary. Add items, or give the dataset "
            "`report: none`."
        )
    subscales = {
        name: [i for i in members if i in items] for name, members in keyed.subscales.items()
    }
    subscales = {name: members for name, members in subscales.items() if members}
    responses = responses if len(items) == len(responses.items) else responses.select(items)
    return responses, subscales if len(subscales) > 1 else {}


def answer_kind(responses: Responses) -> str:
    """Return "binary", "marks" (partial credit) or "ratings"."""
    if responses.sizes.max() == 2:
        return "binary"
    return "marks" if are_marks(responses.scales) else "ratings"


def fit_candidates(keyed: Keyed, tree: TreeSettings = "bockenholt", threads: int = 1) -> Candidates:
    """Fit every model that suits the answers, choose one, and compare the groups under it.

    Args:
        keyed: The dataset.
        tree: The dataset's tree, which is used if the answers are ratings.
        threads: The number of threads for each fit.
    """
    responses, subscales = modelled_responses(keyed)
    kind, trees, own_tree = answer_kind(responses), None, True
    if kind == "ratings":
        trees = ItemTrees.from_config(tree, keyed.responses.items, keyed.responses.sizes)
        own_tree = trees.keeps_categories and not trees.skip and trees.cut is None
        trees = ItemTrees.from_config(
            trees if own_tree else "bockenholt", responses.items, responses.sizes
        )
    fits: dict[str, Fit] = {}
    failures: dict[str, str] = {}
    for name, settings in _candidate_settings(kind, responses, len(subscales), trees).items():
        if name == "pcm" and kind == "ratings" and fits:
            continue  # for ratings, it is a fallback for when every richer model fails
        try:
            model = Model(**settings, scales=subscales or None)
            fits[name] = fit(responses, model, threads=threads, progress=False)
        except ModelError as error:
            failures[name] = str(error)
    if not fits:
        simplest = next(name for name in ("rasch", "pcm") if name in failures)
        raise ModelError(
            f"No model can be fitted for the report, not even the {TITLES[simplest]}. "
            f"{failures[simplest]} Or give the dataset `report: none`."
        )
    columns = ("parameters", "loglik", "aic", "bic")
    rows = {name: {c: getattr(each, c) for c in columns} for name, each in fits.items()}
    table = pd.DataFrame.from_dict(rows, orient="index")
    name = preferred_model(table)
    style = describe_style(fits, name) if kind == "ratings" else None
    groups = None
    if keyed.groups is not None:
        groups = compare_groups(responses, fits[name].model, keyed.groups, threads)
    return Candidates(kind, table, failures, name, fits[name], own_tree, style, groups)


def preferred_model(table: pd.DataFrame) -> str:
    """Return the name of the model with the fewest parameters among those near the best AIC.

    Near means within `CLEAR_AIC`. Of models with equally few parameters, the lowest AIC wins.
    """
    close = table[(table["aic"] - table["aic"].min()).round() <= CLEAR_AIC]
    return str(close.sort_values(["parameters", "aic"]).index[0])


def _candidate_settings(
    kind: str, responses: Responses, subscales: int, trees: ItemTrees | None
) -> dict[str, dict[str, Any]]:
    """Return the arguments of `Model` for each candidate, by the candidate's name."""
    if kind == "binary":
        guessing = responses.choices is not None and responses.respondents >= FEWEST_FOR_GUESSING
        return {family: {"family": family} for family in ("rasch", "2pl", *["3pl"] * guessing)}
    if kind == "marks":
        return {family: {"family": family} for family in ("pcm", "gpcm", "graded")}
    with_style = subscales <= 2 and len(responses.items) <= MAX_ITEMS_FOR_STYLE
    return {
        "graded": {"family": "graded"},
        "gpcm": {"family": "gpcm"},
        "tree": {"tree": trees},
        "tree_slopes": {"tree": trees, "slopes": True},
        **({"gpcm_extreme": {"family": "gpcm_extreme"}} if with_style else {}),
        "pcm": {"family": "pcm"},
    }
