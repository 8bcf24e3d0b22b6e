"""The steps. Each is the function that does the work of the Snakemake rule with the same name."""
