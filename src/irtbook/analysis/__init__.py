"""Analyses of responses and of fitted models.

The modules at this level are the ones that notebooks import. `compare`, `heldout`, `imv`,
`item_fit` and `replicate` work with fits; `draws`, `origin`, `population` and `predictive`
summarise a Bayesian posterior; `curves` takes either; and `sum_scores` analyses simple counts. The
subpackages hold the checks of fit, the classical analyses and the tests of fairness.
"""
