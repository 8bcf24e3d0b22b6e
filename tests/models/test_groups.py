"""Groups, item formulas, guessing and rating scales: against plain sums, and in simulation."""

import numpy as np
import pandas as pd
import pytest
from irt_support import SD, assert_covers, binary, difficulties, ratings
from scipy.optimize import brentq
from scipy.special import expit, logsumexp

from irtbook.core.trees import bockenholt
from irtbook.errors import DataError, IrtbookError, ModelError
from irtbook.models import Fit, Model, fit
from irtbook.models.likelihood.marginal import Marginal
from irtbook.models.results.nesting import why_not_nested
from irtbook.numerics.quadrature import Accuracy
from irtbook.numerics.workers import Workers
from irtbook.simulate import responses as simulate

HALVES = {"a": ["Q1", "Q2", "Q3", "Q4"], "b": ["Q5", "Q6", "Q7", "Q8"]}
PROPERTIES = {"kind": np.resize(["x", "y"], 8), "length": np.arange(8.0) % 3}
MODELS = [
    Model(groups="group", thetas={"extreme": "side"}, free=["Q1", "Q2:direction"]),
    Model(groups="group", thetas="one", slopes=["side"], free={"slope": ["Q3:side"]}),
    Model(thetas="one", item_formula="length + group * kind"),
    Model("graded", groups="group", reference="b", formula="age", anchors=HALVES["a"]),
    Model("graded", groups="group", invariance="metric", weights="age"),
    Model("gpcm", groups="group", item_formula="kind + length"),
    Model("gpcm_extreme", groups="group", free={"easiness": ["Q1"]}),
    Model("rsm", groups="group", free=["Q2"]),
    Model("rsm", groups="group", invariance="configural"),
    Model("3pl", groups="group", free={"guessing": ["Q1"]}),
    Model("3pl", guessing_prior=(-2, 0)),
]


def name(model):
    return " ".join([model.family, *sorted(model.to_config().keys() - {"family"})])


def answers(model, seed=1, respondents=450):
    responses = ratings(seed, respondents, missing=0.1).replace(item_properties=PROPERTIES)
    return binary(responses) if model.family == "3pl" else responses


def plain_probabilities(result, responses):
    """From `probabilities` on a fixed grid: the marginal likelihood, and each answer's chances."""
    size = len(result.dimensions)
    axis = np.linspace(-6, 6, 61 if size == 1 else 37)
    z = np.stack(np.meshgrid(*[axis] * size), axis=-1).reshape(-1, size)
    factors = np.array([np.linalg.cholesky(g.arrays.covariance) for g in result.by_group])
    factors, means = factors[result.membership(responses)], result.prior_means(responses)
    tables = np.array([result.probabilities(means + factors @ point, responses) for point in z])
    chosen = result.outcomes(responses).T
    given = np.take_along_axis(tables, chosen[None, ..., None], axis=3)[..., 0]
    given = np.where(chosen < 0, 1, given)
    prior = np.exp(-(z**2).sum(axis=1) / 2 - logsumexp(-(z**2).sum(axis=1) / 2))
    joint = prior[:, None] * given.prod(axis=2)
    others = np.einsum("qnj,qnjk->njk", joint[..., None] / given, tables)
    return joint.sum(axis=0), others / others.sum(axis=2, keepdims=True) * (chosen >= 0)[..., None]


@pytest.mark.parametrize("model", MODELS, ids=name)
def test_the_gradient_and_the_information_are_derivatives(model):
    result = fit(answers(model), model)
    sample = result.sample
    marginal = Marginal.of(sample.parameters, sample.strata, Accuracy(1e6), True, Workers())
    rng = np.random.default_rng(0)
    away = result.vector + rng.normal(0, 0.05, result.parameters)
    gradient = marginal.evaluate(away).gradient
    for direction in rng.normal(size=(2, result.parameters)):
        up, down = (marginal.evaluate(away + h * direction).value for h in (1e-5, -1e-5))
        assert gradient @ direction == pytest.approx((up - down) / 2e-5, abs=2e-3)
    if model.weights is None:
        up, down = (
            marginal.evaluate(result.vector + h * direction).gradient for h in (1e-5, -1e-5)
        )
        np.testing.assert_allclose(
            result.vector_covariance @ (down - up) / 2e-5, direction, atol=0.01
        )


@pytest.mark.parametrize("model", MODELS, ids=name)
def test_what_is_reported_gives_the_likelihood_and_survives_saving(model, tmp_path):
    responses = answers(model)
    result = fit(responses, model)
    some = responses.take(slice(0, None, 1 if len(result.dimensions) == 1 else 30))
    likelihoods, probabilities = plain_probabilities(result, some)
    np.testing.assert_allclose(result.predict(some), probabilities, atol=1e-3)
    if len(some) == len(responses):
        plain = result.weights(responses) @ np.log(likelihoods)
        assert result.loglik == pytest.approx(plain, abs=0.02)

    result.save(tmp_path / "fit.npz")
    loaded = Fit.load(tmp_path / "fit.npz")
    assert loaded.summary() == result.summary()
    assert "nan" not in result.summary().lower()
    pd.testing.assert_frame_equal(loaded.estimates(), result.estimates())
    pd.testing.assert_frame_equal(
        loaded.weighted_likelihood(responses), result.weighted_likelihood()
    )
    expected = result.scores.to_frame().loc[some.ids]
    pd.testing.assert_frame_equal(loaded.score(some).to_frame(), expected, atol=1e-4)


@pytest.mark.parametrize("model", MODELS, ids=name)
@pytest.mark.slow
def test_a_fit_is_recovered_from_its_own_simulation(model):
    responses = answers(model, respondents=600)
    truth = fit(responses, model)
    people = pd.concat([responses.covariates] * 4, ignore_index=True)
    again = fit(truth.simulate(people, np.random.default_rng(2)), model).estimates()
    labels = [column for column in ("kind", "group", "theta", "item", "term") if column in again]
    both = again.merge(truth.estimates(), on=labels).query("kind != 'difficulty' and se_x > 0")
    assert len(both) >= truth.parameters
    assert ((both["estimate_x"] - both["estimate_y"]).abs() < 4.5 * both["se_x"]).all()


@pytest.mark.parametrize("family", ["tree", "graded", "rsm"])
def test_configural_groups_are_separate_fits(family):
    responses = ratings(3, 600)
    groups = responses.covariates["group"].to_numpy()
    responses.codes[(groups == "b") & (responses.codes[:, 0] == 4), 0] = 3
    together = fit(responses, family, groups="group").refit(invariance="configural")
    apart = {name: fit(responses.take(groups == name), family) for name in together.groups}
    assert together.parameters == sum(each.parameters for each in apart.values())
    assert together.loglik == pytest.approx(sum(each.loglik for each in apart.values()), abs=0.01)
    for name, each in apart.items():
        for ours, theirs in zip(together.group(name).arrays, each.arrays, strict=True):
            np.testing.assert_allclose(ours, theirs, atol=0.005)
    assert "Means and scores do not compare" in repr(together)


def test_the_reference_group_changes_only_the_origin_and_the_unit():
    responses = ratings(4, 500)
    first, second = (fit(responses, "gpcm", groups="group", reference=r) for r in ("NA", "c"))
    assert second.groups == ("c", "NA", "b")
    assert first.loglik == pytest.approx(second.loglik, abs=1e-3)
    origin, unit = first.populations.loc[("c", "theta"), ["mean", "sd"]]
    np.testing.assert_allclose(second.scores.mean, (first.scores.mean - origin) / unit, atol=2e-3)


def test_an_item_formula_that_ties_nothing_changes_nothing():
    responses = ratings(5).replace(item_properties=PROPERTIES)
    for family in ("tree", "rsm"):
        saturated = fit(responses, family, item_formula="kind + item")
        assert saturated.parameters == (plain := fit(responses, family)).parameters
        assert saturated.loglik == pytest.approx(plain.loglik, abs=1e-3)
        assert "Dropped from the item formula: item[T.Q8]" in repr(saturated)


def test_a_covariate_of_rasch_items_is_one_of_their_theta():
    responses = binary(ratings(5))
    on_items = fit(responses, "rasch", item_formula="item + group")
    on_theta = fit(responses, "rasch", item_formula="item + group", formula="group")
    assert (on_items.parameters, on_items.loglik) == pytest.approx((11, on_theta.loglik), abs=1e-3)
    terms = ["group[T.b]", "group[T.c]"]
    np.testing.assert_allclose(
        on_items.item_effects.loc[terms], on_theta.coefficients.loc[terms], atol=1e-3
    )


@pytest.mark.slow
def test_intervals_cover_for_groups_of_a_tree_with_an_item_freed():
    rng, tables, mean, ratio = np.random.default_rng(6), [], [0.4, -0.5], np.array([1.3, 0.8])
    difficulty, second = difficulties(6, (0, 0.3)), np.arange(500) >= 250
    for _ in range(60):
        theta = simulate.draw_thetas(rng, 500, SD[1:], 0.3)
        theta = np.where(second[:, None], theta * ratio + mean, theta)[:, None].repeat(6, axis=1)
        theta[second, 0, 1] += 1
        drawn = simulate.tree_responses(rng, bockenholt(4), theta, difficulty)
        table = fit(drawn.replace(covariates={"g": second}), groups="g", free=["Q1:extreme"])
        tables.append(table.estimates())
    truth = {"mean": mean, "sd": [SD[1:], SD[1:] * ratio], "correlation": [0.3, 0.3]}
    assert_covers(tables, truth | {"difficulty": [*difficulty.T.ravel(), difficulty[0, 1] - 1]})


@pytest.mark.slow
def test_intervals_cover_for_item_effects_and_steps():
    rng, tables, steps = np.random.default_rng(7), [], np.array([-1, 0.2, 0.8])
    women, hard = np.resize([0, 1], 300), np.resize([0, 1], 6)
    effects = [0.3, -0.8, 0.5]
    shift = effects[0] + effects[1] * hard + effects[2] * np.outer(women, hard)
    for _ in range(60):
        theta = rng.normal(0, 1.1, (300, 1)) + shift
        easiness = np.tile(np.r_[0, -steps.cumsum()], (6, 1))
        drawn = simulate.partial_credit_responses(rng, theta, easiness)
        drawn = drawn.replace(covariates={"women": women}, item_properties={"hard": hard})
        tables.append(fit(drawn, "rsm", item_formula="hard + women:hard").estimates())
    assert_covers(tables, {"item_effect": effects, "step": steps, "sd": [1.1]})


@pytest.mark.slow
def test_guessing_intervals_cover_over_the_prior():
    rng, hits = np.random.default_rng(8), []
    for _ in range(40):
        guessing = expit(rng.normal(-1.4, 0.5, 12))
        theta, easiness = rng.normal(size=1500), np.linspace(-2, 1, 12)
        table = fit(
            simulate.guessing_responses(rng, theta, easiness, 1.8, guessing), "3pl"
        ).estimates()
        rows = table[table["kind"] == "guessing"]
        hits.append(((rows["lower"] < guessing) & (guessing < rows["upper"])).mean())
    assert abs(np.mean(hits) - 0.95) < 3.5 * np.std(hits) / np.sqrt(len(hits))


@pytest.mark.parametrize("family", ["graded", "3pl"])
def test_weighted_likelihood_solves_warms_equation(family):
    responses = answers(Model(family))
    responses.codes[:2] = [[0], [responses.scale.size - 1]]
    responses.codes[2] = -1
    result = fit(responses, family)
    found = result.weighted_likelihood()["theta_wle"].to_numpy()
    assert np.isnan(found[2])
    for row in (0, 1, 5):
        (items,) = np.nonzero(responses.codes[row] >= 0)

        def equation(theta, row=row, items=items):
            below, p, above = result.category_probabilities(theta + np.r_[-1e-3, 0, 1e-3])[:, items]
            first, second = (above - below) / 2e-3, (above - 2 * p + below) / 1e-6
            score = (first / p)[np.arange(len(items)), responses.codes[row, items]].sum()
            return score + (first * second / p).sum() / (first**2 / p).sum() / 2

        assert found[row] == pytest.approx(
            brentq(equation, found[row] - 0.3, found[row] + 0.3), abs=1e-4
        )
    assert np.corrcoef(found[3:], result.scores.mean["theta"][3:])[0, 1] > 0.9


def test_those_without_a_group_are_left_out_and_counted():
    responses = ratings(9)
    responses.covariates.loc[[2, 3], "group"] = None
    result = fit(responses, "pcm", groups="group")
    known = fit(responses.take(responses.covariates["group"].notna().to_numpy()), result.model)
    assert (result.respondents, result.loglik) == (398, pytest.approx(known.loglik))
    assert "Respondents with no group: 2" in repr(result)
    assert result.scores.mean["theta"].isna().tolist() == [False, True, True] + [False] * 397
    assert result.digest != fit(responses, "pcm").digest
    np.testing.assert_allclose(result.reliability, known.reliability, atol=1e-4)
    with pytest.raises(DataError, match=r"group 'd' .* not among the groups fitted"):
        result.score(responses.replace(covariates=responses.covariates.assign(group="d")))


def booklets(common=0):
    responses = binary(ratings(10, 600))
    form = np.resize(["A", "B"], 600)
    responses.codes[form == "A", 4 + common :] = responses.codes[form == "B", :4] = -1
    return responses.replace(covariates=responses.covariates.assign(form=form))


def test_booklets_that_nothing_links():
    with pytest.raises(ModelError, match=r"Nothing links the items \(Q1.*effect of form\[T.B\]"):
        fit(booklets(), "rasch", formula="age + form")
    with pytest.raises(ModelError, match="Nothing links form B to A"):
        fit(booklets(), "rasch", groups="form")
    with pytest.raises(ModelError, match="Nothing links form B to A"):
        fit(booklets(1), "rasch", groups="form", free=["Q5"])
    assert "only if those who took each are alike" in repr(fit(booklets(), "rasch", formula="age"))
    for settings in ({"formula": "form"}, {"groups": "form"}):
        linked = fit(booklets(1), "rasch", **settings)
        assert not linked.notes
        assert linked.estimates()["se"].max() < 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"free": ["Q1"]}, "`free` needs `groups`"),
        ({"groups": "grup"}, "Did you mean 'group'"),
        ({"groups": "age"}, "limit is 200 groups"),
        ({"groups": "group", "reference": "d"}, "The groups are NA, b, c"),
        ({"groups": "group", "free": "Q1"}, "`free` lists items"),
        ({"groups": "group", "free": ["Q1:extrem"]}, "Did you mean 'Q1:extreme'"),
        ({"groups": "group", "free": {"slope": ["Q1"]}}, "fixed at 1"),
        ({"groups": "group", "formula": "group"}, "Leave group out of the formula"),
        ({"groups": "group", "method": "nagq0"}, "no groups"),
        ({"groups": "group", "item_formula": "kind", "free": ["Q1"]}, "which `item_formula` ties"),
        ({"item_formula": "knd"}, "Did you mean 'kind'"),
        ({"family": "3pl"}, "Use gpcm or graded"),
        ({"guessing_prior": [0, 1]}, "is for the 3pl"),
        ({"weights": "count"}, "whole numbers.*`weighting: frequency`"),
        ({"weighting": "sampling"}, "needs `weights`"),
        ({"weights": "age", "method": "nagq0"}, "no standard errors for sampling weights"),
    ],
)
def test_a_wrong_setting_is_refused_with_the_remedy(settings, message):
    with pytest.raises(IrtbookError, match=message):
        fit(answers(Model()), **settings)


def test_which_models_are_nested():
    responses = answers(Model())
    chain = [
        fit(responses, "rsm", item_formula="kind"),
        fit(responses, "rsm", item_formula="kind + length"),
        fit(responses, "rsm"),
        fit(responses, "pcm"),
        fit(responses, "pcm", formula="group"),
        fit(responses, "pcm", groups="group"),
        fit(responses, "gpcm", groups="group"),
        fit(responses, "gpcm", groups="group", free={"easiness": ["Q1"]}),
        fit(responses, "gpcm", groups="group", invariance="metric"),
        fit(responses, "gpcm", groups="group", invariance="configural"),
    ]
    for position, smaller in enumerate(chain):
        for larger in chain[position + 1 :]:
            assert why_not_nested(smaller, larger) is None
            assert why_not_nested(larger, smaller)
            assert larger.loglik > smaller.loglik
    assert why_not_nested(fit(responses, "rsm", item_formula="item + group:kind"), chain[3])
    assert why_not_nested(fit(binary(responses), "2pl"), fit(binary(responses), "3pl"))


def test_a_reference_group_too_small_to_be_the_unit_is_refused():
    responses = ratings(11, 300).replace(covariates={"g": np.where(np.arange(300) < 1, "a", "b")})
    with pytest.raises(ModelError, match=r"where g is a hardly differ.*`reference`"):
        fit(responses, "graded", groups="g")
    assert "where g is a is at 0" in repr(fit(responses, "graded", groups="g", reference="b"))


@pytest.mark.parametrize("family", ["rasch", "2pl", "tree"])
def test_an_item_effect_with_no_finite_estimate_is_named(family):
    responses = ratings(12) if family == "tree" else binary(ratings(12))
    fit(responses, family, item_formula="item * group")
    responses.codes[responses.covariates["group"] == "b", 2] = responses.scale.size - 1
    with pytest.raises(ModelError, match=r"item\[T.Q3\]:group\[T.b\] .*no finite estimate"):
        fit(responses, family, item_formula="item * group")


def test_an_item_that_one_group_never_saw_adds_nothing_when_freed():
    responses = ratings(13)
    responses.covariates["young"] = young = responses.covariates["age"] < 40
    responses.codes[young, 1] = -1
    equal = fit(responses, "graded", groups="young")
    freed = equal.refit(free=["Q2"])
    assert (freed.parameters, freed.loglik) == pytest.approx((equal.parameters, equal.loglik))
