"""Refuses a file in which items clearly have fewer categories than their declared scale."""

from collections.abc import Sequence
from pathlib import Path

from irtbook.core.coding import category_counts, shorter_scales
from irtbook.core.responses import Responses
from irtbook.data.settings.parsed import Settings
from irtbook.data.text import listing
from irtbook.errors import DataError


def check_scale(
    responses: Responses, items: Sequence[str], path: Path, settings: Settings
) -> list[str]:
    """Raises if some of these items use only part of their common scale, or returns notes.

    `irtbook.core.coding.shorter_scales` decides. An end of the scale that nobody used gives a note.
    """
    if not items:
        return []
    responses = responses.select(items) if len(items) < len(responses.items) else responses
    scale = responses.scale
    weights = responses.weights if responses.weighting == "frequency" else None
    counts = category_counts(responses.codes, scale.size, weights)
    shorter = {item: str(used) for item, used in shorter_scales(counts, items, scale).items()}
    if not shorter:
        unused = [f"{scale.values[end]:g}" for end in (0, -1) if not counts[:, end].any()]
        note = (
            f"Nobody answered {' or '.join(unused)} to any item. "
            f"Check that {settings.show('scale', str(scale))} is right."
        )
        return [note] * bool(unused)
    used_scales = " or ".join(dict.fromkeys(shorter.values()))
    if len(shorter) == len(items) and len(set(shorter.values())) == 1:
        subject, declare, confirm = (
            "Every item",
            settings.show("scale", used_scales),
            {"*": str(scale)},
        )
    else:
        subject, declare = listing(shorter), settings.show("item_scales", shorter)
        confirm = dict.fromkeys(shorter, str(scale))
    if scale.labels:
        declare = f"the labels that they have, in {settings.show('item_scales')}"
    verb = "has" if subject == "Every item" or len(shorter) == 1 else "have"
    confirmation = settings.show("item_scales", None if scale.labels else confirm)
    raise DataError(
        f"{path}: {subject} {verb} answers only on {used_scales}, with too many at the edge for "
        f"that to be chance on the scale {scale}. If fewer categories were offered, declare "
        f"{declare}. If all were, say so with {confirmation}."
    )
