"""A base class that gives a result its `plot` method."""

from typing import TYPE_CHECKING, Any

import irtbook

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Plottable:
    def plot(self, *args: Any, **options: Any) -> "Figure":
        """Draw the result. The arguments are those of `irtbook.plot`."""
        return irtbook.plot(self, *args, **options)
