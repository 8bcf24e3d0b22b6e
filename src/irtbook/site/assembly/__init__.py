"""Putting the rendered pages together as a site, with navigation, search and assets."""
