import pytest

from irtbook.data.dataset import read
from irtbook.reports.candidates import Candidates, fit_candidates
from irtbook.reports.report import Report


@pytest.fixture
def report_on(tmp_path):
    """Make a file's report as a build does, from candidates that were saved and loaded."""

    def report_on(path, tree="bockenholt", model=None, **settings):
        keyed = read(path, **settings)
        fit_candidates(keyed, tree, model=model).save(tmp_path / "candidates.zip")
        candidates = Candidates.load(tmp_path / "candidates.zip")
        return Report(keyed, candidates), candidates

    return report_on
