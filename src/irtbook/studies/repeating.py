"""Checks that a saved simulation still comes out the same, by running some replicates again."""

import time
from collections.abc import Mapping
from typing import Any

from irtbook.studies.simulation import Simulation

_AT_LEAST = 3
# A quick study has more replicates repeated, since a yes-or-no measure can hide a change in three.
_SECONDS = 0.5


def repeats(saved: Simulation, entry: Mapping[str, Any]) -> bool:
    """Return whether the study in `entry` gives the saved true values, measures and failures.

    It runs the first, middle and last replicates, and then others until half a second has passed.
    """
    numbers = [int(number) for number in saved.records["replicate"].unique()]
    order = list(dict.fromkeys([numbers[0], numbers[len(numbers) // 2], numbers[-1], *numbers]))
    started = time.perf_counter()
    done = 0
    while done < len(order) and (not done or time.perf_counter() - started < _SECONDS):
        chosen = order[done : 2 * done or _AT_LEAST]
        again = Simulation.run(entry, saved.seed, chosen)
        before = saved.records[saved.records["replicate"].isin(chosen)].reset_index(drop=True)
        if again.design.truth != saved.design.truth or not again.records.equals(before):
            return False
        done += len(chosen)
    return True
