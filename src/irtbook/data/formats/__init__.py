"""Opening a file of any supported format as columns of text."""
