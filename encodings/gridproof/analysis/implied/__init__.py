"""Facts that follow from a Model's own, stated because a solver would be slow to find them.

Each must hold in every solution under every modifier, since one that does not would hide solutions.
Every module here gives its argument. Nothing here knows a rule: it reads the Model's formulas.
"""

from collections.abc import Callable, Iterator

from gridproof.analysis.implied.crossings import with_crossings
from gridproof.analysis.implied.crowding import crowded
from gridproof.analysis.implied.digit_counts import DigitCounts
from gridproof.analysis.implied.distinct_sums import DistinctSums
from gridproof.analysis.implied.equations import Peers, conjuncts, equation_in
from gridproof.analysis.implied.house_sums import HouseSums
from gridproof.analysis.implied.totals import leftovers
from gridproof.analysis.origin import Origin
from gridproof.backends.options import TUNED, Encoding
from gridproof.clock import Clock
from gridproof.logic import TRUE, Bool, Fact, Model, all_of, any_of
from gridproof.logic.model import first_form
from gridproof.puzzle.symbolic_grid import SymbolicGrid

ImpliedFacts = Callable[[SymbolicGrid, Model, Clock], None]
"""A pass that adds such facts to a model: one of the three below."""


def strengthen(grid: SymbolicGrid, model: Model, clock: Clock, encoding: Encoding = TUNED) -> None:
    """For a search in CNF: stronger forms take the place of houses and sums.

    The model keeps its solutions, under any setting of its selectors.
    """
    if grid.puzzle.rules:
        passes = None
        if grid.has_formulas:  # Other puzzles need not import the passes.
            from gridproof.analysis.implied.formula_passes import FormulaPasses

            passes = FormulaPasses(grid, encoding)
            passes.restate_facts(model)
        sums, counts = _Sums(grid, model, helpers=True), None
        if grid.puzzle.one_digit_each:
            counts = DigitCounts(grid, sums.peers).restate
            model.restate = first_form(counts, HouseSums(grid, sums.peers).restate)
        if passes:
            passes.choose_forms(model, sums.peers, counts)
        if sums.can_restate:
            model.facts = [
                fact._replace(formula=all_of(stronger for _, stronger in parts))
                for fact, parts in sums.restated(clock)
            ]
            model.in_reserve = sums.totals if sums.equations else None
    model.facts = with_crossings(grid, model.facts)


def for_export(encoding: Encoding) -> ImpliedFacts | None:
    """For CNF that is exported: as `strengthen`, with nothing held in reserve."""

    def fully(grid: SymbolicGrid, model: Model, clock: Clock) -> None:
        strengthen(grid, model, clock, encoding)
        model.call_up_reserve()

    return fully if encoding.implied else None


def add_lemmas(grid: SymbolicGrid, model: Model, clock: Clock) -> None:
    """For SMT: every fact stays as it is, and what follows is added, with no new variable."""
    sums = _Sums(grid, model, helpers=False)
    if sums.can_restate:
        for fact, parts in list(sums.restated(clock)):
            news = all_of(stronger for part, stronger in parts if stronger is not part)
            model.require("implied: combinations", news, fact.when, Origin.IMPLIED)
        model.facts += sums.totals()
    model.wants_lemmas = True


class _Sums:
    """The sums among a model's facts, and the cells that those facts keep apart."""

    def __init__(self, grid: SymbolicGrid, model: Model, helpers: bool) -> None:
        self._grid = grid
        self._parts = [(fact, list(conjuncts(fact.formula, grid))) for fact in model.facts]
        self._always = [part for fact, own in self._parts if fact.when is TRUE for part in own]
        self.peers = Peers(grid, self._always)
        self.can_restate = all(modifier.is_local for modifier in grid.puzzle.modifiers)
        self._distinct = DistinctSums(grid, self._always, helpers)
        self.equations = [e for unless, e in map(equation_in, self._always) if e and not unless]

    def restated(self, clock: Clock) -> Iterator[tuple[Fact, list[tuple[Bool, Bool]]]]:
        """Each fact, with its parts and their stronger forms, less what a house says anyway."""
        for fact, own in self._parts:
            clock.check()
            # A fact that can be switched off may lean on itself, but on no other such fact.
            peers = self.peers if fact.when is TRUE else self.peers.including(own)
            is_a_house = fact.origin is Origin.HOUSES
            new = [p for p in own if is_a_house or not self.peers.is_said_by_a_house(p)]
            stronger = [_restated(part, peers, self._distinct) for part in new]
            self._grid.origins.pass_on(new, stronger)
            yield fact, list(zip(new, stronger))

    def totals(self) -> list[Fact]:
        found = []
        for equation in leftovers(self._grid, self.equations):
            stronger = self._distinct.restate(equation, self.peers)
            found.append(equation.formula if stronger is None else stronger)
        if not self._grid.puzzle.two_digit_modifier:
            found += crowded(self._grid, self.equations, self.peers, self._distinct)
        return [Fact("implied: totals", formula, origin=Origin.IMPLIED) for formula in found]


def by_itself(grid: SymbolicGrid) -> Callable[[Bool], Bool]:
    """Gives the stronger form of a formula that leans on no other fact, not even a house."""
    puzzle, nobody, sums = grid.puzzle, Peers(grid, ()), DistinctSums(grid)
    if puzzle.two_digit_modifier or not all(modifier.is_local for modifier in puzzle.modifiers):
        return lambda formula: formula

    def stronger(formula: Bool) -> Bool:
        parts = list(conjuncts(formula, grid))
        peers = nobody.including(parts)
        return all_of(_restated(part, peers, sums) for part in parts)

    return stronger


def _restated(part: Bool, peers: Peers, sums: DistinctSums) -> Bool:
    unless, equation = equation_in(part)
    stronger = sums.restate(equation, peers) if equation else None
    return part if stronger is None else any_of([*unless, stronger])
