import pytest

from courses import SURVEY, Course, survey_csv

LESSON = """
    # The survey

    ```python
    import matplotlib.pyplot as plt
    from irtbook.lesson import claim, load, quote

    tree, one = load.fit("survey", "tree"), load.fit("survey", "tree_one_theta")
    quote(aic=tree.aic, score=load.heldout("survey", "graded").log_score)
    claim(better=tree.aic < one.aic)
    ```

    A 3 is the midpoint. [Three abilities fit better]{claim=better}. The AIC is {{ aic:,.0f }}.

    ```python
    #| label: fig-sds
    #| fig-cap: The spread, at a log score of {{ score:.2f }}.
    #| fig-alt: Three bars.
    plt.bar(tree.sd.index, tree.sd)
    ```
"""


@pytest.fixture(scope="session")
def reviewed_original(tmp_path_factory):
    root = tmp_path_factory.mktemp("courses") / "mon cours d'été"
    course = Course.create(root, {"datasets": {"survey": SURVEY}}, lesson=LESSON, about="# About")
    course.write("survey.csv", survey_csv())
    course.build()
    assert course.accept().code == 0
    course.build()
    return course


@pytest.fixture
def reviewed(reviewed_original, tmp_path):
    """A small course, built and accepted, in a folder with spaces and accents."""
    return reviewed_original.copy(tmp_path / "l'autre été")


@pytest.fixture
def here(reviewed, monkeypatch):
    """The reviewed course, with its folder as the working directory."""
    monkeypatch.chdir(reviewed.root)
    return reviewed
