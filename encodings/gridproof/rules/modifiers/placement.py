"""Where marks stand: once in each row, column and region, on digits that all differ."""

from collections.abc import Collection, Iterator

from gridproof.errors import PuzzleError
from gridproof.logic import Bool, all_of, at_most_one, exactly_one
from gridproof.puzzle import Grid, Marker, Puzzle

EVERY_HOUSE = ("row", "column", "region")


def once_in_each(grid: Grid, mark: str, houses: Collection[str] = EVERY_HOUSE) -> Bool:
    def groups() -> Iterator[list[Bool]]:
        rows = grid.board.rows if "row" in houses else ()
        columns = grid.board.columns if "column" in houses else ()
        for line in rows + columns:
            yield [grid.marked(mark, cell) for cell in line]
        for region in grid.regions if "region" in houses else ():
            yield [inside & grid.marked(mark, cell) for cell, inside in region.items()]

    return all_of(map(exactly_one, groups()))


def marked_digit(grid: Grid, mark: str, digit: int) -> list[Bool]:
    """For each cell, whether it has both this mark and this digit."""
    return [grid.marked(mark, cell) & grid.has(cell, digit) for cell in grid.board.cells]


def on_different_digits(grid: Grid, mark: str, houses: Collection[str] = EVERY_HOUSE) -> Bool:
    """The marks' digits all differ, given that the marks stand once in each of these houses."""
    # As many marks as digits, all different, use up every digit.
    uses_all = "row" in houses and grid.board.height == len(grid.puzzle.digits)
    limit = exactly_one if uses_all else at_most_one
    return all_of(limit(marked_digit(grid, mark, digit)) for digit in grid.puzzle.digits)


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
    board = puzzle.board
    if board.is_hex or board.height != board.width:
        raise PuzzleError(f"one mark in each row and column needs a square board, not a {board}")
