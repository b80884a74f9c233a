"""Reflections, by Sotehr. See docs/flagships/reflections.md."""
