"""The course's config: checked against its schemas, with defaults filled in."""

import copy
import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from irtbook.course.layout import CONFIG, WORKFLOW
from irtbook.data.settings.declarations import dataset_schema
from irtbook.data.sources import source_schema
from irtbook.errors import ConfigError, did_you_mean

Config = dict[str, Any]
# These schemas follow from the settings that the readers declare.
_FROM_CODE = {"dataset": dataset_schema, "source": source_schema}


def require_course(config: Path = CONFIG) -> None:
    if not config.exists():
        raise ConfigError(
            f"There is no {config}. Run this in the course's folder, or start one: irtbook init DIR"
        )


def read_config(path: Path) -> Config:
    require_course(path)
    try:
        config = yaml.load(path.read_text(encoding="utf-8-sig"), _NoRepeatedKeys) or {}
    except (yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise ConfigError(f"{path} is not readable YAML: {cause}") from error
    if not isinstance(config, dict):
        raise ConfigError(f"{path} must hold keys with their values, such as `title: My course`.")
    # A section whose entries are all commented out.
    return {key: value for key, value in config.items() if value is not None}


def checked_config(given: Mapping[str, Any]) -> Config:
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    # As the jobs will see it: every key is text.
    config = json.loads(json.dumps(given, default=str))
    schema = _schema()
    errors = list(Draft202012Validator(schema).iter_errors(config))
    # A misspelt key also leaves a required one missing; the spelling is the cause.
    unknown_keys = [error for error in errors if error.validator == "additionalProperties"]
    if error := best_match(unknown_keys or errors):
        raise ConfigError(_explain(error))
    for key, described in schema["properties"].items():
        default = copy.deepcopy(described["default"])
        given_value = config.get(key, default)
        config[key] = default | given_value if isinstance(default, dict) else given_value
    return config


def entry(config: Config, section: str, name: str) -> Any:
    if name not in config[section]:
        hint = did_you_mean(name, config[section])
        raise ConfigError(f"The config has no '{name}' under {section}.{hint}")
    return config[section][name]


class _NoRepeatedKeys(yaml.CSafeLoader):
    """YAML keeps the last of two equal keys, which would silently drop a dataset."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for position, (key, _) in enumerate(node.value):
            if key.value in keys[:position]:
                raise ValueError(f"line {key.start_mark.line + 1} repeats the key '{key.value}'")
        return super().construct_mapping(node, deep)


@cache
def _schema() -> Any:
    """The course's schema, with the schemas of its parts put in place of their references."""

    def resolved(node: Any, root: Any, within: tuple[int, ...] = ()) -> Any:
        if isinstance(node, list):
            return [resolved(child, root, within) for child in node]
        if not isinstance(node, dict):
            return node
        own = {key: resolved(child, root, within) for key, child in node.items() if key != "$ref"}
        if "$ref" not in node:
            return own
        file, _, pointer = node["$ref"].partition("#")
        target = root = load(file) if file else root
        for step in filter(None, pointer.split("/")):
            target = target[step]
        # A tree may hold trees. Below the second level, the code that reads it does the checking.
        base = resolved(target, root, (*within, id(target))) if within.count(id(target)) < 2 else {}
        # Merged rather than referenced, so that a closed schema can be given more keys.
        return base | own | {"properties": base.get("properties", {}) | own.get("properties", {})}

    @cache
    def load(file: str) -> Any:
        if file in _FROM_CODE:
            return _FROM_CODE[file]()
        return yaml.load((WORKFLOW / "schemas" / file).read_bytes(), yaml.CSafeLoader)

    schema = load("config.schema.yaml")
    return resolved(schema, schema)


def _explain(error: Any) -> str:
    where = f"In the config, {'.'.join(map(str, error.absolute_path)) or 'the top level'}"
    if error.validator == "additionalProperties":
        known = list(error.schema.get("properties", {}))
        unknown = next(key for key in error.instance if key not in known)
        hint = did_you_mean(unknown, known) or f" The keys are {', '.join(known)}."
        own = "" if error.absolute_path else " Keys of your own go under `own`."
        return f"{where} has an unknown key '{unknown}'.{hint}{own}"
    if error.validator == "enum":
        options = [str(option) for option in error.validator_value]
        hint = did_you_mean(str(error.instance), options) or f" Use one of {', '.join(options)}."
        return f"{where} cannot be {error.instance!r}.{hint}"
    return f"{where}: {error.message}. {error.schema.get('description', '')}".strip()
