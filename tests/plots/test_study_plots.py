import numpy as np
import pytest
import yaml

from irtbook.core.responses import Scale
from irtbook.core.trees import Tree, bockenholt, linear
from irtbook.course.definition.config import checked_config, read_config
from irtbook.errors import ConfigError
from irtbook.plots.studies import plot_recovery, plot_skips
from irtbook.plots.trees import plot_tree
from irtbook.studies import Simulation
from manual import blocks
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


@pytest.mark.parametrize(
    ("tree", "scale", "leaves"),
    [
        (bockenholt(5), None, ["1", "2", "4", "5", "3"]),
        (linear(4), Scale(0, 3), ["0", "1", "2", "3"]),
        (Tree.from_map({"high": [0, 0, 1]}).with_skip(), None, ["1\n2", "3", "skipped"]),
        (linear(2), Scale(0, 1, ("no", "yes")), ["no", "yes"]),
    ],
)
def test_a_tree_has_a_leaf_for_each_path(tree, scale, leaves):
    labels = sorted(plot_tree(tree, scale=scale).axes[0].texts, key=lambda t: t.get_position())
    square = [t for t in labels if type(t.get_bbox_patch().get_boxstyle()).__name__ == "Square"]
    assert [label.get_text() for label in square] == leaves


def test_a_path_that_the_tree_lacks_is_refused():
    with pytest.raises(ConfigError, match=r"no response 6. It has 1, 2, 3, 4, 5"):
        plot_tree(bockenholt(5), 6)


def test_the_manuals_example_runs(capsys):
    exec(blocks("simulations.md", "python")["From Python"][0], {})
    assert "heavy_error" in capsys.readouterr().out


def test_the_manuals_entries_are_valid_designs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "studies").mkdir()
    (own,) = blocks("simulations.md", "python")["A study of your own"]
    (tmp_path / "studies/power.py").write_text(own)
    for (text,) in blocks("simulations.md", "yaml").values():
        for entry in checked_config(yaml.safe_load(text))["simulations"].values():
            design = {key: entry[key] for key in entry.keys() - {"replicates", "batch"}}
            assert Simulation.run(design, 1, [0]).failures.empty
