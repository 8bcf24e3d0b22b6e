"""Checks that an analysis was given the right kind of object."""

from irtbook.core.responses import Responses
from irtbook.errors import DataError
from irtbook.models import BaseFit


def responses_of(data: object) -> Responses:
    """Return the `Responses` given, or those inside a fit, pseudo-items or the result of `read`."""
    responses = getattr(data, "responses", data)
    if isinstance(data, BaseFit) and responses is None:
        raise DataError(
            "A saved fit holds no answers. Give the responses too, as in fit.check(responses)."
        )
    if not isinstance(responses, Responses):
        raise DataError(
            f"This takes Responses, not a {type(data).__name__}. Make them with irtbook.read, or "
            "with Responses.from_frame(frame, scale=(1, 5))."
        )
    return responses


def check_is_fit(fit: object) -> None:
    if not isinstance(fit, BaseFit):
        raise DataError(
            f"This takes a fit, not a {type(fit).__name__}. Make one first, as in "
            "irtbook.fit(responses, 'graded')."
        )
