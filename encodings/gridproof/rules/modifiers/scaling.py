"""Modifiers whose marks change a cell's own value."""

from gridproof.logic import Bool, Int
from gridproof.puzzle import Grid, Modifier, Puzzle
from gridproof.rules.modifiers.placement import on_different_digits, once_in_each, require_square


class Scattered(Modifier):
    def encode(self, grid: Grid) -> Bool:
        return once_in_each(grid, self.mark) & on_different_digits(grid, self.mark)

    def validate(self, puzzle: Puzzle) -> None:
        require_square(puzzle)


class Doublers(Scattered, type="doublers"):
    """One cell in each row, column and region is worth twice its digit. Their digits all differ."""

    mark = "doubler"

    def worth(self, value: Int) -> Int:
        return 2 * value


class Negators(Scattered, type="negators"):
    """One cell in each row, column and region is worth minus its digit. Their digits all differ."""

    mark = "negator"

    def worth(self, value: Int) -> Int:
        return -value
