"""Keying the answers: reversing ratings, marking multiple-choice items, and checking both."""
