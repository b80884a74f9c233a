"""Is the puzzle unique, and how many solutions has it?"""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from gridproof.analysis.search import solutions
from gridproof.clock import Clock, Progress
from gridproof.errors import OutOfTime, PuzzleError
from gridproof.puzzle import Puzzle, Solution

Status = Literal["unique", "multiple", "none", "unknown"]
_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")


@dataclass(frozen=True)
class Verdict:
    """`multiple` carries two solutions. `unknown` carries one if time ran out after finding it."""

    status: Status
    backend: str
    solutions: list[Solution]

    def to_json(self) -> dict[str, object]:
        return {
            "status": self.status,
            "backend": self.backend,
            "solutions": [solution.to_json() for solution in self.solutions],
        }


@dataclass(frozen=True)
class Count:
    """Where the limit or the clock stopped the count, `exact` is false: there may be more."""

    count: int
    exact: bool
    timed_out: bool = False

    def to_json(self) -> dict[str, object]:
        return {"count": self.count, "exact": self.exact}


def solve(
    puzzle: Puzzle,
    *,
    backend: str = "cnf",
    unique_on: str = "marks",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Verdict:
    """Find a solution, block it, and solve again. Out of time, the status is "unknown"."""
    found: list[Solution] = []
    try:
        for solution in islice(solutions(puzzle, backend, unique_on, Clock(timeout, progress)), 2):
            found.append(solution)
    except OutOfTime:
        return Verdict("unknown", backend, found)
    return Verdict(_BY_COUNT[len(found)], backend, found)


def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    backend: str = "cnf",
    unique_on: str = "marks",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Count:
    """Count solutions, stopping at `limit` if one is given."""
    if limit is not None and limit < 1:
        raise PuzzleError(f"the limit must be at least 1, not {limit}")
    found = 0
    try:
        for _ in solutions(puzzle, backend, unique_on, Clock(timeout, progress)):
            found += 1
            if found == limit:
                return Count(found, exact=False)
    except OutOfTime:
        return Count(found, exact=False, timed_out=True)
    return Count(found, exact=True)
