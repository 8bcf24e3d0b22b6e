"""Simulates data from item response models.

It shares no code with the estimator, so a mistake there cannot cancel out in a recovery test.
"""
