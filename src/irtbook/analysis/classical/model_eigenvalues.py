"""The eigenvalues that a fitted model would give the same people and items."""

from dataclasses import fields

import numpy as np

from irtbook.analysis.common.missingness import centred
from irtbook.analysis.common.pairwise import PairSums, effective_weights
from irtbook.analysis.implied.answers import Implied
from irtbook.analysis.replicate import answers_of, some_people, upper_limit
from irtbook.errors import ModelError
from irtbook.models import Fit, Model, fit
from irtbook.numerics.arrays import Floats

_RUNS = 20


def eigenvalue_limits(
    implied: Implied,
    source: Fit,
    items: list[str],
    observed: tuple[Floats, Floats],
    rng: np.random.Generator,
) -> Floats:
    """Return each eigenvalue's 95th percentile, largest first, for answers drawn from `source`.

    `observed` has the correlations of `items`, and each one's effective number of answers. Where
    the simulated answers have no correlation, the observed one stands in.
    """
    (matrix, count), rows = observed, some_people(implied, rng)
    columns = [implied.items.index(item) for item in items]
    draws = []
    for _ in range(_RUNS):
        drawn = answers_of(implied, rows, rng, source)
        answered, weights = drawn.answered[:, columns], drawn.case_weights
        values = centred(drawn.values[:, columns], answered, weights, implied.membership[rows])
        sums = PairSums.of(values, answered, effective_weights(weights, drawn.weighting))
        draws.append(
            np.where(np.isfinite(sums.correlation) & (count > 0), sums.correlation, matrix)
        )
    mean = np.mean(draws, axis=0)
    # The deviations are rescaled from the simulated numbers of answers to the real ones.
    scale = np.sqrt(sums.count / np.maximum(count, 1) * _RUNS / (_RUNS - 1))
    return upper_limit(np.linalg.eigvalsh(mean + (draws - mean) * scale)[:, ::-1])


def with_guessing(implied: Implied) -> Fit | None:
    """Return the 3PL that corresponds to a Rasch model or a 2PL, or None if there is none.

    Guessing makes hard items correlate with each other, as a second trait would.
    """
    model = implied.fit.model
    if model.family not in ("rasch", "2pl") or model.item_formula is not None:
        return None
    settings = {field.name: getattr(model, field.name) for field in fields(Model)}
    settings.update(family="3pl", method="mml")
    try:
        return fit(implied.responses, _FiniteSlopes(**settings), progress=False)
    except ModelError:
        return None


class _FiniteSlopes(Model):
    """A model with a weak prior on the slopes, which often run to infinity in a plain 3PL."""

    @property
    def priors(self) -> dict[str, tuple[float, float]]:
        return super().priors | {"slope": (1.5, 2.0)}
