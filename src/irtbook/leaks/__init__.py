"""Looks for the ids and free text of a private table in files that are about to be published."""
