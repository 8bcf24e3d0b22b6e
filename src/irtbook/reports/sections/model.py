"""The comparison of the candidates, and the preferred model's parameters and precision."""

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
from irtbook.reports.sections.section import Section
from irtbook.reports.thetas import has_slopes, traits
from irtbook.reports.words import capital, node_meanings, series, theta_names

LEVELS = np.linspace(-3.5, 3.5, 71)  # of a trait, in SDs
_BY_STEPS = ("pcm", "gpcm", "gpcm_extreme")


def comparison_section(candidates: Candidates) -> Section:
    section, table, name = Section(), candidates.table, candidates.name
    section.choose("kind", candidates.kind, "binary", "marks", "ratings")
    section.say(
        **{f"tried_{each}": each in {*table.index, *candidates.failures} for each in TITLES}
    )
    section.say(**{f"chose_{each}": each == name for each in TITLES})
    section.say(model=TITLES[name], compared=series(f"the {TITLES[each]}" for each in table.index))
    section.say(clear_aic=benchmarks.CLEAR_AIC, own_tree=candidates.own_tree)
    others = table["aic"].drop(name) - table["aic"][name]
    verdict = "alone"
    if len(others):
        rival, margin = str(others.idxmin()), round(others.min())
        richer = table["parameters"][rival] > table["parameters"][name]
        verdict = "clear" if margin > benchmarks.CLEAR_AIC else "simpler" if richer else "narrow"
        section.say(rival=TITLES[rival], margin=margin)
    section.choose("lead", verdict, "alone", "clear", "narrow", "simpler")
    by_bic = str(table["bic"].idxmin())
    section.say(bic_agrees=by_bic == name, by_bic=TITLES[by_bic])
    # A message's later sentences advise whoever chose the model, and here nobody did.
    failures = [
        f"The {TITLES[each]} could not be fitted. {why.partition('. ')[0].rstrip('.')}."
        for each, why in candidates.failures.items()
    ]
    section.say(any_failures=bool(failures), failures=" ".join(failures))
    shown = table.assign(behind=table["aic"] - table["aic"].min()).sort_values("aic")
    shown.index = pd.Index(
        [capital(TITLES[n]).replace(" model", "") for n in shown.index], name="Model"
    )
    shown.columns = pd.Index(["Parameters", "Log-lik.", "AIC", "BIC", "AIC behind"])
    section.show("models", shown, ",.0f")
    return section


def parameters_section(fit: Fit, responses: Responses, listed: Sequence[str]) -> Section:
    section, estimates, names = Section(), fit.estimates(), theta_names(fit)
    section.say(notes=" ".join(fit.notes), any_notes=bool(fit.notes), is_tree=fit.trees is not None)
    section.say(several_thetas=len(names) > 1, styled=len(names) > len(traits(fit)))
    section.say(free_slopes=has_slopes(fit))
    if fit.trees is not None:
        meanings = node_meanings(fit.trees, responses)
        section.say(nodes="; ".join(f"“{node}” is {what}" for node, what in meanings.items()))
        section.say(content_node=fit.trees.content)

    rows = estimates[estimates["kind"].isin(["slope", "difficulty", "guessing"])]
    rows = rows.assign(column=[_column(fit, row) for row in rows.itertuples()])
    order = sorted(dict.fromkeys(rows["column"]), key=lambda column: _place(fit, column))
    for name, value in (("parameters", "estimate"), ("errors", "se")):
        wide = rows.pivot(index="item", columns="column", values=value)
        wide = wide.reindex([item for item in listed if item in wide.index], columns=order)
        section.show(name, wide.rename_axis(index="Item", columns=None))
    slopes = rows[(rows["kind"] == "slope") & rows["theta"].isin(traits(fit))]
    against = slopes["item"][slopes["estimate"].round(2) < 0].unique()
    section.say(any_against=len(against) > 0, against=series(against))
    steps = rows[(rows["kind"] == "difficulty") & (fit.model.family in _BY_STEPS)]
    falls = steps["estimate"].round(2).groupby(steps["item"]).diff() < 0
    disordered = steps["item"][falls].unique()
    section.say(any_disordered=len(disordered) > 0, disordered=series(disordered))

    thetas = fit.correlation.where(np.tri(len(names), k=-1, dtype=bool))
    thetas.columns = pd.Index([f"r with {names[theta]}" for theta in thetas.columns])
    estimated = estimates.loc[estimates["kind"] == "sd", "theta"]
    thetas.insert(0, "SD", fit.sd.where(fit.sd.index.isin(estimated)))
    thetas.insert(1, "Reliability", fit.reliability)
    section.show(
        "thetas", thetas.rename(index=lambda theta: capital(names[theta])).rename_axis("θ")
    )
    section.say(sd=float(fit.sd[traits(fit)[0]]))
    return section


def _column(fit: Fit, row: tuple) -> str:
    kind, theta, term = (getattr(row, name) for name in ("kind", "theta", "term"))
    if fit.trees is not None:
        return f"{'a' if kind == 'slope' else 'b'}: {term}"
    if kind == "slope":
        return "a" if theta in traits(fit) else "a: style"
    binary = max(scale.size for scale in fit.scales) == 2
    return "g" if kind == "guessing" else "b" if binary else f"b: {float(term):g}"


def _place(fit: Fit, column: str) -> tuple[float, str]:
    """Trees go node by node; otherwise slopes come first, then the categories upwards."""
    letter, _, term = column.partition(": ")
    if fit.trees is not None:
        return fit.trees.nodes.index(term), letter
    return (-np.inf, column) if letter == "a" else (float(term or 0), letter)


def information(fit: Fit) -> dict[str, np.ndarray]:
    """For each trait at `LEVELS`, on the scale of its SD, with any other θ at its mean."""
    curves = {}
    for trait in traits(fit):
        sd = fit.sd[trait]
        curves[trait] = total_information(fit.along(trait), LEVELS * sd)["value"].to_numpy() * sd**2
    return curves


def precision_section(fit: Fit, responses: Responses, curves: Mapping[str, np.ndarray]) -> Section:
    section, rows, names = Section(), {}, theta_names(fit)
    density = np.array([NormalDist().pdf(level) for level in LEVELS])
    for trait, curve in curves.items():
        own = responses.select(fit.model.scales[trait]) if fit.model.scales else responses
        row = {"Model": float(fit.reliability[trait])}
        try:
            sums = internal_consistency(own)
            row |= {"Alpha": sums.alpha, "From": sums.alpha_lower, "To": sums.alpha_upper}
            row |= {"Omega": sums.omega}
        except DataError:  # too few answered any two of its items
            row |= dict.fromkeys(("Alpha", "From", "To", "Omega"), np.nan)
        precise = curve / (curve + 1) >= benchmarks.RELIABLE_FOR_GROUPS
        rows[names[trait]] = row | {"Covered": density[precise].sum() / density.sum()}
    table = pd.DataFrame.from_dict(rows, orient="index")
    least = str(table["Model"].idxmin())
    reliability, alpha = table["Model"][least], table["Alpha"][least]
    section.choose("reliable", benchmarks.judge_reliability(reliability), "low", "groups", "people")
    section.say(
        reliability=reliability, least_reliable=least, most_reliability=table["Model"].max()
    )
    section.say(alpha=alpha, has_alpha=bool(np.isfinite(alpha)), covered=table["Covered"][least])
    covered = round(table["Covered"][least], 2)
    section.choose(
        "covers",
        "none" if covered == 0 else "all" if covered == 1 else "some",
        "none",
        "some",
        "all",
    )
    section.say(
        for_groups=benchmarks.RELIABLE_FOR_GROUPS, for_people=benchmarks.RELIABLE_FOR_PEOPLE
    )
    peak = float(LEVELS[curves[next(t for t in curves if names[t] == least)].argmax()])
    where = "near" if abs(peak) < 0.25 else "above" if peak > 0 else "below"
    section.choose("peak", "far" if abs(peak) > 3.4 else where, "near", "above", "below", "far")
    section.say(peak=abs(peak), sparse=responses.answered.mean() < 0.9)
    formats = dict.fromkeys(table.columns, ".2f") | {"Covered": ".0%"}
    section.show("reliability", table.rename(index=capital).rename_axis("Scale"), formats)
    return section
