"""What a fitted model implies about the answers. Every check of fit compares this with the data."""
