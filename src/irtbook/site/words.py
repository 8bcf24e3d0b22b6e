"""Translates the theme's fixed phrases, such as button labels, into the course's language."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from irtbook.errors import ConfigError, did_you_mean

WORDS = Path(__file__).parent / "theme" / "words.yaml"
_FIELD = re.compile(r"\{(\w+)\}")
_PLURALS = {"one", "other"}


class Words:
    """The theme's phrases in one language. Call it with a key of words.yaml to get a phrase.

    Args:
        language: A language tag, such as es-MX.
        overrides: The course's own wording for some keys, from `words` in its config.
    """

    def __init__(self, language: str = "en", overrides: Mapping[str, Any] | None = None) -> None:
        defaults, overrides = _default_phrases(), overrides or {}
        base = language.partition("-")[0].lower()
        if base not in defaults["contents"] and not overrides:
            raise ConfigError(
                f"The theme has its words in {' and '.join(defaults['contents'])}, not in "
                f"'{language}'. Give yours in the config, under words; the keys are in {WORDS}."
            )
        self.language = language
        self.all: dict[str, Any] = {
            key: translations.get(base, translations["en"])
            for key, translations in defaults.items()
        }
        for key, wording in overrides.items():
            _check_override(key, wording)
            self.all[key] = wording
        self._identity = json.dumps([language, overrides], sort_keys=True)

    def __call__(self, key: str, **fields: Any) -> str:
        """Return the phrase with its fields filled in. `count` chooses singular or plural."""
        wording = self.all[key]
        if not isinstance(wording, str):
            wording = wording["one" if fields["count"] == 1 else "other"]
        if "count" in fields:
            fields["count"] = f"{fields['count']:,}".replace(",", self.all["thousands"])
        return _FIELD.sub(lambda field: str(fields[field[1]]), wording)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)


@cache
def _default_phrases() -> dict[str, dict[str, Any]]:
    """Return the contents of words.yaml: for each key, the phrase in each language."""
    return yaml.load(WORDS.read_text(encoding="utf-8"), yaml.CBaseLoader)


def _check_override(key: str, wording: Any) -> None:
    """Raise ConfigError unless a course's wording has a known key, form and fields."""
    defaults = _default_phrases()
    if key not in defaults:
        hint = did_you_mean(key, defaults) or f" The keys are in {WORDS}."
        raise ConfigError(f"words: the theme has no word '{key}'.{hint}")
    english = defaults[key]["en"]
    if not isinstance(wording, str):
        if isinstance(english, str):
            raise ConfigError(f"words: '{key}' is one piece of text, such as '{english}'.")
        if set(wording) != _PLURALS or not all(isinstance(w, str) for w in wording.values()):
            raise ConfigError(f"words: give '{key}' a text for 'one' and a text for 'other'.")
    known = sorted(set(_FIELD.findall(str(english))))
    for name in _FIELD.findall(str(wording)):
        if name not in known:
            raise ConfigError(
                f"words: '{key}' cannot fill in {{{name}}}. Its fields are: "
                f"{', '.join(known) or 'none'}."
            )
