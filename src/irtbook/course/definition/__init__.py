"""A course as its files describe it: the config, the pages, and what each page loads."""
