"""Reviewing pages' values against their ledgers, and accepting them."""

from dataclasses import dataclass

from irtbook.course.definition.course import Course
from irtbook.course.definition.pages import Page
from irtbook.course.steps.pages import checked_page, execute
from irtbook.errors import PageError
from irtbook.quotes.review.check import CheckedPage
from irtbook.quotes.review.ledger import write_ledger


@dataclass(frozen=True)
class Review:
    page: Page
    checked: CheckedPage

    @property
    def has_changes(self) -> bool:
        found = self.checked.comparison
        return bool(found.moved or found.drafts or found.dropped or found.recomputed)

    def accept(self) -> None:
        write_ledger(self.page.ledger, *self.checked.comparison.accepted())


def review(course: Course, name: str) -> Review:
    page, ran = course.page(name), execute.at(course, name)
    command = "snakemake solutions" if page.private else "snakemake"
    if not ran.path.exists():
        raise PageError(f"{name} has not been run. Run {command} first.")
    if reason := ran.why_stale():
        raise PageError(
            f"{name} was run before the last change: {reason}. "
            f"Run {command}, and mend what it reports, before accepting it."
        )
    checked = checked_page(course, name)
    if checked.problems:
        raise PageError("\n".join([f"Mend {name} before accepting it:", *checked.problems]))
    return Review(page, checked)
