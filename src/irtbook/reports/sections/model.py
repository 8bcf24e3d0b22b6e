"""The report's sections on the choice of model, its parameters and the precision of its scores."""

from collections.abc import Mapping, Sequence
from statistics import NormalDist

import numpy as np
import pandas as pd

from irtbook.analysis.classical.correlations import internal_consistency
from irtbook.analysis.curves import total_information
from irtbook.core.responses import Responses
from irtbook.errors import DataError
from irtbook.models import Fit
from irtbook.reports import benchmarks
from irtbook.reports.candidates import TITLES, Candidates
from irtbook.reports.sections.section import ReportSection
from irtbook.reports.thetas import has_slopes, traits
from irtbook.reports.words import capital, list_in_words, node_meanings, theta_names

LEVELS = np.linspace(-3.5, 3.5, 71)  # the values of a trait for `information`, in SDs
# In these families, difficulties are steps between neighbouring categories, and can be disordered.
_STEP_FAMILIES = ("pcm", "gpcm", "gpcm_extreme")


def comparison_section(candidates: Candidates) -> ReportSection:
    """Return the table of candidate models, and how clearly the preferred one leads."""
    section, table, name = ReportSection(), candidates.table, candidates.name
    section.add_flags("kind", candidates.kind, "binary", "marks", "ratings")
    section.add_values(
        **{f"tried_{each}": each in {*table.index, *candidates.failures} for each in TITLES}
    )
    section.add_values(**{f"chose_{each}": each == name for each in TITLES})
    section.add_values(
        model=TITLES[name], compared=list_in_words(f"the {TITLES[each]}" for each in table.index)
    )
    section.add_values(clear_aic=benchmarks.CLEAR_AIC, own_tree=candidates.own_tree)
    others = table["aic"].drop(name) - table["aic"][name]
    verdict = "alone"
    if len(others):
        rival, margin = str(others.idxmin()), round(others.min())
        richer = table["parameters"][rival] > table["parameters"][name]
        verdict = "clear" if margin > benchmarks.CLEAR_AIC else "simpler" if richer else "narrow"
        section.add_values(rival=TITLES[rival], margin=margin)
    section.add_flags("lead", verdict, "alone", "clear", "narrow", "simpler")
    by_bic = str(table["bic"].idxmin())
    section.add_values(bic_agrees=by_bic == name, by_bic=TITLES[by_bic])
    # Keep only an error's first sentence. The rest advises someone who chose the model themselves.
    failures = [
        f"The {TITLES[each]} could not be fitted. {why.partition('. ')[0].rstrip('.')}."
        for each, why in candidates.failures.items()
    ]
    section.add_values(any_failures=bool(failures), failures=" ".join(failures))
    shown = table.assign(behind=table["aic"] - table["aic"].min()).sort_values("aic")
    shown.index = pd.Index(
        [capital(TITLES[n]).replace(" model", "") for n in shown.index], name="Model"
    )
    shown.columns = pd.Index(["Parameters", "Log-lik.", "AIC", "BIC", "AIC behind"])
    section.add_table("models", shown, ",.0f")
    return section


def parameters_section(fit: Fit, responses: Responses, listed: Sequence[str]) -> ReportSection:
    """Return the tables of the θs, and of the `listed` items' estimates and standard errors."""
    section, estimates, names = ReportSection(), fit.estimates(), theta_names(fit)
    section.add_values(
        notes=" ".join(fit.notes), any_notes=bool(fit.notes), is_tree=fit.trees is not None
    )
    section.add_values(several_thetas=len(names) > 1, styled=len(names) > len(traits(fit)))
    section.add_values(free_slopes=has_slopes(fit))
    if fit.trees is not None:
        meanings = node_meanings(fit.trees, responses)
        section.add_values(
            nodes="; ".join(f"“{node}” is {what}" for node, what in meanings.items())
        )
        section.add_values(content_node=fit.trees.content)

    rows = estimates[estimates["kind"].isin(["slope", "difficulty", "guessing"])]
    rows = rows.assign(column=[_column_heading(fit, row) for row in rows.itertuples()])
    order = sorted(dict.fromkeys(rows["column"]), key=lambda column: _column_order(fit, column))
    for name, value in (("parameters", "estimate"), ("errors", "se")):
        wide = rows.pivot(index="item", columns="column", values=value)
        wide = wide.reindex([item for item in listed if item in wide.index], columns=order)
        section.add_table(name, wide.rename_axis(index="Item", columns=None))
    slopes = rows[(rows["kind"] == "slope") & rows["theta"].isin(traits(fit))]
    negative_items = slopes["item"][slopes["estimate"].round(2) < 0].unique()
    section.add_values(any_against=len(negative_items) > 0, against=list_in_words(negative_items))
    steps = rows[(rows["kind"] == "difficulty") & (fit.model.family in _STEP_FAMILIES)]
    decreases = steps["estimate"].round(2).groupby(steps["item"]).diff() < 0
    disordered = steps["item"][decreases].unique()
    section.add_values(any_disordered=len(disordered) > 0, disordered=list_in_words(disordered))

    thetas = fit.correlation.where(np.tri(len(names), k=-1, dtype=bool))
    thetas.columns = pd.Index([f"r with {names[theta]}" for theta in thetas.columns])
    estimated = estimates.loc[estimates["kind"] == "sd", "theta"]
    thetas.insert(0, "SD", fit.sd.where(fit.sd.index.isin(estimated)))
    thetas.insert(1, "Reliability", fit.reliability)
    section.add_table(
        "thetas", thetas.rename(index=lambda theta: capital(names[theta])).rename_axis("θ")
    )
    section.add_values(sd=float(fit.sd[traits(fit)[0]]))
    return section


def _column_heading(fit: Fit, row: tuple) -> str:
    """Return the heading of an estimate's column: "a" (slope), "b" (difficulty) or "g" (guessing).

    Where an item has several of a kind, the heading also names the node, category or style.
    """
    kind, theta, term = (getattr(row, name) for name in ("kind", "theta", "term"))
    if fit.trees is not None:
        return f"{'a' if kind == 'slope' else 'b'}: {term}"
    if kind == "slope":
        return "a" if theta in traits(fit) else "a: style"
    binary = max(scale.size for scale in fit.scales) == 2
    return "g" if kind == "guessing" else "b" if binary else f"b: {float(term):g}"


def _column_order(fit: Fit, column: str) -> tuple[float, str]:
    """Return a sort key: by node in a tree, and otherwise slopes first and then by category."""
    letter, _, term = column.partition(": ")
    if fit.trees is not None:
        return fit.trees.nodes.index(term), letter
    return (-np.inf, column) if letter == "a" else (float(term or 0), letter)


def information(fit: Fit) -> dict[str, np.ndarray]:
    """Return each trait's test information at `LEVELS`, with any other θ held at its mean.

    The information is rescaled to a trait with an SD of 1.
    """
    curves = {}
    for trait in traits(fit):
        sd = fit.sd[trait]
        curves[trait] = total_information(fit.along(trait), LEVELS * sd)["value"].to_numpy() * sd**2
    return curves


def precision_section(
    fit: Fit, responses: Responses, curves: Mapping[str, np.ndarray]
) -> ReportSection:
    """Return each trait's reliability, and where on the trait the test is precise.

    `curves` is the result of `information`. "Covered" is the share of a normal population for whom
    the reliability I / (I + 1), at their information I, reaches the benchmark for groups.
    """
    section, rows, names = ReportSection(), {}, theta_names(fit)
    density = np.array([NormalDist().pdf(level) for level in LEVELS])
    for trait, curve in curves.items():
        scale_responses = (
            responses.select(fit.model.scales[trait]) if fit.model.scales else responses
        )
        row = {"Model": float(fit.reliability[trait])}
        try:
            consistency = internal_consistency(scale_responses)
            row |= {
                "Alpha": consistency.alpha,
                "From": consistency.alpha_lower,
                "To": consistency.alpha_upper,
            }
            row |= {"Omega": consistency.omega}
        except DataError:  # too few people answered the same pairs of the scale's items
            row |= dict.fromkeys(("Alpha", "From", "To", "Omega"), np.nan)
        precise = curve / (curve + 1) >= benchmarks.RELIABLE_FOR_GROUPS
        rows[names[trait]] = row | {"Covered": density[precise].sum() / density.sum()}
    table = pd.DataFrame.from_dict(rows, orient="index")
    least_reliable = str(table["Model"].idxmin())
    reliability, alpha = table["Model"][least_reliable], table["Alpha"][least_reliable]
    section.add_flags(
        "reliable", benchmarks.judge_reliability(reliability), "low", "groups", "people"
    )
    section.add_values(
        reliability=reliability,
        least_reliable=least_reliable,
        most_reliability=table["Model"].max(),
    )
    section.add_values(
        alpha=alpha, has_alpha=bool(np.isfinite(alpha)), covered=table["Covered"][least_reliable]
    )
    covered = round(table["Covered"][least_reliable], 2)
    section.add_flags(
        "covers",
        "none" if covered == 0 else "all" if covered == 1 else "some",
        "none",
        "some",
        "all",
    )
    section.add_values(
        for_groups=benchmarks.RELIABLE_FOR_GROUPS, for_people=benchmarks.RELIABLE_FOR_PEOPLE
    )
    peak = float(LEVELS[curves[next(t for t in curves if names[t] == least_reliable)].argmax()])
    where = "near" if abs(peak) < 0.25 else "above" if peak > 0 else "below"
    section.add_flags("peak", "far" if abs(peak) > 3.4 else where, "near", "above", "below", "far")
    section.add_values(peak=abs(peak), sparse=responses.answered.mean() < 0.9)
    formats = dict.fromkeys(table.columns, ".2f") | {"Covered": ".0%"}
    section.add_table("reliability", table.rename(index=capital).rename_axis("Scale"), formats)
    return section
