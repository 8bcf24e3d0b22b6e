"""The sections of the full report. Each gives its notebook values to quote and tables to show."""
