"""Receipts: what a step used when it ran, so that a later build can tell whether it is stale."""
