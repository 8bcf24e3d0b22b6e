"""How often each line of the full report's verdict finds fault, in designs with a known truth.

    python benchmarks/verdicts.py [--runs 100] [--first-seed 2000] [--only NAME] [--keep FILE]

Each run's verdicts are appended to the file `--keep`, so a run that was stopped goes on from there.
Delete that file after changing the report. The table goes to docs/reports.md, unless `--only` or
`--print` is given. The command fails if any rate misses its target.
"""

import argparse
import json
import re
import sys
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator
from scipy.special import expit

from irtbook import Responses
from irtbook.data.keying.keyed import Keyed
from irtbook.errors import ModelError
from irtbook.reports.candidates import fit_candidates
from irtbook.reports.report import Report
from irtbook.reports.scores import backward_items

ROOT = Path(__file__).resolve().parents[1]
PAGE, HEADER = ROOT / "docs/reports.md", "| design | people |"
MOST_WRONG = 0.1
# A line finds fault if the report's sentence for any of these flags is shown.
LINES = {
    "dimensions": ("dimensions_more", "dimensions_fewer", "dimensions_none"),
    "pairs": ("dependence_found",),
    "overall fit": ("fit_poor", "fit_mixed", "any_poor_subscale"),
    "items": ("misfit_large", "any_backward"),
    "precision": ("reliable_low",),
    "fairness": (
        "dif_slight",
        "dif_notable",
        "invariance_metric_fails",
        "invariance_scalar_fails",
        "invariance_both_fail",
        "anchors_doubtful",
    ),
    "style": ("style_found", "style_confounded"),
}
# A line that shows one of these has said that it was not checked, or does not apply.
UNCHECKED = {
    "dimensions": ("dimensions_unjudged",),
    "pairs": ("dependence_unjudged",),
    "overall fit": ("fit_unjudged",),
    "items": ("misfit_unjudged",),
    "precision": (),
    "fairness": ("groups_absent", "groups_too_small", "groups_failed", "dif_untested"),
    "style": ("style_not_ratings", "style_unjudged"),
}
JUDGED = (
    *("dimensions", "dependence", "overall", "item_fit", "precision"),
    *("fairness", "invariance", "means", "style"),
)
CUTS = np.array([-2.4, -0.8, 0.8, 2.4])


def logits(rng: Generator, theta: np.ndarray, items: int, slopes: tuple = (1.2, 2.2)) -> np.ndarray:
    """Return slope × (θ − difficulty) for items that are drawn afresh, as people by items."""
    return rng.uniform(*slopes, items) * (theta[:, None] - rng.uniform(-1, 1, items))


def rate(rng: Generator, signal: np.ndarray, habit: np.ndarray | float = 0) -> np.ndarray:
    """Draw ratings from 0 to 4 from the graded model. A `habit` draws the thresholds together."""
    latent = signal + rng.logistic(size=signal.shape)
    return np.digitize(latent * np.exp(np.reshape(habit, (-1, 1))), CUTS).astype(float)


def mark(rng: Generator, signal: np.ndarray, guessing: float = 0) -> np.ndarray:
    return 1.0 * (rng.random(signal.shape) < guessing + (1 - guessing) * expit(signal))


def traits(rng: Generator, people: int, correlation: float) -> np.ndarray:
    return rng.multivariate_normal([0, 0], [[1, correlation], [correlation, 1]], people).T


def dataset(answers: np.ndarray, subscales: int = 1, **covariates: np.ndarray) -> Keyed:
    """Return the answers as a dataset. The covariates `group`, `school` and `weight` are used."""
    scale = (0, int(np.nanmax(answers)))
    responses = Responses.from_array(answers, scale, covariates=covariates or None)
    if "school" in covariates:
        responses = responses.weighted("weight", "sampling").with_design("school", None)
    parts = np.array_split(np.array(responses.items, object), subscales) if subscales > 1 else []
    named = {f"part{number}": tuple(items) for number, items in enumerate(parts, 1)}
    groups = "group" if "group" in covariates else None
    return Keyed(responses, (), {}, named, len(answers), (), (), "", None, groups)


def ratings(rng: Generator, people: int, slopes: tuple = (1.2, 2.2), style: float = 0) -> Keyed:
    signal = logits(rng, rng.normal(size=people), 8, slopes)
    return dataset(rate(rng, signal, rng.normal(0, style, people)))


def ratings_in_groups(rng: Generator, people: int, dif: float = 0) -> Keyed:
    group = np.arange(people) % 2
    signal = logits(rng, rng.normal(0.5 * group), 8)
    signal[:, 0] -= dif * group
    return dataset(rate(rng, signal), group=group)


def two_subscales(rng: Generator, people: int, broken: bool = False) -> Keyed:
    first, second = traits(rng, people, 0.5)
    signal = np.hstack([logits(rng, theta, 6, (1.5, 2.2)) for theta in (first, second)])
    if broken:  # The answers to this item rise with the trait, and fall again at the top.
        signal[:, 0] = 2 - 3 * abs(first - 0.5)
    return dataset(rate(rng, signal), subscales=2)


def two_factors(rng: Generator, people: int) -> Keyed:
    signal = np.hstack([logits(rng, theta, 4) for theta in traits(rng, people, 0.3)])
    return dataset(rate(rng, signal, rng.normal(0, 0.5, people)))


def dependent_pair(rng: Generator, people: int) -> Keyed:
    signal = logits(rng, rng.normal(size=people), 8)
    signal[:, :2] += rng.normal(0, 2, (people, 1))
    return dataset(rate(rng, signal))


def test(rng: Generator, people: int, items: int = 20, guessing: float = 0) -> Keyed:
    return dataset(mark(rng, logits(rng, rng.normal(size=people), items), guessing))


def multistage(rng: Generator, people: int) -> Keyed:
    """A Rasch test, whose first ten items send each person to an easy or to a hard ten."""
    difficulty = np.repeat([0, -1, 1], 10) + rng.uniform(-0.7, 0.7, 30)
    answers = mark(rng, rng.normal(0, 1.3, (people, 1)) - difficulty)
    able = answers[:, :10].sum(axis=1) > 5
    answers[able, 10:20] = answers[~able, 20:] = np.nan
    return dataset(answers)


def three_groups(rng: Generator, people: int) -> Keyed:
    """The third group never sees the first item, and everybody omits 3% of their answers."""
    group = np.arange(people) % 3
    signal = logits(rng, rng.normal(0.3 * group - 0.3), 15)
    answers = mark(rng, signal)
    answers[group == 2, 0] = answers[rng.random(answers.shape) < 0.03] = np.nan
    return dataset(answers, group=group)


def schools(rng: Generator, people: int) -> Keyed:
    """Schools of 20 pupils hold 30% of the trait's variance, and each is in one of two sectors."""
    school = np.arange(people) // 20
    theta = rng.normal(0, 0.3**0.5, school.max() + 1)[school] + rng.normal(0, 0.7**0.5, people)
    weight = rng.lognormal(0, 0.3, school.max() + 1)[school]
    return dataset(
        mark(rng, logits(rng, theta, 15)), group=school % 2, school=school, weight=weight
    )


@dataclass(frozen=True)
class Design:
    """A way to draw a dataset. With no `faults`, it is sound, and no line should find fault.

    Otherwise the lines in `faults` should. The other lines then have no target, because one fault
    may rightly show in several.
    """

    title: str
    people: int
    draw: Callable[[Generator, int], Keyed]
    faults: tuple[str, ...] = ()


DESIGNS = {
    "class": Design("8 ratings in a class", 40, ratings),
    "small-groups": Design("8 ratings, two groups", 150, ratings_in_groups),
    "subscales": Design("Two subscales of 6 ratings", 500, two_subscales),
    "not-given": Design("15 items, three groups, one item not given", 500, three_groups),
    "guessing": Design("24 items with guessing", 600, partial(test, items=24, guessing=0.2)),
    "schools": Design("15 items, weighted schools in two sectors", 1000, schools),
    "multistage": Design("A multistage test", 1500, multistage),
    "large": Design("20 items", 5000, test),
    "factors": Design(
        "Two factors that correlate 0.3, and a style",
        500,
        two_factors,
        ("dimensions", "overall fit"),
    ),
    "pair": Design("A pair with a trait of its own", 500, dependent_pair, ("pairs",)),
    "broken": Design(
        "A subscale's item that falls at the top",
        500,
        partial(two_subscales, broken=True),
        ("items",),
    ),
    "weak": Design(
        "Slopes of 0.4 to 0.8", 500, partial(ratings, slopes=(0.4, 0.8)), ("precision",)
    ),
    "dif": Design(
        "1.2 logits of DIF on a rating", 500, partial(ratings_in_groups, dif=1.2), ("fairness",)
    ),
    "style": Design("An extreme style", 500, partial(ratings, style=0.5), ("style",)),
}


def run(name: str, seed: int) -> dict:
    """Draw one dataset, and return which flags of its report are true."""
    design, start = DESIGNS[name], time.process_time()
    keyed = design.draw(np.random.default_rng([zlib.crc32(name.encode()), seed]), design.people)
    try:
        report = Report(keyed, fit_candidates(keyed))
    except ModelError as error:
        raise SystemExit(f"The design {name} has no report for the seed {seed}: {error}") from error
    values = {"any_backward": bool(backward_items(report.fit))}
    for section in JUDGED:
        values |= getattr(report, section).values
    flags = [flag for flag, value in values.items() if value is True or value is np.True_]
    return {"design": name, "seed": seed, "flags": flags, "cpu": time.process_time() - start}


def tabulate(runs: pd.DataFrame) -> tuple[list[str], list[str]]:
    """Return the lines of the table, and a sentence for each rate that misses its target."""
    lines = [f"{HEADER} runs | {' | '.join(LINES)} |", f"|---|{'--:|' * (len(LINES) + 2)}"]
    misses = []
    for name, design in DESIGNS.items():
        flags = [set(each) for each in runs["flags"][runs["design"] == name]]
        cells = []
        for line, accusing in LINES.items() if flags else ():
            share = np.mean([bool(each.intersection(accusing)) for each in flags])
            is_unchecked = all(each.intersection(UNCHECKED[line]) for each in flags)
            cell = "–" if is_unchecked and not share else f"{100 * share:.0f}"
            cells.append(f"**{cell}**" if line in design.faults else cell)
            wrong = 1 - share if line in design.faults else share * (not design.faults)
            if round(wrong, 6) > MOST_WRONG:
                misses.append(f"In the design {name}, the line on {line} is wrong in {wrong:.0%}.")
        if flags:
            row = [design.title, f"{design.people:,}", str(len(flags)), *cells]
            lines.append(f"| {' | '.join(row)} |")
    return lines, misses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=2000)
    parser.add_argument("--only", choices=DESIGNS, action="append")
    parser.add_argument("--keep", type=Path, default=ROOT / "results/verdicts.jsonl")
    parser.add_argument("--print", action="store_true", help="leave the manual as it is")
    arguments = parser.parse_args()
    seeds = range(arguments.first_seed, arguments.first_seed + arguments.runs)
    wanted = [(name, seed) for seed in seeds for name in arguments.only or DESIGNS]
    with arguments.keep.open("a+", encoding="utf-8") as file:
        file.seek(0)
        done = {(each["design"], each["seed"]): each for each in map(json.loads, file)}
        for key in wanted:
            if key not in done:
                done[key] = run(*key)
                print(json.dumps(done[key]), file=file, flush=True)
    runs = pd.DataFrame([done[key] for key in wanted])
    lines, misses = tabulate(runs)
    print(*lines, f"CPU seconds: {runs['cpu'].sum():,.0f}", *misses, sep="\n")
    if not (arguments.only or arguments.print):
        table = re.compile(rf"^{re.escape(HEADER)}.*\n(\|.*\n)*", re.MULTILINE)
        PAGE.write_text(table.sub("\n".join(lines) + "\n", PAGE.read_text("utf-8")), "utf-8")
    sys.exit(bool(misses))


if __name__ == "__main__":
    main()
