"""Matplotlib figures of answers, fits, checks, posteriors and simulations, in one style."""
