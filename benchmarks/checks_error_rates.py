"""How often each check rejects a true model, and how often DIF is found, by simulation.

    python benchmarks/checks_error_rates.py [--table checks|dif] [--runs 100]

It rewrites the two tables of docs/checks.md, and measures no times. The searches for DIF in a tree
and with weights are slow, so they get a quarter of the runs.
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
SHIFTED = [1, 5]  # the items with DIF
CORRELATION = np.array([[1, 0.5, 0.3], [0.5, 1, 0.2], [0.3, 0.2, 1]])


def answers(
    rng: np.random.Generator, family: str, people: int, shift: float = 0, gap: float = 0
) -> Responses:
    """Simulate responses from two groups of equal size.

    The second group is `gap` higher on every θ, and finds two items harder by `shift` logits. In a
    tree the shift is at the node `extreme`.
    """
    focal = np.arange(people) >= people // 2
    harder = shift * np.outer(focal, np.isin(np.arange(ITEMS), SHIFTED))
    if family == "tree":
        theta = draw_thetas(rng, people, np.array([0.8, 1.6, 1.2]), CORRELATION)
        thetas = (theta + gap * focal[:, None])[:, None] - harder[..., None] * [0, 0, 1]
        difficulties = LOCATIONS[:, None] + [-1.2, 0, 0.5]
        values = tree_responses(rng, bockenholt(), thetas, difficulties).values
    else:
        theta = rng.standard_normal(people) + gap * focal
        logits = np.outer(theta, 1 if family == "rasch" else SLOPES) - LOCATIONS - harder
        if family == "graded":
            values = graded_responses(
                rng, logits, np.tile([2.4, 0.8, -0.8, -2.4], (ITEMS, 1))
            ).values
        else:
            values = 1.0 * (rng.random(logits.shape) < expit(logits))
    scale = (1, 5) if family in ("tree", "graded") else (0, 1)
    covariates = {"group": 1 * focal, "weight": rng.lognormal(0, 0.6, people)}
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


def dif_rates(rng: np.random.Generator, replicates: int) -> Iterator[dict]:
    """Yield, for each run, the shares of items flagged without DIF and with it."""
    methods = [(family, "dif") for family in ("2pl", "graded", "tree")]
    for family, method in [*methods, ("graded", "dif, weighted"), ("rasch", "mantel_haenszel")]:
        count = replicates // 4 if family == "tree" or "weighted" in method else replicates
        for _ in range(count):
            row = {"model": f"{family}, {method}"}
            for shift in (0, 0.75):
                data = answers(rng, family, 1000, shift, gap=0.5)
                if method == "mantel_haenszel":
                    table = irtbook.mantel_haenszel(data, "group")
                else:
                    weights = "weight" if "weighted" in method else None
                    table = irtbook.dif(data, family, groups="group", weights=weights).table
                flagged = table["p_adjusted"] < LEVEL
                items = [data.items[item] for item in SHIFTED]
                real = table.index.isin(
                    [(i, "extreme") for i in items] if family == "tree" else items
                )
                if shift:
                    row |= {"power": flagged[real].mean(), "others flagged": flagged[~real].mean()}
                else:
                    unadjusted = (table["p_value"] < LEVEL).mean()
                    row |= {"no DIF: p < .05": unadjusted, "no DIF: any flag": 1.0 * flagged.any()}
            yield row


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
    parser.add_argument("--table", choices=["checks", "dif"])
    parser.add_argument("--runs", type=int, default=100)
    options = parser.parse_args()
    if options.table != "dif":
        write(false_alarms(np.random.default_rng(1), options.runs))
    if options.table != "checks":
        write(dif_rates(np.random.default_rng(2), options.runs))
