"""Questions asked of a puzzle."""
