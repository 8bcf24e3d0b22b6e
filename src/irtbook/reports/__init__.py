"""Computes what the reports show: their fitted models, judgements, tables and figures.

The reports' sentences are in the notebooks named *-report.md, which quote these values.
"""
