"""The built-in study `skips`: how the treatment of skipped items biases the scores.

It compares three treatments: scoring a skipped item as incorrect, ignoring it, and modelling the
decision to answer as a node of a tree.
"""

from collections.abc import Sequence

import numpy as np

from irtbook.core.trees import Tree
from irtbook.models import Model
from irtbook.simulate.responses import draw_thetas, tree_responses
from irtbook.studies.draw import Draw, require_sizes

_TREE = Tree.from_map({"correct": [0, 1]}).with_skip()
# A person skips heavily if their number of skipped items is at or above this quantile.
_HEAVY_QUANTILE = 0.9


def replicate(
    rng: np.random.Generator,
    *,
    respondents: int,
    items: int,
    difficulty_range: Sequence[float],
    correlation: float,
    skip_slope: float,
    skip_intercept: float,
) -> Draw:
    """Simulate a Rasch test with skipped items, fit the three models, and measure their errors.

    A person skips each item with probability logistic(skip_slope · tendency + skip_intercept).
    Ability and the tendency to skip are standard normal, with the given `correlation`. The items'
    difficulties are evenly spaced over `difficulty_range`.
    """
    require_sizes(respondents=respondents, items=items)
    ability, tendency = draw_thetas(rng, respondents, [1, 1], correlation).T
    theta = np.column_stack([-skip_slope * tendency, ability])
    easiest, hardest = difficulty_range
    difficulty = [[skip_intercept, b] for b in np.linspace(easiest, hardest, items)]
    responses = tree_responses(rng, _TREE, theta, difficulty)
    skipped = (~responses.answered).sum(axis=1)
    heavy = skipped >= np.quantile(skipped, _HEAVY_QUANTILE)

    draw = Draw(responses, {"true": ability, "skipped": skipped, "heavy": heavy})
    as_wrong = responses.replace(codes=responses.codes * responses.answered)
    draw.fit("incorrect", Model("rasch"), as_wrong)
    draw.fit("ignored", Model("rasch"))
    draw.fit("node", Model(tree=_TREE))
    if draw.failures:
        return draw

    draw.measures = {
        ("data", "skipped"): skipped.mean() / items,
        ("data", "heavy_count"): heavy.sum(),
        ("data", "heavy_skipped"): skipped[heavy].mean() / items,
    }
    for name in draw.fits:
        error = draw.by_person[name] - ability
        draw.measures[name, "heavy_error"] = error[heavy].mean()
        draw.measures[name, "rmse"] = np.sqrt((error**2).mean())
    estimates = draw.fits["node"].arrays
    draw.measures["node", "sd answered"] = estimates.sd[0]
    draw.measures["node", "r answered:correct"] = estimates.correlation[0, 1]
    return draw


def truth(correlation: float, skip_slope: float) -> dict[tuple[str, str], float]:
    """Return the true SD of the skip node's θ, and its true correlation with ability."""
    # A 1 at the node means "answered", so its θ has the opposite sign to the tendency to skip.
    return {("node", "sd answered"): skip_slope, ("node", "r answered:correct"): 0 - correlation}
