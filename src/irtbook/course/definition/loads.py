"""The functions of `load`, each with the step that makes its result."""

from dataclasses import dataclass


@dataclass(frozen=True)
class LoadKind:
    """A function of `load`: the step that makes its result, and the meaning of its arguments."""

    step: str
    sections: dict[str, str]  # For each argument, the config section in which it names an entry.


_DATASET = {"dataset": "datasets"}
LOAD_KINDS = {
    "preparation": LoadKind("prepare", _DATASET),
    "dataset": LoadKind("key", _DATASET),
    "responses": LoadKind("key", _DATASET),
    "table": LoadKind("tabulate", {"source": "sources"}),
    "pseudo_items": LoadKind("recode", _DATASET),
    "fit": LoadKind("fit", _DATASET | {"model": "models"}),
    "candidates": LoadKind("compare", _DATASET),
    "heldout": LoadKind("heldout", _DATASET | {"model": "models"}),
    "posterior": LoadKind("sample", _DATASET | {"model": "bayesian_models"}),
    "simulation": LoadKind("simulate", {"simulation": "simulations"}),
    "step": LoadKind("compute", {"name": "steps"}),
}
FILE = "file"  # `load.file` has no step. It takes a path, which any rule may make.
KINDS = (*LOAD_KINDS, FILE)
