"""Refusing a file whose answers plainly stop short of the scale that was declared."""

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
    """Raise if some of these items, declared alike, have fewer categories; else return notes."""
    if not items:
        return []
    responses = responses.select(items) if len(items) < len(responses.items) else responses
    scale = responses.scale
    weights = responses.weights if responses.weighting == "frequency" else None
    counts = category_counts(responses.codes, scale.size, weights)
    shorter = {item: str(own) for item, own in shorter_scales(counts, items, scale).items()}
    if not shorter:
        unused = [f"{scale.values[end]:g}" for end in (0, -1) if not counts[:, end].any()]
        note = (
            f"Nobody answered {' or '.join(unused)} to any item. "
            f"Check that {settings.say('scale', str(scale))} is right."
        )
        return [note] * bool(unused)
    seen = " or ".join(dict.fromkeys(shorter.values()))
    if len(shorter) == len(items) and len(set(shorter.values())) == 1:
        who, declare, confirm = "Every item", settings.say("scale", seen), {"*": str(scale)}
    else:
        who, declare = listing(shorter), settings.say("item_scales", shorter)
        confirm = dict.fromkeys(shorter, str(scale))
    if scale.labels:
        declare = f"the labels that they have, in {settings.say('item_scales')}"
    verb = "has" if who == "Every item" or len(shorter) == 1 else "have"
    really = settings.say("item_scales", None if scale.labels else confirm)
    raise DataError(
        f"{path}: {who} {verb} answers only on {seen}, with too many at the edge for that to be "
        f"chance on the scale {scale}. If fewer categories were offered, declare {declare}. If all "
        f"were, say so with {really}."
    )
