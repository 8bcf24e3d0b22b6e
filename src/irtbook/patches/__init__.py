"""Patches of Python and NumPy, through which a build watches and seeds an author's code."""
