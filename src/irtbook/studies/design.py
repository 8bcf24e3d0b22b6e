"""A study's function with its settings, and how one replicate of it is run and read."""

import inspect
import json
import random
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Self

import numpy as np

from irtbook.errors import ConfigError, DataError, ModelError, did_you_mean
from irtbook.functions import blamed_on, check_settings, load_function
from irtbook.studies.draw import Draw

Measure = tuple[str, str]  # a model's name, which may be empty, and what was measured

OURS = {name: f"irtbook.studies.{name}:replicate" for name in ("recovery", "skips")}
# What an unlucky dataset causes. Any other exception is a bug, and stops the study.
_FAILURES = (ModelError, DataError, np.linalg.LinAlgError)


@dataclass(frozen=True)
class StudyDesign:
    """Each setting is also an attribute, as in `design.respondents`."""

    study: str
    settings: Mapping[str, Any]  # with the function's defaults
    truth: Mapping[Measure, float]
    function: Callable[..., Any] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any]) -> Self:
        settings = dict(entry)
        study = settings.pop("study", None)
        if callable(study):
            function, study = study, f"{study.__module__}:{study.__name__}"
        else:
            function = _function(study)
        check_settings(function, study, settings)
        settings = _defaults(function) | settings
        return cls(study, settings, _truth(function, study, settings), function)

    def __getattr__(self, name: str) -> Any:
        settings = vars(self).get("settings", {})
        if name not in settings:
            raise AttributeError(
                f"The design has no setting '{name}'.{did_you_mean(name, settings)}"
            )
        return settings[name]

    def draw(self, seed: int, replicate: int) -> Any:
        """What the function returns for this replicate."""
        function = self.function or _function(self.study)
        sequence = np.random.SeedSequence(seed, spawn_key=(replicate,))
        with _shared_generators_seeded(np.random.SeedSequence(seed, spawn_key=(replicate, 2**31))):
            # A copy, so that no replicate can change the next one's settings.
            return function(np.random.default_rng(sequence), **deepcopy(self.settings))

    def outcome(self, seed: int, replicate: int) -> tuple[dict[Measure, float], dict[str, str]]:
        """A replicate's measures, or else the reasons for its failure by model."""
        with blamed_on(self.study, f", in replicate {replicate}"):
            try:
                returned = self.draw(seed, replicate)
            except _FAILURES as error:
                return {}, {"": str(error) or type(error).__name__}
        if isinstance(returned, Draw):
            if returned.failures:
                return {}, returned.failures
            returned = returned.measures
        measures = _named_numbers(returned, self.study)
        failures = {
            m: f"'{name}' is {x}." for (m, name), x in measures.items() if not np.isfinite(x)
        }
        return ({}, failures) if failures else (measures, {})


def _function(study: Any) -> Callable[..., Any]:
    if not isinstance(study, str) or (study not in OURS and ":" not in study):
        raise ConfigError(
            f"A simulation's `study` is {', '.join(OURS)} or a function of your own, as in "
            f"studies/power.py:replicate, not {study!r}.{did_you_mean(str(study), OURS)}"
        )
    return load_function(OURS.get(study, study))


def _defaults(function: Callable[..., Any]) -> dict[str, Any]:
    """Those that a config could have given, and that are therefore stored with the results."""
    defaults = {}
    for parameter in list(inspect.signature(function).parameters.values())[1:]:
        try:
            json.dumps(parameter.default)
        except TypeError:
            continue
        defaults[parameter.name] = parameter.default
    return defaults


def _truth(
    function: Callable[..., Any], study: str, settings: Mapping[str, Any]
) -> dict[Measure, float]:
    """From a function `truth` in the study's module, given the settings that it asks for."""
    truth = getattr(inspect.unwrap(function), "__globals__", {}).get("truth")
    if not inspect.isfunction(truth):
        return {}
    asked = inspect.signature(truth).parameters
    if not any(parameter.kind == parameter.VAR_KEYWORD for parameter in asked.values()):
        settings = {key: value for key, value in settings.items() if key in asked}
    name = f"`truth` beside {study}"
    check_settings(truth, name, settings, given=0)
    with blamed_on(study):
        return _named_numbers(truth(**deepcopy(settings)), name)


def _named_numbers(returned: Any, function: str) -> dict[Measure, float]:
    """From {name: x}, {(model, name): x} or {model: {name: x}}."""
    remedy = 'Return named numbers, such as {"slope": 0.4, "significant": True}.'
    if not hasattr(returned, "items") or not len(returned):
        raise ConfigError(f"{function} returned {_brief(returned)}. {remedy}")
    numbers = {}
    for key, entry in returned.items():
        pair = key if isinstance(key, tuple) and len(key) == 2 else ("", key)
        inner = [((key, k), x) for k, x in entry.items()] if hasattr(entry, "items") else None
        for (model, name), value in [(pair, entry)] if inner is None else inner:
            number = value[()] if isinstance(value, np.ndarray) else value
            if not isinstance(number, Real | np.bool_):
                raise ConfigError(f"{function} returned {_brief(value)} for '{name}'. {remedy}")
            numbers[str(model), str(name)] = float(number)
    return numbers


def _brief(value: Any) -> str:
    return text if len(text := repr(value)) <= 40 else f"a value of type {type(value).__name__}"


@contextmanager
def _shared_generators_seeded(sequence: np.random.SeedSequence) -> Iterator[None]:
    """Code that passes `rng` by, as `DataFrame.sample` and `scipy.stats` do, repeats as well."""
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    words = sequence.generate_state(8)
    random.seed(words[:4].tobytes())
    np.random.seed(words[4:])  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002
