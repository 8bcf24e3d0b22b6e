"""Small pieces that several analyses use."""
