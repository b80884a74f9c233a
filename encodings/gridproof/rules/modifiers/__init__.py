"""Rules that mark cells and change their values."""
