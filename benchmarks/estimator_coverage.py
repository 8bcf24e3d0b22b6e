"""How often the estimator's 95% intervals hold the truth, in seeded simulations.

python benchmarks/estimator_coverage.py [--replicates 300]
"""

import argparse
from collections.abc import Callable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from irtbook import IrtbookError, Model, Responses, fit
from irtbook.core.trees import bockenholt
from irtbook.simulate import responses as simulate

RESPONDENTS = 400
SD, CORRELATION = np.array([0.8, 1.7, 1.2]), np.array([[1, 0.6, 0.3], [0.6, 1, 0.2], [0.3, 0.2, 1]])
DIFFICULTY = np.linspace(-0.8, 0.8, 10)[:, None] + [-1.2, -0.9, 0.5]
SLOPES, EASINESS = np.linspace(0.8, 2, 10), np.linspace(-1, 1, 10)[:, None] + [2.4, 0.8, -0.8, -2.4]
SECOND = np.resize([0, 1], RESPONDENTS)  # It is 1 for the respondents in the second group.

# Simulated responses, the model to fit to them, and the true values for each kind of estimate.
Study = tuple[Responses, Model, dict[str, ArrayLike]]


def tree(rng: np.random.Generator) -> Study:
    theta = simulate.draw_thetas(rng, RESPONDENTS, SD, CORRELATION)
    responses = simulate.tree_responses(rng, bockenholt(), theta, DIFFICULTY)
    pairs = CORRELATION[np.triu_indices(3, 1)]
    return responses, Model(), {"sd": SD, "correlation": pairs, "difficulty": DIFFICULTY.T}


def graded_with_a_covariate(rng: np.random.Generator) -> Study:
    responses = simulate.graded_responses(rng, rng.normal(0.5 * SECOND), EASINESS, SLOPES)
    truth = {"slope": SLOPES, "easiness": EASINESS + 0.25 * SLOPES[:, None], "coefficient": 0.5}
    return (
        responses.replace(covariates={"second": SECOND}),
        Model("graded", formula="second"),
        truth,
    )


def tree_in_two_groups(rng: np.random.Generator) -> Study:
    mean, ratio = [0.4, -0.5], np.array([1.3, 0.8])
    theta = simulate.draw_thetas(rng, RESPONDENTS, SD[1:], 0.3)
    theta = np.where(SECOND[:, None], theta * ratio + mean, theta)
    responses = simulate.tree_responses(rng, bockenholt(4), theta, DIFFICULTY[:, 1:])
    truth = {"mean": mean, "sd": [SD[1:], SD[1:] * ratio], "correlation": 0.3}
    return responses.replace(covariates={"second": SECOND}), Model(groups="second"), truth


def rating_scale_with_an_item_formula(rng: np.random.Generator) -> Study:
    hard, steps, effects = np.resize([0, 1], 10), np.array([-1, 0.2, 0.8]), [0.3, -0.8, 0.5]
    theta = rng.normal(effects[0], 1.1, (RESPONDENTS, 1))
    theta = theta + effects[1] * hard + effects[2] * np.outer(SECOND, hard)
    easiness = np.tile(np.r_[0, -steps.cumsum()], (10, 1))
    responses = simulate.partial_credit_responses(rng, theta, easiness)
    responses = responses.replace(covariates={"second": SECOND}, item_properties={"hard": hard})
    model = Model("rsm", item_formula="hard + second:hard")
    return responses, model, {"item_effect": effects, "step": steps}


def random_items(rng: np.random.Generator) -> Study:
    hard = np.resize([0, 1], 30)
    easiness = np.outer(rng.normal(0.3 - 0.8 * hard, 0.6), [0, 1])
    responses = simulate.partial_credit_responses(rng, rng.normal(0, 1.2, RESPONDENTS), easiness)
    model = Model("rasch", item_formula="hard", random_items=True)
    truth = {"sd": 1.2, "item_sd": 0.6, "item_effect": -0.8}
    return responses.replace(item_properties={"hard": hard}), model, truth


def guessing(rng: np.random.Generator) -> Study:
    asymptotes = 1 / (1 + np.exp(-rng.normal(-1.4, 0.5, 12)))  # from the default prior
    easiness = np.linspace(-2, 1, 12)
    responses = simulate.guessing_responses(rng, rng.normal(size=1500), easiness, 1.8, asymptotes)
    return responses, Model("3pl"), {"slope": 1.8, "easiness": easiness, "guessing": asymptotes}


def pupils_in_schools(rng: np.random.Generator) -> Study:
    """Draw 50 schools of 20 pupils from two regions, with a quarter of the variance in schools."""
    school = np.arange(50).repeat(20)
    second, region = school % 2, school // 25
    theta = 0.4 * second + rng.normal(0, 0.5, 50)[school] + rng.normal(0, 0.75**0.5, len(school))
    responses = simulate.graded_responses(rng, theta, EASINESS, SLOPES).replace(
        covariates={"second": second, "school": school, "region": region}
    )
    truth = {"mean": 0.4, "sd": 1, "slope": SLOPES, "easiness": EASINESS}
    return responses.with_design("school", "region"), Model("graded", groups="second"), truth


STUDIES = (
    tree,
    graded_with_a_covariate,
    tree_in_two_groups,
    rating_scale_with_an_item_formula,
    random_items,
    guessing,
    pupils_in_schools,
)


def coverage(study: Callable[[np.random.Generator], Study], replicates: int) -> None:
    """Print a row of the table: the share of intervals that hold the truth, for each kind."""
    hits = []
    for replicate in range(replicates):
        responses, model, truth = study(np.random.default_rng(replicate))
        try:
            table = fit(responses, model, progress=False).estimates()
        except IrtbookError:
            continue
        if model.family != "rsm":  # Only that study has a true value for the intercept.
            table = table[table["term"] != "Intercept"]
        ends = {k: table.loc[table["kind"] == k, ["lower", "upper"]].to_numpy().T for k in truth}
        gaps = {kind: ends[kind] - np.ravel(true) for kind, true in truth.items()}
        hits.append({k: ((lower <= 0) & (upper >= 0)).mean() for k, (lower, upper) in gaps.items()})
    shares = pd.DataFrame(hits)
    found = ", ".join(f"{k} {s.mean():.1%} ({s.sem():.1%})" for k, s in shares.items())
    name = study.__name__.replace("_", " ")
    print(f"| {name} | {found} | {replicates - len(hits)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--replicates", type=int, default=300)
    replicates = parser.parse_args().replicates
    print("| study | coverage (Monte Carlo error) | failed fits |\n|---|---|--:|")
    for study in STUDIES:
        coverage(study, replicates)


if __name__ == "__main__":
    main()
