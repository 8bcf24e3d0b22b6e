"""Checks of how well a model fits: as a whole, by item, by pair of items and by person."""
