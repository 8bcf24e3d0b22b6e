"""Classical analyses of the items' correlations, which need no fitted model."""
