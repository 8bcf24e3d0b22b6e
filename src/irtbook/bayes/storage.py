"""Saves and loads a posterior as one NetCDF file, with the groups that ArviZ expects."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pandas as pd
import xarray as xr

from irtbook.bayes.diagnostics import Diagnostics
from irtbook.bayes.model import Model
from irtbook.bayes.observed import Observed
from irtbook.bayes.priors import current_name
from irtbook.core.responses import Responses, Scale
from irtbook.errors import DataError
from irtbook.files import replacing

FORMAT = 2


def write(
    path: str | Path,
    model: Model,
    observed: Observed,
    draws: xr.Dataset,
    diagnostics: Diagnostics,
    seed: int,
) -> None:
    responses = observed.responses
    metadata = {
        "format": FORMAT,
        "method": "nuts",
        "converged": not diagnostics.problems(),
        "digest": responses.digest,
        "checksum": _checksum(draws, observed),
        "seed": int(seed),
        "model": model.to_config(),
        "labels": responses.scale.labels,
        "covariates": list(responses.covariates),
        "factors": observed.factors,
        "left_out": observed.left_out,
    }
    ids = {"id": _storable(responses.ids)}
    # Covariates are stored by position, because NetCDF does not allow every name.
    constants = {
        f"covariate_{position}": (("id",), _storable(column))
        for position, (_, column) in enumerate(responses.covariates.items())
    }
    groups = {
        "/": xr.Dataset(attrs={"irtbook": json.dumps(metadata)}),
        "posterior": draws,
        "sample_stats": diagnostics.statistics,
        "observed_data": xr.Dataset(
            {"answers": (("id", "item"), responses.codes)}, ids | {"item": draws["item"]}
        ),
        "constant_data": xr.Dataset(
            {"terms": (("id", "term"), observed.terms.to_numpy()), **constants},
            ids | {"term": draws["term"]},
        ),
        "diagnostics": xr.Dataset(
            {
                name: (("parameter",), column.to_numpy())
                for name, column in diagnostics.table.items()
            },
            {"parameter": _storable(diagnostics.table.index)},
        ),
    }
    # The file is built in memory, because HDF5 can crash if the disk fills up while it writes.
    content = xr.DataTree.from_dict(groups).to_netcdf(engine="h5netcdf")
    with replacing(path) as scratch:
        scratch.write_bytes(content)


def read(path: str | Path) -> tuple[Model, Observed, xr.Dataset, Diagnostics, int]:
    """Return the fields of a saved `Posterior`, converting a file of format 1 if necessary."""
    try:
        with xr.open_datatree(path, engine="h5netcdf") as tree:
            metadata = json.loads(tree.attrs["irtbook"])
            if metadata["format"] > FORMAT:
                raise DataError(f"{path} was saved by a newer irtbook. Upgrade, or sample again.")
            groups = {name: group.to_dataset().load() for name, group in tree.children.items()}
        observed = _observed(groups["observed_data"], groups["constant_data"], metadata)
        if _checksum(groups["posterior"], observed) != metadata["checksum"]:
            raise ValueError("its numbers are not those that were saved")
        draws, table = groups["posterior"], groups["diagnostics"].to_dataframe()
        if metadata["format"] == 1:
            draws, table = _from_format_1(draws), table.rename(_current_label)
        diagnostics = Diagnostics(table, groups["sample_stats"])
        model = Model.from_config(metadata["model"])
        return model, observed, draws, diagnostics, metadata["seed"]
    except FileNotFoundError as error:
        raise DataError(f"There is no file {path}. Build it, or correct the path.") from error
    except (OSError, KeyError, ValueError) as error:
        raise DataError(
            f"{path} is damaged, or holds no posterior of irtbook's. Delete it and sample again."
        ) from error


def _from_format_1(draws: xr.Dataset) -> xr.Dataset:
    """Rename format 1's draws. It stored the negated difficulty, so three of them change sign."""
    negated = {name: -draws[name] for name in ("easiness", "mean_easiness", "correlation")}
    return draws.assign(negated).rename({name: current_name(str(name)) for name in draws})


def _current_label(label: str) -> str:
    """Translate a label of format 1, such as "easiness[tv]", and leave the item's name alone."""
    name, bracket, item = label.partition("[")
    return current_name(name) + bracket + item


def _observed(answers: xr.Dataset, constants: xr.Dataset, metadata: dict) -> Observed:
    ids = pd.Index(answers["id"].values.tolist(), name="id")
    covariates = {
        name: constants[f"covariate_{position}"].values.tolist()
        for position, name in enumerate(metadata["covariates"])
    }
    responses = Responses(
        answers["answers"].values,
        ids,
        tuple(answers["item"].values.tolist()),
        Scale(0, 1, metadata["labels"] and tuple(metadata["labels"])),
        pd.DataFrame(covariates, ids),
    )
    terms = pd.DataFrame(constants["terms"].values, ids, constants["term"].values.tolist())
    return Observed(responses, terms, tuple(metadata["factors"]), metadata["left_out"])


def _checksum(draws: xr.Dataset, observed: Observed) -> str:
    arrays = [*draws.values(), observed.terms, observed.responses.codes]
    return hashlib.sha256(b"".join(np.asarray(array).tobytes() for array in arrays)).hexdigest()


def _storable(values: pd.Index | pd.Series) -> np.ndarray:
    """Return the values as an array of numbers if they are numbers, and otherwise as text."""
    array = np.array(values.tolist())
    return array if array.dtype.kind in "biuf" else np.array(list(map(str, values)))
