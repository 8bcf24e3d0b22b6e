"""Each family recovers its parameters, and handles items with different scales."""

import numpy as np
import pandas as pd
import pytest
from irt_support import (
    CONSTRAINED_MODELS,
    CORRELATION,
    SD,
    difficulties,
    model_id,
    ratings,
    ratings_for,
    tree_loglik,
)

from irtbook.analysis.heldout import cross_validate
from irtbook.core.responses import Responses
from irtbook.core.trees import bockenholt, linear, recode
from irtbook.models import Fit, Model, fit
from irtbook.simulate.responses import (
    draw_thetas,
    tree_responses,
)


def mixed():
    """Return ratings on five points, except that Q7 and Q8 have four points and no midpoint."""
    rng = np.random.default_rng(1)
    theta, difficulty = draw_thetas(rng, 500, SD, CORRELATION), difficulties(8)
    five = tree_responses(rng, bockenholt(5), theta, difficulty[:6])
    four = tree_responses(rng, bockenholt(4), theta[:, 1:], difficulty[6:, 1:])
    values = np.hstack([five.values, four.values])
    return Responses.from_array(values, {f"Q{n}": (1, 5 if n < 7 else 4) for n in range(1, 9)})


@pytest.mark.parametrize("family", ["tree", "graded"])
def test_where_the_scale_starts_changes_only_the_labels(family):
    responses = ratings(11, 200)
    from_one = fit(responses, Model(family))
    from_zero = fit(Responses.from_frame(responses.to_frame() - 1, (0, 4)), Model(family))
    assert from_zero.loglik == from_one.loglik
    if family == "graded":
        assert from_zero.item_parameters["category"][:4].tolist() == [1, 2, 3, 4]
        assert from_one.item_parameters["category"][:4].tolist() == [2, 3, 4, 5]


def test_items_have_their_own_trees():
    result = fit(mixed())
    assert result.parameters == 22 + 6
    assert not result.notes
    assert result.loglik == pytest.approx(tree_loglik(result, mixed(), 51), abs=0.01)
    table = result.estimates().query("kind == 'difficulty'")
    truth = np.r_[difficulties(8)[:6, 0], difficulties(8)[:, 1:].T.ravel()]
    assert (np.abs(table["estimate"] - truth) < 4 * table["se"]).all()
    assert fit(recode(mixed())).loglik == result.loglik


@pytest.mark.parametrize("family", ["tree", "graded", "rsm", "gpcm_extreme"])
def test_a_shorter_scale_never_gets_a_category_that_it_lacks(family, tmp_path):
    responses = mixed()
    fit(responses, family).save(tmp_path / "fit.npz")
    result = Fit.load(tmp_path / "fit.npz")
    drawn = result.simulate(4000, np.random.default_rng(1))
    assert drawn.scales == responses.scales
    for probabilities in (result.category_probabilities(np.zeros(1)), result.predict(drawn)):
        np.testing.assert_allclose(probabilities.sum(axis=2), 1)
        assert not probabilities[:, 6:, 4].any()
    shares = (drawn.codes[..., None] == np.arange(5)).mean(axis=0)
    np.testing.assert_allclose(probabilities.mean(axis=0), shares, atol=0.025)
    assert (
        not cross_validate(responses, family, folds=2).from_shares().probabilities[:, 6:, 4].any()
    )


def test_the_top_of_a_shorter_scale_is_extreme():
    result = fit(mixed(), "gpcm_extreme")
    calm, wild = (result.along(extreme=e).category_probabilities(np.zeros(1))[0, 7] for e in (0, 1))
    assert wild[3] / wild[0] == pytest.approx(calm[3] / calm[0])
    assert wild[3] > calm[3]


@pytest.mark.parametrize("model", CONSTRAINED_MODELS, ids=model_id)
@pytest.mark.slow
def test_a_fit_is_recovered_from_its_own_simulation(model):
    responses = ratings_for(model, respondents=600)
    truth = fit(responses, model)
    people = pd.concat([responses.covariates] * 4, ignore_index=True)
    again = fit(truth.simulate(people, np.random.default_rng(2)), model).estimates()
    labels = [column for column in ("kind", "group", "theta", "item", "term") if column in again]
    both = again.merge(truth.estimates(), on=labels).query("kind != 'difficulty' and se_x > 0")
    assert len(both) >= truth.parameters
    assert ((both["estimate_x"] - both["estimate_y"]).abs() < 4.5 * both["se_x"]).all()


@pytest.mark.parametrize(
    "tree",
    [bockenholt(k) for k in (3, 4, 6, 7)] + [linear(3).with_skip(), linear(2).with_speed(2, True)],
    ids=lambda tree: "-".join(tree.nodes),
)
def test_each_built_in_tree_recovers_its_parameters(tree):
    rng, nodes = np.random.default_rng(3), len(tree.nodes)
    sd, difficulty = np.linspace(0.9, 1.5, nodes), rng.normal(-0.4, 0.5, (10, nodes))
    responses = tree_responses(rng, tree, draw_thetas(rng, 1000, sd, 0.4), difficulty)
    table = fit(responses, Model(tree=tree)).estimates().query("kind != 'easiness'")
    truth = np.r_[sd, [0.4] * (nodes * (nodes - 1) // 2), difficulty.T.ravel()]
    assert (np.abs(table["estimate"] - truth) < 4 * table["se"]).all()
