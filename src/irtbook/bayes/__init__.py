"""A Bayesian explanatory 2PL for binary responses, sampled with the No-U-Turn Sampler (NUTS).

`sample` checks the data (`observed`), builds the log posterior (`likelihood`, `hierarchy` and
`density`), runs the chains (`chains`) and checks them (`diagnostics`). It returns a `Posterior`.
"""

from irtbook.bayes.model import Model
from irtbook.bayes.posterior import Posterior
from irtbook.bayes.priors import Normal, Priors
from irtbook.bayes.sampling import sample

__all__ = ["Model", "Normal", "Posterior", "Priors", "sample"]
