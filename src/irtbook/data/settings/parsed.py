"""Validates a dataset's config entry, or the options of `irtbook fit`, and parses it."""

import codecs
import csv
import io
import json
import re
import shlex
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import Any

import fastjsonschema
import yaml

from irtbook.core.responses import Scale
from irtbook.data.limits import MAX_ITEMS, refuse_beyond
from irtbook.data.settings.declarations import SETTINGS, object_schema
from irtbook.data.text import as_text, fold, fold_answer, listing, normalise, whole_number
from irtbook.errors import ConfigError, DataError, did_you_mean

PER_SECOND = {"s": 1.0, "ms": 1000.0}
_RANGE = re.compile(r"(.*?)([0-9]{1,9})(\D*)\.\.\1([0-9]{1,9})\3")
_NUMBER = r"(-?\d{1,9}(?:\.\d+)?)"
_POSITIONS = re.compile(r"([0-9]{1,5})(?: ?[-–] ?([0-9]{1,5}))?")
_SCALE = re.compile(rf"{_NUMBER} ?(?:-|–|\.\.|to|:) ?{_NUMBER}(?: ?by ?(\d*\.?\d+))?")


@dataclass(frozen=True, eq=False)
class AllowedAnswers:
    """The values that an item's cells may hold.

    Attributes:
        scale: The item's response scale, or None if none was declared.
        categories: The code of each valid answer, keyed by the answer's `fold_answer` form.
        missing: The values that mean no answer.
        right: The right options of a multiple-choice item.
    """

    scale: Scale | None = None
    categories: dict[str, int] = field(default_factory=dict)
    missing: tuple[str, ...] = ()
    right: tuple[str, ...] = ()


class Settings:
    """A dataset's validated settings, with ranges expanded and defaults filled in.

    Most attributes are named after the keys in `declarations.SETTINGS`. `default_answers` combines
    `scale`, `labels` and `missing` for the items that are not in `item_scales` or the answer key.
    """

    def __init__(self, entry: Mapping[str, Any], *, command_line: bool = False) -> None:
        self.command_line = command_line
        entry = self._checked(entry)
        self.subscales = {
            name: self.expand_ranges("subscales", items)
            for name, items in entry.get("subscales", {}).items()
        }
        self.items = self.expand_ranges("items", entry.get("items", ()))
        if self.items and self.subscales:
            raise ConfigError(f"Give {self.show('items')} or {self.show('subscales')}, not both.")
        self.items += [item for items in self.subscales.values() for item in items]
        self.reverse = self.expand_ranges("reverse", entry.get("reverse", ()))
        self.check_key: bool = entry.get("check_key", True)
        self.texts = {as_text(item): text for item, text in entry.get("texts", {}).items()}

        self.missing = as_texts(entry.get("missing", ()))
        self.default_answers = self._answers(entry, ())
        self.item_scales = [
            (self.expand_ranges("item_scales", names), self._item_answers(declared))
            for names, declared in entry.get("item_scales", {}).items()
        ]
        self.answer_key: Any = entry.get("answer_key")
        # A quiz's export has both the options that were chosen and the marks that they earned.
        self.reads_chosen_options = self.answer_key is not None or "labels" in entry
        self.omitted: str | None = entry.get("omitted")
        self.binary_from = as_text(entry.get("binary_from")) or None
        if self.binary_from and self.default_answers.scale and not self.item_scales:
            self.binary_threshold(self.default_answers)
        self.item_properties: Any = entry.get("item_properties")

        self.number_rows = entry.get("id") is False
        self.id = as_text(entry.get("id") or None) or None
        self.long = {role: as_text(column) for role, column in entry.get("long", {}).items()}
        self.covariates = self._covariates(entry.get("covariates"))
        self.groups = as_text(entry.get("groups")) or None
        self.unweighted = entry.get("weights") is False
        self.weights = as_text(entry.get("weights") or None) or None
        self.weighting: str | None = entry.get("weighting")
        if self.weighting and not self.weights:
            raise ConfigError(f"{self.show('weighting')} needs a column in {self.show('weights')}.")
        self.clusters = as_text(entry.get("clusters")) or None
        self.strata = as_text(entry.get("strata")) or None
        self.times = self.expand_ranges("times", entry["times"]) if "times" in entry else None
        self.time_unit: str = entry.get("time_unit", "s")

        self.where = {
            as_text(name): as_texts(kept) for name, kept in entry.get("where", {}).items()
        }
        self.repeats: Any = entry.get("repeats")
        self.complete: bool = entry.get("complete", False)
        self.sample: str | None = entry.get("sample")
        self.fixed_width = self._positions(entry.get("fixed_width", {}))
        self.sheet = as_text(entry.get("sheet")) or None
        self.decimal: str | None = entry.get("decimal")
        self.encoding: str | None = entry.get("encoding")
        try:
            codecs.lookup(self.encoding or "utf-8")
        except LookupError:
            raise ConfigError(
                f"{self.show('encoding', self.encoding)} is unknown. Try utf-8 or windows-1250."
            ) from None

    def show(self, key: str, value: Any = None) -> str:
        """Returns a setting as the user would type it, for use in a message.

        The result is `--missing 0,99` on the command line, and `missing: [0, 99]` in a config.
        """
        if not self.command_line:
            if value is None:
                return f"`{key}`"
            flow = yaml.safe_dump(
                {key: _with_numbers(value)},
                default_flow_style=True,
                allow_unicode=True,
                sort_keys=False,
                width=1e9,
            )
            return f"`{flow.strip()[1:-1]}`"
        option = f"--{'no-' if value is False else ''}{key.replace('_', '-')}"
        if value is None or isinstance(value, bool):
            return f"`{option}`"
        if not isinstance(value, dict):
            return f"`{option} {shlex.quote(_joined(value))}`"
        pairs = [f"{name}={_joined(each)}" for name, each in value.items()]
        if key == "fixed_width":
            pairs = [_joined(pairs)]
        if key == "item_scales":
            sharing = {scale: [n for n in value if value[n] == scale] for scale in value.values()}
            pairs = [f"{_joined(names)}={scale}" for scale, names in sharing.items()]
        return "`" + " ".join(f"{option} {shlex.quote(pair)}" for pair in pairs) + "`"

    def for_side_file(self) -> "Settings":
        """Returns the settings for a file such as an answer key: only `encoding` and `decimal`."""
        shared = {"encoding": self.encoding, "decimal": self.decimal}
        return Settings({k: v for k, v in shared.items() if v}, command_line=self.command_line)

    def expand_ranges(self, key: str, names: Any) -> list[str]:
        """Returns the names with each range such as C1..C10 written out. `key` is for messages."""
        columns: list[str] = []
        for name in as_texts(names):
            if not (match := _RANGE.fullmatch(name)):
                columns.append(name)
                continue
            before, first, after, last = match.groups()
            numbers = range(int(first), int(last) + 1)
            if not numbers:
                raise ConfigError(f"The range {name} in {self.show(key)} must count upwards.")
            refuse_beyond(self.show(key), len(numbers), MAX_ITEMS, "items")
            columns += [f"{before}{number:0{len(first)}}{after}" for number in numbers]
        return columns

    def expand_grids(self, grids: Mapping[str, list[str]]) -> None:
        """Replaces each grid's question, among the items and subscales, with its columns."""
        by_question = {fold(question): columns for question, columns in grids.items()}
        for names in (self.items, *self.subscales.values()):
            names[:] = [column for name in names for column in by_question.get(fold(name), [name])]

    def binary_threshold(self, answers: AllowedAnswers) -> int:
        """Returns the code of the lowest category that `binary_from` counts as 1."""
        assert answers.scale is not None
        if not (first := answers.categories.get(fold_answer(str(self.binary_from)))):
            raise ConfigError(
                f"{self.show('binary_from')} is the lowest answer that counts as 1, so it must be "
                f"one of {listing((answers.scale.labels or answers.scale.values)[1:])}."
            )
        return first

    def _checked(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Returns the entry as plain JSON values, or raises if it does not match the schema."""
        if not given:
            return {}
        entry: dict[str, Any] = json.loads(json.dumps(_with_text_keys(given), default=_json_value))
        with suppress(fastjsonschema.JsonSchemaValueException):
            _validator()(entry)
            return entry
        # jsonschema says better what is wrong, but it takes over a second to import.
        from jsonschema import Draft202012Validator
        from jsonschema.exceptions import best_match

        error = best_match(Draft202012Validator(object_schema(SETTINGS)).iter_errors(entry))
        if error is None:
            return entry
        path, schema = list(map(str, error.absolute_path)), dict(error.schema)
        where = " ".join([self.show(path[0]), *path[1:2]]) if path else "A dataset"
        if error.validator == "additionalProperties":
            known = list(schema["properties"])
            key = next(key for key in error.instance if key not in known)
            hint = did_you_mean(key, known) or f" Its keys are {', '.join(known)}."
            raise ConfigError(f"{where} has no key '{key}'.{hint}")
        if error.validator == "enum":
            raise ConfigError(f"{where} must be one of {listing(map(repr, schema['enum']))}.")
        if isinstance(error.instance, bool) and len(path) > 1:
            raise ConfigError(
                f"{self.show(path[0])} holds a word that YAML reads as true or false, such as yes, "
                "no, on or off. Put it in quotes."
            )
        about = next(setting.description for setting in SETTINGS if setting.key == path[0])
        raise ConfigError(f"{self.show(path[0])} cannot hold {error.instance!r}. {about}")

    def _positions(self, declared: Mapping[str, Any]) -> dict[str, slice]:
        """Parses `fixed_width` into each column's slice of a line, in the order of the line."""
        spans: list[tuple[int, int, str]] = []
        for key, given in declared.items():
            names = self.expand_ranges("fixed_width", key)
            form = _POSITIONS.fullmatch(as_text(given))
            first, last = (int(form[1]), int(form[2] or form[1])) if form else (0, 0)
            width, rest = divmod(last - first + 1, len(names))
            if not 0 < first <= last or rest:
                shared = f", which {len(names)} columns can share equally" * (len(names) > 1)
                raise ConfigError(
                    f"{key} in {self.show('fixed_width')} needs its first and last position, "
                    f"counted from 1{shared}, such as 7-{6 + max(len(names), 2)}, not '{given}'."
                )
            starts = range(first - 1, last, width)
            spans += [(at, at + width, name) for at, name in zip(starts, names, strict=True)]
        spans.sort()
        for (_, stop, name), (start, _, other) in pairwise(spans):
            if start < stop:
                raise ConfigError(
                    f"{name} and {other} overlap at position {start + 1} in "
                    f"{self.show('fixed_width')}. Give each position to one column."
                )
        positions = {name: slice(start, stop) for start, stop, name in spans}
        if len(positions) < len(spans):
            raise ConfigError(f"{self.show('fixed_width')} names a column twice. Rename one.")
        return positions

    def _item_answers(self, declared: Any) -> AllowedAnswers:
        """Parses one value of `item_scales`: a scale, a list of labels, or a dict of settings."""
        if not isinstance(declared, dict):
            declared = {"labels": declared} if isinstance(declared, list) else {"scale": declared}
        if not (answers := self._answers(declared, as_texts(declared.get("missing", ())))).scale:
            raise ConfigError(f"Each entry of {self.show('item_scales')} needs a scale or labels.")
        return answers

    def _answers(self, given: Mapping[str, Any], item_missing: Any) -> AllowedAnswers:
        """Returns the allowed answers that the `scale` and `labels` in `given` declare."""
        ends, labels = given.get("scale"), given.get("labels", ())
        missing = (*self.missing, *item_missing)
        several = bool(labels) and all(isinstance(each, list) for each in labels)
        sets = [as_texts(each) for each in (labels if several else [labels]) if each]
        if ends is None and not sets:
            return AllowedAnswers(missing=missing)
        form = _SCALE.fullmatch(normalise(as_text(ends)))
        if ends is not None and form is None:
            raise ConfigError(
                f"{self.show('scale')} is the lowest and the highest answer, such as "
                f"{self.show('scale', '1-5')}, not {ends!r}."
            )
        low, high, step = map(_number, form.groups("1")) if form else (1, len(sets[0]), 1)
        try:
            scale, *_ = [Scale(low, high, tuple(each) or None, step) for each in sets or [[]]]
        except DataError as error:
            other = f" Items on another scale go in {self.show('item_scales')}." * (len(sets) > 1)
            raise ConfigError(f"{error}{other}") from None
        # Numbers are valid answers only if `scale` is given. With labels alone, we cannot know
        # whether they would count from 0 or from 1.
        numbers = {fold_answer(str(value)): code for code, value in enumerate(scale.values)}
        labelled: dict[str, int] = {}
        for each in sets:
            for category, label in enumerate(each):
                if labelled.setdefault(fold_answer(label), category) != category or not label:
                    raise ConfigError(
                        f"'{label}' in {self.show('labels')} must name exactly one category."
                    )
        categories = numbers | labelled if form else labelled
        for code in missing:
            if fold_answer(code) in categories:
                raise ConfigError(
                    f"{code} is declared missing but is an answer on the scale {scale}. "
                    f"Correct {self.show('missing')} or {self.show('scale')}."
                )
        return AllowedAnswers(scale, categories, missing)

    def _covariates(self, covariates: Any) -> dict[str, dict[str, str]] | None:
        """Returns the label of each folded code, by covariate. A missing code's label is ""."""
        if covariates is None:
            return None
        if not isinstance(covariates, Mapping):
            return {name: {} for name in self.expand_ranges("covariates", covariates)}
        recoded = {}
        for name, options in covariates.items():
            labels, missing = ((options or {}).get(key, {}) for key in ("labels", "missing"))
            meanings = {fold(as_text(code)): as_text(label) for code, label in labels.items()}
            unknown = as_texts(missing if missing != {} else ())
            recoded[as_text(name)] = meanings | dict.fromkeys(map(fold, unknown), "")
        return recoded


@cache
def _validator() -> Callable[[Any], Any]:
    return fastjsonschema.compile(object_schema(SETTINGS), use_default=False)


def as_texts(given: Any) -> list[str]:
    """Returns a value, or a list of values, as a list of texts."""
    return [as_text(value) for value in (given if isinstance(given, list | tuple) else [given])]


def _number(text: str) -> float:
    return int(float(text)) if float(text).is_integer() else float(text)


def _with_text_keys(value: Any) -> Any:
    if not isinstance(value, Mapping):
        return value
    if any(isinstance(key, bool) for key in value):
        raise ConfigError("YAML reads a key such as yes or no as true or false. Put it in quotes.")
    return {str(key): _with_text_keys(each) for key, each in value.items()}


def _json_value(value: Any) -> Any:
    """Converts an array, a range or a path from a Python caller into a value that JSON can hold."""
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(value) if isinstance(value, range) else str(value)


def _with_numbers(value: Any) -> Any:
    """Turns texts such as "99" into integers, so that YAML shows them without quotes."""
    if isinstance(value, dict):
        return {key: _with_numbers(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_with_numbers(each) for each in value]
    number = whole_number(value) if isinstance(value, str) else None
    return number if number is not None and str(number) == value else value


def _joined(values: Any) -> str:
    """Returns the values as one line of CSV."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(values if isinstance(values, list) else [values])
    return line.getvalue()
