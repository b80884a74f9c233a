"""Shadings, regions and shapes that the solver finds, and clues on them. See docs/layers.md."""
