"""Cells that hold two digits."""

from collections.abc import Mapping
from typing import Literal

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, all_of, any_of, if_else
from gridproof.puzzle import Grid, Modifier, Puzzle
from gridproof.rules.modifiers.placement import once_in_each, require_square


class Schrodinger(Modifier, type="schrodinger"):
    """One cell in each row, column and region, the s-cell, holds two different digits.

    There is one more digit than a row has cells. An s-cell is worth the sum of its digits.
    """

    value: Literal["sum"] = "sum"

    example_board = 'size = 4\ndigits = "0-4"'
    mark = "schrodinger"
    stage = 0
    two_digits = True

    def encode(self, grid: Grid) -> Bool:
        digits = grid.puzzle.digits
        rising = all_of(
            (grid.second_digit(cell) == digit).implies(grid.digit(cell) < digit)
            for cell in grid.board.cells
            for digit in digits[1:]
        )
        # A house as long as a row holds one more digit than it has cells, which is all of them.
        complete = all_of(
            any_of(grid.has(cell, digit) for cell in house)
            for house in grid.puzzle.houses
            if len(house) == grid.board.width
            for digit in digits
        )
        return rising & once_in_each(grid, self.mark) & complete

    def worth(self, value: Int) -> Int:
        return value

    def revalue(self, grid: Grid, values: Mapping[Cell, Int]) -> Mapping[Cell, Int]:
        return {
            cell: if_else(grid.has_two_digits(cell), value + grid.second_digit(cell), value)
            for cell, value in values.items()
        }

    @property
    def is_local(self) -> bool:
        return True

    def validate(self, puzzle: Puzzle) -> None:
        require_square(puzzle)
        size = puzzle.board.width
        if len(puzzle.digits) != size + 1:
            raise PuzzleError(
                f'it needs one more digit than a row has cells; write digits = "0-{size}"'
            )
