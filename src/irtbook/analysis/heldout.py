"""Cross-validation that holds out single answers, and compares models by log score and IMV."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd

from irtbook.core.responses import MISSING, Responses
from irtbook.core.survey import Codes, design_covariance
from irtbook.core.trees import PseudoItems
from irtbook.errors import ConfigError, ModelError, did_you_mean
from irtbook.models import Fit, Model
from irtbook.models.likelihood.sample import Sample
from irtbook.models.results.archive import reading_archive, write_archive
from irtbook.numerics.arrays import Flags, Floats, Integers
from irtbook.numerics.workers import working

SHARES = "category shares"
_MAX_ANSWERS = 50_000_000
_KIND = "held-out prediction"
_PROBABILITIES_KEY = "chances"  # Saved files hold the probabilities under this name.


@dataclass(frozen=True, eq=False, repr=False)
class HeldOut:
    """The probabilities that a model gave to each answer when it was fitted without that answer.

    Attributes:
        probabilities: The predictions, as respondents by items by outcomes.
        outcomes: What was observed, as respondents by items.
        digest: A hash of the data, which shows whether two results can be compared.
        ordinal: Whether the outcomes are exactly the scale's categories.
        model: The model's settings.
        clusters: Each respondent's cluster, or None. `strata` is the same for strata.
    """

    probabilities: Floats
    outcomes: Integers
    weights: Floats
    items: tuple[str, ...]
    folds: int
    seed: int
    digest: str
    ordinal: bool
    model: dict[str, Any]
    clusters: Codes | None = None
    strata: Codes | None = None

    def __repr__(self) -> str:
        return f"<HeldOut: {self.folds} folds, log score {self.log_score:.4f} an answer>"

    @property
    def log_score(self) -> float:
        """The mean log-probability of an answer. Higher is better."""
        return float(
            np.sum(self.weights * self.by_respondent) / np.sum(self.weights * self.answers)
        )

    @property
    def answers(self) -> Integers:
        """How many answers each respondent gave."""
        return (self.outcomes != MISSING).sum(axis=1)

    @property
    def by_respondent(self) -> Floats:
        """The sum of the log-probabilities of each respondent's answers."""
        given = np.take_along_axis(self.probabilities, self.outcomes[..., None], axis=2)[..., 0]
        return np.log(np.where(self.outcomes == MISSING, 1, given)).sum(axis=1)

    def from_shares(self) -> "HeldOut":
        """Return a baseline that predicts each item by its categories' shares in training."""
        fold_of = assign_folds(self.outcomes.shape, self.folds, self.seed)
        probabilities, exists = (
            np.zeros_like(self.probabilities),
            self.probabilities.max(axis=0) > 0,
        )
        for fold in range(self.folds):
            training = np.where(fold_of == fold, MISSING, self.outcomes)
            counts = _counts(training, self.weights, probabilities.shape[2])
            shares = _allow_unseen(counts / counts.sum(axis=1, keepdims=True), counts, exists)
            probabilities += (fold_of == fold)[..., None] * shares
        return replace(self, probabilities=probabilities)

    def save(self, path: str | Path) -> None:
        """Write an NPZ file. It holds the answers, so keep it as private as they are."""
        arrays = {k: v for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        about = {k: v for k, v in vars(self).items() if k not in arrays}
        arrays = {_PROBABILITIES_KEY: arrays.pop("probabilities"), **arrays}
        write_archive(path, _KIND, about, **arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a file that `save` wrote."""
        with reading_archive(path, _KIND) as (about, arrays):
            return cls(
                probabilities=arrays[_PROBABILITIES_KEY],
                outcomes=arrays["outcomes"],
                weights=arrays["weights"],
                **{name: about[name] for name in ("folds", "seed", "digest", "ordinal", "model")},
                items=tuple(about["items"]),
                **{name: arrays[name] for name in ("clusters", "strata") if name in arrays},
            )


def assign_folds(shape: tuple[int, ...], folds: int, seed: int) -> Integers:
    """Return each answer's fold. Every respondent's items are spread evenly over the folds."""
    (respondents, items), rng = shape, np.random.default_rng(seed)
    positions = np.arange(items) + rng.integers(folds, size=(respondents, 1))
    return rng.permuted(positions % folds, axis=1)


def cross_validate(
    data: Responses | PseudoItems,
    model: Model | str | None = None,
    *,
    folds: int = 5,
    seed: int = 0,
    threads: int = 1,
    progress: bool | None = None,
    **settings: Any,
) -> HeldOut:
    """Predict every answer from a fit that did not use it, by k-fold cross-validation.

    Single answers are held out, and not whole respondents. The model is refitted without each fold,
    and predicts that fold from each respondent's remaining answers.

    Args:
        data: The responses, or pseudo-items with their tree.
        model: A `Model`, or a family's name such as "2pl".
        folds: How many folds to split the answers into.
        seed: The random seed for that split. Only results with the same seed can be compared.
        threads: How many threads to use. The result is the same for any number.
        progress: Whether to show progress. By default it is shown on a terminal.
        settings: Any setting of `Model`.

    Returns:
        A `HeldOut`, with its `log_score`. Give several to `compare_heldout`.
    """
    if not isinstance(folds, int) or not 2 <= folds <= 100:
        raise ConfigError(f"folds is {folds!r}. Give a whole number from 2 to 100.")
    if not isinstance(seed, int) or seed < 0:
        raise ConfigError(f"The seed is {seed!r}. Give a whole number, 0 or more.")
    sample = _one_row_each(Sample.prepare(data, Model.of(model, **settings)))
    if sample.layout.model.method == "laplace":
        raise ConfigError("Random items and the method laplace have no held-out prediction.")
    outcomes, size = sample.outcomes.T, sample.layout.paths.shape[1]
    exists = (sample.layout.paths != MISSING).any(axis=2)
    fold_of = assign_folds(outcomes.shape, folds, seed)
    probabilities = np.zeros((*outcomes.shape, size))
    with working("Cross-validating", progress=progress) as workers:
        for fold in range(folds):
            hidden = (fold_of == fold) & (outcomes != MISSING)
            training = np.where(hidden, MISSING, outcomes)
            try:
                training_fit = Fit.to(sample.hiding(hidden.T), threads, False)
                predicted = training_fit.predict(sample.responses.replace(), hidden)
            except ModelError as error:
                raise type(error)(f"Without fold {fold + 1} of {folds}: {error}") from error
            counts = _counts(training, sample.weights, size)
            probabilities[hidden] = _allow_unseen(predicted, counts, exists)[hidden]
            workers.report(f"fold {fold + 1} of {folds}")
    trees = sample.layout.trees
    return HeldOut(
        probabilities,
        np.ascontiguousarray(outcomes),
        sample.weights,
        sample.layout.items,
        folds,
        seed,
        sample.digest,
        trees is None or (trees.keeps_categories and not trees.skip and trees.cut is None),
        sample.layout.model.to_config(),
        sample.responses.clusters,
        sample.responses.strata,
    )


def _one_row_each(sample: Sample) -> Sample:
    """Repeat each row by its frequency weight, so that its people get different folds."""
    model, counts = sample.layout.model, sample.weights
    if model.weighting != "frequency" or (counts != counts.round()).any():
        return sample
    if counts.sum() * len(sample.outcomes) > _MAX_ANSWERS:
        raise ModelError(
            f"These counts stand for over {_MAX_ANSWERS:,} answers: too many to hold out."
        )
    rows = np.arange(len(counts)).repeat(counts.astype(int))
    people = sample.responses.take(rows).replace(weights=None, weighting=None)
    return Sample.prepare(people, Model.of(model, weights=None, weighting=None))


def compare_heldout(results: Mapping[str, HeldOut], baseline: str | None = None) -> pd.DataFrame:
    """Compare models by how well they predict held-out answers.

    Args:
        results: The results of `cross_validate`, by name.
        baseline: The name of the result that the others are compared with. The default baseline
            predicts each item from the shares of its categories alone.

    Returns:
        A row for each model. `log_score` is the mean log-probability of an answer, `difference` is
        its gain over the baseline, and `se` is that gain's standard error over respondents.
        `imv_categories` and `imv_thresholds` are the InterModel Vigorish (Domingue and colleagues),
        averaged over items. `no_coin` counts the IMV's comparisons in which a prediction was worse
        than a fair coin. The last three are given only if the outcomes are the scale's categories.
    """
    if not isinstance(results, Mapping) or not results:
        raise ModelError("Give the results by name, as in {'tree': first, 'graded': second}.")
    (first_name, first), *others = results.items()
    for name, other in others:
        if other.digest != first.digest or other.probabilities.shape != first.probabilities.shape:
            raise ModelError(
                f"'{first_name}' and '{name}' do not predict the same responses, so their scores "
                "do not compare. Use one dataset, and trees that keep the same outcomes."
            )
        if (other.folds, other.seed) != (first.folds, first.seed):
            raise ModelError(f"'{first_name}' and '{name}' have different folds. Use one seed.")
    if baseline is None:
        baseline, results = SHARES, {SHARES: first.from_shares(), **results}
    if baseline not in results:
        raise ModelError(f"There is no result '{baseline}'.{did_you_mean(baseline, results)}")
    rows = {name: _against(result, results[baseline]) for name, result in results.items()}
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("model")


def _against(result: HeldOut, baseline: HeldOut) -> dict[str, float]:
    """Return one row of `compare_heldout`."""
    from irtbook.analysis.imv import ordinal_imv

    weights, difference = result.weights, result.log_score - baseline.log_score
    residuals = result.by_respondent - baseline.by_respondent - difference * result.answers
    variance = np.sum(
        weights ** (2 if result.model.get("weighting") == "sampling" else 1) * residuals**2
    )
    if result.clusters is not None or result.strata is not None:
        contributions = (weights * residuals)[:, None]
        variance = design_covariance(contributions, result.clusters, result.strata)[0, 0]
    se = float(np.sqrt(variance) / np.sum(weights * result.answers))
    row = {"log_score": result.log_score, "difference": difference, "se": se}
    if not result.ordinal:
        return row
    imvs = []
    for item, counts in enumerate(_counts(result.outcomes, weights, result.probabilities.shape[2])):
        rows = result.outcomes[:, item] != MISSING
        # Items may have different numbers of categories.
        size = int(result.probabilities[rows, item].any(axis=0).sum())
        probabilities = (
            baseline.probabilities[rows, item, :size],
            result.probabilities[rows, item, :size],
        )
        # Each answer is used to fit all folds but one, so these are also the training shares.
        shares = counts[:size] / counts.sum()
        imvs.append(ordinal_imv(result.outcomes[rows, item], *probabilities, shares, weights[rows]))
    return row | {
        "imv_categories": float(np.mean([imv.categories for imv in imvs])),
        "imv_thresholds": float(np.mean([imv.thresholds for imv in imvs])),
        "no_coin": sum(imv.no_coin for imv in imvs),
    }


def _counts(outcomes: Integers, weights: Floats, size: int) -> Floats:
    """Return the weighted count of each outcome, as items by outcomes."""
    return np.array([np.bincount(column + 1, weights, size + 1)[1:] for column in outcomes.T])


def _allow_unseen(probabilities: Floats, counts: Floats, exists: Flags) -> Floats:
    """Give an outcome that the training data lack the probability of half an observation.

    A probability of 0 would make the log score −∞.
    """
    probabilities = np.where(
        probabilities > 0, probabilities, 0.5 * exists / (counts.sum(axis=1, keepdims=True) + 1)
    )
    return probabilities / probabilities.sum(axis=-1, keepdims=True)
