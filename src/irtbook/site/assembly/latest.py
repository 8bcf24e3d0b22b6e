"""A cache for the preview, which assembles the whole site again whenever one page is saved."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

Result = TypeVar("Result")


def latest_by_page(function: Callable[..., Result]) -> Callable[..., Result]:
    """Cache the latest result for each page, whose name is the function's first argument.

    Older results for the same page are dropped, so memory does not grow during a long preview.
    """
    cache: dict[str, tuple[tuple[Any, ...], Result]] = {}

    @wraps(function)
    def cached(name: str, *arguments: Any) -> Result:
        is_cached = name in cache and cache[name][0] == arguments
        # Store the new arguments even if they equal the old ones. The next call may pass the same
        # objects, and Python compares a long string with itself at once.
        cache[name] = arguments, cache[name][1] if is_cached else function(name, *arguments)
        return cache[name][1]

    return cached
