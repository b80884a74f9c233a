"""Formulas worked out on a filled grid, in plain numbers, lists and sets."""
