"""What the plots draw, and that their text is large enough to read on a phone."""

import re
from io import StringIO

import numpy as np
import pytest
from irt_support import binary, ratings
from matplotlib import rc_context

import irtbook
from irtbook import Scale, fit
from irtbook.errors import ConfigError
from irtbook.plots.style import STYLE

HOSTILE = r"$\broken$"
DATA = ratings(1, 500, 5, missing=0.05)
DATA.codes[:, 1] = DATA.codes[:, 1].clip(max=3)
DATA = DATA.replace(
    items=(HOSTILE, *DATA.items[1:]), scales=[Scale(1, 5), Scale(1, 4), *[Scale(1, 5)] * 3]
)


@pytest.fixture(scope="module")
def graded():
    return fit(DATA, "graded", groups="group")


@pytest.mark.parametrize(
    "style", [{"svg.fonttype": "none"}, pytest.param(STYLE, marks=pytest.mark.slow)]
)
def test_names_stay_text_and_no_text_is_under_ten_points(graded, style):
    checks, scan = graded.check(), irtbook.dif(graded, purify=False)
    with rc_context(style):
        figures = [
            *(graded.plot(kind) for kind in ("wright_map", "item_curves", "item_information")),
            *(checks.plot(kind) for kind in ("s_x2", "infit_outfit")),
            *(result.plot() for result in (checks.q3, checks.overall, scan)),
            checks.plot("item_fit", HOSTILE),
            scan.plot("curves", HOSTILE),
            scan.freed[HOSTILE].plot("estimates", "slope"),
            irtbook.plot_answer_shares(DATA),
        ]
        nameless = [checks.person_fit.plot(), irtbook.parallel_analysis(DATA).plot()]
        for figure in figures + nameless:
            figure.savefig(svg := StringIO(), format="svg")
            assert (HOSTILE in svg.getvalue()) == (figure in figures)
            assert min(map(float, re.findall(r"font-size: ([\d.]+)px", svg.getvalue()))) >= 10


def test_a_wright_map_has_each_groups_density_over_every_threshold(graded):
    people, items = graded.plot("wright_map").axes
    for curve, name in zip(people.lines, graded.groups, strict=True):
        peak = curve.get_xdata()[curve.get_ydata().argmax()]
        assert peak == pytest.approx(graded.group(name).mean.item(), abs=0.03)
    drawn = np.concatenate([line.get_xdata() for line in items.lines])
    np.testing.assert_allclose(np.sort(drawn), np.sort(graded.item_parameters["difficulty"]))


def test_a_wright_map_spreads_the_people_as_their_covariates_do():
    data = DATA.replace(covariates={"x": np.nan_to_num(DATA.values[:, 0], nan=3)})
    result = fit(data.select(data.items[1:]), formula="x")
    (curve,) = result.plot("wright_map", "direction").axes[0].lines
    explained = result.coefficients.loc["x", "direction"] * data.covariate("x").std()
    variance = np.cov(curve.get_xdata(), aweights=curve.get_ydata())
    assert variance == pytest.approx(result.sd["direction"] ** 2 + explained**2, rel=0.04)


def test_a_long_test_shows_its_worst_items():
    data = binary(ratings(2, 300, 60))
    data.codes[:, 50] = np.random.default_rng(2).permutation(data.codes[:, 50])
    result = fit(data, "rasch")
    (axes,) = result.check().plot("infit_outfit").axes
    names = [label.get_text() for label in axes.get_yticklabels()]
    assert (len(names), "Q51" in names, "of 60" in axes.get_ylabel()) == (40, True, True)
    assert sum(bar.get_height() for bar in result.plot("wright_map").axes[1].patches) == 60


def test_curves_and_shares_follow_each_items_own_scale_and_the_weights(graded):
    curves = irtbook.category_curves(graded, [0.0]).groupby("item")["category"].max()
    assert (curves["Q2"], curves["Q3"]) == (4, 5)
    assert irtbook.total_curve(graded, [100.0])["value"].item() == pytest.approx(24)
    counted = DATA.weighted("count", "frequency")
    (axes,) = irtbook.plot_answer_shares(counted).axes
    widths = [bar.get_width() for bar in axes.patches if round(bar.get_center()[1]) == 1]
    counts = np.bincount(DATA.codes[:, 1] + 1, counted.weights)[1:]
    assert widths == pytest.approx(counts / counts.sum())


def test_an_unknown_plot_name_gets_a_suggestion(graded):
    with pytest.raises(ConfigError, match="Did you mean 'wright_map'"):
        graded.plot("wrightmap")
    with pytest.raises(ConfigError, match=r"fit\.check\(\)\.plot\('q3'\)"):
        graded.plot("q3")


@pytest.mark.parametrize("family", ["rasch", "2pl", "3pl"])
def test_a_wright_map_of_right_or_wrong_items_has_one_mark_for_each(family):
    result = fit(binary(ratings(3, 400, 6)), family)
    items = result.plot("wright_map").axes[1]
    drawn = np.concatenate([line.get_xdata() for line in items.lines])
    np.testing.assert_allclose(drawn, result.item_parameters["difficulty"])
    assert items.get_legend() is None
