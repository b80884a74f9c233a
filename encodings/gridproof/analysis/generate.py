"""Making a unique puzzle under given rules."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

from gridproof.analysis.open_numbers import searching_open
from gridproof.analysis.search import searching
from gridproof.analysis.switching import shrink
from gridproof.clock import Clock, Progress
from gridproof.errors import OutOfTime, PuzzleError
from gridproof.puzzle import Marker, Puzzle, Rule, Solution
from gridproof.puzzle.clue_ids import ClueId, all_clues, keeping


@dataclass(frozen=True)
class Generated:
    """A puzzle that is proved unique, or None. Unless `exact`, it may not be minimal."""

    puzzle: Puzzle | None
    exact: bool


def generate(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    backend: str = "cnf",
    unique_on: str = "marks",
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Generated:
    """Choose a solution, fill in each "?" from it, and keep only the givens that it needs.

    Where digits alone cannot fix the marks or the regions, it adds clues that show some of them.
    """
    rng, clock = random.Random(seed), Clock(timeout, progress)
    try:
        planted = _plant(puzzle, rng, backend, clock)
    except OutOfTime:
        return Generated(None, exact=False)
    if planted is None:
        return Generated(None, exact=True)
    filled, solution = planted
    givens = {cell: solution.digits[cell] for cell in puzzle.board.cells}
    groups = [list(group) for group in _hints(filled, solution)] if unique_on != "digits" else []
    for group in groups:
        rng.shuffle(group)
    full = replace(filled, givens=givens, rules=(*filled.rules, *(r for g in groups for r in g)))
    own = all_clues(replace(filled, givens={}))
    # The setter's own givens are the last to go, and hints the first.
    cells = sorted(rng.sample(list(givens), len(givens)), key=puzzle.givens.__contains__)
    kept = [*all_clues(replace(full, givens={}))[len(own) :], *map(ClueId, cells)]
    is_unique = exact = False
    try:
        with searching(full, backend, clock, switched=kept) as search:
            search.find(search.on(kept))
            search.solver.add(search.differs_from_last(unique_on))
            if search.find(search.on(kept)):
                raise PuzzleError(
                    "no givens can make this unique: its prey or extra cells stay free"
                )
            is_unique = True
            first = len(own) + 1
            for group in filter(None, groups):
                hints, first = range(first, first + len(group)), first + len(group)
                without = [clue for clue in kept if clue.rule not in hints]
                kept = kept if search.find(search.on(without)) else without
            shrink(search, kept)
        exact = True
    except OutOfTime:
        pass
    return Generated(keeping(full, own + kept) if is_unique else None, exact)


def _plant(
    puzzle: Puzzle, rng: random.Random, backend: str, clock: Clock
) -> tuple[Puzzle, Solution] | None:
    """A solution that meets as many random wishes as it readily can."""
    with searching_open(puzzle, backend, clock) as opened:
        grid, solver = opened.search.grid, opened.search.solver
        cells = rng.sample(puzzle.board.cells, min(len(puzzle.board.cells), puzzle.board.width))
        wishes = [grid.has(cell, rng.choice(puzzle.digits)) for cell in cells]
        clock.report("choosing a solution")
        while not (planted := opened.find(wishes)) and (blamed := solver.core(wishes)):
            wishes.remove(blamed[-1])
        return planted


def _hints(puzzle: Puzzle, solution: Solution) -> Iterator[Iterator[Rule]]:
    """Kinds of clue that would show the rest of the solution, the least welcome first."""
    from gridproof.rules.cells import Marked, PencilMarks
    from gridproof.rules.chaos import RegionCount
    from gridproof.rules.general import NoneOf

    board = puzzle.board
    marks = [
        m.mark
        for m in puzzle.rules_of(Marker)
        if m.is_answer and m is not puzzle.two_digit_modifier
    ]
    yield (
        NoneOf(rules=(Marked(cells=(cell,), mark=mark),))
        for mark in marks
        for cell in board.cells
        if cell not in solution.marks[mark]
    )
    yield (
        Marked(cells=(cell,), mark=mark) for mark in marks for cell in sorted(solution.marks[mark])
    )
    yield (
        RegionCount(cells=edge, count=1)
        for region in solution.regions or ()
        for edge in board.edges
        if set(edge) <= set(region)
    )
    yield (PencilMarks(cells=(cell,), digits=solution.digits[cell]) for cell in board.extra_cells)
