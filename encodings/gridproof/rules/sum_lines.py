"""Lines whose parts have equal sums."""

from collections.abc import Iterable

from gridproof.board import Cell
from gridproof.logic import Bool, Int, all_equal, total
from gridproof.puzzle import Grid, Solution
from gridproof.puzzle.shapes import Stroke
from gridproof.rules.line import LineClue
from gridproof.rules.sums import addition


class Zipper(LineClue, type="zipper"):
    """Values equally far from the middle have one sum: the middle cell's, if there is one."""

    look = Stroke((), "pink")
    needs_ends = True

    def accepts(self, values: list[Int]) -> Bool:
        half, has_middle = divmod(len(values), 2)
        sums = [values[k] + values[-1 - k] for k in range(half)]
        return all_equal([values[half], *sums] if has_middle else sums)


class RegionSum(LineClue, type="region-sum"):
    """Region borders cut the line into pieces of equal sum."""

    look = Stroke((), "blue")

    def encode(self, grid: Grid) -> Bool:
        return all_equal([total(self.read(grid, piece)) for piece in self._pieces(grid)])

    def _pieces(self, grid: Grid) -> list[list[Cell]]:
        pieces = [[self.cells[0]]]
        for cell in self.cells[1:]:
            if not grid.same_region(pieces[-1][-1], cell):
                pieces.append([])
            pieces[-1].append(cell)
        if self.loop and len(pieces) > 1 and grid.same_region(self.cells[-1], self.cells[0]):
            pieces[0] += pieces.pop()
        return pieces

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        return [addition(self.read(grid, piece)) for piece in self._pieces(grid)]
