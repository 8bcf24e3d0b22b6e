"""Declares and parses a dataset's settings, which say how its file is read and keyed."""
