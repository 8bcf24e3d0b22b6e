"""Works out each item's allowed answers: its response scale, or its right options."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from irtbook.core.responses import Scale
from irtbook.data.formats.side_files import read_key_file
from irtbook.data.reading.columns import named_items
from irtbook.data.settings.parsed import AllowedAnswers, Settings, as_texts
from irtbook.data.text import counted, fold_answer
from irtbook.errors import ConfigError

RIGHT_OR_WRONG = Scale(0, 1, ("wrong", "right"))
Key = Mapping[str, Any] | list[Any] | None


def read_key(settings: Settings, known: Sequence[str], root: Path) -> Key:
    """Returns the answer key as a list or a mapping by item, reading it from its file if needed."""
    if not isinstance(key := settings.answer_key, str):
        return key
    if "," in key and not (root / key).exists():
        raise ConfigError(
            f"There is no file {key}. If these are the options, write them as a list: "
            f"{settings.show('answer_key', [each.strip() for each in key.split(',')])}."
        )
    return read_key_file(root / key, known, settings)


def answers_by_item(items: Sequence[str], key: Key, settings: Settings) -> list[AllowedAnswers]:
    """Returns each item's allowed answers, from `item_scales`, the answer key or the default."""
    declared: dict[str, AllowedAnswers] = {}

    def declare(item: str, answers: AllowedAnswers) -> None:
        if (before := declared.setdefault(item, answers)) is not answers:
            keys = ("answer_key" if each.right else "item_scales" for each in (before, answers))
            raise ConfigError(
                f"{item} is declared twice, in {' and '.join(map(settings.show, keys))}. Keep one."
            )

    for names, answers in settings.item_scales:
        for item in named_items("item_scales", names, items, settings):
            declare(item, answers)
    for item, given in _right_options(items, key, set(declared), settings):
        right = [part.strip() for each in as_texts(given) for part in each.split("|")]
        if clash := set(map(fold_answer, right)) & set(map(fold_answer, settings.missing)):
            raise ConfigError(
                f"{clash.pop()} is declared missing but is the right option of {item}. Correct "
                f"{settings.show('missing')} or {settings.show('answer_key')}."
            )
        if right := list(filter(None, right)):
            declare(
                item,
                AllowedAnswers(RIGHT_OR_WRONG, {}, settings.default_answers.missing, tuple(right)),
            )
    if (
        key is not None
        and not settings.default_answers.scale
        and (left := [i for i in items if i not in declared])
    ):
        raise ConfigError(
            f"{settings.show('answer_key')} has no option for {left[0]}. Add it, or if the item is "
            "marked in points give their range, as in "
            f"{settings.show('item_scales', {left[0]: '0-2'})}."
        )
    return [declared.get(item, settings.default_answers) for item in items]


def _right_options(
    items: Sequence[str], key: Key, scaled: set[str], settings: Settings
) -> list[tuple[str, Any]]:
    """Returns pairs of an item and its right options. A list may skip the items in `scaled`."""
    if not isinstance(key, list):
        pairs = []
        for name, right in (key or {}).items():
            try:
                names = named_items(
                    "answer_key", settings.expand_ranges("answer_key", name), items, settings
                )
            except ConfigError:
                # A file may be the key of a whole item bank.
                if isinstance(settings.answer_key, str):
                    continue
                raise
            pairs += [(item, right) for item in names]
        return pairs
    keyed = items if len(key) == len(items) else [item for item in items if item not in scaled]
    if len(key) != len(keyed):
        raise ConfigError(
            f"{settings.show('answer_key')} has {counted(len(key), 'option')} for "
            f"{counted(len(keyed), 'item')}. Give one for each, in the items' order, and list "
            f"those that are marked in points in {settings.show('item_scales')}."
        )
    return list(zip(keyed, key, strict=True))
