"""Facts that follow from a Model's own, stated because a solver would be slow to find them.

Each must hold in every solution under every modifier, since one that does not would hide solutions.
Every module here gives its argument. Nothing here knows a rule: it reads the Model's formulas.
"""

from collections.abc import Callable

from gridproof.analysis.implied.crowding import crowded
from gridproof.analysis.implied.distinct_sums import DistinctSums
from gridproof.analysis.implied.equations import Peers, conjuncts, equation_in
from gridproof.analysis.implied.house_sums import HouseSums
from gridproof.analysis.implied.totals import bundles, leftovers, long_sums
from gridproof.analysis.implied.values import values_follow_digits
from gridproof.clock import Clock
from gridproof.logic import TRUE, Bool, Fact, Model, all_of, any_of
from gridproof.puzzle.unknowns import OpenGrid


def strengthen(grid: OpenGrid, model: Model, clock: Clock) -> None:
    """The model keeps its solutions, under any setting of its `when` switches."""
    facts = model.facts
    puzzle = grid.puzzle
    if not puzzle.rules:
        return
    parts = [list(conjuncts(fact.formula, grid)) for fact in facts]
    always = [part for fact, own in zip(facts, parts) if fact.when is TRUE for part in own]
    peers = Peers(grid, always)
    if not (puzzle.two_digit_modifier or puzzle.no_digit_modifier):
        model.restate = HouseSums(grid, peers).restate
    if not all(modifier.is_local for modifier in puzzle.modifiers):
        return
    sums = DistinctSums(grid)
    result = []
    for fact, own in zip(facts, parts):
        clock.check()
        # A fact that can be switched off may lean on itself, but on no other such fact.
        known = peers if fact.when is TRUE else peers.including(own)
        result.append(fact._replace(formula=_restated(own, known, sums)))
    equations = [e for unless, e in map(equation_in, always) if e and not unless]
    long = long_sums(equations, peers)
    for equation in [*leftovers(grid, equations), *bundles(long, peers)]:
        clock.check()
        stronger = sums.restate(equation, peers)
        result.append(Fact("implied: totals", equation.formula if stronger is None else stronger))
    if len(long) > 1 and not puzzle.two_digit_modifier:
        result += [Fact("implied: totals", each) for each in crowded(grid, long, peers, sums)]
    result.append(Fact("implied: values follow digits", values_follow_digits(grid)))
    model.facts = result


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
