"""Reads what a course consists of: its config, its pages, and the results that each page loads."""
