"""Loading what the workflow has made. Calling one of these is what makes the build produce it."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from irtbook.core.responses import Responses, Scale
from irtbook.core.trees import PseudoItems
from irtbook.course.definition.located import Located
from irtbook.data.keying.keyed import Keyed
from irtbook.lesson.locate import locate
from irtbook.quotes.recording.observer import note_load

if TYPE_CHECKING:
    import pandas as pd

    from irtbook.analysis.heldout import HeldOut
    from irtbook.bayes import Posterior
    from irtbook.models import Fit
    from irtbook.reports.candidates import Candidates
    from irtbook.studies import Simulation


def dataset(dataset: str, /) -> Keyed:
    """The keyed responses with their record: item texts, what was reversed, what was dropped."""
    return _keyed(locate("dataset", dataset))


def responses(dataset: str, /) -> Responses:
    """The keyed responses."""
    return _keyed(locate("responses", dataset)).responses


def preparation(dataset: str, /) -> dict[str, Any]:
    """The counts that the dataset's prepare script reported."""
    (path,) = _noted(locate("preparation", dataset))
    return dict(json.loads(path.with_suffix(".json").read_bytes()))


def pseudo_items(dataset: str, /) -> PseudoItems:
    """The responses recoded by the dataset's tree."""
    located = locate("pseudo_items", dataset)
    recoded = PseudoItems.load(located.paths[0])
    _noted(located, recoded.responses.scales)
    return recoded


def fit(dataset: str, model: str, /) -> "Fit":
    """A model fitted to a dataset."""
    from irtbook.models import Fit

    located = locate("fit", dataset, model)
    result = Fit.load(located.paths[0])
    _noted(located, result.scales)
    return result


def candidates(dataset: str, /) -> "Candidates":
    """The models that suit a dataset, fitted and compared as in its full report."""
    from irtbook.reports.candidates import Candidates

    return Candidates.load(*_noted(locate("candidates", dataset)))


def heldout(dataset: str, model: str, /) -> "HeldOut":
    """A model's predictions of responses that it was not fitted to."""
    from irtbook.analysis.heldout import HeldOut

    return HeldOut.load(*_noted(locate("heldout", dataset, model)))


def posterior(dataset: str, /, *model: str) -> "Posterior":
    """Draws from the Bayesian 2PL, or from another entry of `bayesian_models`."""
    from irtbook.bayes import Posterior

    return Posterior.load(*_noted(locate("posterior", dataset, *model)))


def simulation(simulation: str, /) -> "Simulation":
    """All replicates of a simulation."""
    from irtbook.studies import Simulation

    return Simulation.load(_noted(locate("simulation", simulation)))


def table(source: str, /) -> "pd.DataFrame":
    """An entry of `sources` as a plain table, whatever it holds."""
    import pandas as pd

    (path,) = _noted(locate("table", source))
    return pd.read_parquet(path)


def step(name: str, /) -> Any:
    """What the function of an entry of `steps` returned."""
    from irtbook.course.steps.stored import load_value

    return load_value(*_noted(locate("step", name)))


def file(path: str, /) -> Path:
    """The way to a file or folder, given from the course's folder. A rule may make it first."""
    # From here, so that a page which prints it shows nothing of this machine.
    return Path(os.path.relpath(*_noted(locate("file", path))))


def _keyed(located: Located) -> Keyed:
    keyed = Keyed.load(located.paths[0])
    _noted(located, keyed.responses.scales)
    return keyed


def _noted(located: Located, scales: Iterable[Scale] = ()) -> list[Path]:
    """Tell the build where the page's numbers come from, and which ones are scale labels."""
    labels = {value for scale in scales for value in scale.values}
    note_load(located.sources, located.computation, labels)
    return located.paths
