"""Is the puzzle unique, and how many solutions has it?"""

from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Literal

from gridproof.analysis.search import solutions
from gridproof.board import boxes
from gridproof.catalogue.plugin_mistakes import blaming_plugins
from gridproof.clock import Clock, Progress
from gridproof.errors import OutOfTime, PuzzleError
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.display import SelfDrawing
from gridproof.puzzle.layers import differing

Status = Literal["unique", "multiple", "none", "unknown"]
_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")
IN_WORDS = {
    "unique": "Unique: there is exactly one solution.",
    "multiple": "Multiple: there are several solutions; two are shown.",
    "none": "None: there is no solution.",
    "unknown": "Unknown: time ran out before a verdict.",
}


@dataclass(frozen=True)
class Verdict(SelfDrawing):
    """`multiple` carries two solutions. `unknown` carries one if time ran out after finding it."""

    status: Status
    backend: str
    solutions: list[Solution]
    unread: list[str] = field(default_factory=list)
    """The parts of an imported puzzle that were ignored."""
    rules_used: list[str] | None = None
    """For an imported puzzle, all that the verdict rests on: rules in prose cannot be seen."""
    same_as_stored: bool | None = None
    """For a verdict of unique or none, whether the solution that the link stores is ours."""
    puzzle: Puzzle | None = field(default=None, compare=False, repr=False)
    differ_in: list[str] | None = None
    """Where two solutions have the same digits, the layers that tell them apart."""

    @property
    def difference(self) -> str:
        """`differ_in` in words, if there is any."""
        if not self.differ_in:
            return ""
        return (
            f"They have the same digits, and differ only in: {', '.join(self.differ_in)}."
            " To compare digits alone, use --unique-on digits."
        )

    def to_json(self) -> dict[str, object]:
        extras = {
            "unread": self.unread or None,
            "rules_used": self.rules_used,
            "same_as_stored": self.same_as_stored,
            "differ_in": self.differ_in,
        }
        return {
            "status": self.status,
            "backend": self.backend,
            "solutions": [solution.to_json() for solution in self.solutions],
            **{key: value for key, value in extras.items() if value is not None},
            **(self.puzzle.guesses.to_json() if self.puzzle and self.puzzle.guesses else {}),
        }


@dataclass(frozen=True)
class Count:
    """Where the limit or the clock stopped the count, `exact` is false: there may be more."""

    count: int
    exact: bool
    timed_out: bool = False

    def to_json(self) -> dict[str, object]:
        return {"count": self.count, "exact": self.exact}


@blaming_plugins
def solve(
    puzzle: Puzzle,
    *,
    backend: str = "cnf",
    unique_on: str = "marks",
    timeout: float | None = None,
    progress: Progress | None = None,
    ignore_unread: bool = False,
    jobs: int = 1,
) -> Verdict:
    """Find a solution, block it, and solve again. Out of time, the status is "unknown"."""
    readable = without_unread(puzzle) if ignore_unread else puzzle
    found: list[Solution] = []
    try:
        for solution in islice(
            solutions(readable, backend, unique_on, Clock(timeout, progress), jobs), 2
        ):
            found.append(solution)
        status = _BY_COUNT[len(found)]
    except OutOfTime:
        status = "unknown"
    if status == "none" and puzzle.guesses and puzzle.guesses.made:
        raise PuzzleError(
            "the guesses leave no solution, so one of them is likely wrong and there is no verdict."
            " `why --guess` finds the clues that clash; state their rules with --as"
        )
    same_as_stored = None
    if puzzle.stored_solution and status in ("unique", "none"):
        stored = puzzle.stored_solution.items()
        same_as_stored = any(all(s.digits[cell] == (d,) for cell, d in stored) for s in found)
    rules_used = _rules_used(puzzle) if puzzle.imported_from else None
    differ_in = _differ_in(readable, found[0], found[1], unique_on) if found[1:] else None
    unread = list(map(str, puzzle.unread))
    return Verdict(status, backend, found, unread, rules_used, same_as_stored, puzzle, differ_in)


def _differ_in(puzzle: Puzzle, one: Solution, other: Solution, unique_on: str) -> list[str] | None:
    if one.digits != other.digits:
        return None
    layers = differing(puzzle, one, other)
    return list(dict.fromkeys(layer.name for layer in layers if layer.counts_under(unique_on)))


def without_unread(puzzle: Puzzle) -> Puzzle:
    return replace(puzzle, unread=())


def _rules_used(puzzle: Puzzle) -> list[str]:
    regions = "boxes" if puzzle.regions == boxes(puzzle.board) else "drawn regions"
    used = Counter(
        ["rows and columns"] * bool(puzzle.lines)
        + [regions] * bool(puzzle.regions)
        + ["house"] * len(puzzle.extra_houses)
        + ["found regions"] * bool(puzzle.region_size)
        + ["given"] * len(puzzle.givens)
        + [rule.type for rule in puzzle.rules]
    )
    return [name if times == 1 else f"{name} x{times}" for name, times in used.items()]


@blaming_plugins
def count(
    puzzle: Puzzle,
    *,
    limit: int | None = None,
    backend: str = "cnf",
    unique_on: str = "marks",
    timeout: float | None = None,
    progress: Progress | None = None,
    ignore_unread: bool = False,
    jobs: int = 1,
) -> Count:
    """Count solutions, stopping at `limit` if one is given."""
    if limit is not None and limit < 1:
        raise PuzzleError(f"the limit must be at least 1, not {limit}")
    readable = without_unread(puzzle) if ignore_unread else puzzle
    found = 0
    try:
        for _ in solutions(readable, backend, unique_on, Clock(timeout, progress), jobs):
            found += 1
            if found == limit:
                return Count(found, exact=False)
    except OutOfTime:
        return Count(found, exact=False, timed_out=True)
    return Count(found, exact=True)
