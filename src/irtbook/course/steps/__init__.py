"""The steps. Each is the function behind one of the workflow's rules."""
