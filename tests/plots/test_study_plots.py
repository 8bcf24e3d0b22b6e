"""The figures of the built-in simulation studies."""

import numpy as np

from irtbook.course.definition.config import read_config
from irtbook.plots.studies import plot_recovery, plot_skips
from irtbook.studies import Simulation
from support import ROOT

COURSE = read_config(ROOT / "config/config.yaml")["simulations"]


def test_the_recovery_plot_marks_each_mean_error():
    simulation = Simulation.run(COURSE["recovery"] | {"respondents": 100}, 1, range(3))
    lines = {line.get_label(): line for line in plot_recovery(simulation).axes[-1].lines}
    summary = simulation.summary().dropna()
    for label, column in (("Mean", "mean"), ("One draw", "first")):
        assert np.allclose(lines[label].get_xdata(), summary[column] - summary["true"])


def test_the_skip_plot_has_every_replicate_however_far_off():
    simulation = Simulation.run(COURSE["skips_unrelated"] | {"respondents": 40}, 1, range(4))
    histograms = plot_skips(simulation).axes[-1].patches
    assert [patch.get_data().values.sum() for patch in histograms] == [4, 4, 4]
