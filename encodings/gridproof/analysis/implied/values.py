"""A cell's digit limits its value, and its value limits its digit.

Sound where every modifier is local and cells hold one digit: a cell carries at most one mark, so
its value is its digit, or what one modifier makes of that digit.
"""

from gridproof.logic import TRUE, Bool, constant
from gridproof.logic.bools import Clauses
from gridproof.puzzle.unknowns import OpenGrid


def values_follow_digits(grid: OpenGrid) -> Bool:
    modifiers = grid.puzzle.modifiers
    if not modifiers or grid.puzzle.two_digit_modifier:
        return TRUE
    worths = {
        digit: {digit, *(modifier.worth(constant(digit)).low for modifier in modifiers)}
        for digit in grid.puzzle.digits
    }
    rows = []
    for cell in grid.values_read:
        digit, value = grid.digit(cell), grid.value(cell)
        rows += [[digit != d, *(value == v for v in worths[d])] for d in digit.values]
        rows += [
            [value != v, *(digit == d for d in worths if v in worths[d])] for v in value.values
        ]
    return Clauses(rows)
