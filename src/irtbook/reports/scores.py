"""Scores people by the conventional model, so that a higher answer never gives a lower score."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from irtbook.core.responses import MISSING, Responses
from irtbook.models import Fit
from irtbook.models.scoring.scores import KINDS, reliability
from irtbook.reports.thetas import items_of, traits


def backward_items(fit: Fit) -> list[str]:
    """Return the items with a negative slope, on which a higher answer means less of the trait."""
    return [item for item, slope in zip(fit.items, fit.arrays.slope, strict=True) if slope < 0]


def score_table(
    fit: Fit,
    responses: Responses,
    rival: Fit | None = None,
    subscales: Mapping[str, Sequence[str]] | None = None,
) -> pd.DataFrame:
    """Return each person's sum and their estimates of each trait, whatever their group.

    A trait is estimated from its own items alone. Otherwise a higher answer on one subscale could
    lower the score on another. For the same reason, `backward_items` count only in the sum.

    Args:
        fit: A fit of a conventional model, which has one θ for each subscale and no other.
        responses: The people to score. They may have items that were not fitted.
        rival: The fit of a tree or a style model, whose `rival_scores` are appended.
        subscales: The items that each subscale's sum counts. The default is those that were fitted.

    Returns:
        A row for each id. Its columns are `sum` and the number of items `answered`, or with
        subscales `NAME_sum` and `NAME_answered`; and for each θ, the columns of `Scores.to_frame`
        and of `Fit.weighted_likelihood`. Someone who answered none of a trait's items has NaN.
    """
    columns: dict[str, np.ndarray] = {}
    backward = set(backward_items(fit))
    for trait in traits(fit):
        own = items_of(fit, trait)
        summed = (
            responses.select((subscales or {}).get(trait, own)) if fit.model.scales else responses
        )
        prefix, answered = f"{trait}_" if fit.model.scales else "", summed.answered.sum(axis=1)
        columns[f"{prefix}sum"] = np.where(answered, np.nansum(summed.points, axis=1), np.nan)
        columns[f"{prefix}answered"] = answered

        counts = np.isin(responses.items, [item for item in own if item not in backward])
        alone = responses
        if not counts.all():
            alone = responses.replace(codes=np.where(counts, responses.codes, np.int8(MISSING)))
        estimates = fit.score(alone, pooled=True).to_frame()
        weighted = fit.weighted_likelihood(alone, pooled=True)
        has_answers = alone.answered.any(axis=1)
        for frame, kinds in ((estimates, KINDS), (weighted, ("wle", "wle_se"))):
            for name in (f"{trait}_{kind}" for kind in kinds):
                columns[name] = np.where(has_answers, frame[name], np.nan)
    table = pd.DataFrame(columns, responses.ids)
    return table if rival is None else table.join(rival_scores(rival, responses))


def rival_scores(rival: Fit, responses: Responses, name: str | None = None) -> pd.DataFrame:
    """Return the posterior means and SDs of a tree or a style model, labelled with its name.

    A column is named like `tree_direction_mean`. The default `name` is the model's family.
    """
    scores, label = rival.score(responses, pooled=True), name or rival.model.family
    return pd.DataFrame(
        {
            f"{label}_{theta}_{kind}": frame[theta]
            for theta in rival.dimensions
            for kind, frame in (("mean", scores.mean), ("sd", scores.sd))
        }
    )


def score_reliability(scores: pd.DataFrame, trait: str, responses: Responses) -> float:
    """Return the empirical reliability of one trait's posterior means in a `score_table`."""
    means, sds = (scores[[f"{trait}_{kind}"]].to_numpy() for kind in ("mean", "sd"))
    scored = ~np.isnan(means[:, 0])
    if not scored.any():
        return 0.0
    return float(reliability(means[scored], sds[scored], responses.case_weights[scored])[0])
