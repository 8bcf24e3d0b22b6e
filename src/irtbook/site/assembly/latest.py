"""A cache for the preview, which assembles the site on every save with one page changed."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

Result = TypeVar("Result")


def latest_by_page(function: Callable[..., Result]) -> Callable[..., Result]:
    """Keep one result for each first argument, a page's name, so that memory does not grow."""
    kept: dict[str, tuple[tuple[Any, ...], Result]] = {}

    @wraps(function)
    def remembering(name: str, *arguments: Any) -> Result:
        is_kept = name in kept and kept[name][0] == arguments
        # The new arguments are kept either way, as a page is quickest compared with itself.
        kept[name] = arguments, kept[name][1] if is_kept else function(name, *arguments)
        return kept[name][1]

    return remembering
