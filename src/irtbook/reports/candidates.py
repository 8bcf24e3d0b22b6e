"""The models that suit a dataset, fitted to the same answers, and the one to prefer."""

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
from irtbook.reports.privacy import describable_items, people
from irtbook.reports.thetas import describe_style

FORMAT = 1
FEWEST_FOR_GUESSING = 500  # with fewer respondents, guessing is little more than its prior
MOST_FOR_STYLE = 100  # items: that model's standard errors take a pass for each parameter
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
    """The outcome of fitting them all.

    Attributes:
        kind: "binary", "marks" (partial credit) or "ratings".
        table: Of those that converged, by name: `parameters`, `loglik`, `aic` and `bic`.
        failures: Why each of the others did not.
        name: The preferred one: the simplest that no other beats clearly.
        preferred: Its fit.
        own_tree: False if the dataset's tree models other outcomes, so that Böckenholt's stood in.
        style: The best account of extreme responding, if the answers are ratings.
        groups: The preferred model by group, if the dataset has `groups`.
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
        """A zip of the comparison, as JSON, and the preferred fit."""
        about = vars(self) | {"table": self.table.to_dict("index"), "format": FORMAT}
        about["groups"] = self.groups and vars(self.groups)
        del about["preferred"]
        with TemporaryDirectory() as folder, replacing(path) as scratch:
            self.preferred.save(saved := Path(folder, "preferred.npz"))
            with zipfile.ZipFile(scratch, "w") as archive:
                archive.writestr(zipfile.ZipInfo("about.json"), json.dumps(about))
                archive.writestr(zipfile.ZipInfo(saved.name), saved.read_bytes())

    @classmethod
    def load(cls, path: str | Path) -> Self:
        try:
            with zipfile.ZipFile(path) as archive, TemporaryDirectory() as folder:
                about = json.loads(archive.read("about.json"))
                if about.pop("format") > FORMAT:
                    raise DataError(
                        f"{path} was written by a newer irtbook. Upgrade, or delete it."
                    )
                preferred = Fit.load(archive.extract("preferred.npz", folder))
            table = pd.DataFrame.from_dict(about.pop("table"), orient="index")
            groups = GroupComparison(**saved) if (saved := about.pop("groups")) else None
            return cls(**about, table=table, preferred=preferred, groups=groups)
        except (OSError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise DataError(f"{path} is damaged ({error}). Delete it and build again.") from error


def modelled(keyed: Keyed) -> tuple[Responses, dict[str, list[str]]]:
    """The items that enough people answered and that vary, and the subscales, if several."""
    responses, enough = keyed.responses, set(describable_items(keyed.responses))
    if round(people(responses)) < FEWEST_FOR_A_PAIR:
        raise DataError(
            f"A report needs {FEWEST_FOR_A_PAIR} respondents. Add some, or give the dataset "
            "`report: none`."
        )
    counted = responses.codes[responses.case_weights > 0]
    lowest = counted.min(axis=0, where=counted >= 0, initial=np.iinfo(np.int8).max)
    varies = counted.max(axis=0) > lowest
    items = [
        item for item, ok in zip(responses.items, varies, strict=True) if ok and item in enough
    ]
    if len(items) < 2:
        raise DataError(
            "A report needs two items whose answers vary. Add items, or give the dataset "
            "`report: none`."
        )
    subscales = {name: [i for i in own if i in items] for name, own in keyed.subscales.items()}
    subscales = {name: own for name, own in subscales.items() if own}
    responses = responses if len(items) == len(responses.items) else responses.select(items)
    return responses, subscales if len(subscales) > 1 else {}


def kind_of(responses: Responses) -> str:
    if responses.sizes.max() == 2:
        return "binary"
    return "marks" if are_marks(responses.scales) else "ratings"


def fit_candidates(keyed: Keyed, tree: TreeSettings = "bockenholt", threads: int = 1) -> Candidates:
    """Fit every model that suits these answers, and the preferred one by group.

    Args:
        keyed: The dataset.
        tree: Its tree, which is used if the answers are ratings.
        threads: For each fit.
    """
    responses, subscales = modelled(keyed)
    kind, trees, own_tree = kind_of(responses), None, True
    if kind == "ratings":
        trees = ItemTrees.from_config(tree, keyed.responses.items, keyed.responses.sizes)
        own_tree = trees.keeps_categories and not trees.skip and trees.cut is None
        trees = ItemTrees.from_config(
            trees if own_tree else "bockenholt", responses.items, responses.sizes
        )
    fits: dict[str, Fit] = {}
    failures: dict[str, str] = {}
    for name, settings in _settings(kind, responses, len(subscales), trees).items():
        if name == "pcm" and kind == "ratings" and fits:
            continue  # only for where nothing richer can be fitted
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
    name = prefer(table)
    style = describe_style(fits, name) if kind == "ratings" else None
    groups = None
    if keyed.groups is not None:
        groups = compare_groups(responses, fits[name].model, keyed.groups, threads)
    return Candidates(kind, table, failures, name, fits[name], own_tree, style, groups)


def prefer(table: pd.DataFrame) -> str:
    """The simplest model that no other beats clearly; of equally simple ones, the best."""
    close = table[(table["aic"] - table["aic"].min()).round() <= CLEAR_AIC]
    return str(close.sort_values(["parameters", "aic"]).index[0])


def _settings(
    kind: str, responses: Responses, subscales: int, trees: ItemTrees | None
) -> dict[str, dict[str, Any]]:
    if kind == "binary":
        guessing = responses.choices is not None and responses.respondents >= FEWEST_FOR_GUESSING
        return {family: {"family": family} for family in ("rasch", "2pl", *["3pl"] * guessing)}
    if kind == "marks":
        return {family: {"family": family} for family in ("pcm", "gpcm", "graded")}
    with_style = subscales <= 2 and len(responses.items) <= MOST_FOR_STYLE
    return {
        "graded": {"family": "graded"},
        "gpcm": {"family": "gpcm"},
        "tree": {"tree": trees},
        "tree_slopes": {"tree": trees, "slopes": True},
        **({"gpcm_extreme": {"family": "gpcm_extreme"}} if with_style else {}),
        "pcm": {"family": "pcm"},
    }
