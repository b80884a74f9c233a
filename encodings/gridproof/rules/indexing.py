"""Clues in which a value points at a cell."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from gridproof.board import Cell
from gridproof.errors import PuzzleError
from gridproof.logic import FALSE, Bool, Int, all_of, any_of
from gridproof.puzzle import Clue, Grid, Puzzle, Solution
from gridproof.puzzle.keys import Cells, Length, Side
from gridproof.puzzle.look import Look
from gridproof.puzzle.profile import Convention, FPuzzles, Iss, Profile, SudokuMaker
from gridproof.puzzle.shapes import Badge, Label, Shape, Stroke

_INDEX_WORDS = (
    "index own column row position appear fill same true square shaded n respectively $colours"
)


def points_at(index: Int, options: Sequence[Int], wanted: Int | int) -> Bool:
    """Whether the option at `index`, counting from 1, exists and equals `wanted`."""
    hits = [(index == number, option == wanted) for number, option in enumerate(options, 1)]
    each = all_of(chosen.implies(hit) for chosen, hit in hits)
    return any_of(chosen for chosen, _ in hits) & each


def _nth(values: Sequence[int], place: int) -> int | None:
    """The value at this place, counting from 1, if there is one."""
    return dict(enumerate(values, 1)).get(place)


class Indexer(Clue, type="indexer"):
    """A `column` indexer in column C with value V says that its row has the value C in column V.

    A `row` indexer in row R says that its column has R in row V. A `region` indexer at place P of
    its region, in reading order, says that the region has P at place V.
    """

    cells: Cells
    of: Literal["column", "row", "region"] = "column"

    example = 'cells = "r1c1 r2c1"'
    square_only = True
    ordinary_board_only = True
    profile = Profile(
        "Cells and dots",
        "[of=column?A {v} V in a {look} in column C says that its row has C in column V.]"
        "[of=row?A {v} V in a {look} in row R says that its column has R in row V.][of=region?A "
        "{v} V in a {look} at place P of its region, in reading order, says that the region has "
        "P at place V.]",
        aliases="159 index",
        formats=(
            FPuzzles("rowindexer", {"of": "row"}, tag="Row Indexer", look="green cell"),
            FPuzzles("columnindexer", {"of": "column"}, tag="Column Indexer", look="red cell"),
            FPuzzles("boxindexer", {"of": "region"}, tag="Box Indexer", look="blue cell"),
            SudokuMaker(600, "row indexers", {"of": "row"}, is_written=False),
            SudokuMaker(601, "column indexers", {"of": "column"}, is_written=False),
        ),
        conventions=(
            Convention(
                forms=(Look("shading"),),
                name="column index( digit)?|159",
                says=(
                    "column (n|number|in which|which|position)|position of.* column|shows "
                    "(in )?(which )?column",
                    "in (it |same )?row",
                ),
                words=f"159 1 5 9 {_INDEX_WORDS}",
                remarks="5.* 9",
                colours="red",
            ),
            Convention(
                keys="of=row",
                forms=(Look("shading"),),
                name="row index( digit)?",
                says=(
                    "row (number|in which|which|position)|shows (in )?(which )?row",
                    "in (it|same) column",
                ),
                words=_INDEX_WORDS,
                colours="green",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        facts = []
        for cell in self.cells:
            house = self._house(grid.puzzle, cell)
            values, place = self.read(grid, house), house.index(cell)
            facts.append(points_at(values[place], values, place + 1))
        return all_of(facts)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        for cell in self.cells:
            house = self._house(grid.puzzle, cell)
            found = _nth(self.read_plain(solution, house), self.plain_number(solution, cell))
            if found != sorted(house).index(cell) + 1:
                return False
        return True

    def _house(self, puzzle: Puzzle, cell: Cell) -> tuple[Cell, ...]:
        board = puzzle.board
        for house in {"column": board.rows, "row": board.columns, "region": puzzle.regions}[
            self.of
        ]:
            if cell in house:
                return house
        raise PuzzleError(f"{cell} lies in no fixed {self.of}")

    def validate(self, puzzle: Puzzle) -> None:
        for cell in self.cells:
            self._house(puzzle, cell)

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [
            Badge(cell, {"column": "↔", "row": "↕", "region": "□"}[self.of]) for cell in self.cells
        ]


class NumberedRoom(Clue, type="numbered-room"):
    """With N the first value seen from `at`, the Nth is `value`."""

    at: Side
    value: int

    example = 'at = "r0c1", value = 3'
    other_empty_readings = ("skipped",)
    square_only = True
    profile = Profile(
        "Cells and dots",
        "A {look} is the Nth {v} from that side, where N is the first.",
        formats=(SudokuMaker(504, "numbered-room clue"), Iss("NumberedRoom")),
        conventions=(
            Convention(
                forms=(Look("number", place="outside"),),
                name="numberedroom",
                says=(
                    "outside|numberedroom",
                    "nth (digit|position)",
                    "n~(fill~)?(first|nearest)|(first|nearest)[^,]* be n",
                ),
                words="numberedroom nth n first nearest position appear fill seen if $outside",
            ),
        ),
    )

    def encode(self, grid: Grid) -> Bool:
        return self.test_read(grid, grid.board.sightline(self.at), self._accepts)

    def _accepts(self, seen: list[Int]) -> Bool:
        return points_at(seen[0], seen, self.value) if seen else FALSE

    def holds(self, grid: Grid, solution: Solution) -> bool:
        seen = self.read_plain(solution, grid.board.sightline(self.at))
        return bool(seen) and _nth(seen, seen[0]) == self.value

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Label(self.at, str(self.value))


class ValueIndexing(Clue, type="value-indexing"):
    """The first cell's value stands again N cells past the second, N being the second's value."""

    cells: Annotated[tuple[Cell, ...], Length(3)]

    example = 'cells = "r1c1 r1c2 r2c3 r2c4"'
    profile = Profile(
        "Cells and dots",
        "On a {look}, the {v} in the diamond appears again N cells past the second cell, where N "
        "is the second cell's {v}.",
        formats=(Iss("ValueIndexing"),),
    )

    def encode(self, grid: Grid) -> Bool:
        wanted, index, *options = self.read(grid, self.cells)
        return points_at(index, options, wanted)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        values = self.read_plain(solution, self.cells)
        return _nth(values[2:], values[1]) == values[0]

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        yield Stroke(self.cells, "teal", start="diamond", end="arrow")
