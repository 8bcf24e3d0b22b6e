"""Records what a step used when it ran, so that a later build can tell if its result is stale."""
