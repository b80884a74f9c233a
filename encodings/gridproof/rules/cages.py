"""Clues on a set of cells that count or combine its values."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from gridproof.board import Cell, is_connected
from gridproof.errors import PuzzleError
from gridproof.logic import FALSE, TRUE, Bool, Int, accepts, all_of, any_of, connected, count
from gridproof.logic.extents import within_its_extent
from gridproof.logic.plain_graphs import pieces_of
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells, Length, Numbers, Within
from gridproof.puzzle.look import Look
from gridproof.puzzle.plain import digits_differ
from gridproof.puzzle.profile import Convention, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Badge, Cage, Shape
from gridproof.rules.comparing_lines import presence


class Caged(Clue):
    """A clue on the values in a cage. A subclass gives `accepts` and a `label`."""

    cells: Cells

    if TYPE_CHECKING:

        @property
        def label(self) -> str:
            """What is written in the cage's corner: a class attribute, or a property."""

    def accepts(self, grid: Grid, values: list[Int]) -> Bool:
        """Whether the clue holds of these values, one for each cell."""
        raise NotImplementedError

    def encode(self, grid: Grid) -> Bool:
        return self.test_read(grid, self.cells, partial(self.accepts, grid))

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Cage(self.cells, self.label)

    def explain(self, grid: Grid, solution: Solution) -> Iterable[str]:
        yield " ".join(map(str, self.read(grid, self.cells)))


class LookAndSay(Caged, type="look-and-say"):
    """For each `[times, value]` in `counts`, the cage has that value exactly so often."""

    counts: tuple[Annotated[Numbers, Length(2, 2)], ...]

    example = 'cells = "r1c2 r1c3 r2c2 r2c3", counts = [[2, 3], [0, 1]]'
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Cages and groups",
        "The label of a {look} is read in pairs, each a count and a {v}: 23 says that it holds "
        "exactly two 3s.",
        levels_off=True,
    )

    @property
    def label(self) -> str:
        """The counts, as a setter writes them."""
        numbers = [number for pair in self.counts for number in pair]
        joint = " " if self.unknown_numbers and any(str(n)[1:] for n in numbers) else ""
        return joint.join(map(str, numbers))

    def accepts(self, grid: Grid, values: list[Int]) -> Bool:
        return all_of(count(v == value for v in values) == times for times, value in self.counts)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        return all(values.count(value) == times for times, value in self.counts)


class Rellik(Caged, type="rellik"):
    """The cage's digits differ, and no selection of one or more of its values adds up to `sum`."""

    sum: int

    example = 'cells = "r1c1 r1c2", sum = 4'
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Cages and groups",
        "No digit repeats in a {look}, and no choice of its {v}s adds up to {sum|its number}.",
        levels_off=True,
        conventions=(
            Convention(
                forms=(Look("cage", "with a number"),),
                name="(cage )?rellik( cage)?",
                says=("cage", "differ", "(combination|set)[^,]* notsum"),
                words="rellik combination set several notsum $cage",
            ),
        ),
    )

    @property
    def label(self) -> str:
        """The sum that is ruled out."""
        return f"≠{self.sum}"

    def accepts(self, grid: Grid, values: list[Int]) -> Bool:
        """The subset-sum recurrence, with a formula for each total that the values so far can make.

        After `a` and `b`, the total 3 is `a == 3 or b == 3 or (a == 1 and b == 2) or ...`.
        """
        can_fall = any(value.low < 0 for value in values)
        makes: dict[int, Bool] = {}
        for value in values:
            ways = {total: [formula] for total, formula in makes.items()}
            for start, formula in [(0, TRUE), *makes.items()]:
                for number in value.values:
                    if can_fall or start + number <= self.sum:
                        ways.setdefault(start + number, []).append(formula & (value == number))
            makes = {total: any_of(formulas) for total, formulas in ways.items()}
        return grid.differ(self.cells) & ~makes.get(self.sum, FALSE)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        sums: set[int] = set()
        for value in self.read_plain(solution, self.cells):
            sums |= {value, *(other + value for other in sums)}
        return self.sum not in sums and digits_differ(solution, self.cells)


class CountingCircles(Caged, type="counting-circles"):
    """The value in each circle is the number of these circles that have that value."""

    example = 'cells = "r1c1 r2c3 r3c2"'
    other_empty_readings = ("skipped",)
    profile = Profile(
        "Cages and groups",
        "The {v} in a {look} says how many of these circles hold that {v}.",
        formats=(SudokuMaker(306, "counting circles", is_written=False), Iss("CountingCircles")),
        joins="its shapes",
        conventions=(
            Convention(
                keys="together=true",
                forms=(Look("circle"), Look("outlined circle")),
                name="count circle",
                says=(
                    "circle.* count.* circle|circle.* n (times in )?circle",
                    "(has|of|times) (it|same|n|digit n)|it (digit |number )?appear|appear (in )?n",
                ),
                words="circle count times appear fill n same itself sum $colours",
                unless="sum(?! count)",
            ),
        ),
    )

    def accepts(self, grid: Grid, values: list[Int]) -> Bool:
        present = presence(values)
        each = all_of(
            is_there.implies(count(value == number for value in values) == number)
            for number, is_there in present.items()
        )
        # Implied: the different values add up to the number of circles.
        sizes = [count([is_there]) * int(number) for number, is_there in present.items()]
        adds_up = accepts(
            sizes,
            [0],
            lambda s, v: [s + v] if 0 <= v <= len(values) - s else [],
            len(values).__eq__,
        )
        return each & adds_up

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        return all(values.count(value) == value for value in values)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Badge(cell, "○") for cell in self.cells]


class CountDistinct(Caged, type="count-distinct"):
    """The value in `counter` is the number of different values in the cells."""

    counter: Cell

    example = 'cells = "r1c2 r2c3 r3c1", counter = "r1c1"'
    label = "#"
    profile = Profile(
        "Cages and groups",
        "The {v} in {counter} is the number of different {v}s in the {look} at {first}.",
    )

    def accepts(self, grid: Grid, values: list[Int]) -> Bool:
        (counter,) = self.read(grid, [self.counter])
        return (count(presence(values).values()) == counter) & (counter >= 1)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        return len(set(values)) == self.plain_number(solution, self.counter)


class Connected(Clue, type="connected"):
    """The cells that have one of these `values` form one piece, joined through edges.

    There is at least one, or exactly `size`. By default this is about the whole board; `cells` with
    `columns` lays other cells out as a grid of that width.
    """

    values: Numbers
    size: Annotated[int, Within(1)] | None = None
    cells: tuple[Cell, ...] = ()
    columns: Annotated[int, Within(1)] | None = None

    example = "values = [1, 2, 3]"
    profile = Profile(
        "Cages and groups",
        "The cells that hold {values:or}[cells?, among {cells}[columns? laid out in rows of "
        "{columns}],] form one piece[size? of {size} cells], joined through edges.",
    )

    def encode(self, grid: Grid) -> Bool:
        cells = self.cells or grid.board.cells
        places = cells
        if self.columns:
            places = tuple(Cell(*divmod(index, self.columns)) for index in range(len(cells)))
        chosen = {at: value.among(self.values) for at, value in zip(places, self.read(grid, cells))}
        enough = count(chosen.values()) == self.size if self.size else any_of(chosen.values())
        neighbours = _beside if self.columns else grid.board.neighbours
        whole = enough & connected(chosen, neighbours, self.size)
        is_square = self.columns or not grid.board.is_hex
        return whole & within_its_extent(chosen, self.size) if self.size and is_square else whole

    def holds(self, grid: Grid, solution: Solution) -> bool:
        cells = self.cells or grid.board.cells
        chosen = [
            k for k, value in enumerate(self.read_plain(solution, cells)) if value in self.values
        ]
        if width := self.columns:
            links = [(k, k + width) for k in chosen] + [(k - 1, k) for k in chosen if k % width]
            return self.size in (None, len(chosen)) and len(pieces_of(chosen, links)) == 1
        piece = {cells[k] for k in chosen}
        return bool(piece) and self.size in (None, len(piece)) and is_connected(grid.board, piece)

    def validate(self, puzzle: Puzzle) -> None:
        if not self.columns and any(cell.is_extra for cell in self.cells):
            raise PuzzleError("extra cells have no neighbours until `columns` lays them out")


def _beside(cell: Cell) -> list[Cell]:
    return [cell.moved(*step) for step in ((-1, 0), (0, -1), (0, 1), (1, 0))]
