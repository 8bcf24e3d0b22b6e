"""Runs a page's code, and records in the kernel what it quotes, claims and shows."""
