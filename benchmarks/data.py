"""Measures the time and memory to read, key and check ten times as many rows as the Big Five has.

    python benchmarks/data.py [--million]

The answers are simulated with the same columns, so nothing is downloaded. Each reading runs in a
fresh process, and is compared with pandas reading the same file. `--million` adds
1,000,000 respondents by 500 items, which needs 1 GB of disk.
The table goes to docs/benchmarks/data.md.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

RESPONDENTS = 197_190
REPEATS = 3
TABLE = Path(__file__).resolve().parents[1] / "docs/benchmarks/data.md"

# This program prints the call's CPU seconds, its peak memory and the number of rows read.
MEASURE = """
import json, resource, sys, time
{imports}
entry, path = json.loads(sys.argv[1]), sys.argv[2]
start = time.process_time()
rows = len({call})
unit = 1 if sys.platform == "darwin" else 1024
peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
print(time.process_time() - start, peak, rows)
"""
OURS = MEASURE.format(
    imports="from irtbook.data.dataset import read_dataset",
    call="read_dataset(entry, path).responses",
)
PANDAS = {
    "wide.tsv": "read_csv(path, sep='\\t')",
    "long.csv": "read_csv(path)",
    "wide.parquet": "read_parquet(path)",
    "wide.sav": "read_spss(path)",
    "wide.dta": "read_stata(path)",
    "wide.xlsx": "read_excel(path, engine='calamine')",
    "million.csv": "read_csv(path, dtype='int8')",
}


def write_files(folder: Path, million: bool) -> None:
    import numpy as np
    import openpyxl
    import pandas as pd
    import pyreadstat

    rng = np.random.default_rng(1)

    def scale(letter: str, respondents: int, items: int) -> pd.DataFrame:
        signs = np.resize([1, -1], items)
        latent = rng.normal(size=(respondents, 1)) * signs + rng.normal(size=(respondents, items))
        answers = (np.digitize(latent, [-1.5, -0.5, 0.5, 1.5]) + 1).astype(np.int8)
        answers[rng.random(answers.shape) < 0.01] = 0
        return pd.DataFrame(answers, columns=[f"{letter}{n + 1}" for n in range(items)])

    people = {name: rng.integers(1, 4, RESPONDENTS) for name in ("race", "engnat", "gender")}
    people |= {name: rng.integers(1, 70, RESPONDENTS) for name in ("age", "hand", "source")}
    answers = pd.concat([scale(letter, RESPONDENTS, 10) for letter in "ENACO"], axis=1)
    wide = answers.assign(**people, country=rng.choice(["US", "GB", "NA"], RESPONDENTS))
    wide.to_csv(folder / "wide.tsv", sep="\t", index=False)
    wide.to_parquet(folder / "wide.parquet")
    wide.to_stata(folder / "wide.dta", write_index=False)
    pyreadstat.write_sav(wide, folder / "wide.sav")
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in (wide.columns, *wide.itertuples(index=False)):
        sheet.append(list(row))
    book.save(folder / "wide.xlsx")
    long = answers.reset_index(names="id").melt("id", var_name="item", value_name="resp")
    long.sample(frac=1, random_state=rng).to_csv(folder / "long.csv", index=False)
    for part in range(50 * million):
        rows = scale("Q", 20_000, 500)
        rows.to_csv(folder / "million.csv", mode="a", header=part == 0, index=False)


def entry_for(name: str) -> dict[str, object]:
    letters, items = ("Q", 500) if name == "million.csv" else ("ENACO", 10)
    return {
        "subscales": {letter: [f"{letter}1..{letter}{items}"] for letter in letters},
        "reverse": [f"{letter}{n}" for letter in letters for n in range(2, items + 1, 2)],
        "scale": "1-5",
        "missing": [0],
        "covariates": ["country", "age"] * name.startswith("wide"),
    }


def measure(code: str, path: Path) -> tuple[float, float, int]:
    """Return the seconds, peak MB and rows of the fastest run. A slow reading is run only once."""
    command = [sys.executable, "-c", code, json.dumps(entry_for(path.name)), str(path)]
    runs: list[tuple[float, float, int]] = []
    while len(runs) < REPEATS and sum(run[0] for run in runs) < 10:
        seconds, peak, rows = subprocess.check_output(command, text=True).split()
        runs.append((float(seconds), float(peak) / 1e6, int(rows)))
    return min(runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--million", action="store_true")
    parser.add_argument("--files", type=Path, help="keep the simulated files here, and reuse them")
    parser.add_argument("--out", type=Path, default=TABLE)
    arguments = parser.parse_args()
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    names = [name for name in PANDAS if arguments.million or name != "million.csv"]
    lines = [
        "| file | size, MB | respondents | irtbook, s | peak MB | pandas alone, s | peak MB |",
        "|---|--:|--:|--:|--:|--:|--:|",
    ]
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.files or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        if not all((folder / name).exists() for name in names):
            (folder / "million.csv").unlink(missing_ok=True)
            # Another process writes the files, because a child inherits its parent's peak memory.
            with ProcessPoolExecutor(1) as pool:
                pool.submit(write_files, folder, arguments.million).result()
        for name in names:
            path = folder / name
            seconds, peak, respondents = measure(OURS, path)
            peer = MEASURE.format(imports="import pandas", call=f"pandas.{PANDAS[name]}")
            peer_seconds, peer_peak, _ = measure(peer, path)
            lines.append(
                f"| {name} | {path.stat().st_size / 1e6:,.0f} | {respondents:,} | {seconds:.1f} "
                f"| {peak:,.0f} | {peer_seconds:.1f} | {peer_peak:,.0f} |"
            )
            print(lines[-1], flush=True)
    command = "python benchmarks/data.py" + " --million" * arguments.million
    method = (
        f"Written by `{command}` on {platform.system()} {platform.machine()}, one thread, Python "
        f"{platform.python_version()}. "
        "irtbook reads, keys and checks the file, while pandas only reads it. Times are CPU "
        f"seconds without imports, and the best of up to {REPEATS} runs. Peak memory is that of "
        "the whole process."
    )
    arguments.out.write_text("\n".join(["# Reading data", "", method, "", *lines, ""]), "utf-8")


if __name__ == "__main__":
    main()
