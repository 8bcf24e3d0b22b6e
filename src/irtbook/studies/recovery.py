"""The built-in study `recovery`: how well a tree model recovers its true parameters.

It simulates answers from a tree with a θ for each node. It then fits that model, and also the
simpler one with a single θ for all nodes.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from irtbook.core.trees import Tree
from irtbook.errors import ConfigError, did_you_mean
from irtbook.models import Model
from irtbook.simulate.responses import draw_thetas, tree_responses
from irtbook.studies.draw import Draw, require_sizes

ONE, PER_NODE = "one", "per_node"


def replicate(
    rng: np.random.Generator,
    *,
    respondents: int,
    items: int,
    sd: Mapping[str, float],
    difficulty: Mapping[str, Mapping[str, float]],
    correlations: Mapping[str, float] = {},
    tree: str | Mapping[str, Any] = "bockenholt",
    categories: int = 5,
) -> Draw:
    """Simulate new items and respondents, fit both models, and return them with the measures.

    Args:
        rng: The replicate's random generator.
        respondents: The number of respondents.
        items: The number of items.
        sd: The SD of each node's θ.
        difficulty: For each node, the `mean` and `sd` of the items' normally distributed
            difficulties.
        correlations: The correlations of the θs, with keys such as "side:direction". A pair that is
            left out has a correlation of 0.
        tree: The tree, as a config gives it.
        categories: The number of answer categories.
    """
    require_sizes(respondents=respondents, items=items)
    response_tree = Tree.from_config(tree, categories)
    nodes = response_tree.nodes
    _require_nodes(nodes, difficulty=difficulty)
    true_values = truth(sd=sd, correlations=correlations, tree=tree, categories=categories)
    upper = np.zeros((len(nodes), len(nodes)))
    upper_indices = np.triu_indices(len(nodes), 1)
    upper[upper_indices] = [correlations.get(pair, 0) for pair in _pairs(nodes)]
    correlation = np.eye(len(nodes)) + upper + upper.T

    centre, spread = ([difficulty[node][key] for node in nodes] for key in ("mean", "sd"))
    difficulties = rng.normal(centre, spread, (items, len(nodes)))
    theta = draw_thetas(rng, respondents, [sd[node] for node in nodes], correlation)
    trait = theta[:, nodes.index(response_tree.content)]
    draw = Draw(tree_responses(rng, response_tree, theta, difficulties), {"true": trait})
    for thetas in (ONE, PER_NODE):
        draw.fit(thetas, Model(tree=response_tree, thetas=thetas))
    if draw.failures:
        return draw

    for name, result in draw.fits.items():
        draw.measures[name, "aic"] = result.aic
        draw.measures[name, "r_true"] = np.corrcoef(draw.by_person[name], trait)[0, 1]
    result = draw.fits[PER_NODE]
    estimates = np.r_[result.arrays.sd, result.arrays.correlation[upper_indices]]
    draw.measures |= dict(zip(true_values, estimates.tolist(), strict=True))
    draw.measures[PER_NODE, "largest_error"] = np.abs(estimates - list(true_values.values())).max()
    draw.measures[PER_NODE, "aic_gain"] = draw.fits[ONE].aic - result.aic
    return draw


def truth(
    sd: Mapping[str, float],
    correlations: Mapping[str, float],
    tree: str | Mapping[str, Any],
    categories: int,
) -> dict[tuple[str, str], float]:
    """Return the true SDs and correlations, under the names of the measures that estimate them."""
    nodes = Tree.from_config(tree, categories).nodes
    _require_nodes(nodes, sd=sd)
    pairs = _pairs(nodes)
    for pair in correlations:
        if pair not in pairs:
            raise ConfigError(
                f"`correlations` cannot have '{pair}'.{did_you_mean(pair, pairs)} "
                f"The pairs are {', '.join(pairs)}."
            )
    named = {f"sd {node}": sd[node] for node in nodes}
    named |= {f"r {pair}": correlations.get(pair, 0) for pair in pairs}
    return {(PER_NODE, name): float(value) for name, value in named.items()}


def _pairs(nodes: Sequence[str]) -> list[str]:
    return [f"{first}:{second}" for first, second in combinations(nodes, 2)]


def _require_nodes(nodes: Sequence[str], **settings: Mapping[str, Any]) -> None:
    for name, by_node in settings.items():
        if set(by_node) != set(nodes):
            raise ConfigError(f"Give `{name}` for exactly these nodes: {', '.join(nodes)}.")
