"""The settings of the Bayesian 2PL: its formula, its priors and the length of its chains."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from irtbook.bayes.priors import Priors
from irtbook.core.formulas import CONTRASTS
from irtbook.errors import ConfigError, did_you_mean

RANGES = {"chains": (2, 64), "draws": (10, 100_000), "warmup": (20, 100_000)}


@dataclass(frozen=True)
class Model:
    """The Bayesian 2PL: logit P(y = 1) = slope · (x·γ + θ − difficulty), with θ ~ N(0, 1).

    Each item's difficulty and log slope are bivariate normal, with unknown means, SDs and
    correlation.

    Attributes:
        formula: The covariates x, such as "gender + scale(age)".
        priors: The priors, as an `irtbook.bayes.Priors`.
        chains: How many chains to run.
        draws: How many draws to keep from each chain.
        warmup: How many draws each chain first spends on tuning the sampler.
        target_accept: The acceptance rate that the sampler aims at. By default it is 0.8, and if
            any draw diverges the chains are run again at 0.95 and then at 0.99.
        contrasts: "treatment" or "sum": how a posterior's `coefficients` code the formula's
            factors. This changes no draw, because the priors are always on sum contrasts.
    """

    formula: str | None = None
    priors: Priors = field(default_factory=Priors)
    chains: int = 4
    draws: int = 1000
    warmup: int = 200
    target_accept: float | None = None
    contrasts: str = "treatment"

    def __post_init__(self) -> None:
        for name, (least, most) in RANGES.items():
            value = getattr(self, name)
            if not (isinstance(value, int) and least <= value <= most):
                raise ConfigError(
                    f"'{name}' must be a whole number from {least} to {most:,}, not {value!r}."
                )
        if self.contrasts not in CONTRASTS:
            raise ConfigError(f"`contrasts` is treatment or sum, not {self.contrasts!r}.")
        target = self.target_accept
        if target is not None and not (isinstance(target, float) and 0.5 <= target < 1):
            raise ConfigError(f"'target_accept' must be at least 0.5 and below 1, not {target!r}.")

    @classmethod
    def from_config(cls, entry: Mapping[str, Any]) -> Self:
        known = [field.name for field in fields(cls)]
        for key in entry:
            if key not in known:
                raise ConfigError(f"The Bayesian 2PL has no '{key}'.{did_you_mean(key, known)}")
        return cls(**{**entry, "priors": Priors.from_config(entry.get("priors", {}))})

    def to_config(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(self).items() if value is not None}
