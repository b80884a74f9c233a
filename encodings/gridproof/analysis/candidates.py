"""What each cell can be, over all solutions."""

from dataclasses import dataclass

from gridproof.analysis.search import searching
from gridproof.board import Cell
from gridproof.clock import Clock, Progress
from gridproof.errors import OutOfTime
from gridproof.logic import any_of
from gridproof.puzzle import Puzzle


@dataclass(frozen=True)
class Candidates:
    """Each entry stands in some solution. Unless `exact`, time ran out and there may be more."""

    digits: dict[Cell, list[int]]
    marks: dict[str, list[Cell]]
    exact: bool
    holes: frozenset[Cell] = frozenset()

    def to_json(self) -> dict[str, object]:
        rows: dict[int, list[list[int] | None]] = {}
        for cell in sorted({*self.digits, *self.holes}):
            rows.setdefault(cell.row, []).append(self.digits.get(cell))
        return {
            "candidates": list(rows.values()),
            "marks": {mark: list(map(str, cells)) for mark, cells in self.marks.items()},
            "exact": self.exact,
        }


def candidates(
    puzzle: Puzzle,
    *,
    backend: str = "cnf",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Candidates:
    """Each solution must show something not yet seen, so a unique puzzle takes two solves."""
    clock, cells = Clock(timeout, progress), puzzle.board.cells
    seen: set[tuple[Cell, int | str]] = set()
    exact = False
    try:
        with searching(puzzle, backend, clock) as search:
            grid = search.grid
            shows = {(cell, d): grid.has(cell, d) for cell in cells for d in puzzle.digits}
            marked = {(cell, m): grid.marked(m, cell) for cell in cells for m in puzzle.marks}
            while solution := search.find():
                seen.update((cell, digit) for cell in cells for digit in solution.digits[cell])
                seen.update((cell, mark) for mark, held in solution.marks.items() for cell in held)
                clock.report(f"found {len(seen)} candidates, looking for more")
                unseen = (f for key, f in [*shows.items(), *marked.items()] if key not in seen)
                search.solver.add(any_of(unseen))
        exact = True
    except OutOfTime:
        pass
    return Candidates(
        {cell: [digit for digit in puzzle.digits if (cell, digit) in seen] for cell in cells},
        {mark: [cell for cell in cells if (cell, mark) in seen] for mark in puzzle.marks},
        exact,
        puzzle.board.holes,
    )
