"""One puzzle under several readings of its rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations
from typing import NamedTuple

from gridproof.analysis.encoder import Encoder, holds_exactly, marks_are_apart
from gridproof.analysis.questions import Answer, admitted, without_unread
from gridproof.analysis.search import searching
from gridproof.analysis.verdict import Verdict, solve
from gridproof.catalogue.plugin_mistakes import blaming_plugins
from gridproof.catalogue.usual_rules import unread_error
from gridproof.clock import Clock, Progress
from gridproof.errors import OutOfTime, PuzzleError, UnreadError
from gridproof.logic import Model, all_of
from gridproof.puzzle import Puzzle, Solution
from gridproof.puzzle.answers import is_complete
from gridproof.puzzle.plain import faults, with_values
from gridproof.puzzle.symbolic_grid import SymbolicGrid

MOST_FALSE_LEADS = 300


Variation = tuple[Mapping[str, object], Puzzle]
"""The options that were set, and the puzzle under them."""


class Witness(NamedTuple):
    """A solution under one reading that is none under another, and why. Readings count from 0."""

    solves: int
    fails: int
    solution: Solution
    cause: str


@dataclass(frozen=True)
class Comparison(Answer):
    """The verdict under each reading, and a `witness` that tells two readings apart.

    If there is none and `exact` is true, all the readings have the same solutions.
    """

    readings: list[Variation]
    verdicts: list[Verdict]
    witness: Witness | None
    exact: bool
    _json_keys = ("exact",)

    def to_json(self) -> dict[str, object]:
        readings = [
            {"options": dict(options), "status": verdict.status}
            for (options, _), verdict in zip(self.readings, self.verdicts)
        ]
        witness = self.witness and {
            **self.witness._asdict(),
            "solution": self.witness.solution.to_json(),
        }
        return {"readings": readings, "witness": witness} | super().to_json()


@blaming_plugins
def compare(
    readings: Sequence[Variation],
    *,
    backend: str = "cnf",
    unique_on: str = "marks",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Comparison:
    """The verdict under each reading, and a grid that tells two apart. `vary` makes readings."""
    clock = Clock(timeout, progress)
    unread = dict.fromkeys(str(part) for _, puzzle in readings for part in puzzle.unread)
    if unread:
        _require_one_admitted(readings, clock, backend, unique_on)
        readings = [(options, without_unread(puzzle)) for options, puzzle in readings]
    verdicts, puzzles = [], [puzzle for _, puzzle in readings]
    for index, puzzle in enumerate(puzzles):
        share = clock.remaining / (len(puzzles) - index)
        verdicts.append(
            solve(puzzle, backend=backend, unique_on=unique_on, timeout=share, progress=progress)
        )
    witness, is_settled = _witness(puzzles, verdicts, backend, clock)
    exact = is_settled and all(verdict.status != "unknown" for verdict in verdicts)
    return Comparison(list(readings), verdicts, witness, exact, unread=list(unread))


def _require_one_admitted(
    readings: Sequence[Variation], clock: Clock, backend: str, unique_on: str
) -> None:
    """They are readings of one puzzle, so the stored solution need bear out only one."""
    puzzles = [puzzle for _, puzzle in readings]
    for puzzle in puzzles:
        with suppress(UnreadError):
            if all(other.unread == puzzle.unread for other in puzzles):
                admitted(puzzle, clock, backend=backend, unique_on=unique_on)
                return
    raise unread_error(next(puzzle for puzzle in puzzles if puzzle.unread))


def _witness(
    puzzles: list[Puzzle], verdicts: list[Verdict], backend: str, clock: Clock
) -> tuple[Witness | None, bool]:
    """A grid that tells two readings apart, and whether each search for one was finished."""
    pairs, is_settled = list(permutations(range(len(puzzles)), 2)), True
    for a, b in pairs:
        for solution in verdicts[a].solutions:
            if cause := _cause(puzzles[b], solution):
                return Witness(a, b, solution, cause), True
    try:
        for a, b in pairs:
            found, is_finished = _apart(puzzles[a], puzzles[b], backend, clock)
            if found:
                return Witness(a, b, found, _cause(puzzles[b], found)), is_settled
            is_settled &= is_finished
    except OutOfTime:
        return None, False
    return None, is_settled


def _cause(puzzle: Puzzle, solution: Solution) -> str:
    if set(puzzle.marks) != set(solution.marks):
        return "the readings have different marks"
    try:
        if solution.layers.keys() - puzzle.layers.keys() or not is_complete(puzzle, solution):
            return "the readings have different layers"
    except PuzzleError as error:
        return str(error)
    return next(faults(puzzle, with_values(puzzle, solution)), "")


def _unknowns(puzzle: Puzzle) -> object:
    return [(name, layer.keys, layer.values) for name, layer in puzzle.layers.items()]


class _ButNot(Encoder):
    """States a puzzle, and that a rival reading with the same layers is broken."""

    def __init__(self, puzzle: Puzzle, rival: Puzzle) -> None:
        super().__init__(puzzle)
        self._rival = rival

    def _finish(self, grid: SymbolicGrid, model: Model, clock: Clock) -> None:
        rival, view = self._rival, grid.under(self._rival)
        facts = [view.differ(house) for house in rival.houses if house not in grid.puzzle.houses]
        facts += [holds_exactly(view, cell, digits) for cell, digits in rival.givens.items()]
        facts += [rule.encode(view) for rule in rival.rules]
        model.require("not the other reading", ~all_of([*facts, marks_are_apart(view)]))
        super()._finish(grid, model, clock)


def _apart(one: Puzzle, other: Puzzle, backend: str, clock: Clock) -> tuple[Solution | None, bool]:
    """A solution of one that is none of the other, and whether the search was finished."""
    subject = _ButNot(one, other) if _unknowns(one) == _unknowns(other) else one
    with searching(subject, backend, clock) as search:
        # A modifier's helper unknowns can fail it by themselves, so each lead has the plain check.
        # Where the readings have different unknowns, every solution is a lead.
        for _ in range(MOST_FALSE_LEADS):
            solution = search.find()
            if solution is None or _cause(other, solution):
                return solution, True
            search.solver.add(search.blocking_clause("all"))
    return None, False
