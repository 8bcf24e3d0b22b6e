"""The function `sample`, which goes from responses and a model to checked posterior draws."""

from dataclasses import asdict
from typing import Any

import numpy as np
import xarray as xr
from threadpoolctl import threadpool_limits

from irtbook.bayes.diagnostics import diagnose
from irtbook.bayes.model import Model
from irtbook.bayes.observed import observe
from irtbook.bayes.posterior import Posterior, labelled
from irtbook.bayes.priors import Priors
from irtbook.core.responses import Responses
from irtbook.errors import ConfigError, DataError

TARGETS = (0.8, 0.95, 0.99)  # These values of `target_accept` are tried until no draw diverges.


def sample(
    responses: Responses,
    model: Model | None = None,
    *,
    seed: int = 0,
    threads: int = 1,
    progress: bool = False,
    check: bool = True,
    **settings: Any,
) -> Posterior:
    """Draw from the posterior of the Bayesian 2PL.

    Args:
        responses: Binary answers.
        model: An `irtbook.bayes.Model`. The default has no covariates.
        seed: The random seed. The draws depend on it, and not on `threads`.
        threads: How many chains to run at once, each in its own process.
        progress: Whether to show a progress bar.
        check: Whether to raise ConvergenceError if the diagnostics fail. With False, the draws are
            returned anyway, so that you can inspect them.
        **settings: Any setting of the model, such as `formula="gender"`.

    Returns:
        A `Posterior`.
    """
    if not isinstance(model, Model | None):
        raise ConfigError(
            f"`sample` takes an irtbook.bayes.Model, not {model!r}. Or give its settings by name, "
            "as in sample(responses, formula='gender')."
        )
    # The result of `irtbook.read` wraps them.
    responses = getattr(responses, "responses", responses)
    if not isinstance(responses, Responses):
        raise DataError(
            f"`sample` takes Responses, not a {type(responses).__name__}. Make them with "
            "irtbook.read, or with Responses.from_frame(frame, scale=(0, 1))."
        )
    if isinstance(settings.get("priors"), Priors):
        settings["priors"] = asdict(settings["priors"])
    model = Model.from_config((model or Model()).to_config() | settings)
    if seed < 0:
        raise ConfigError(f"The seed must be 0 or more, not {seed}.")
    observed = observe(responses, model)

    # These imports are slow, and loading a saved posterior does not need them.
    from irtbook.bayes.chains import Sampler
    from irtbook.bayes.density import Density, WhitenedDensity

    with threadpool_limits(1):
        terms = observed.terms.to_numpy()
        density = WhitenedDensity(Density(observed.responses.codes, terms, model.priors))
    seeds = np.random.SeedSequence(seed).generate_state(model.chains).tolist()
    for target in [model.target_accept] if model.target_accept else TARGETS:
        chains = Sampler(density, model.draws, model.warmup, target).chains(
            seeds, threads, progress
        )
        if not any(chain.statistics["diverging"].any() for chain in chains):
            break

    draws = labelled(
        {name: np.stack([c.parameters[name] for c in chains]) for name in chains[0].parameters},
        observed,
    )
    stacked = {
        name: np.stack([c.statistics[name] for c in chains]) for name in chains[0].statistics
    }
    statistics = xr.Dataset(
        {name: (("chain", "draw", "coordinate")[: v.ndim], v) for name, v in stacked.items()},
        coords={"chain": draws["chain"], "draw": draws["draw"]},
        attrs={"target_accept": target},
    )
    posterior = Posterior(model, observed, draws, diagnose(draws, statistics), seed)
    if check:
        posterior.diagnostics.check()
    return posterior
