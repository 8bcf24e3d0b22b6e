"""The errors that are meant for users. Each message gives the cause and the remedy."""

from collections.abc import Iterable
from difflib import get_close_matches


class IrtbookError(Exception):
    """The base class of errors that the command line and workflow show without a traceback."""


class ConfigError(IrtbookError):
    """A setting is missing, unknown or contradictory."""


class DataError(IrtbookError):
    """A file or a table of responses cannot be used as it is."""


class ModelError(IrtbookError):
    """A model cannot be built, identified or compared as asked."""


class ConvergenceError(ModelError):
    """An optimiser or a sampler did not reach a result that can be trusted."""


class PageError(IrtbookError):
    """A notebook does not run, or its prose fails a check."""


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Returns " Did you mean 'x'?" for the closest known word, or "" if none is close."""
    by_lower_case = {candidate.lower(): candidate for candidate in known}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1)
    return f" Did you mean '{by_lower_case[nearest[0]]}'?" if nearest else ""
