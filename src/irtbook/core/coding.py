"""Converts answers to category codes, and detects items with fewer categories than declared.

A code is an answer's position on its scale, counted from 0: on the scale 1-5, a 3 has code 2.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from irtbook.core.scales import Scale
from irtbook.errors import DataError

MISSING = -1
ScaleOrRange = Scale | tuple[float, float]
_FALSE_ALARMS = 1e-3  # The false-alarm rate that `_truncated_above` allows for a whole table.


def scales_of(
    scale: ScaleOrRange | Mapping[str, ScaleOrRange], items: Sequence[str]
) -> list[Scale]:
    """Returns each item's `Scale`, given one scale for all items or a mapping by item."""
    by_item = scale if isinstance(scale, Mapping) else dict.fromkeys(items, scale)
    by_item = {str(item): ends for item, ends in by_item.items()}
    if absent := [item for item in items if item not in by_item]:
        raise DataError(f"Item {absent[0]} has no scale. Give one for every item.")
    given = (by_item[item] for item in items)
    return [ends if isinstance(ends, Scale) else Scale(*ends) for ends in given]


def codes_on(column: NDArray[Any], scale: Scale, item: str, ids: Any) -> NDArray[np.int8]:
    """Returns the codes of one item's answers, or raises if an answer is not on the scale.

    NaN and None become `MISSING`. `item` and `ids` are only used in the error message.
    """
    numbers = as_numbers(column)
    steps = (numbers - scale.low) / scale.step
    on_scale = (np.abs(steps - steps.round()) < 1e-6) & (steps > -0.5) & (steps < scale.size - 0.5)
    for row in np.flatnonzero(~on_scale & (column == column)):
        if column[row] is not None:
            raise DataError(
                f"Item {item} has the answer {column[row]} (id {ids[row]}), which is not on the "
                f"scale {scale}. Correct the scale, or set such answers to NaN."
            )
    return np.where(on_scale, steps.round(), MISSING).astype(np.int8)


def as_numbers(column: NDArray[Any]) -> NDArray[np.float64]:
    """Returns the column as floats, with NaN for each value that is not a number."""
    if column.dtype.kind in "biuf":
        return column.astype(float)
    return np.array(
        [x if isinstance(x, int | float | np.number) else np.nan for x in column], float
    )


def category_counts(
    codes: NDArray[np.int8], size: int, weights: NDArray[np.float64] | None = None
) -> NDArray[np.float64]:
    """Returns the weighted number of answers in each category, shaped (items, `size`)."""
    return np.array([np.bincount(column + 1, weights, size + 1)[1:] for column in codes.T])


def shorter_scales(
    counts: NDArray[np.float64], items: Sequence[str], scale: Scale
) -> dict[str, Scale]:
    """Returns the items that clearly use only part of the scale, each with the part that it uses.

    Such an item probably offered fewer categories than were declared. This matters: if a 1-4 item
    is declared as 1-5, a tree treats its 3 as the midpoint, and reversing it turns 1-4 into 5-2.
    """
    below, above, shorter = _truncated_above(counts[:, ::-1]), _truncated_above(counts), {}
    for position in np.flatnonzero(below | above).tolist():
        used = np.flatnonzero(counts[position])
        first, last = used[0] * below[position], used[-1] if above[position] else -1
        shorter[items[position]] = Scale(scale.values[first], scale.values[last], None, scale.step)
    return shorter


def refuse_shorter_scales(codes: NDArray[np.int8], items: Sequence[str], scale: Scale) -> None:
    """Raises a `DataError` if some items clearly have fewer categories than `scale`."""
    if shorter := shorter_scales(category_counts(codes, scale.size), items, scale):
        item, used = next(iter(shorter.items()))
        others = f", and {len(shorter) - 1:,} more fall short" * (len(shorter) > 1)
        raise DataError(
            f"The answers stop short of the scale {scale}, with too many at the edge for that to "
            f"be chance: {item} has answers only on {used}{others}. Give the scale that "
            f"was offered for every item, as in {{{item!r}: ({used.low:g}, {used.high:g}), …}}."
        )


def _truncated_above(counts: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Returns, for each item, whether its unused top categories are too unlikely to be chance.

    Suppose that an item's highest used category has n answers. If higher categories had been
    offered, we would expect about n · rate answers in them, and the probability of seeing none is
    (1 + rate)^−n. The rate is deliberately low. It is the smallest of 0.25, a quarter of the ratio
    of the item's last two counts, and half of the median rate among items that do go higher.
    """
    size = counts.shape[1]
    highest = size - 1 - (counts[:, ::-1] > 0).argmax(axis=1)
    varies = (counts > 0).sum(axis=1) > 1
    short = np.zeros(len(counts), bool)
    for edge in set(highest[varies].tolist()) - {size - 1}:
        ending_here = varies & (highest == edge)
        at_edge, below_edge = counts[ending_here, edge], counts[ending_here, edge - 1]
        longer = counts[varies & (highest > edge)]
        rate = np.minimum(at_edge / np.maximum(below_edge, 1) / 4, 0.25)
        if len(longer):
            rate_beyond = longer[:, edge + 1 :].sum(axis=1) / np.maximum(longer[:, edge], 1)
            rate = np.minimum(rate, np.median(rate_beyond) / 2)
        evidence = at_edge * np.log1p(rate)  # This is −log P(no answer above the edge).
        # Among many items, some end early by chance. So an item adds to the total evidence only if
        # it has some evidence by itself.
        suspect = evidence > (3 if len(longer) else 0)
        if evidence[suspect].sum() > -np.log(_FALSE_ALARMS / len(counts)):
            short[np.flatnonzero(ending_here)[suspect]] = True
    return short
