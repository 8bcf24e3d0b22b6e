"""Which scale, or which right options, each item has."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from irtbook.core.responses import Scale
from irtbook.data.formats.side_files import read_key_file
from irtbook.data.reading.columns import among
from irtbook.data.settings.parsed import AllowedAnswers, Settings, values
from irtbook.data.text import counted, fold_answer
from irtbook.errors import ConfigError

RIGHT_OR_WRONG = Scale(0, 1, ("wrong", "right"))
Key = Mapping[str, Any] | list[Any] | None


def read_key(settings: Settings, known: Sequence[str], root: Path) -> Key:
    """As a list or by item, whichever way it was given."""
    if not isinstance(key := settings.answer_key, str):
        return key
    if "," in key and not (root / key).exists():
        raise ConfigError(
            f"There is no file {key}. If these are the options, write them as a list: "
            f"{settings.say('answer_key', [each.strip() for each in key.split(',')])}."
        )
    return read_key_file(root / key, known, settings)


def answers_by_item(items: Sequence[str], key: Key, settings: Settings) -> list[AllowedAnswers]:
    own: dict[str, AllowedAnswers] = {}

    def declare(item: str, answers: AllowedAnswers) -> None:
        if (before := own.setdefault(item, answers)) is not answers:
            keys = ("answer_key" if each.right else "item_scales" for each in (before, answers))
            raise ConfigError(
                f"{item} is declared twice, in {' and '.join(map(settings.say, keys))}. Keep one."
            )

    for names, answers in settings.item_scales:
        for item in among("item_scales", names, items, settings):
            declare(item, answers)
    for item, given in _right_options(items, key, set(own), settings):
        right = [part.strip() for each in values(given) for part in each.split("|")]
        if clash := set(map(fold_answer, right)) & set(map(fold_answer, settings.missing)):
            raise ConfigError(
                f"{clash.pop()} is declared missing but is the right option of {item}. Correct "
                f"{settings.say('missing')} or {settings.say('answer_key')}."
            )
        if right := list(filter(None, right)):
            declare(item, AllowedAnswers(RIGHT_OR_WRONG, {}, settings.usual.missing, tuple(right)))
    if (
        key is not None
        and not settings.usual.scale
        and (left := [i for i in items if i not in own])
    ):
        raise ConfigError(
            f"{settings.say('answer_key')} has no option for {left[0]}. Add it, or if the item is "
            "marked in points give their range, as in "
            f"{settings.say('item_scales', {left[0]: '0-2'})}."
        )
    return [own.get(item, settings.usual) for item in items]


def _right_options(
    items: Sequence[str], key: Key, scaled: set[str], settings: Settings
) -> list[tuple[str, Any]]:
    if not isinstance(key, list):
        pairs = []
        for name, right in (key or {}).items():
            try:
                names = among("answer_key", settings.columns("answer_key", name), items, settings)
            except ConfigError:
                if isinstance(settings.answer_key, str):  # a file may hold a whole item bank
                    continue
                raise
            pairs += [(item, right) for item in names]
        return pairs
    keyed = items if len(key) == len(items) else [item for item in items if item not in scaled]
    if len(key) != len(keyed):
        raise ConfigError(
            f"{settings.say('answer_key')} has {counted(len(key), 'option')} for "
            f"{counted(len(keyed), 'item')}. Give one for each, in the items' order, and list "
            f"those that are marked in points in {settings.say('item_scales')}."
        )
    return list(zip(keyed, key, strict=True))
