"""Rules written in the puzzle file. See docs/formulas.md.

A formula is parsed once. `symbolic` turns it into logic, and `plain` works it out on a filled grid.
They share the parser and the table of names, and no arithmetic.
"""
