"""Builds design matrices from R-style formulas, with the formulaic library."""

from __future__ import annotations

import json
import re
import warnings
from collections.abc import Container, Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from irtbook.errors import ConfigError, DataError, ModelError, did_you_mean

if TYPE_CHECKING:
    import pandas as pd

CONTRASTS = ("treatment", "sum")
_QUOTED = re.compile(r"`([^`]*)`")


@dataclass(frozen=True)
class Design:
    """A formula with the coding that it took from one table of covariates.

    It codes new respondents in the same way, and it can be saved as JSON. A factor's levels are in
    alphabetical order. Treatment contrasts compare each level with the first. Sum contrasts compare
    each level except the last with the mean of all levels.
    """

    formula: str
    contrasts: str
    columns: tuple[str, ...]
    variables: tuple[str, ...]  # The covariates that the formula reads.
    levels: dict[str, list[Any]]  # The levels of each categorical factor.
    transforms: dict[str, Any]  # The transforms' state, such as the mean that center() subtracts.

    @classmethod
    def learn(
        cls,
        formula: str,
        covariates: pd.DataFrame,
        contrasts: str = "treatment",
        check_rank: bool = True,
    ) -> Self:
        """Returns the design of a formula, with levels and transforms taken from `covariates`.

        Args:
            formula: The right-hand side of a formula, such as "gender + center(age)".
            covariates: A row for each respondent, or for each item if the index is named "item".
            contrasts: How factors are coded: "treatment" or "sum".
            check_rank: Whether to refuse linearly dependent columns. Turn it off only if the caller
                deals with them, for example through a prior.
        """
        if contrasts not in CONTRASTS:
            raise ConfigError(f"There are no '{contrasts}' contrasts. Choose treatment or sum.")
        variables = formula_variables(formula, covariates)
        matrix = _evaluate(formula, _columns(covariates, variables), contrasts, {}, {})
        spec = matrix.model_spec
        levels = {
            factor: state["categories"]
            for factor, (_, state) in spec.encoder_state.items()
            if "categories" in state
        }
        for factor, found in levels.items():
            if len(found) < 2:
                everyone = _nouns(covariates).everyone
                raise DataError(f"{everyone} has the same {factor}. Remove it from the formula.")
        if check_rank:
            _check_rank(matrix, formula)
        json_state = json.loads(
            json.dumps([levels, spec.transform_state], default=lambda x: x.tolist())
        )
        return cls(formula, contrasts, tuple(matrix.columns), variables, *json_state)

    def matrix(self, covariates: pd.DataFrame) -> pd.DataFrame:
        """Returns the design matrix of `covariates`, or raises if a factor has a new level."""
        import pandas as pd

        frame, row = _columns(covariates, self.variables), _nouns(covariates).row
        for factor in self.levels.keys() & set(self.variables):
            unknown = frame[factor][~frame[factor].isin(self.levels[factor])]
            if len(unknown):
                raise DataError(
                    f"The {factor} '{unknown.iloc[0]}' ({row} {unknown.index[0]}) was not among "
                    f"those fitted: {', '.join(map(str, self.levels[factor]))}. "
                    "Recode it, or refit."
                )
        matrix = _evaluate(self.formula, frame, self.contrasts, self.levels, self.transforms)
        return pd.DataFrame(matrix.to_numpy(float), covariates.index, list(self.columns))

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        tuples = {key: tuple(saved[key]) for key in ("columns", "variables")}
        return cls(**{**saved, **tuples})


def formula_variables(
    formula: str, covariates: Container[str] | pd.DataFrame | None = None
) -> tuple[str, ...]:
    """Returns the sorted names of the variables that a formula reads.

    A name inside a call, such as age in center(age), counts only if it is among `covariates`.
    Without `covariates`, every such name counts unless it is one of formulaic's transforms.
    """
    from formulaic import Formula, SimpleFormula
    from formulaic.errors import FormulaicError
    from formulaic.transforms import TRANSFORMS
    from formulaic.utils.variables import get_expression_variables

    try:
        parsed = Formula(formula)
    except (FormulaicError, SyntaxError) as error:
        reason = str(error).splitlines()[0]
        raise ConfigError(f"The formula '{formula}' cannot be read: {reason}") from error
    if not isinstance(parsed, SimpleFormula):
        raise ConfigError(f"Write only the covariates in the formula '{formula}', as in 'a + b'.")
    names = {str(name) for name in parsed.required_variables}
    for factor in (factor for term in parsed for factor in term.factors):
        if factor.eval_method.value == "lookup":
            # A bare name counts even if a transform, like "scale", has it too.
            names.add(factor.expr)
        elif factor.eval_method.value == "python":
            names.update(_QUOTED.findall(factor.expr))
            found = (name.root for name in get_expression_variables(_QUOTED.sub("0", factor.expr)))
            names |= {
                str(n)
                for n in found
                if n not in TRANSFORMS and (covariates is None or n in covariates)
            }
    return tuple(sorted(names))


class _Nouns(NamedTuple):
    """The nouns that error messages use for a table of respondents or a table of items."""

    column: str
    row: str
    rows: str
    everyone: str


def _nouns(table: pd.DataFrame) -> _Nouns:
    if table.index.name == "item":
        return _Nouns("item property", "item", "items", "Every item")
    return _Nouns("covariate", "id", "respondents", "Everyone")


def _columns(covariates: pd.DataFrame, variables: tuple[str, ...]) -> pd.DataFrame:
    """Returns the variables' columns, or raises if one is absent or has missing values."""
    column, row, rows, _ = _nouns(covariates)
    for name in variables:
        if name not in covariates.columns:
            known = list(map(str, covariates.columns))
            raise DataError(
                f"The formula needs the {column} '{name}'.{did_you_mean(name, known)} "
                f"The data has: {', '.join(known) or 'none'}."
            )
        if (absent := covariates[name].isna()).any():
            raise DataError(
                f"The {column} '{name}' is missing for {absent.sum():,} {rows} (such as {row} "
                f"{covariates.index[absent][0]}). Leave them out, or give them a value."
            )
    numeric = covariates.select_dtypes("number").columns
    return covariates[list(variables)].astype(
        {name: object for name in variables if name not in numeric}
    )


def _evaluate(
    formula: str,
    frame: pd.DataFrame,
    contrasts: str,
    levels: Mapping[str, list[Any]],
    transforms: Mapping[str, Any],
) -> Any:
    """Returns formulaic's model matrix. It infers any levels and transforms that are not given."""
    from formulaic import ModelSpec
    from formulaic.errors import DataMismatchWarning, FormulaicError
    from formulaic.parser.types import Factor
    from formulaic.transforms.contrasts import C, SumContrasts, TreatmentContrasts

    default = SumContrasts() if contrasts == "sum" else TreatmentContrasts()

    def categorical(values: Any, contrasts: Any = default, **options: Any) -> Any:
        return C(values, contrasts, **options)

    # Text columns are wrapped in C() here, not in the formula. They then get the chosen contrasts,
    # and the matrix's columns are still named "gender[…]" and not "C(gender)[…]".
    frame = frame.reset_index(drop=True)
    bare = {factor.expr for term in ModelSpec(formula=formula).formula for factor in term.factors}
    coded = {n: categorical(frame[n]) for n in frame if frame[n].dtype == object and n in bare}
    spec = ModelSpec(
        formula=formula,
        na_action="raise",
        transform_state=json.loads(json.dumps(transforms), object_hook=_with_integer_keys),
        encoder_state={f: (Factor.Kind.CATEGORICAL, {"categories": v}) for f, v in levels.items()},
    )
    try:
        with warnings.catch_warnings(), np.errstate(all="ignore"):
            warnings.simplefilter("error", DataMismatchWarning)
            matrix = spec.get_model_matrix(
                frame.drop(columns=list(coded)), context={**coded, "C": categorical}
            )
    except (FormulaicError, DataMismatchWarning, ValueError, TypeError) as error:
        raise DataError(f"The formula '{formula}' cannot be applied: {error}") from error
    if not (finite := np.isfinite(matrix.to_numpy(float)).all(axis=0)).all():
        raise DataError(f"The term {matrix.columns[~finite][0]} is not finite for everyone.")
    return matrix


def _with_integer_keys(state: dict[str, Any]) -> dict[str | int, Any]:
    """Restores the integer keys of poly()'s state, which JSON has turned into strings."""
    return {int(key) if key.isdigit() else key: value for key, value in state.items()}


def _check_rank(matrix: pd.DataFrame, formula: str) -> None:
    """Raises if a column is a linear combination of the columns before it, as found by QR."""
    values = matrix.to_numpy(float)
    unexplained = np.zeros(values.shape[1])
    diagonal = np.abs(np.diag(np.linalg.qr(values, mode="r")))
    unexplained[: len(diagonal)] = diagonal
    redundant = unexplained <= 1e-9 * np.linalg.norm(values, axis=0)
    if redundant.any():
        raise ModelError(
            f"In the formula '{formula}', {matrix.columns[redundant][0]} is constant or follows "
            "from the terms before it. Remove it, or merge the levels involved."
        )
