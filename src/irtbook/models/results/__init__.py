"""What `fit` returns: its tables of estimates, its summary and its file."""
