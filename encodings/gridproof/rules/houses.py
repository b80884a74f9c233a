"""More sets of cells in which no digit repeats."""

from collections.abc import Iterable, Sequence
from itertools import combinations, product
from math import isqrt
from typing import Literal

from gridproof.board import Board, Cell
from gridproof.errors import PuzzleError
from gridproof.logic import Bool, all_of, any_of, at_most_one, exactly_one
from gridproof.puzzle import Grid, Puzzle, Rule, Solution
from gridproof.puzzle.look import Look
from gridproof.puzzle.plain import digits_differ
from gridproof.puzzle.profile import ANY_COLOUR, Convention, FPuzzles, Profile, SudokuMaker
from gridproof.puzzle.shapes import Cage, Shape, Stroke

DIAGONAL_TITLE = r"diagon|diagonaal|sudoku ?x\b|x ?sudoku"


def _origins(board: Board) -> list[Cell]:
    """The top left of each grid."""
    return [first for first, _ in board.grids] or [Cell(1, 1)]


class ExtraHouses(Rule):
    """A rule that no digit repeats in any of some groups of cells."""

    square_only = True

    def groups(self, puzzle: Puzzle) -> Iterable[Sequence[Cell]]:
        """The groups, on this puzzle's board."""
        raise NotImplementedError

    def encode(self, grid: Grid) -> Bool:
        return all_of(map(grid.differ, self.groups(grid.puzzle)))

    def holds(self, grid: Grid, solution: Solution) -> bool:
        return all(digits_differ(solution, group) for group in self.groups(grid.puzzle))


class Diagonal(ExtraHouses, type="diagonal"):
    """No digit repeats on the main diagonals. The falling one starts at the top left."""

    slope: Literal["both", "falling", "rising"] = "both"

    profile = Profile(
        "The whole board",
        "No digit repeats along the {look} on [slope=both?each main|the {slope}] diagonal.",
        aliases="x sudoku-x",
        titles=(DIAGONAL_TITLE,),
        title_word="x",
        conventions=(
            Convention(
                name="both (main )?diagonal|xsudoku",
                says=("(both|each) (\\w+ ){0,2}diagonal", "alldigit|differ"),
                words="xsudoku main diagonal alldigit differ appear house rowcolumn",
                unless="given|^(?!.*(main|alldigit)).*each diagonal",
            ),
            Convention(
                keys="slope=rising",
                name="positive diagonal",
                says=("positive (main )?diagonal", "alldigit|differ"),
                words="positive main diagonal alldigit differ appear",
                unless="(all|each) positive",
            ),
            Convention(
                keys="slope=falling",
                name="negative diagonal",
                says=("negative (main )?diagonal", "alldigit|differ"),
                words="negative main diagonal alldigit differ appear",
                unless="(all|each) negative",
            ),
            Convention(
                forms=(Look("diagonal line"),),
                usual=(Look("diagonal line", colour=ANY_COLOUR),),
                name="diagonal",
                says=("diagonal", "alldigit|differ"),
                words="xsudoku diagonal main positive negative alldigit differ appear fill house "
                "rowcolumn $line",
                unless="(all|each) (positive |negative )?diagonal",
            ),
        ),
    )

    def groups(self, puzzle: Puzzle) -> Iterable[Sequence[Cell]]:
        for corner in _origins(puzzle.board):
            span = range(puzzle.board.side)
            if self.slope != "rising":
                yield puzzle.board.reached(corner, [(k, k) for k in span])
            if self.slope != "falling":
                yield puzzle.board.reached(corner, [(k, span[-1] - k) for k in span])

    def validate(self, puzzle: Puzzle) -> None:
        if puzzle.board.height != puzzle.board.width and not puzzle.board.grids:
            raise PuzzleError(f"a {puzzle.board} has no main diagonal")

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Stroke(tuple(group), "blue") for group in self.groups(puzzle)]


class DisjointGroups(ExtraHouses, type="disjoint-groups"):
    """No digit stands at the same place, in reading order, of two regions."""

    profile = Profile(
        "The whole board",
        "No digit appears at the same place in two regions.",
        formats=(FPuzzles("disjointgroups"), SudokuMaker(14, "disjoint groups")),
        titles=("disjoint|offset sudoku",),
        conventions=(
            Convention(
                name="disjoint( set| subset)?",
                says=(
                    "same (relative )?(position|digit|fill|spot)",
                    "differ|alldigit",
                    "box|region",
                ),
                words="disjoint set same position fill spot relative differ alldigit box region "
                "multiple other than appear",
            ),
        ),
    )

    def groups(self, puzzle: Puzzle) -> Iterable[Sequence[Cell]]:
        for part in puzzle.board.parts:
            cells = set(part.cells)
            yield from zip(*filter(cells.issuperset, puzzle.regions))

    def validate(self, puzzle: Puzzle) -> None:
        cells = [cell for region in puzzle.regions for cell in region]
        if len(set(map(len, puzzle.regions))) != 1 or len(set(cells)) < len(cells):
            raise PuzzleError("it needs boxes, or drawn regions of one size")


class Windoku(ExtraHouses, type="windoku"):
    """No digit repeats in a window: a square as large as a box, one cell clear of the next."""

    example_board = "size = 9"
    profile = Profile(
        "The whole board",
        "No digit repeats in a {look}.",
        aliases="hyper window",
        read_back_as=("killer",),
        titles=(r"windoku|hyper ?(?:sudoku|\b)|nrc\b",),
        title_word="window",
        conventions=(Convention(name="windoku|hyper"),),
    )

    def groups(self, puzzle: Puzzle) -> Iterable[Sequence[Cell]]:
        board, side = puzzle.board, isqrt(puzzle.board.side)
        starts, window = range(1, board.side - side, side + 1), [*product(range(side), range(side))]
        return [
            board.reached(corner.moved(*offset), window)
            for corner in _origins(board)
            for offset in product(starts, repeat=2)
        ]

    def validate(self, puzzle: Puzzle) -> None:
        board = puzzle.board
        if isqrt(board.side) ** 2 != board.side or not (board.grids or board.height == board.width):
            raise PuzzleError(f"a {board} has no square windows")

    def draw(self, puzzle: Puzzle) -> Iterable[Shape]:
        return [Cage(tuple(group)) for group in self.groups(puzzle)]


class Doppelganger(Rule, type="doppelganger"):
    """Every row, column and region holds a 0 and so lacks another digit.

    No two of one kind lack the same digit, and at each 0 those that meet there lack different ones.
    """

    example_board = 'size = 4\ndigits = "0-4"'
    square_only = True
    single_digits_only = True
    ordinary_board_only = True
    profile = Profile(
        "The whole board",
        "Every row, column and region holds a 0, and so lacks another digit. No two of one kind "
        "lack the same digit, and the three that meet at a 0 lack different ones.",
    )

    def encode(self, grid: Grid) -> Bool:
        board, digits = grid.board, grid.puzzle.digits
        facts = []
        lacks_at: dict[Cell, list[list[Bool]]] = {cell: [] for cell in board.cells}
        for houses in (board.rows, board.columns, grid.puzzle.regions):
            lacks = [[~any_of(grid.has(c, d) for c in house) for d in digits] for house in houses]
            facts += [~lacked[0] & exactly_one(lacked[1:]) for lacked in lacks]
            facts += map(exactly_one, list(zip(*lacks))[1:])
            for house, lacked in zip(houses, lacks):
                for cell in house:
                    lacks_at[cell].append(lacked)
        for cell, meeting in lacks_at.items():
            facts += [
                at_most_one((a, b)) | ~grid.has(cell, 0)
                for same_digit in zip(*meeting)
                for a, b in combinations(same_digit, 2)
            ]
        return all_of(facts)

    def holds(self, grid: Grid, solution: Solution) -> bool:
        at_zero: dict[Cell, list[int]] = {}
        for houses in (grid.board.rows, grid.board.columns, grid.puzzle.regions):
            lacked: list[int] = []
            for house in houses:
                where = {solution.digit(cell): cell for cell in house}
                missing = [digit for digit in grid.puzzle.digits if digit not in where]
                if 0 not in where or len(missing) != 1 or missing[0] in lacked:
                    return False
                lacked += missing
                at_zero.setdefault(where[0], []).extend(missing)
        return all(len(set(meeting)) == len(meeting) for meeting in at_zero.values())

    def validate(self, puzzle: Puzzle) -> None:
        size = puzzle.board.width
        is_whole = len(puzzle.regions) in (0, size) and puzzle.latin and not puzzle.region_size
        if (
            not is_whole
            or puzzle.digits != range(size + 1)
            or {*map(len, puzzle.lines + puzzle.regions)} != {size}
        ):
            raise PuzzleError(
                f'it needs a square board, full fixed regions and digits = "0-{size}"'
            )
