"""For courses on encodings. notebooks/README.md is the reference."""

from gridproof.teaching.exercises import Outcome, check, grids, picture

__all__ = ["Outcome", "check", "grids", "picture"]
