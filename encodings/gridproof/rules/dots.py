"""Clues on an edge or a corner."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from gridproof.logic import Bool, all_of, at_least, related
from gridproof.puzzle import Clue, Grid, Puzzle
from gridproof.puzzle.keys import Cells, Length, Pair
from gridproof.puzzle.shapes import Dot, Shape


class Kropki(Clue, type="kropki"):
    """On a white dot two values differ by 1. On a black dot one is twice the other."""

    cells: Pair
    dot: Literal["white", "black"] = "white"

    example = 'cells = "r1c1 r1c2", dot = "black"'

    def encode(self, grid: Grid) -> Bool:
        a, b = self.read(grid, self.cells)
        if self.dot == "white":
            return abs(a - b) == 1
        return related(a, b, lambda x, y: x == 2 * y or y == 2 * x)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Dot(self.cells, fill=self.dot)


class Quadruple(Clue, type="quadruple"):
    """The numbers in `contains` are among the cells' values, repeats counting."""

    cells: Cells
    contains: Annotated[tuple[int, ...], Length(1)]

    example = 'cells = "r1c2 r1c3 r2c2 r2c3", contains = [1, 1]'

    def encode(self, grid: Grid) -> Bool:
        values = self.read(grid, self.cells)
        return all_of(
            at_least(times, (value == wanted for value in values))
            for wanted, times in Counter(self.contains).items()
        )

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        joint = "" if all(0 <= number <= 9 for number in self.contains) else ","
        yield Dot(self.cells, joint.join(map(str, self.contains)))
