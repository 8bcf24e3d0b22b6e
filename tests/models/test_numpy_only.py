"""Simulating, fitting and scoring need only NumPy, so that they can run in a browser."""

import subprocess
import sys

FIT_AND_SCORE = """
import json
import numpy as np
from irtbook.core.trees import bockenholt
from irtbook.models import fit
from irtbook.simulate.responses import draw_thetas, tree_responses

rng = np.random.default_rng(0)
tree = bockenholt().with_skip()
responses = tree_responses(rng, tree, draw_thetas(rng, 200, [1] * 4), rng.normal(-1, 0.5, (8, 4)))
fits = [fit(responses, tree=tree, thetas={"side": "extreme"}, progress=True)]
fits += [fit(responses, family) for family in ("graded", "rsm")]
for each in fits:
    found = [each.scores.arrays[kind][0].tolist() for kind in ("mean", "mode")]
    drawn = int(each.simulate(50, rng).codes.sum())
    print(each, each.summary(), np.round(each.arrays.difficulty, 4), np.round(found[1], 4), drawn)
    json.dumps(each.to_dict())
"""
BLOCK_OTHER_PACKAGES = """
import sys, threading
threading.Thread.start = None
for name in "pandas scipy threadpoolctl tqdm yaml formulaic statsmodels matplotlib pyarrow".split():
    sys.modules[name] = None
"""


def test_simulating_fitting_and_scoring_need_only_numpy(capsys):
    alone = subprocess.run(
        [sys.executable, "-c", BLOCK_OTHER_PACKAGES + FIT_AND_SCORE],
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    exec(FIT_AND_SCORE, {})
    assert (alone.stderr, alone.stdout) == ("", capsys.readouterr().out)


def test_a_plain_fit_imports_nothing_heavy():
    heavy = "{'scipy', 'statsmodels', 'formulaic', 'matplotlib', 'tqdm'}"
    code = (
        "import sys, numpy as np; from irtbook.models import *;"
        "from irtbook.simulate.responses import *; rng = np.random.default_rng(0);"
        "responses = graded_responses(rng, rng.normal(size=99), [[1, -1]] * 5);"
        f"fit(responses, Model('pcm')).summary(); assert not {heavy} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
