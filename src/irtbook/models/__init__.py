"""The estimator: one marginal likelihood, with tree models and their rivals defined on top."""

from irtbook.models.crossed.result import CrossedFit
from irtbook.models.fitting import fit
from irtbook.models.results.fit import Fit
from irtbook.models.results.group import Group
from irtbook.models.scoring.scores import Scores
from irtbook.models.specification.model import Model

__all__ = ["CrossedFit", "Fit", "Group", "Model", "Scores", "fit"]
