"""Where marks stand: once in each row, column and region, on digits that all differ."""

from collections.abc import Collection, Iterator

from gridproof.board import Board, Cell
from gridproof.errors import PuzzleError
from gridproof.logic import Bool, all_of, at_most_one, exactly_one
from gridproof.puzzle import Grid, Marker, Puzzle, Solution
from gridproof.puzzle.labels import Label
from gridproof.puzzle.marks import Placings
from gridproof.puzzle.plain import digits_differ, regions_in

EVERY_HOUSE = ("row", "column", "region")


def _lines(board: Board, houses: Collection[str]) -> list[tuple[Cell, ...]]:
    rows = [row for part in board.parts for row in part.rows if "row" in houses]
    return rows + [column for part in board.parts for column in part.columns if "column" in houses]


def once_in_each(grid: Grid, mark: str, houses: Collection[str] = EVERY_HOUSE) -> Bool:
    """Whether exactly one cell of each house of these kinds has the mark."""

    def groups() -> Iterator[list[Bool]]:
        for line in _lines(grid.board, houses):
            yield [grid.marked(mark, cell) for cell in line]
        for region in grid.regions if "region" in houses else ():
            yield [inside & grid.marked(mark, cell) for cell, inside in region.items()]

    label = Label("one mark", {"mark": mark})
    return all_of(grid.labelled(exactly_one(group), label) for group in groups())


def on_different_digits(grid: Grid, mark: str, houses: Collection[str] = EVERY_HOUSE) -> Bool:
    """In each grid the marks' digits all differ, given one mark in each of these houses."""
    facts = []
    for part in grid.board.parts:
        # As many marks as digits, all different, use up every digit.
        uses_all = "row" in houses and len(part.rows) == len(grid.puzzle.digits)
        limit = exactly_one if uses_all else at_most_one
        for digit in grid.puzzle.digits:
            fact = limit([grid.marked(mark, cell) & grid.has(cell, digit) for cell in part.cells])
            about = {"mark": mark, "digit": digit, "is_needed": uses_all}
            facts.append(grid.labelled(fact, Label("marked digit", about)))
    return all_of(facts)


def is_scattered(
    puzzle: Puzzle,
    solution: Solution,
    mark: str,
    houses: Collection[str] = EVERY_HOUSE,
    distinct: bool = True,
) -> bool:
    """The plain twin of `once_in_each` and, if `distinct`, of `on_different_digits`."""
    marked, parts = solution.marks[mark], puzzle.board.parts
    kinds = {
        "row": [row for part in parts for row in part.rows],
        "column": [column for part in parts if "column" in houses for column in part.columns],
        "region": list(regions_in(puzzle, solution)),
    }
    if any(len(marked.intersection(house)) != 1 for kind in houses for house in kinds[kind]):
        return False
    return not distinct or all(digits_differ(solution, marked.intersection(p.cells)) for p in parts)


def one_to_a_line(board: Board, solution: Solution, distinct: bool = True) -> Placings:
    """For brute force: each set with one cell to a row and column, perhaps of different digits."""
    found: list[frozenset[Cell]] = [frozenset()]
    lines = [set(line) for line in _lines(board, ("row", "column"))]
    for line in lines:
        grown = (cells | {cell} for cells in found for cell in sorted(line & cells or line))
        found = [cells for cells in grown if all(len(cells & other) < 2 for other in lines)]
    for cells in found:
        held = [
            [d for c in part.cells if c in cells for d in solution.digits[c]]
            for part in board.parts
        ]
        if not distinct or all(len(set(digits)) == len(digits) for digits in held):
            yield cells


def each_takes_one_victim(grid: Grid, marker: Marker) -> Bool:
    """A marked cell preys on exactly one position, and an unmarked cell on none."""
    return all_of(
        exactly_one(
            [
                ~grid.marked(marker.mark, cell),
                *(grid.preys_on(cell, victim) for victim in marker.victims(grid.puzzle, cell)),
            ]
        )
        for cell in grid.board.cells
    )


def require_square(puzzle: Puzzle) -> None:
    """Raise `PuzzleError` unless there are as many rows as columns."""
    board = puzzle.board
    if board.is_hex or (board.height != board.width and not board.grids):
        raise PuzzleError(f"one mark in each row and column needs a square board, not a {board}")
