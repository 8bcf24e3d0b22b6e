"""What to fit: a model's settings, laid over the items and turned into free parameters."""
