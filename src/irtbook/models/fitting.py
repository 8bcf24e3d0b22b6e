"""Fitting a model to responses."""

from typing import Any

from irtbook.core.responses import Responses
from irtbook.core.trees import PseudoItems
from irtbook.models.likelihood.sample import Sample
from irtbook.models.results.fit import Fit
from irtbook.models.specification.model import Model


def fit(
    data: Responses | PseudoItems,
    model: Model | str | None = None,
    *,
    threads: int = 1,
    progress: bool | None = None,
    **settings: Any,
) -> Fit:
    """Fit a model to everyone who answered.

    Args:
        data: The responses, what `irtbook.read` returns, or pseudo-items with their tree.
        model: A `Model`, or a family such as "2pl". By default, Böckenholt's tree.
        threads: How many to use. The result is the same for any number.
        progress: Whether a fit of over two seconds shows its progress. By default, on a terminal.
        settings: Any of `Model`'s, as in `fit(data, "graded", groups="gender")`. With a
            family, the groups are by default those that the data were read with.
    """
    if isinstance(model, str | None):
        entry = {"family": model or "tree", **settings}
        known = {name: getattr(data, name, None) for name in ("groups", "subscales")}
        model, settings = Model.from_config(entry, **known), {}
    return Fit.to(Sample.prepare(data, Model.of(model, **settings)), threads, progress)
