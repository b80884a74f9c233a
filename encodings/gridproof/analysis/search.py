"""One puzzle in one solver: find a solution, check it plainly, block it."""

from __future__ import annotations

import gc
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager

from gridproof.analysis.encoding import encode
from gridproof.backends import Solver, open_solver
from gridproof.clock import Clock
from gridproof.errors import InternalError, UnreadError, unknown_name
from gridproof.logic import Bool, Int, any_of
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.plain import faults, with_values
from gridproof.puzzle.unknowns import UNIQUE_ON, OpenGrid


class Search:
    def __init__(self, grid: OpenGrid, solver: Solver) -> None:
        self.grid, self.solver = grid, solver

    def find(self, assumptions: Sequence[Bool] = ()) -> Solution | None:
        """A solution that has passed the plain check, or None if there is none."""
        if not self.solver.solve(assumptions):
            return None
        puzzle = self.grid.puzzle
        solution = with_values(puzzle, self.grid.read(self.solver.value))
        if fault := next(faults(puzzle, solution), None):
            raise InternalError(f"the solver's solution fails the plain check: {fault}")
        return solution

    def differs_from_last(self, unique_on: str) -> Bool:
        value = self.solver.value
        return any_of(
            unknown != value(unknown)
            if isinstance(unknown, Int)
            else (~unknown if value(unknown) else unknown)
            for unknown in self.grid.answer(unique_on)
        )


@contextmanager
def searching(puzzle: Puzzle, backend: str, clock: Clock, jobs: int = 1) -> Iterator[Search]:
    if puzzle.unread:
        raise UnreadError(list(map(str, puzzle.unread)))
    with closing(open_solver(backend, clock, jobs)) as solver:
        clock.report("building the formula")
        with _collector_paused():
            grid, model = encode(puzzle, clock)
            solver.load(model)
        yield Search(grid, solver)


def solutions(
    puzzle: Puzzle, backend: str, unique_on: str, clock: Clock, jobs: int = 1
) -> Iterator[Solution]:
    """Every solution, once. Ends only when there is no other; out of time, it raises."""
    if unique_on not in UNIQUE_ON:
        raise unknown_name("unique-on", unique_on, UNIQUE_ON)
    with searching(puzzle, backend, clock, jobs) as search:
        clock.report("looking for a solution")
        found = 0
        while solution := search.find():
            yield solution
            found += 1
            clock.report(f"found {found}, looking for another")
            search.solver.add(search.differs_from_last(unique_on))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Building makes many objects and no garbage, so collecting then only wastes time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
