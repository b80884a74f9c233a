"""Trying the rules on the solution that a puzzle stores, even while some are still unread."""

from dataclasses import replace

from gridproof.analysis.check import Check, check
from gridproof.analysis.questions import left_out, without_unread
from gridproof.clock import Progress
from gridproof.errors import PuzzleError
from gridproof.puzzle import Puzzle, Solution


def check_stored(
    puzzle: Puzzle,
    *,
    backend: str = "cnf",
    timeout: float | None = None,
    progress: Progress | None = None,
    ignore_unread: bool = False,
) -> Check:
    """`check` on the stored solution. Unread parts do not stop it, but it is then not `exact`."""
    filled, readable = _stored_grid(puzzle), without_unread(puzzle)
    result = check(readable, filled, backend=backend, timeout=timeout, progress=progress)
    exact = result.exact and (ignore_unread or not puzzle.unread)
    return replace(result, exact=exact, **left_out(puzzle))


def _stored_grid(puzzle: Puzzle) -> Solution:
    stored, cells = puzzle.stored_solution, (*puzzle.board.cells, *puzzle.board.extra_cells)
    if not stored:
        raise PuzzleError("the puzzle stores no solution; give a filled grid after it")
    for cell in cells:
        if cell not in stored and not puzzle.may_be_empty(cell):
            raise PuzzleError(f"the stored solution has no digit in {cell}; give a filled grid")
        if cell in stored and stored[cell] not in puzzle.digits:
            raise PuzzleError(
                f"the stored solution has {stored[cell]} in {cell}, and the digits are"
                f" {puzzle.digits[0]} to {puzzle.digits[-1]}"
            )
    return Solution({cell: (stored[cell],) if cell in stored else () for cell in cells})
