"""Facts that follow from a Model's own, stated because a solver would be slow to find them.

Each must hold in every solution under every modifier, since one that does not would hide solutions.
Every module here gives its argument. Nothing here knows a rule: it reads the Model's formulas.
"""

from gridproof.analysis.implied.distinct_sums import DistinctSums
from gridproof.analysis.implied.equations import Peers, conjuncts, equation_in
from gridproof.analysis.implied.house_sums import HouseSums
from gridproof.analysis.implied.totals import bundles, leftovers
from gridproof.analysis.implied.values import values_follow_digits
from gridproof.clock import Clock
from gridproof.logic import TRUE, Fact, Model, all_of, any_of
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
        restated = []
        for part in own:
            unless, equation = equation_in(part)
            stronger = sums.restate(equation, known) if equation else None
            restated.append(part if stronger is None else any_of([*unless, stronger]))
        result.append(fact._replace(formula=all_of(restated)))
    equations = [e for unless, e in map(equation_in, always) if e and not unless]
    for equation in [*leftovers(grid, equations), *bundles(grid, equations, peers)]:
        clock.check()
        stronger = sums.restate(equation, peers)
        result.append(Fact("implied: totals", equation.formula if stronger is None else stronger))
    result.append(Fact("implied: values follow digits", values_follow_digits(grid)))
    model.facts = result
