"""Times the full report and the fits within it, on a large sample, with groups, and on a long test.

    python benchmarks/report.py

The answers are simulated, so nothing is downloaded. Each course is built from clean on one core.
The table goes to docs/benchmarks/report.md.
"""

import argparse
import os
import platform
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

from irtbook.reports.candidates import Candidates

ROOT = Path(__file__).resolve().parents[1]
# Each shape is the number of respondents, items, categories and groups.
SHAPES = {
    "large": (300_000, 10, 5, 1),
    "groups": (1_000, 40, 5, 2),
    "long": (300, 1_000, 2, 1),
    "long ratings": (300, 1_000, 5, 1),
}


def answers(respondents: int, items: int, categories: int) -> pd.DataFrame:
    """Simulate answers with unequal slopes and an extreme style, so no candidate is exact."""
    rng = np.random.default_rng(1)
    trait, habit = rng.normal(size=(2, respondents, 1))
    latent = trait * rng.uniform(0.8, 2, items) + rng.normal(0, 0.6, items)
    latent = (latent + rng.logistic(size=latent.shape)) * np.exp(0.5 * habit)
    cuts = np.linspace(-2.4, 2.4, categories - 1) if categories > 2 else [0]
    return pd.DataFrame(np.digitize(latent, cuts) + 1).add_prefix("Q")


def cpu_of_jobs(logs: Path) -> float:
    """Add up the CPU seconds in the jobs' logs.

    The system's count for child processes would miss them, because jobs run in workers that
    Snakemake does not wait for.
    """
    texts = (log.read_text("utf-8") for log in logs.rglob("*.log"))
    return sum(float(s) for text in texts for s in re.findall(r"took ([\d.]+) CPU seconds", text))


def measure(folder: Path, respondents: int, items: int, categories: int, groups: int) -> str:
    tools, scale = Path(sys.executable).parent, f"1-{categories}"
    subprocess.run([tools / "irtbook", "init", folder], check=True, capture_output=True)
    (folder / "notebooks/anger.md").unlink()
    (folder / "notebooks/index.md").write_text("# Reports\n")
    frame = answers(respondents, items, categories).assign(group=np.arange(respondents) % groups)
    frame.to_csv(file := folder / "answers.csv", index=False)
    dataset = {"source": {"file": file.name}, "items": ["Q*"], "scale": scale}
    dataset |= {"groups": "group"} if groups > 1 else {}
    (folder / "config/config.yaml").write_text(yaml.safe_dump({"datasets": {"answers": dataset}}))

    start = time.perf_counter()
    subprocess.run([tools / "snakemake", "--cores", "1"], cwd=folder, check=True)
    return row(folder / "results", time.perf_counter() - start)


def row(results: Path, wall: float) -> str:
    fits, whole = cpu_of_jobs(results / "logs/compare"), cpu_of_jobs(results / "logs")
    found = Candidates.load(results / "candidates/answers.zip")
    fit = found.preferred
    return (
        f"| {fit.respondents:,} × {len(fit.items):,} | {fit.scales[0].size} | {len(fit.by_group)} "
        f"| {found.name} | {fits:.1f} | {whole:.1f} | {whole / fits:.1f} | {wall:.1f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=SHAPES, action="append")
    parser.add_argument("--keep", type=Path, help="build the courses in this folder")
    parser.add_argument("--out", type=Path, default=ROOT / "docs/benchmarks/report.md")
    arguments = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    lines = [
        "| respondents × items | categories | groups | preferred | fits, CPU s | all jobs, CPU s "
        "| ratio | whole build, s |",
        "|---|--:|--:|---|--:|--:|--:|--:|",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        for name in arguments.only or SHAPES:
            lines.append(measure((arguments.keep or Path(scratch)) / name, *SHAPES[name]))
            print(lines[-1], flush=True)
    method = (
        f"Written by `python benchmarks/report.py` on {platform.system()} {platform.machine()}, "
        f"one core, Python {platform.python_version()}. "
        "The time for fits covers all the candidate models, the comparisons of styles and of "
        "groups, and the preferred model's standard errors and scores. The whole build goes "
        "from the CSV file to the site and the exported "
        "scores, and includes the fits. The ratio is the time for all jobs divided by the time "
        "for fits."
    )
    arguments.out.write_text("\n".join(["# The full report", "", method, "", *lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
