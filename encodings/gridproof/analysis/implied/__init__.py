"""Facts that follow from a Model's own, stated because a solver would be slow to find them.

Each must hold in every solution under every modifier, since one that does not would hide solutions.
Every module here gives its argument. Nothing here knows a rule: it reads the Model's formulas.
"""

from collections.abc import Callable

from gridproof.analysis.implied.crossings import with_crossings
from gridproof.analysis.implied.crowding import crowded
from gridproof.analysis.implied.digit_counts import DigitCounts
from gridproof.analysis.implied.distinct_sums import DistinctSums
from gridproof.analysis.implied.equations import Equation, Peers, conjuncts, equation_in
from gridproof.analysis.implied.house_sums import HouseSums
from gridproof.analysis.implied.totals import leftovers
from gridproof.clock import Clock
from gridproof.logic import TRUE, Bool, Fact, Model, all_of, any_of
from gridproof.logic.model import Restate
from gridproof.puzzle.unknowns import OpenGrid


def strengthen(grid: OpenGrid, model: Model, clock: Clock) -> None:
    """The model keeps its solutions, under any setting of its `when` switches."""
    if grid.puzzle.rules:
        _strengthen_sums(grid, model, clock)
    model.facts = with_crossings(grid, model.facts)


def _strengthen_sums(grid: OpenGrid, model: Model, clock: Clock) -> None:
    facts, puzzle = model.facts, grid.puzzle
    parts = [list(conjuncts(fact.formula, grid)) for fact in facts]
    always = [part for fact, own in zip(facts, parts) if fact.when is TRUE for part in own]
    peers = Peers(grid, always)
    if not (puzzle.two_digit_modifier or puzzle.no_digit_modifier):
        model.restate = _first_of(DigitCounts(grid, peers).restate, HouseSums(grid, peers).restate)
    if not all(modifier.is_local for modifier in puzzle.modifiers):
        return
    sums = DistinctSums(grid, always)
    result = []
    for fact, own in zip(facts, parts):
        clock.check()
        # A fact that can be switched off may lean on itself, but on no other such fact.
        known = peers if fact.when is TRUE else peers.including(own)
        new = own if fact.label == "houses" else [p for p in own if not peers.is_said_by_a_house(p)]
        result.append(Fact(fact.label, _restated(new, known, sums), fact.when))
    equations = [e for unless, e in map(equation_in, always) if e and not unless]
    if equations:
        model.in_reserve = lambda: _totals(grid, equations, peers, sums)
    model.facts = result


def _first_of(form: Restate, other_form: Restate) -> Restate:
    return lambda whole: other_form(whole) if (better := form(whole)) is None else better


def _totals(
    grid: OpenGrid, equations: list[Equation], peers: Peers, sums: DistinctSums
) -> list[Fact]:
    found = []
    for equation in leftovers(grid, equations):
        stronger = sums.restate(equation, peers)
        found.append(equation.formula if stronger is None else stronger)
    if not grid.puzzle.two_digit_modifier:
        found += crowded(grid, equations, peers, sums)
    return [Fact("implied: totals", formula) for formula in found]


def by_itself(grid: OpenGrid) -> Callable[[Bool], Bool]:
    """Gives the stronger form of a formula that leans on no other fact, not even a house."""
    puzzle, nobody, sums = grid.puzzle, Peers(grid, ()), DistinctSums(grid)
    if puzzle.two_digit_modifier or not all(modifier.is_local for modifier in puzzle.modifiers):
        return lambda formula: formula

    def stronger(formula: Bool) -> Bool:
        parts = list(conjuncts(formula, grid))
        return _restated(parts, nobody.including(parts), sums)

    return stronger


def _restated(parts: list[Bool], peers: Peers, sums: DistinctSums) -> Bool:
    restated = []
    for part in parts:
        unless, equation = equation_in(part)
        stronger = sums.restate(equation, peers) if equation else None
        restated.append(part if stronger is None else any_of([*unless, stronger]))
    return all_of(restated)
