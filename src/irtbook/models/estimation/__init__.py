"""Finding the estimates: starting values, maximising the likelihood, and checking the optimum."""
