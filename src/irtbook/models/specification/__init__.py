"""The specification of a model: its settings, their meaning for given items, and its parameters."""
