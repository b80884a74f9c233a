"""Proofs of a verdict that others can check."""
