"""Keys the answers by reversing ratings and marking multiple-choice items, and checks the key."""
