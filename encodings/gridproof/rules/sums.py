"""Clues that add values up."""

from collections.abc import Iterable, Sequence

from gridproof.board import Cell
from gridproof.logic import TRUE, Bool, Int, total
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells
from gridproof.puzzle.shapes import Cage, Dot, Shape, Stroke


def addition(numbers: Sequence[Int]) -> str:
    """Known numbers and their total, as a setter would write them."""
    return f"{' + '.join(map(str, numbers)) or '0'} = {total(numbers)}"


class Killer(Clue, type="killer"):
    """The cage's digits differ, and its values add up to `sum`, which may be left out."""

    cells: Cells
    sum: int | None = None

    example = 'cells = "r1c1 r1c2 r2c2", sum = 7'

    def encode(self, grid: Grid) -> Bool:
        adds_up = TRUE if self.sum is None else total(self.read(grid, self.cells)) == self.sum
        return grid.differ(self.cells) & adds_up

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Cage(self.cells, "" if self.sum is None else str(self.sum))

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield addition(self.read(grid, self.cells))


class Sum(Clue, type="sum"):
    """The values add up to `sum`. Digits may repeat. An X or a V is this."""

    cells: Cells
    sum: int

    example = 'cells = "r1c1 r1c2", sum = 5'

    def encode(self, grid: Grid) -> Bool:
        return total(self.read(grid, self.cells)) == self.sum

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        numeral = {5: "V", 10: "X"}.get(self.sum)
        if numeral and tuple(sorted(self.cells)) in puzzle.board.edges:
            yield Dot(self.cells, numeral, "none")
        else:
            yield Cage(self.cells, f"Σ{self.sum}")

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield addition(self.read(grid, self.cells))


class Arrow(Clue, type="arrow"):
    """The values on `cells` add up to the value in the circle."""

    circle: Cell
    cells: Cells

    example = 'circle = "r1c1", cells = "r1c2 r2c3"'

    def encode(self, grid: Grid) -> Bool:
        circle, *shaft = self.read(grid, (self.circle, *self.cells))
        return total(shaft) == circle

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Stroke((self.circle, *self.cells), start="circle", end="arrow")

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        circle, *shaft = self.read(grid, (self.circle, *self.cells))
        yield f"{addition(shaft)}, and the circle is {circle}"
