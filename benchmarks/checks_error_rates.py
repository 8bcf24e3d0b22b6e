"""How often each check rejects a true model, by simulation.

    python benchmarks/checks_error_rates.py [--runs 100]

It rewrites the table of docs/checks.md, and measures no times.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit

import irtbook
from irtbook import Responses
from irtbook.core.trees import bockenholt
from irtbook.simulate.responses import draw_thetas, graded_responses, tree_responses

PAGE = Path(__file__).resolve().parents[1] / "docs" / "checks.md"
ITEMS, LEVEL = 10, 0.05
LOCATIONS, SLOPES = np.linspace(-1.2, 1.2, ITEMS), np.resize([1.0, 1.4, 1.8], ITEMS)
CORRELATION = np.array([[1, 0.5, 0.3], [0.5, 1, 0.2], [0.3, 0.2, 1]])


def answers(rng: np.random.Generator, family: str, people: int) -> Responses:
    """Simulate responses from a 2PL, a graded model or a tree, with a covariate of weights."""
    if family == "tree":
        theta = draw_thetas(rng, people, np.array([0.8, 1.6, 1.2]), CORRELATION)
        difficulties = LOCATIONS[:, None] + [-1.2, 0, 0.5]
        values = tree_responses(rng, bockenholt(), theta, difficulties).values
    else:
        logits = np.outer(rng.standard_normal(people), SLOPES) - LOCATIONS
        if family == "graded":
            values = graded_responses(
                rng, logits, np.tile([2.4, 0.8, -0.8, -2.4], (ITEMS, 1))
            ).values
        else:
            values = 1.0 * (rng.random(logits.shape) < expit(logits))
    scale = (1, 5) if family in ("tree", "graded") else (0, 1)
    covariates = {"weight": rng.lognormal(0, 0.6, people)}
    return Responses.from_array(values, scale, covariates=covariates)


def false_alarms(rng: np.random.Generator, replicates: int) -> Iterator[dict]:
    """Yield, for each fit of a true model, the share of each check's tests that reject it."""
    cases = [(family, "complete") for family in ("2pl", "graded", "tree")]
    for family, case in [*cases, ("graded", "20% missing"), ("graded", "sampling weights")]:
        for _ in range(replicates):
            data = answers(rng, family, 1000)
            if case == "20% missing":
                data.codes[rng.random(data.codes.shape) < 0.2] = -1
            data = data.weighted("weight") if case == "sampling weights" else data
            checks = irtbook.fit(data, family).check()
            yield {
                "model": f"{family}, {case}",
                "M2 or C2": 1.0 * (checks.overall.p_value < LEVEL),
                "S-X²": (checks.s_x2["p_value"] < LEVEL).mean(),
                "item_fit": (checks.item_fit["p_value"] < LEVEL).mean(),
                "lz*": checks.person_fit.share_flagged(LEVEL),
            }


def write(rows: Iterator[dict]) -> None:
    """Replace the manual's table that has these columns with percentages and their errors."""
    by_model = pd.DataFrame(rows).groupby("model", sort=False)
    means, errors = (
        (100 * part).map("{:.1f}".format) for part in (by_model.mean(), by_model.sem())
    )
    cells = means + " ± " + errors
    cells.insert(0, "runs", by_model.size().astype(str))
    heading = f"| model | {' | '.join(cells.columns)} |"
    lines = [heading, f"|---|{'--:|' * cells.shape[1]}"]
    lines += [f"| {model} | {' | '.join(row)} |" for model, row in cells.iterrows()]
    print(table := "\n".join(lines), flush=True)
    page, found = re.subn(re.escape(heading) + r"(\n\|.*)*", table, PAGE.read_text("utf-8"))
    assert found == 1, f"{PAGE} has no such table."
    PAGE.write_text(page, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=100)
    write(false_alarms(np.random.default_rng(1), parser.parse_args().runs))
