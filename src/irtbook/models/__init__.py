"""The estimator, which fits tree models and the other item response models to responses.

A fit passes through the subpackages in this order: `specification` (with `families`), `likelihood`,
`estimation`, `uncertainty`, `scoring` and `results`. The subpackage `crossed` takes the place of
the middle stages for models with random items.

A θ is a latent trait. Comments give an array's axes in order: "items by categories" means an array
with a row for each item and a column for each category.
"""

from irtbook.models.crossed.result import CrossedFit
from irtbook.models.fitting import fit
from irtbook.models.results.base import BaseFit
from irtbook.models.results.fit import Fit
from irtbook.models.results.group import Group
from irtbook.models.scoring.scores import Scores
from irtbook.models.specification.model import Model

__all__ = ["BaseFit", "CrossedFit", "Fit", "Group", "Model", "Scores", "fit"]
