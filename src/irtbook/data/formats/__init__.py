"""Opens a file of any supported format as columns of text, and parses the cells of a column."""
