"""Is the puzzle unique, and how many solutions has it?"""

from __future__ import annotations

import time
from collections import Counter
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import islice
from typing import TYPE_CHECKING, Literal

from gridproof.analysis.questions import (
    Answer,
    admitted,
    is_stored,
    left_out,
    may_be_confirmed,
    question,
    without_unread,
)
from gridproof.analysis.search import Search, searching
from gridproof.backends.options import EncodingChoice
from gridproof.board import boxes
from gridproof.catalogue.plugin_mistakes import blaming_plugins
from gridproof.catalogue.usual_rules import unread_error
from gridproof.clock import Clock, Progress
from gridproof.errors import GaveUp, OutOfTime, PuzzleError
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.answers import differing
from gridproof.puzzle.display import SelfDrawing
from gridproof.puzzle.layers import require_unique_on

if TYPE_CHECKING:  # Imported when needed, since start-up time counts.
    from gridproof.analysis.counting.overview import Overview

MOST_LISTED = 10
Status = Literal["unique", "multiple", "none", "unknown"]
_BY_COUNT: tuple[Status, ...] = ("none", "unique", "multiple")
IN_WORDS = {
    "unique": "Unique: there is exactly one solution.",
    "multiple": "Multiple: there are several solutions; two are shown.",
    "none": "None: there is no solution.",
    "unknown": "Unknown: time ran out before a verdict.",
}
WRONG_STORED = "The stored solution does NOT meet the rules, so a link would reject a right answer:"


@dataclass(frozen=True)
class Verdict(Answer, SelfDrawing):
    """Whether a puzzle has one solution, several or none.

    "multiple" comes with two solutions, and "unknown" with one if time ran out after finding it.
    """

    status: Status
    backend: str
    solutions: list[Solution]
    rules_used: list[str] | None = None
    """For an imported puzzle, all that the verdict rests on."""
    same_as_stored: bool | None = None
    """For a verdict of unique or none, whether the solution that the link stores is ours."""
    puzzle: Puzzle | None = field(default=None, compare=False, repr=False)
    differ_in: list[str] | None = None
    """Where two solutions have the same digits, the layers that tell them apart."""
    stored_breaks: list[str] = field(default_factory=list)
    """What is wrong with the stored solution."""
    gave_up: str | None = None
    """Why the status is "unknown", if that is not for lack of time."""
    stats: dict[str, float] | None = field(default=None, compare=False)
    """If asked for: the formula's size, the solvers' work, and the seconds that it all took."""
    overview: Overview | None = field(default=None, compare=False)
    """If asked for and the status is "multiple": about how many, and the cells that are settled."""
    _json_keys = ("status", "backend", "solutions")

    @property
    def in_words(self) -> str:
        """The status as a sentence."""
        return f"Unknown: {self.gave_up}." if self.gave_up else IN_WORDS[self.status]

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
            "gave_up": self.gave_up,
            "rules_used": self.rules_used,
            "same_as_stored": self.same_as_stored,
            "stored_breaks": self.stored_breaks or None,
            "differ_in": self.differ_in,
            "stats": self.stats,
        }
        return {
            **super().to_json(),
            **{key: value for key, value in extras.items() if value is not None},
            **(self.overview.to_json() if self.overview else {}),
            **(self.puzzle.guesses.to_json() if self.puzzle and self.puzzle.guesses else {}),
        }


@dataclass(frozen=True)
class Count(Answer):
    """The number of solutions. If the limit or the clock stopped the count, `exact` is false.

    `count` is never a guess: so many were found. If they were asked for, `solutions` has them, or
    `estimate` lies in the 95% interval from `low` to `high`. Too short a time leaves only `low`.
    """

    count: int
    exact: bool
    timed_out: bool = False
    solutions: list[Solution] | None = None
    estimate: int | None = None
    low: int | None = None
    high: int | None = None
    _json_keys = ("count", "exact")

    def to_json(self) -> dict[str, object]:
        answer = super().to_json()
        if self.low is not None:
            answer |= {"estimate": self.estimate, "low": self.low, "high": self.high}
        if self.solutions is not None:
            answer["solutions"] = [solution.to_json() for solution in self.solutions]
        return answer

    @property
    def in_words(self) -> str:
        """The answer as a sentence."""
        if self.low is not None:
            from gridproof.analysis.counting.tally import Estimate

            return Estimate(self.estimate, self.low, self.high, self.exact, self.count).in_words
        found = "1 solution" if self.count == 1 else f"{self.count} solutions"
        cause = "time ran out" if self.timed_out else "stopped at the limit"
        return f"Exactly {found}." if self.exact else f"At least {found}: {cause}."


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
    encoding: EncodingChoice = None,
    stats: bool = False,
    overview: bool = False,
) -> Verdict:
    """Find a solution, block it, and solve again. Out of time, the status is "unknown".

    With `overview`, a verdict of "multiple" is followed by up to a second of counting.
    """
    clock = Clock(timeout, progress)
    # The search for the verdict is the one that `admitted` would make.
    is_on_trial = bool(puzzle.unread) and not ignore_unread and may_be_confirmed(puzzle)
    readable = without_unread(puzzle) if is_on_trial else admitted(puzzle, clock, ignore_unread)
    found: list[Solution] = []
    gave_up = None
    require_unique_on(unique_on)
    cost: dict[str, float] = {}
    started = time.perf_counter()
    with ExitStack() as stack:
        try:
            search = stack.enter_context(closing(Search(readable, backend, clock, jobs, encoding)))
            try:
                for solution in islice(search.load().solutions(unique_on), 2):
                    if is_on_trial and (found or not is_stored(puzzle, solution)):
                        raise unread_error(puzzle)
                    found.append(solution)
            finally:
                cost |= search.solver.stats() if stats else {}
            status = _BY_COUNT[len(found)]
        except OutOfTime:
            status = "unknown"
        except GaveUp as error:
            status, gave_up = "unknown", str(error)
        cost["seconds"] = round(time.perf_counter() - started, 3)
        # This is part of the verdict, so it has the first claim on the time.
        breaks = stored_breaks(readable, status, found, clock)
        more = None
        if overview and status == "multiple":
            from gridproof.analysis.counting.overview import overview_of

            more = overview_of(search, unique_on, found)
    if is_on_trial and status == "none":
        raise unread_error(puzzle)
    if status == "none" and puzzle.guesses and puzzle.guesses.made:
        raise PuzzleError(
            "the guesses leave no solution, so one of them is likely wrong and there is no verdict."
            " `why --guess` finds the clues that clash; state their rules with --as"
        )
    same_as_stored = None
    if puzzle.stored_solution and status in ("unique", "none"):
        same_as_stored = any(is_stored(puzzle, solution) for solution in found)
    weak_point = puzzle.guesses.weak_point if puzzle.guesses else ""
    if weak_point and (status == "multiple" or same_as_stored is False):
        outcome = "several solutions" if status == "multiple" else "another solution"
        raise PuzzleError(
            f"the guesses leave {outcome}, but {weak_point}, so there is no verdict."
            " State the rules with --as, or in a puzzle file"
        )
    return Verdict(
        status,
        backend,
        found,
        rules_used=_rules_used(puzzle) if puzzle.imported_from else None,
        same_as_stored=same_as_stored,
        puzzle=puzzle,
        differ_in=_differ_in(readable, found[0], found[1], unique_on) if found[1:] else None,
        stored_breaks=breaks,
        overview=more,
        gave_up=gave_up,
        stats=cost if stats else None,
        **left_out(puzzle),
    )


def stored_breaks(puzzle: Puzzle, status: str, found: list[Solution], clock: Clock) -> list[str]:
    """What is wrong with the stored solution, if there is one and it is none of those found.

    That is what it breaks or, if that cannot be told, where it differs from the one solution.
    """
    stored, board = puzzle.stored_solution, puzzle.board
    if status == "unknown" or not stored or any(is_stored(puzzle, each) for each in found):
        return []
    from gridproof.analysis.check import check  # Seldom needed, and start-up time counts.

    is_whole = stored.keys() == {*board.cells, *board.extra_cells}
    if is_whole and set(stored.values()) <= set(puzzle.digits):
        filled = Solution({cell: (digit,) for cell, digit in stored.items()})
        result = check(puzzle, filled, timeout=clock.remaining)
        if result.broken or result.faults:
            return [f"it breaks {clue.describe(puzzle)}" for clue in result.broken] + result.faults
    return [
        f"it has {digit} in {cell}, where the solution has"
        f" {'/'.join(map(str, found[0].digits[cell])) or 'none'}"
        for cell, digit in sorted(stored.items())
        if status == "unique" and found[0].digits[cell] != (digit,)
    ]


def _differ_in(puzzle: Puzzle, one: Solution, other: Solution, unique_on: str) -> list[str] | None:
    if one.digits != other.digits:
        return None
    layers = differing(puzzle, one, other)
    return list(dict.fromkeys(layer.name for layer in layers if layer.counts_under(unique_on)))


def _rules_used(puzzle: Puzzle) -> list[str]:
    regions = "boxes" if puzzle.regions == boxes(puzzle.board) else "drawn regions"
    used = Counter(
        {
            "rows and columns": 1 if puzzle.lines else 0,
            regions: 1 if puzzle.regions else 0,
            "house": len(puzzle.extra_houses),
            "found regions": 1 if puzzle.region_size else 0,
            "given": len(puzzle.givens),
        }
    )
    used = +used + Counter(rule.type for rule in puzzle.rules)
    return [name if times == 1 else f"{name} x{times}" for name, times in used.items()]


@question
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
    encoding: EncodingChoice = None,
    estimate: bool = False,
    list_solutions: bool = False,
    seed: int = 0,
) -> Count:
    """Count solutions, stopping at `limit` if one is given.

    With `list_solutions` it keeps them, and the limit is 10 by default. With `estimate` it samples
    those that are too many to count in `timeout` seconds, which are then 10 by default.
    """
    if limit is not None and limit < 1:
        raise PuzzleError(f"the limit must be at least 1, not {limit}")
    require_unique_on(unique_on)
    if estimate:
        if list_solutions or limit is not None:
            raise PuzzleError("an estimate is of all the solutions, so it takes no list or limit")
        from gridproof.analysis.estimate import estimate as estimated

        about = estimated(
            puzzle,
            backend=backend,
            unique_on=unique_on,
            timeout=timeout,
            progress=progress,
            seed=seed,
            jobs=jobs,
            encoding=encoding,
        )
        timed_out = about.estimate is None
        return Count(
            about.found, about.exact, timed_out, None, about.estimate, about.low, about.high
        )
    kept: list[Solution] | None = [] if list_solutions else None
    limit, found = limit or (MOST_LISTED if list_solutions else None), 0
    try:
        with searching(puzzle, backend, Clock(timeout, progress), jobs, encoding) as search:
            for found, solution in enumerate(search.solutions(unique_on), 1):
                if kept is not None:
                    kept.append(solution)
                if found == limit:
                    return Count(found, exact=False, solutions=kept)
    except OutOfTime:
        return Count(found, exact=False, timed_out=True, solutions=kept)
    return Count(found, exact=True, solutions=kept)
