"""The interface that the functions for item curves need from a fit or a posterior."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from irtbook.core.scales import Scale


class HasCurves(Protocol):
    """A model that gives the probability of each item's categories at any θ."""

    @property
    def items(self) -> tuple[str, ...]: ...

    @property
    def scales(self) -> tuple[Scale, ...]: ...

    def category_probabilities(self, theta: NDArray[np.float64]) -> NDArray[np.float64]:
        """Returns an array shaped (thetas, items, categories).

        A posterior returns one such array for each draw, along a leading axis.
        """
        ...
