"""Times a clean build of the course, one fit in R's mirt, and a build with nothing to do.

    python benchmarks/build.py [--rows clean,idle] [--rscript PATH] [--earlier FOLDER]

`clean` builds a copy of this course in a temporary folder, with the data already downloaded.
`idle` times builds with nothing to do, in new courses of 2 and of 100 pages. It does so with this
irtbook, and with the earlier irtbook whose programs are in FOLDER.
With both rows, the tables go to docs/benchmarks/build.md.
"""

import argparse
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import yaml
from estimator import HERE, measure

from irtbook.course.definition.config import read_config
from irtbook.course.layout import CONFIG, LEDGERS, NOTEBOOKS, PUBLISHED

ROOT, PROGRAMS = HERE.parent, Path(sys.executable).parent
CORES, REPEATS = 2, 7
COURSE = ("config", "notebooks", "profiles", "resources", "studies", "workflow/scripts")
FOUNDATIONS = ("ratings", "explanatory")  # the lessons that the lecture builds on
PAGE = """# A week

```python
from irtbook.lesson import load, quote

quote(people=len(load.responses("verbal_aggression")))
```

There are {{ people }} people.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rows", default="clean,idle")
    parser.add_argument("--rscript", default="Rscript", help="of an R that has mirt")
    parser.add_argument("--earlier", type=Path, help="the bin folder of an earlier irtbook")
    options = parser.parse_args()
    rows = options.rows.split(",")
    if "clean" in rows and not shutil.which(options.rscript):
        parser.error("Rscript was not found; give --rscript")

    lines = [
        "# Building the course",
        "",
        f"Written by `python benchmarks/build.py` on {platform.system()} {platform.machine()} with "
        f"{CORES} cores. Times are of the whole `snakemake` command, with the data on disk.",
    ]
    with tempfile.TemporaryDirectory() as folder:
        lines += clean_builds(Path(folder), options.rscript) if "clean" in rows else []
        lines += idle_runs(Path(folder), options.earlier) if "idle" in rows else []
    print(text := "\n".join([*lines, ""]))
    if {"clean", "idle"} <= set(rows):
        (ROOT / "docs/benchmarks/build.md").write_text(text, "utf-8")


def clean_builds(folder: Path, rscript: str) -> list[str]:
    # This also fetches the Big Five file, if it is not here yet.
    fits = [sys.executable, HERE / "estimator_fits.py"]
    subprocess.run([*fits, "write", folder, "sample"], check=True)
    mirt = measure([rscript, str(HERE / "estimator_fits.R"), "tree", f"{folder}/sample"], CORES)
    trees = build(only_on_trees(copied(folder / "trees")))
    whole = build(course := copied(folder / "whole"), "publish")
    idle = statistics.median(build(course) for _ in range(REPEATS))
    return [
        "",
        "| work | seconds | × one fit in mirt |",
        "|---|--:|--:|",
        f"| one three-node fit in R's mirt {mirt.version} | {mirt.seconds:.1f} | |",
        f"| the whole course from clean | {whole:.1f} | {whole / mirt.seconds:.2f}× |",
        f"| the same without `{'` and `'.join(FOUNDATIONS)}`, with tree reports instead of full "
        f"ones | {trees:.1f} | {trees / mirt.seconds:.2f}× |",
        f"| the whole course with nothing to do, median of {REPEATS} | {idle:.2f} | |",
    ]


def idle_runs(folder: Path, earlier: Path | None) -> list[str]:
    lines = [
        "",
        f"A new course with nothing to do, in seconds. Each is the median of {REPEATS} runs, "
        "alternating between the two versions.",
        "",
        "| pages | this irtbook | the earlier irtbook | ratio |",
        "|--:|--:|--:|--:|",
    ]
    courses = {folder / "now": PROGRAMS} | ({folder / "then": earlier} if earlier else {})
    for course, programs in courses.items():
        subprocess.run([programs / "irtbook", "init", course], check=True, capture_output=True)
    for pages in (2, 100):
        for course, programs in courses.items():
            for week in range(1, pages - 1):
                (course / NOTEBOOKS / f"week-{week}.md").write_text(PAGE, "utf-8")
            build(course, programs=programs)
        runs = [[build(c, programs=p) for c, p in courses.items()] for _ in range(REPEATS)]
        now, *then = map(statistics.median, zip(*runs, strict=True))
        beside = f"{then[0]:.2f} | {now / then[0]:.2f}×" if then else "|"
        lines.append(f"| {pages} | {now:.2f} | {beside} |")
    return lines


def copied(course: Path) -> Path:
    for part in filter(lambda part: (ROOT / part).exists(), COURSE):
        shutil.copytree(ROOT / part, course / part)
    shutil.copy(ROOT / "Snakefile", course)
    config = read_config(course / CONFIG)
    config["mirror"] = str(ROOT / config["mirror"])
    (course / CONFIG).write_text(yaml.safe_dump(config, sort_keys=False), "utf-8")
    return course


def only_on_trees(course: Path) -> Path:
    """Replace full reports with tree reports, and empty the two introductory lessons.

    Those lessons keep their titles, because other pages link to them.
    """
    for lesson in FOUNDATIONS:
        (course / NOTEBOOKS / f"{lesson}.md").write_text(f"# {lesson}\n", "utf-8")
        for folder in (LEDGERS, PUBLISHED):
            (course / folder / f"{lesson}.yaml").unlink(missing_ok=True)
    config = read_config(course / CONFIG)
    for name, dataset in config["datasets"].items():
        if dataset.get("report", "bayes" if "formula" in dataset else "full") == "full":
            config["datasets"][name] = dataset | {"report": "tree"}
            (course / LEDGERS / f"report-{name}.yaml").unlink(missing_ok=True)
    (course / CONFIG).write_text(yaml.safe_dump(config, sort_keys=False), "utf-8")
    return course


def build(course: Path, *targets: str, programs: Path = PROGRAMS) -> float:
    command = [programs / "snakemake", *targets, "--cores", str(CORES)]
    start = time.perf_counter()
    run = subprocess.run(command, cwd=course, capture_output=True, text=True)
    if run.returncode or "Left out" in run.stderr:
        sys.exit(run.stderr)
    return time.perf_counter() - start


if __name__ == "__main__":
    main()
