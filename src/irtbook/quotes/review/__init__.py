"""Compares what a page shows with its ledger, which holds what its author has reviewed."""
