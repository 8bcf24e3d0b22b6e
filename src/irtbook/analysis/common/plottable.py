"""The way from a result to its plot."""

from typing import TYPE_CHECKING, Any

import irtbook

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Plottable:
    def plot(self, *args: Any, **options: Any) -> "Figure":
        """Draw it; see `irtbook.plot`."""
        return irtbook.plot(self, *args, **options)
