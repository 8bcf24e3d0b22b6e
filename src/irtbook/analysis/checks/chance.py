"""The residual correlations that a true model would leave, by a parametric bootstrap.

The same people's answers to the same items are drawn from the fit, and the model is fitted to them
again. So the result allows for the sample's size, its missing answers, and what estimation absorbs.
"""

from dataclasses import dataclass
from math import nan, sqrt

import numpy as np
import pandas as pd

from irtbook.analysis.checks.overall_fit import residual_correlations
from irtbook.analysis.checks.residuals import Q3, Residuals
from irtbook.analysis.common.reasons import SIMULATION_FAILED, Reason
from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.replicate import answers_of, generator_for, some_people, upper_limit
from irtbook.errors import DataError, ModelError
from irtbook.models import Model, fit
from irtbook.numerics.workers import working

_RUNS = 12
_FEWEST_RUNS = 5


@dataclass(frozen=True)
class Chance:
    """How large the residual correlations would be if the fitted model were true.

    Attributes:
        runs: The number of simulated samples that were fitted.
        srmsr: Their mean SRMSR.
        srmsr_limit: The SRMSR that one such sample in 20 exceeds.
        q3_limit: In one such sample in 20, some pair's adjusted Q3 exceeds this limit divided by
            the square root of the pair's number of answers.
        reason: Why the numbers are NaN, or None.
    """

    runs: int
    srmsr: float = nan
    srmsr_limit: float = nan
    q3_limit: float = nan
    reason: Reason | None = None

    def beside(self, q3: Q3) -> pd.DataFrame:
        """Return `q3.pairs`, with each pair's limit as `chance`, and the flag `beyond_chance`."""
        limit = np.tanh(self.q3_limit / np.sqrt(q3.pairs["answers"]))
        return q3.pairs.assign(chance=limit, beyond_chance=q3.pairs["adjusted"] > limit)


@working("Simulating from the fit", progress=False)
def chance_of(implied: Implied, design_effect: float) -> Chance:
    """Run the bootstrap. `design_effect` is that of the residual correlations."""
    rng = generator_for(implied)
    rows, model = (
        some_people(implied, rng),
        Model.of(implied.fit.model, weights=None, weighting=None),
    )
    runs: list[tuple[float, float, float]] = []
    for _ in range(2 * _RUNS):
        try:
            again = Implied(fit(answers_of(implied, rows, rng), model, progress=False), None)
        except (ModelError, DataError):  # In a small sample, a slope may run to infinity.
            continue
        pairs = Residuals(again).q3().pairs
        z = np.arctanh(pairs["adjusted"].clip(-0.999, 0.999)) * np.sqrt(pairs["answers"])
        runs.append((residual_correlations(again).srmsr, z.max(), again.effective.sum()))
        if len(runs) == _RUNS:
            break
    if len(runs) < _FEWEST_RUNS:
        return Chance(len(runs), reason=SIMULATION_FAILED)
    srmsr, largest, people = np.transpose(runs)
    share = people.mean() / implied.effective.sum()
    # Both statistics have a long upper tail, which their logarithms do not.
    srmsr_limit, q3_limit = np.exp(upper_limit(np.log(np.c_[srmsr, largest].clip(1e-9))))
    # Chance shrinks with the root of the sample's size. The error in a pair's expected Q3 does not,
    # so in a large sample Q3 keeps the limit of the part that was simulated.
    shrink, widen = sqrt(share * design_effect), sqrt(design_effect / share)
    typical = float(srmsr.mean()) * shrink
    return Chance(len(runs), typical, float(srmsr_limit) * shrink, float(q3_limit) * widen)
