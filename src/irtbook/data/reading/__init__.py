"""Turning columns of text into respondents by items, with covariates and item properties."""
