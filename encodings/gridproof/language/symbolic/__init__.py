"""Formulas turned into logic, for a grid whose cells are not yet known."""
