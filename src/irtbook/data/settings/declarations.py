"""Declares every setting of a dataset.

The config's JSON schema and the options of `irtbook fit` are both generated from `SETTINGS`.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Schema = Mapping[str, Any]
# The ways to write a setting on the command line. `irtbook.cli.fit` has a parser for each.
Form = Literal[
    "text", "list", "lists", "named lists", "named", "pairs", "by item", "list or file", "switch"
]


@dataclass(frozen=True)
class Setting:
    """One key of a dataset or a source in the config.

    Attributes:
        key: The key's name.
        description: The text for the schema, for --help and for error messages.
        schema: The JSON schema of its value.
        form: How the command-line option is parsed, or None if there is no such option.
        metavar: The placeholder for the option's value in --help.
        off: What `KEY: false` or --no-KEY means, if that is allowed.
    """

    key: str
    description: str
    schema: Schema
    form: Form | None = None
    metavar: str | None = None
    off: str | None = None

    @property
    def option(self) -> str:
        return "--" + self.key.replace("_", "-")

    def to_schema(self) -> dict[str, Any]:
        if self.off is None or self.form is None:
            return {"description": self.description, **self.schema}
        return {
            "description": f"{self.description} Or false: {self.off[0].lower()}{self.off[1:]}",
            "type": [self.schema["type"], "boolean"],
            "not": {"const": True},
        }


def object_schema(settings: "tuple[Setting, ...]") -> dict[str, Any]:
    """Returns the JSON schema of an object that allows only these settings as keys."""
    properties = {setting.key: setting.to_schema() for setting in settings}
    return {"type": "object", "additionalProperties": False, "properties": properties}


def _choice(key: str, description: str, *choices: str) -> Setting:
    return Setting(key, description, {"enum": list(choices)}, "text", "|".join(choices))


def _map(values: Schema) -> Schema:
    return {"type": "object", "additionalProperties": values}


TEXT = {"type": "string"}
_VALUE = {"type": ["string", "number"]}
_VALUES = {"type": ["array", "string", "number"], "items": _VALUE}
_RIGHT = _VALUES | {"type": ["array", "string", "number", "null"]}
_ITEM_SCALE = object_schema(
    (
        Setting("scale", "The lowest and the highest answer, such as 1-4.", TEXT),
        Setting("labels", "The answers in words, lowest first.", _VALUES),
        Setting("missing", "Codes that mean no answer, for these items only.", _VALUES),
    )
)
_COVARIATE = object_schema(
    (
        Setting("missing", "The codes that mean unknown.", _VALUES),
        Setting("labels", "The label of each code.", _map(_VALUE)),
    )
)
_LONG = object_schema(
    (
        Setting("item", "The column that names the item.", TEXT),
        Setting("response", "The column that holds the answer.", TEXT),
    )
)

SETTINGS = (
    Setting(
        "source",
        "The name of an entry in sources, or such an entry itself.",
        {"type": ["string", "object"]},
    ),
    Setting(
        "items",
        "The items, in order. The default is all those of a long file, a quiz or the answer key.",
        _VALUES | {"minItems": 1},
        "list",
        "A,B,…",
    ),
    Setting(
        "subscales",
        "Each subscale's name and items. Use it instead of items.",
        _map(_VALUES | {"minItems": 1}),
        "named lists",
        "NAME=A,B,…",
    ),
    Setting(
        "scale",
        "The lowest and the highest answer, such as 1-5, or '0-2 by 0.5' for half points.",
        TEXT,
        "text",
        "1-5",
    ),
    Setting(
        "labels",
        "The answers in words, lowest first. Give several lists if items use different words.",
        {"type": "array", "minItems": 1, "items": _VALUES},
        "lists",
        "LOW,…,HIGH",
    ),
    Setting(
        "item_scales",
        "The scale or the labels of the items that differ from the others.",
        _map(_ITEM_SCALE | {"type": ["string", "array", "object"], "items": _VALUE}),
        "by item",
        "A,B=1-4",
    ),
    Setting(
        "answer_key",
        "The right options of multiple choice: in the items' order, by item, or in a file. "
        "B|C accepts either.",
        {"type": ["array", "object", "string"], "items": _RIGHT, "additionalProperties": _RIGHT},
        "list or file",
        "B,D,…|FILE",
    ),
    _choice("omitted", "What a blank answer on a test counts as.", "wrong", "missing"),
    Setting(
        "missing",
        "Codes or labels that mean no answer, besides an empty cell and NA.",
        _VALUES,
        "list",
        "CODE,…",
    ),
    Setting(
        "reverse",
        "The reverse-worded items, whose answers are to be reversed.",
        _VALUES,
        "list",
        "A,B,…",
    ),
    Setting(
        "check_key",
        "Whether to stop if the data contradict the key. The default is true.",
        {"type": "boolean"},
        off="Go on if the data contradict the key.",
    ),
    Setting(
        "binary_from",
        "After keying, count this answer and higher ones as 1, and the others as 0.",
        _VALUE,
        "text",
        "ANSWER",
    ),
    Setting("texts", "Each item's wording, by its name.", _map(TEXT)),
    Setting(
        "item_properties",
        "Variables that describe items: columns of a long file, or a file with a row per item.",
        _VALUES,
        "list or file",
        "A,B,…|FILE",
    ),
    Setting(
        "id",
        "The column of respondents' ids. The default is id, or the one that the platform exports.",
        TEXT,
        "text",
        "COLUMN",
        off="Number the rows, even if there is a column of ids.",
    ),
    Setting(
        "long",
        "The item and response columns of a long file, if they are not item and resp.",
        _LONG,
        "named",
        "ROLE=COLUMN",
    ),
    Setting(
        "covariates",
        "Columns that describe respondents.",
        {
            "type": ["array", "object", "string"],
            "items": _VALUE,
            "additionalProperties": _COVARIATE | {"type": ["object", "null"]},
        },
        "list",
        "A,B,…",
    ),
    Setting(
        "groups",
        "The column of groups. Each group gets its own distribution of θ.",
        TEXT,
        "text",
        "COLUMN",
    ),
    Setting(
        "weights",
        "The column of each respondent's weight or count.",
        TEXT,
        "text",
        "COLUMN",
        off="Count each row as one person, even if there is a column of counts.",
    ),
    _choice(
        "weighting",
        "Whether the weights are counts or survey weights. It is required for whole numbers.",
        "frequency",
        "sampling",
    ),
    Setting(
        "clusters",
        "The column of the units in which respondents were sampled, such as schools.",
        TEXT,
        "text",
        "COLUMN",
    ),
    Setting("strata", "The column of the strata of a stratified sample.", TEXT, "text", "COLUMN"),
    Setting(
        "times",
        "Columns of response times, in the items' order. A long file has one, by default rt.",
        _VALUES,
        "list",
        "A,B,…",
    ),
    _choice("time_unit", "The unit of the response times. The default is s.", "s", "ms"),
    Setting(
        "where",
        "Keep only the rows with these values, such as those of one wave.",
        _map(_VALUES),
        "named lists",
        "COLUMN=VALUE,…",
    ),
    _choice(
        "repeats",
        "Which row to keep if an id (or in a long file, an id and item) repeats; drop keeps none.",
        "first",
        "last",
        "drop",
    ),
    Setting("complete", "Keep only those who answered every item.", {"type": "boolean"}, "switch"),
    Setting(
        "sample",
        "Keep only the respondents who are listed in this file's column id.",
        TEXT,
        "text",
        "FILE",
    ),
    Setting(
        "fixed_width",
        "Each column's positions in a file without delimiters. A range shares them equally.",
        {**_map(_VALUE), "minProperties": 1},
        "pairs",
        "id=1-5,Q1..Q12=7-18",
    ),
    Setting("sheet", "The name of the sheet to read from a workbook.", _VALUE, "text", "NAME"),
    Setting(
        "encoding",
        "The file's encoding, if not UTF-8, UTF-16 or Windows-1252.",
        TEXT,
        "text",
        "NAME",
    ),
    _choice("decimal", "The decimal mark, for a file in which 1,234 is ambiguous.", ".", ","),
)


def dataset_schema() -> dict[str, Any]:
    about = (
        "How to read and key one table of responses. In a list of columns or items, C1..C10 "
        "means C1, C2, …, C10, and * matches any text."
    )
    return {
        "title": "Dataset",
        "description": about,
        "required": ["source"],
        **object_schema(SETTINGS),
    }


def named_files(entry: Mapping[str, Any]) -> list[str]:
    """Returns the files that a dataset's entry names, other than its source."""
    keys = (setting.key for setting in SETTINGS if "FILE" in (setting.metavar or ""))
    return [entry[key] for key in keys if isinstance(entry.get(key), str)]
