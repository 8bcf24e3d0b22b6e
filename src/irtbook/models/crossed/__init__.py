"""Rasch models and trees fitted by Laplace's approximation, with fixed or random items.

Random items are crossed with persons, so the likelihood is not a product over respondents and the
quadrature in `likelihood` cannot be used.
"""
