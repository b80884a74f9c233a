"""Clues on single cells."""

from collections.abc import Iterable

from gridproof.errors import PuzzleError, quoted
from gridproof.logic import Bool, all_of
from gridproof.puzzle import Clue, Grid, Puzzle, Rule
from gridproof.puzzle.keys import Cells
from gridproof.puzzle.shapes import Badge, Shape


class Value(Clue, type="value"):
    """Each of these cells ends with this value."""

    cells: Cells
    value: int

    example = 'cells = "r1c1", value = 2'

    def encode(self, grid: Grid) -> Bool:
        return all_of(value == self.value for value in self.read(grid, self.cells))

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, f"={self.value}") for cell in self.cells]


class Marked(Rule, type="marked"):
    """These cells carry this mark. Another rule must place the mark."""

    cells: Cells
    mark: str

    example = 'cells = "r1c1", mark = "doubler"'
    example_beside = ('type = "doublers"',)

    def encode(self, grid: Grid) -> Bool:
        return all_of(grid.marked(self.mark, cell) for cell in self.cells)

    def validate(self, puzzle: Puzzle) -> None:
        require_mark(puzzle, self.mark)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, self.mark[0].upper()) for cell in self.cells]


def require_mark(puzzle: Puzzle, mark: str) -> None:
    if mark not in puzzle.marks:
        placed = ", ".join(puzzle.marks) or "none"
        raise PuzzleError(f"no rule places the mark {quoted(mark)}; this puzzle's marks: {placed}")
