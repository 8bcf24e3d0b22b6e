"""Joins a study's function with its settings, and runs one replicate of it."""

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
from irtbook.functions import check_settings, load_function, report_user_errors
from irtbook.studies.draw import Draw

Measure = tuple[str, str]  # a model's name, which may be empty, and what was measured

# The functions of the built-in studies, by the short names that a config may use.
BUILT_IN_STUDIES = {name: f"irtbook.studies.{name}:replicate" for name in ("recovery", "skips")}
# An unlucky simulated dataset can cause these errors, so they count as failed fits. Any other
# exception is a bug, and stops the study.
_FIT_FAILURES = (ModelError, DataError, np.linalg.LinAlgError)


@dataclass(frozen=True)
class StudyDesign:
    """A study with its settings. Each setting is also an attribute, as in `design.respondents`.

    Attributes:
        study: The name of a built-in study, or "file.py:function".
        settings: The function's keyword arguments, including its defaults.
        truth: The true value of each measure that has one.
        function: The study's function, or None if it has not been imported.
    """

    study: str
    settings: Mapping[str, Any]
    truth: Mapping[Measure, float]
    function: Callable[..., Any] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def from_entry(cls, entry: Mapping[str, Any]) -> Self:
        """Return the design for a config entry, which holds `study` and the study's settings."""
        settings = dict(entry)
        study = settings.pop("study", None)
        if callable(study):
            function, study = study, f"{study.__module__}:{study.__name__}"
        else:
            function = _load_study(study)
        check_settings(function, study, settings)
        settings = _default_settings(function) | settings
        return cls(study, settings, _true_values(function, study, settings), function)

    def __getattr__(self, name: str) -> Any:
        settings = vars(self).get("settings", {})
        if name not in settings:
            raise AttributeError(
                f"The design has no setting '{name}'.{did_you_mean(name, settings)}"
            )
        return settings[name]

    def draw(self, seed: int, replicate: int) -> Any:
        """Run the study's function with this replicate's random numbers, and return its result."""
        function = self.function or _load_study(self.study)
        sequence = np.random.SeedSequence(seed, spawn_key=(replicate,))
        with _global_generators_seeded(np.random.SeedSequence(seed, spawn_key=(replicate, 2**31))):
            # Pass a copy, so that no replicate can change the settings of the next.
            return function(np.random.default_rng(sequence), **deepcopy(self.settings))

    def outcome(self, seed: int, replicate: int) -> tuple[dict[Measure, float], dict[str, str]]:
        """Run one replicate, and return its measures and its failures.

        The failures map a model's name to the reason. If there are any, the measures are empty.
        """
        with report_user_errors(self.study, f", in replicate {replicate}"):
            try:
                returned = self.draw(seed, replicate)
            except _FIT_FAILURES as error:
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


def _load_study(study: Any) -> Callable[..., Any]:
    if not isinstance(study, str) or (study not in BUILT_IN_STUDIES and ":" not in study):
        raise ConfigError(
            f"A simulation's `study` is {', '.join(BUILT_IN_STUDIES)} or a function of your own, "
            f"as in studies/power.py:replicate, not {study!r}."
            f"{did_you_mean(str(study), BUILT_IN_STUDIES)}"
        )
    return load_function(BUILT_IN_STUDIES.get(study, study))


def _default_settings(function: Callable[..., Any]) -> dict[str, Any]:
    """Return the function's defaults that JSON can hold, which are stored with the results."""
    defaults = {}
    for parameter in list(inspect.signature(function).parameters.values())[1:]:
        try:
            json.dumps(parameter.default)
        except TypeError:
            continue
        defaults[parameter.name] = parameter.default
    return defaults


def _true_values(
    function: Callable[..., Any], study: str, settings: Mapping[str, Any]
) -> dict[Measure, float]:
    """Return the result of the function `truth` in the study's module, if it has one.

    `truth` receives only the settings that its signature accepts.
    """
    truth = getattr(inspect.unwrap(function), "__globals__", {}).get("truth")
    if not inspect.isfunction(truth):
        return {}
    accepted = inspect.signature(truth).parameters
    if not any(parameter.kind == parameter.VAR_KEYWORD for parameter in accepted.values()):
        settings = {key: value for key, value in settings.items() if key in accepted}
    name = f"`truth` beside {study}"
    check_settings(truth, name, settings, given=0)
    with report_user_errors(study):
        return _named_numbers(truth(**deepcopy(settings)), name)


def _named_numbers(returned: Any, function: str) -> dict[Measure, float]:
    """Return a study's result as {(model, name): number}, or raise ConfigError.

    The result may be {name: x}, {(model, name): x} or {model: {name: x}}. `function` names the
    study in the error message.
    """
    remedy = 'Return named numbers, such as {"slope": 0.4, "significant": True}.'
    if not hasattr(returned, "items") or not len(returned):
        raise ConfigError(f"{function} returned {_short_repr(returned)}. {remedy}")
    numbers = {}
    for key, entry in returned.items():
        pair = key if isinstance(key, tuple) and len(key) == 2 else ("", key)
        nested = [((key, k), x) for k, x in entry.items()] if hasattr(entry, "items") else None
        for (model, name), value in [(pair, entry)] if nested is None else nested:
            number = value[()] if isinstance(value, np.ndarray) else value
            if not isinstance(number, Real | np.bool_):
                raise ConfigError(
                    f"{function} returned {_short_repr(value)} for '{name}'. {remedy}"
                )
            numbers[str(model), str(name)] = float(number)
    return numbers


def _short_repr(value: Any) -> str:
    return text if len(text := repr(value)) <= 40 else f"a value of type {type(value).__name__}"


@contextmanager
def _global_generators_seeded(sequence: np.random.SeedSequence) -> Iterator[None]:
    """Seed Python's and NumPy's global random generators, and restore them afterwards.

    This makes a study repeatable even if it draws numbers without `rng`, as `DataFrame.sample` and
    `scipy.stats` do by default.
    """
    python_state, numpy_state = random.getstate(), np.random.get_state()  # noqa: NPY002
    seeds = sequence.generate_state(8)
    random.seed(seeds[:4].tobytes())
    np.random.seed(seeds[4:])  # noqa: NPY002
    try:
        yield
    finally:
        random.setstate(python_state)
        np.random.set_state(numpy_state)  # noqa: NPY002
