"""Turns columns of text into a table of responses, with covariates and item properties."""
