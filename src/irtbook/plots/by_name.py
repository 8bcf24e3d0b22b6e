"""A result's plots by name, which is what its `plot` method calls."""

from collections.abc import Callable
from typing import Any

from matplotlib.figure import Figure

from irtbook.analysis.checks.all_checks import Checks
from irtbook.analysis.checks.overall_fit import OverallFit
from irtbook.analysis.checks.residuals import Q3, PersonFit
from irtbook.analysis.classical.correlations import ParallelAnalysis
from irtbook.analysis.fairness.dif import Dif
from irtbook.errors import ConfigError, did_you_mean
from irtbook.models import Fit
from irtbook.plots import curves, fits, misfit

Plot = Callable[..., Figure]


def _named(*plots: Plot) -> dict[str, Plot]:
    return {plot.__name__.removeprefix("plot_"): plot for plot in plots}


def _of_part(part: str, plot: Plot) -> Plot:
    return lambda checks, *args, **options: plot(getattr(checks, part), *args, **options)


# The first of each is the default.
_PLOTS: dict[type, dict[str, Plot]] = {
    Fit: _named(
        fits.plot_wright_map,
        fits.plot_estimates,
        fits.plot_correlations,
        fits.plot_scores,
        curves.plot_category_curves,
        curves.plot_item_curves,
        curves.plot_item_information,
        curves.plot_total_curve,
        curves.plot_total_information,
        curves.plot_standard_error,
    ),
    Checks: {
        "s_x2": _of_part("s_x2", misfit.plot_s_x2),
        "infit_outfit": _of_part("infit_outfit", misfit.plot_infit_outfit),
        "item_fit": _of_part("observed_and_expected", fits.plot_item_fit),
        "q3": _of_part("q3", misfit.plot_q3),
        "residual_correlations": _of_part("overall", misfit.plot_residual_correlations),
        "person_fit": _of_part("person_fit", misfit.plot_person_fit),
    },
    Dif: {"effects": misfit.plot_dif, "curves": misfit.plot_dif_curves},
    OverallFit: _named(misfit.plot_residual_correlations),
    Q3: _named(misfit.plot_q3),
    PersonFit: _named(misfit.plot_person_fit),
    ParallelAnalysis: _named(misfit.plot_parallel_analysis),
}


def plot(result: object, kind: str | None = None, *args: Any, **options: Any) -> Figure:
    """Draw a result. `fit.plot("category_curves", "N1")` is `plot_category_curves(fit, "N1")`.

    Args:
        result: A fit, its checks or one of them, a DIF scan or a parallel analysis.
        kind: A plot's name without `plot_`; of a DIF scan, "effects" or "curves". By default a
            fit's Wright map, the checks' S-X², and a scan's effects.
        *args: For that plot.
        **options: Likewise.
    """
    plots = next((own for cls, own in _PLOTS.items() if isinstance(result, cls)), None)
    if plots is None:
        raise ConfigError(
            f"A {type(result).__name__} has no plots by name. Call one, such as plot_item_curves."
        )
    kind = next(iter(plots)) if kind is None else kind
    if kind not in plots:
        checked = isinstance(result, Fit) and kind in _PLOTS[Checks]
        hint = f" Use fit.check().plot('{kind}')." if checked else did_you_mean(str(kind), plots)
        raise ConfigError(f"There is no plot '{kind}' here.{hint} There are {', '.join(plots)}.")
    return plots[kind](result, *args, **options)
