"""The reasons why a check cannot be judged, as data that a report can put into its own words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Reason:
    """Why a check has no result.

    Attributes:
        code: A short name for programs, such as "selective_missingness".
        sentence: The reason as a whole sentence for a reader.
    """

    code: str
    sentence: str

    def __str__(self) -> str:
        return self.sentence


SELECTIVE_MISSINGNESS = Reason(
    "selective_missingness",
    "Which items people answered depends on their other answers, as in an adaptive or multistage "
    "test, and that alone would look like misfit or like further dimensions.",
)
TOO_FEW_ITEMS = Reason(
    "too_few_items", "There are too few items for this test: it has no degrees of freedom."
)
TOO_FEW_ANSWERS = Reason(
    "too_few_answers", "There are too few people or items to test an item's fit."
)
TOO_MANY_ITEMS = Reason("too_many_items", "There are too many items for a test of the whole model.")
TOO_MUCH_WORK = Reason(
    "too_much_work",
    "People answered too many different sets of items, or had too many different covariates, for "
    "this check to be computed.",
)
TOO_FEW_CLUSTERS = Reason(
    "too_few_clusters", "The sample has too few clusters to tell misfit from chance."
)
MERGED_CATEGORIES = Reason(
    "merged_categories", "This tree merges categories, so their shares have no expected values."
)
SIMULATION_FAILED = Reason(
    "simulation_failed",
    "The model could not be fitted to most samples simulated from it, so it is not known what "
    "chance alone would give.",
)
