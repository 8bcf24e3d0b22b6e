"""Compares a page's values with its ledger, and accepts them, for `irtbook accept`."""

from dataclasses import dataclass

from irtbook.course.definition.course import Course
from irtbook.course.definition.pages import Page
from irtbook.course.steps.pages import REVIEW_COPY, checked_page, execute
from irtbook.errors import PageError
from irtbook.quotes.review.check import CheckedPage
from irtbook.quotes.review.ledger import write_ledger


@dataclass(frozen=True)
class Review:
    """The comparison of one page's latest values with the reviewed values in its ledger."""

    page: Page
    checked: CheckedPage

    @property
    def has_changes(self) -> bool:
        comparison = self.checked.comparison
        is_outdated = comparison.dropped or comparison.recomputed or comparison.has_outdated_texts
        return bool(comparison.changes or is_outdated)

    def accept(self) -> None:
        """Write the changes to the ledger. Raise PageError unless the review copy shows them."""
        name, comparison = self.page.name, self.checked.comparison
        if not comparison.awaiting_review <= REVIEW_COPY.shown(name):
            raise PageError(
                f"The review copy does not show all these changes of {name}. Run "
                f"{_command(self.page)}, read {REVIEW_COPY.page(name)}, and then accept it."
            )
        write_ledger(self.page.ledger, comparison.accepted())
        REVIEW_COPY.remove([name])


def _command(page: Page) -> str:
    return "snakemake solutions" if page.private else "snakemake"


def review(course: Course, name: str) -> Review:
    """Return the review of a page. Raise PageError if its last run is stale or fails a check."""
    page, executed = course.page(name), execute.result(course, name)
    command = _command(page)
    if not executed.path.exists():
        raise PageError(f"{name} has not been run. Run {command} first.")
    if reason := executed.why_stale():
        raise PageError(
            f"{name} was run before the last change: {reason}. "
            f"Run {command}, and mend what it reports, before accepting it."
        )
    checked = checked_page(course, name)
    if checked.problems:
        raise PageError("\n".join([f"Mend {name} before accepting it:", *checked.problems]))
    return Review(page, checked)
