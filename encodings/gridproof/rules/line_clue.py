"""What all line clues share."""

from collections.abc import Iterable, Sequence
from itertools import pairwise, product, starmap
from typing import ClassVar, TypeVar

from gridproof.errors import PuzzleError
from gridproof.logic import Bool, Int, all_of
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells
from gridproof.puzzle.look import Look
from gridproof.puzzle.shapes import Shape, Stroke

Item = TypeVar("Item")

PAIRWISE_LINES = (Look("line"), Look("forked line"), Look("forked line", "with gaps"))
"""A rule on neighbours alone means the same, however its lines branch."""


class LineClue(Clue):
    """A clue on the values along a line. A subclass gives `accepts` and a `look`."""

    cells: Cells
    loop: bool = False

    example = 'cells = "r1c1 r1c2 r1c3"'
    look: ClassVar[Stroke] = Stroke(())

    def accepts(self, values: list[Int]) -> Bool:
        """Whether the clue holds of these values, in order along the line."""
        raise NotImplementedError

    def encode(self, grid: Grid) -> Bool:
        return self.test_read(grid, self.cells, self.accepts)

    @property
    def empty_readings(self) -> tuple[str, ...]:
        """A loop is not closed up, since it might be left with a single cell."""
        return tuple(r for r in super().empty_readings if not (self.loop and r == "skipped"))

    def steps(self, items: Sequence[Item]) -> Iterable[tuple[Item, Item]]:
        """Each two neighbours along the line, and round a loop."""
        return pairwise([*items, items[0]] if self.loop else items)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield self.look._replace(cells=self.cells, loop=self.loop)

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield " ".join(map(str, self.read(grid, self.cells)))


class OpenLine(LineClue):
    """A line that is read from its ends."""

    def validate(self, puzzle: Puzzle) -> None:
        if self.loop:
            raise PuzzleError(f"a {self.type} line is read from its ends, so it cannot be a loop")


class Neighbourly(LineClue):
    """A line that tests each two neighbours. Read as digits, both of an s-cell's must pass."""

    counts_both_digits = True
    other_empty_readings = ("skipped", "exempt")

    def fit(self, a: Int, b: Int) -> Bool:
        """Whether `b` may come right after `a`."""
        raise NotImplementedError

    def encode(self, grid: Grid) -> Bool:
        if self.empty_ == "skipped" and grid.puzzle.no_digit_modifier:
            return self.test_read(
                grid, self.cells, lambda values: all_of(starmap(self.fit, pairwise(values)))
            )
        return all_of(
            self.is_exempt(grid, step) | self.fit(a, b)
            for step in self.steps(self.cells)
            for a, b in product(*(self.read_apart(grid, cell) for cell in step))
        )

    def plain_steps(self, solution: Solution) -> Iterable[tuple[int, int]]:
        """Each two numbers that stand side by side, for `holds`."""
        cells = [self.plain_shown(solution, cell) for cell in self.cells]
        if self.empty_ == "skipped":
            cells = [numbers for numbers in cells if numbers]
        return (pair for step in self.steps(cells) for pair in product(*step))
