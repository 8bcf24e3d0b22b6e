"""Combines the rendered pages into a site, and writes that site to its folder."""
