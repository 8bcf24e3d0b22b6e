"""Simulates new responses from a fit."""

import numpy as np
import pandas as pd

from irtbook.core.responses import Responses
from irtbook.models import Fit


def simulate_from(fit: Fit, respondents: int | pd.DataFrame, rng: np.random.Generator) -> Responses:
    """Draw new responses from a fitted model. This is the same as `fit.simulate`.

    Args:
        fit: The model to draw from.
        respondents: How many people to simulate. If the model uses covariates, give a frame of
            their covariates instead, indexed by id.
        rng: The random number generator.
    """
    return fit.simulate(respondents, rng)
