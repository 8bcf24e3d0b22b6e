"""The fitted model that `fit` returns, with its tables of estimates, its summary and its file."""
