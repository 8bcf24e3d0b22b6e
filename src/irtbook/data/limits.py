"""The limits on the size of a dataset. docs/data.md states them for users."""

from irtbook.errors import DataError

MAX_BYTES = 4_000_000_000
MAX_RESPONDENTS = 2_000_000
MAX_ITEMS = 1_000
MAX_CELLS = 1_000_000_000  # This limits respondents × items.


def refuse_beyond(where: object, count: int, limit: int, unit: str) -> None:
    """Raises a `DataError` that names `where` if `count` exceeds `limit`."""
    if count > limit:
        raise DataError(
            f"{where} has at least {count:,} {unit}, and the limit is {limit:,}. "
            "Split it, or use a part."
        )
