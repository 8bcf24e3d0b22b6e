"""The diagram of a tree."""

import pytest

from irtbook.core.responses import Scale
from irtbook.core.trees import Tree, bockenholt, linear
from irtbook.errors import ConfigError
from irtbook.plots.trees import plot_tree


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
