"""Numerical integration and optimisation on plain arrays.

In an array that has one entry for each respondent, respondents run along the last axis.
"""
