"""Loops and paths that the solver finds, and the clues along them. See docs/layers.md."""
