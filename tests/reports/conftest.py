import pytest

from irtbook.data.dataset import read
from irtbook.quotes.notebooks.document import Document
from irtbook.quotes.notebooks.notebook import read_notebook
from irtbook.quotes.recording.tables import as_value
from irtbook.reports.candidates import Candidates, fit_candidates
from irtbook.reports.report import Report
from support import ROOT


@pytest.fixture(scope="session")
def prose_of():
    """Return the paragraphs of a report's page as text, without running the notebook."""
    values = {}
    document = Document(read_notebook(ROOT / "notebooks/full-report.md", "full-report.md"), values)

    def prose_of(report):
        values.clear()
        quoted = {"title": "", "description": "", "some_curves": False} | report.quoted()
        values.update({name: as_value(name, value) for name, value in quoted.items()})
        text = "\n".join(document.text(node) for node in document.walk() if node.kind == "p")
        assert "{{" not in text  # A sentence that is shown has all its values.
        return text

    return prose_of


@pytest.fixture
def report_on(tmp_path, prose_of):
    """Make a file's report as a build does, from candidates that were saved and loaded."""

    def report_on(path, tree="bockenholt", model=None, **settings):
        keyed = read(path, **settings)
        fit_candidates(keyed, tree, model=model).save(tmp_path / "candidates.zip")
        candidates = Candidates.load(tmp_path / "candidates.zip")
        prose_of(report := Report(keyed, candidates))
        return report, candidates

    return report_on
