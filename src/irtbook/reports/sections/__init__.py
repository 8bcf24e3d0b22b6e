"""The sections of the full report. Each is a dataclass with a verdict and the results behind it."""
