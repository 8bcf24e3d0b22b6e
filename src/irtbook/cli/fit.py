"""`irtbook fit`: one model on one file. Its options have the names of the config's keys."""

import csv
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from irtbook.data.settings.declarations import SETTINGS, Setting, named_files
from irtbook.errors import ConfigError, IrtbookError

_MODEL_KEYS = ["family", "tree", "thetas", "slopes", "method", "formula", "contrasts"]
_MODEL_KEYS += ["item_formula", "random_items", "reference", "invariance", "free", "anchors"]
_MODEL_KEYS += ["guessing_prior"]
_OUTPUT = click.Path(dir_okay=False, path_type=Path)
_FILE_NAME = r"(?i)[^,=]+\.(csv|tsv|txt|xlsx?|ods|parquet|sav|dta)"
Callback = Callable[[click.Context, click.Parameter, Any], Any]


def _split(text: str) -> list[str]:
    """At commas, except those inside double quotes."""
    cells = next(csv.reader([" ".join(text.splitlines())], skipinitialspace=True), [])
    return [cell for cell in cells if cell.strip()]


def _lists(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[list[str]] | None:
    return [_split(text) for text in texts] or None


def _list(_: click.Context, __: click.Parameter, texts: tuple[str, ...]) -> list[str] | None:
    return [cell for text in texts for cell in _split(text)] if texts else None


def _named(_: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Any:
    named: dict[str, list[str]] = {}
    for text in texts:
        name, sign, values = text.partition("=")
        if not (name and sign):
            raise click.BadParameter(f"write it as {option.metavar}, not '{text}'.")
        named.setdefault(name, []).extend(_split(values) or [""])
    return named or None


def _named_once(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Any:
    named = _named(context, option, texts)
    return named and {name: ",".join(parts) for name, parts in named.items()}


def _by_item(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Any:
    named = _named(context, option, texts)
    return named and {
        item: own[0] if len(own) == 1 else own
        for items, own in named.items()
        for item in _split(items)
    }


def _list_or_file(context: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> Any:
    if len(texts) == 1 and (os.path.isfile(texts[0]) or re.fullmatch(_FILE_NAME, texts[0])):  # noqa: PTH113
        return texts[0]
    cells = _list(context, option, texts)
    if cells and all("=" in cell for cell in cells):
        return _named(context, option, tuple(cells))
    return cells


def _numbers(_: click.Context, option: click.Parameter, text: str | None) -> list[float] | None:
    try:
        return [float(cell) for cell in _split(text)] if text else None
    except ValueError:
        raise click.BadParameter(f"write it as {option.metavar}, not '{text}'.") from None


def _yaml(_: click.Context, __: click.Parameter, text: str | None) -> Any:
    import yaml

    try:
        return text and yaml.safe_load(text)
    except yaml.YAMLError:
        raise click.BadParameter("give a name, or settings as {key: value, key: value}.") from None


def _many(name: str, metavar: str, callback: Callback, text: str) -> Callable[[Any], Any]:
    return click.option(name, multiple=True, metavar=metavar, callback=callback, help=text)


_SEVERAL: dict[str | None, Callback] = {
    "list": _list,
    "lists": _lists,
    "named lists": _named,
    "named": _named_once,
    "by item": _by_item,
    "list or file": _list_or_file,
}


def _options_of(setting: Setting) -> Iterator[Callable[[Any], Any]]:
    name, text = setting.option, setting.description
    if setting.form in _SEVERAL:
        yield _many(name, str(setting.metavar), _SEVERAL[setting.form], text)
    elif setting.form is not None:
        switch: dict[str, Any] = {"is_flag": True} if setting.form == "switch" else {}
        yield click.option(name, metavar=setting.metavar, help=text, **switch)
    if setting.off is not None:
        yield click.option(f"--no-{name[2:]}", is_flag=True, help=setting.off)


def _dataset_options(command: Any) -> Any:
    for option in reversed([option for setting in SETTINGS for option in _options_of(setting)]):
        command = option(command)
    return command


@click.command(short_help="Fit a model to one file of responses.")
@click.argument("file", type=click.Path(path_type=Path))
@_dataset_options
@click.option(
    "--model",
    "family",
    metavar="NAME",
    help="tree, graded, pcm, gpcm, rsm, gpcm_extreme, rasch, 2pl or 3pl.  "
    "[default: tree; for a test, rasch or pcm]",
)
@click.option("--tree", metavar="NAME", callback=_yaml, help="bockenholt (default), linear, speed.")
@click.option("--thetas", metavar="per_node|one", callback=_yaml, help="[default: per_node]")
@_many("--slopes", "all|NODE,…", _list, "The nodes at which items have slopes of their own.")
@click.option("--method", metavar="mml|nagq0", help="nagq0 is glmer's.  [default: mml]")
@click.option("--formula", metavar="'A + B'", help="Covariates for the mean of every θ.")
@click.option("--contrasts", metavar="treatment|sum", help="For the formula's factors.")
@click.option("--item-formula", metavar="'A + B'", help="Item properties for the items' easiness.")
@click.option("--random-items", is_flag=True, help="Items as a random effect, for rasch.")
@click.option("--reference", metavar="GROUP", help="The group whose mean is 0.")
@click.option("--invariance", metavar="scalar|metric|configural", help="[default: scalar]")
@_many("--free", "A,B,…", _list, "Items or nodes whose parameters differ between groups.")
@_many("--anchors", "A,B,…", _list, "The only items or nodes that groups share.")
@click.option(
    "--guessing-prior", metavar="MEAN,SD", callback=_numbers, help="Of the 3pl's logit g."
)
@click.option("--threads", type=click.IntRange(1), default=1, metavar="N", help="[default: 1]")
@click.option("--scores", type=_OUTPUT, help="Write the scores to this CSV file, by id.")
@click.option("--wle", is_flag=True, help="Add weighted-likelihood scores to that file.")
@click.option("--parameters", type=_OUTPUT, help="Write the estimates and their errors as CSV.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def fit(
    file: Path,
    threads: int,
    scores: Path | None,
    wle: bool,
    parameters: Path | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Fit a model to a CSV, TSV, Excel, Parquet, SPSS or Stata FILE.

    The file has a row for each respondent, or the columns id, item and resp. By default the model
    is Böckenholt's tree with a θ for each node, fitted to everyone who answered anything.

    \b
        irtbook fit answers.csv --items C1..C10 --scale 1-5 --reverse C2,C4 --missing 0
        irtbook fit test.csv --answer-key B,D,A,C,B --omitted wrong --model 2pl

    In a list, C1..C10 counts up, * stands for any text, and "double quotes" protect a comma.
    """
    from irtbook import models
    from irtbook.core.formulas import formula_variables
    from irtbook.core.scales import are_marks
    from irtbook.data.dataset import read_dataset
    from irtbook.data.export import write_csv

    given = {key: value for key, value in options.items() if value not in (None, False)}
    settings = {key: given.pop(key) for key in _MODEL_KEYS if key in given}
    if settings.get("slopes") == ["all"]:
        settings["slopes"] = True
    if wle and not scores:
        raise ConfigError("`--wle` adds to the file of scores. Name that with `--scores`.")
    entry = _dataset_entry(given)
    inputs = [file, *map(Path, named_files(entry))]
    _check_outputs(inputs, [path for path in (scores, parameters) if path])
    with _as_options():
        if settings.get("random_items") and wle:
            raise ConfigError("`--wle` needs fixed items. Leave it out, or `--random-items`.")
        if settings.get("random_items") and "tree" not in settings:
            settings.setdefault("family", "rasch")
        settings |= {
            key: entry[key] for key in ("groups", "weights", "weighting") if entry.get(key)
        }
        unchosen = not {"family", "tree", "thetas", "slopes"} & {*settings}
        if "answer_key" in entry and unchosen:
            settings["family"] = "rasch"
        # A slip here is told before a large file is read.
        models.Model.from_config(settings)
        formulas = [settings[key] for key in ("formula", "item_formula") if key in settings]
        variables = [name for formula in formulas for name in formula_variables(formula)]
        keyed = read_dataset(entry, file, variables=variables, command_line=True)
        if unchosen and are_marks(keyed.responses.scales):
            settings["family"] = "pcm"
        settings["scales"] = len(keyed.subscales) > 1
        model = models.Model.from_config(settings, subscales=keyed.subscales)
        result = models.fit(keyed.responses, model, threads=threads)
        if scores:
            table = result.scores.to_frame()
            write_csv(table.join(result.weighted_likelihood()) if wle else table, scores)
        if parameters:
            write_csv(result.estimates(), parameters)
        if as_json:
            click.echo(json.dumps(result.to_dict() | {"data": keyed.to_dict()}, indent=2))
        else:
            click.echo(f"{keyed}\n\n{result.summary()}")


def _dataset_entry(given: dict[str, Any]) -> dict[str, Any]:
    entry = {"covariates": [], **given}
    for setting in SETTINGS:
        if entry.pop(f"no_{setting.key}", False):
            if setting.key in entry:
                raise ConfigError(f"Give `{setting.option}` or `--no-{setting.key}`, not both.")
            entry[setting.key] = False
    return entry


def _check_outputs(inputs: list[Path], outputs: list[Path]) -> None:
    for position, path in enumerate(outputs):
        for other in inputs + outputs[:position]:
            exist = path.exists() and other.exists()
            if path.samefile(other) if exist else path.resolve() == other.resolve():
                raise ConfigError(f"{path} would be overwritten. Give each output its own name.")


@contextmanager
def _as_options() -> Iterator[None]:
    """The models name a setting as the config does; here the user typed an option."""
    try:
        yield
    except IrtbookError as error:
        keys = "|".join([*_MODEL_KEYS, *(setting.key for setting in SETTINGS if setting.form)])
        message = re.sub(
            rf"`({keys})(:|(?=`))", lambda key: f"`--{key[1].replace('_', '-')}", str(error)
        )
        raise type(error)(message.replace("`--family", "`--model")) from error
