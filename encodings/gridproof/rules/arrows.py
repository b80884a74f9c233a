"""Arrows: the values along a shaft make the value at its base."""

from collections.abc import Iterable
from functools import reduce
from math import prod
from operator import mul
from typing import Annotated

from gridproof.board import Cell
from gridproof.logic import Bool, Int, total
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells, Length
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import ANY_COLOUR, Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Cage, Shape, Stroke
from gridproof.rules.line_clue import OpenLine
from gridproof.rules.sums import addition

_ARROW_WORDS = (
    "arrow circle bulb pill joined shaft start end other out multiple separately "
    "leftright mayrepeat $line"
)


def nearest(cells: Iterable[Cell], to: Cell) -> Cell:
    """The first of the cells that are the fewest steps from `to`."""
    return min(cells, key=lambda cell: abs(cell.row - to.row) + abs(cell.column - to.column))


def _convention(foot: str) -> Convention:
    """Setters state an arrow in the same words, whatever is at its foot."""
    return Convention(
        forms=(Look("arrow", foot),),
        usual=(Look("arrow", foot, colour=ANY_COLOUR),),
        name="arrow( sum)?",
        says=(
            "arrow~((line|shaft|mayrepeat)~)*sum|sumof~((joined|shaft)~)?(arrow|line)",
            "circle|bulb|pill",
        ),
        words=f"sum sumof {_ARROW_WORDS}",
        unless="(circle|pill)~sum to|sumof~(circle|pill)|circle (appear|be) in arrow",
        remarks="mayrepeat|leftright|separately",
    )


class Arrow(Clue, type="arrow"):
    """The values on `cells` add up to the value in the circle."""

    circle: Cell
    cells: Cells

    example = 'circle = "r1c1", cells = "r1c2 r2c3"'
    counts_both_digits = True
    profile = Profile(
        "Lines and arrows",
        "The {v}s along a {look} add up to the {v} in its circle.",
        title_word="arrow",
        conventions=(_convention("from a circle"),),
    )

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return [cell for cell in cells if cell == self.circle]

    def encode(self, grid: Grid) -> Bool:
        circle, *shaft = self.read(grid, (self.circle, *self.cells))
        return total(shaft) == circle

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return sum(self.read_plain(solution, self.cells)) == self.plain_number(
            solution, self.circle
        )

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Stroke((self.circle, *self.cells), start="circle", end="arrow")

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        circle, *shaft = self.read(grid, (self.circle, *self.cells))
        yield f"{addition(shaft)}, and the circle is {circle}"


class PillArrow(Clue, type="pill-arrow"):
    """The values on `cells` add up to the number in the pill, whose cells are tens, then units.

    A longer pill starts with hundreds. A value above 9 carries, as it would in an addition.
    """

    pill: Annotated[tuple[Cell, ...], Length(1, 6)]
    cells: Cells

    example = 'pill = "r1c1 r1c2", cells = "r2c3 r3c3 r4c4 r3c2"'
    profile = Profile(
        "Lines and arrows",
        "The {v}s along a {look} add up to the number at its foot[out_of_order?, read as {pill}].",
        title_word="arrow",
        conventions=(_convention("from a pill"),),
    )

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return [cell for cell in cells if cell in self.pill]

    def _number(self, grid: Grid) -> Int:
        return total(10**k * value for k, value in enumerate(self.read(grid, self.pill[::-1])))

    def encode(self, grid: Grid) -> Bool:
        return total(self.read(grid, self.cells)) == self._number(grid)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return sum(self.read_plain(solution, self.cells)) == self._plain_pill(solution)

    def _plain_pill(self, solution: Solution) -> int:
        return reduce(lambda tens, units: 10 * tens + units, self.read_plain(solution, self.pill))

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [
            Cage(self.pill),
            Stroke((nearest(self.pill, self.cells[0]), *self.cells), end="arrow"),
        ]

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield f"{addition(self.read(grid, self.cells))}, and the pill is {self._number(grid)}"

    def sentence_slots(self, puzzle: Puzzle) -> dict[str, object]:
        """What its sentence for players names besides its keys."""
        return {"out_of_order": list(self.pill) != sorted(self.pill)}


class ProductArrow(PillArrow, type="product-arrow"):
    """The values on `cells` multiply to the number in the pill, which may be a single cell."""

    cells: Annotated[tuple[Cell, ...], Length(1, 12)]

    example = 'pill = "r1c1", cells = "r1c2 r2c3"'
    profile = Profile(
        "Lines and arrows",
        "The {v}s along a {look} multiply to the number at its foot[out_of_order?, read as "
        "{pill}].",
        conventions=(
            Convention(
                forms=(Look("arrow", "from a circle"), Look("arrow", "from a pill")),
                name="product arrow",
                says=("arrow~product to|product of~arrow", "circle|bulb|pill"),
                words=f"product {_ARROW_WORDS}",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        return self._product(grid) == self._number(grid)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return prod(self.read_plain(solution, self.cells)) == self._plain_pill(solution)

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return cells

    def _product(self, grid: Grid) -> Int:
        return reduce(mul, self.read(grid, self.cells))

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        factors = " × ".join(map(str, self.read(grid, self.cells)))
        yield f"{factors} = {self._product(grid)}, and the pill is {self._number(grid)}"


class DoubleArrow(OpenLine, type="double-arrow"):
    """The inner values on the line add up to the sum of the two ends' values."""

    cells: Annotated[tuple[Cell, ...], Length(2)]

    look = Stroke((), "red", start="circle", end="circle")
    counts_both_digits = True
    profile = Profile(
        "Lines and arrows",
        "The {v}s along a {look} add up to the sum of the two in its circles.",
        formats=(
            FPuzzles("doublearrow", tag="Double Arrow", fewest_cells=3),
            SudokuMaker(409, "double arrow", fewest_cells=3),
            Iss("DoubleArrow"),
        ),
        conventions=(
            Convention(
                forms=(Look("line", "between circles"),),
                name="doublearrow( line)?",
                says=(
                    "line|doublearrow",
                    "(sum|sumof) .*(sum|sumof)~(\\w+ )?circle|sumof~circle.* sumof~line",
                ),
                words="doublearrow sum sumof same circle end joined between mayrepeat $line",
                remarks="mayrepeat",
            ),
        ),
    )

    def cells_in_doubt(self, cells: Iterable[Cell]) -> Iterable[Cell]:
        return [cell for cell in cells if cell in (self.cells[0], self.cells[-1])]

    def accepts(self, values: list[Int]) -> Bool:
        return total(values[1:-1]) == values[0] + values[-1]

    def holds(self, grid: Grid, solution: Solution) -> bool:
        first, *inner, last = self.read_plain(solution, self.cells)
        return sum(inner) == first + last
