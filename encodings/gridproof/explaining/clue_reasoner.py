"""What one clue forces, whatever its rule. Each has a small solver of its own."""

from collections import deque
from collections.abc import Sequence
from functools import cached_property
from math import inf

from gridproof.backends import Solver, open_solver
from gridproof.clock import Clock
from gridproof.explaining.atom_prober import AtomProber
from gridproof.explaining.knowledge import bits_of
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Reason, Reasons, Source

EFFORT_FOR_A_CLUE, DEAR = 0.15, 0.03
LARGE = 20
SHARED_FROM = 3000
"""Parts of a rule that compile to more clauses mostly share them, and so share a solver."""
MOST_FILLINGS = 500
MOST_GROUPS_THINNED = 12


class Solvers:
    """The clues' solvers, which are built when they are first asked."""

    def __init__(self, reasons: Reasons, clock: Clock) -> None:
        self.reasons, self._clock = reasons, clock
        self._every: list[Solver] = []
        self._shared: dict[Source | None, tuple[Solver, list[int]]] = {}

    def close(self) -> None:
        """Give back their memory."""
        for solver in self._every:
            solver.close()

    def for_(self, reason: Reason, scope: int) -> tuple[AtomProber, int, list[int]]:
        """A prober of the atoms, the reason's selector, and all the selectors in its solver."""
        reasons, atoms, is_large = self.reasons, list(bits_of(scope)), len(reason.cells) > LARGE
        if is_large and reason.source in self._shared:
            solver, selectors = self._shared[reason.source]
        else:
            solver, selectors = open_solver("cnf", self._clock), []
            self._every.append(solver)
        before = solver.size
        solver.load(reasons.model([reason], scope))
        # Behind a selector, what the clue forces at once is seen to be propagated too.
        prober = solver.prober([*(reasons.formulas[n] for n in atoms), reason.selector])
        selectors.append(prober.literals[-1])
        reasons.known.effort.build(solver.size - before)
        if is_large and solver.size > SHARED_FROM:
            self._shared.setdefault(reason.source, (solver, selectors))
        return AtomProber(prober, atoms, reasons.known.effort), selectors[-1], selectors


class ClueReasoner(Reasoner):
    """A glance is unit propagation, and `forced` is the backbone, as far as a short search goes.

    A filling that the clue allows stays good until a fact rules it out, so the latest are kept.
    """

    is_searched = True

    def __init__(self, solvers: Solvers, reason: Reason) -> None:
        scope = reason.scope | solvers.reasons.quantities_within(reason)
        super().__init__(solvers.reasons.known, reason.sources, reason.cells, scope)
        self.reason, self._solvers = reason, solvers
        self._fillings: deque[int] = deque(maxlen=MOST_FILLINGS)
        self._told: tuple[Facts | None, list[int]] = None, []
        self._glanced: tuple[Facts | None, Facts | None] = None, None
        self._dear_from = {True: inf, False: inf}
        """With so many open atoms, its backbone and a single filling were too dear."""

    @cached_property
    def _asking(self) -> AtomProber:
        asking, self._on, self._selectors = self._solvers.for_(self.reason, self.scope)
        return asking

    def is_dear(self, facts: Facts, for_all: bool = True) -> bool:
        is_large = for_all and self.open_cells(facts) > LARGE
        return is_large or (self.scope & ~facts.decided).bit_count() >= self._dear_from[for_all]

    def _assumed(self, facts: Facts) -> list[int]:
        """What the steps have told comes first, so that a proof leans on that where it can."""
        asking, known = self._asking, self.known
        told = facts.among(self.scope & ~known.open & ~known.quantities)
        if told != self._told[0]:
            self._told = told, asking.literals(told)
        on = [each if each == self._on else -each for each in self._selectors]
        return on + self._told[1] + asking.literals(facts.among(self.scope & ~told.decided))

    def glance(self, facts: Facts) -> Facts | None:
        facts = facts.among(self.scope)
        if facts != self._glanced[0]:
            found = self._asking.implied(self._assumed(facts))
            asked = ~facts.decided & ~self.known.quantities
            self._glanced = (
                facts,
                None if found is None else self._asking.facts_in(found).among(asked),
            )
        return self._glanced[1]

    def _forced(self, facts: Facts, asked: int) -> Facts | None:
        asking, effort = self._asking, self.known.effort
        started = effort.spent
        found = self._backbone(asking, facts, asked, started + EFFORT_FOR_A_CLUE)
        if effort.spent - started > (DEAR if asked else DEAR / 5):
            self._dear_from[bool(asked)] = 0.7 * (self.scope & ~facts.decided).bit_count()
        return found

    def _backbone(self, asking: AtomProber, facts: Facts, asked: int, limit: float) -> Facts | None:
        if (implied := asking.implied(assumed := self._assumed(facts))) is None:
            return None
        found, decided = asking.facts_in(implied), facts.decided
        fillings = [each for each in self._fillings if each & decided == facts.true]
        if not fillings:
            outcome = asking.tried(assumed)
            if not outcome:
                return found if outcome is None else None
            fillings.append(self._kept(outcome))
        asked &= ~found.decided & ~decided
        never, always = asked, asked & ~self.known.exclusive
        for filling in fillings:
            always, never = always & filling, never & ~filling
        while (doubtful := never | always) and self.known.effort.spent < limit:
            atom = doubtful & -doubtful
            literal = asking.literal[atom.bit_length() - 1] * (1 if never & atom else -1)
            if outcome := asking.tried([*assumed, literal]):
                filling = self._kept(outcome)
                always, never = always & filling, never & ~filling
            elif outcome is not None:
                found = found.with_(Facts(always & atom, never & atom))
            always, never = always & ~atom, never & ~atom
        return found

    def _kept(self, witness: frozenset[int]) -> int:
        self._fillings.append(self._asking.true_in(witness))
        return self._fillings[-1]

    def premises(self, facts: Facts, wanted: Facts, free: int) -> int:
        asking, facts = self._asking, facts.among(self.scope)
        if not facts.decided & ~free:
            return 0
        denials = [[literal] for literal in asking.literals(wanted.denied)] or [[]]
        kept = self._core(facts, denials, free)
        kept = facts.decided & ~free if kept is None else kept
        groups = list(self._groups(kept))
        for group in groups if len(groups) <= MOST_GROUPS_THINNED else ():
            if group & kept:
                fewer = self._core(facts.among(free | kept & ~group), denials, free)
                kept = kept if fewer is None else fewer
        return kept

    def _core(self, facts: Facts, denials: Sequence[list[int]], free: int) -> int | None:
        """The atoms, other than the free ones, by which each denial is refuted, if it is."""
        asking, used = self._asking, set[int]()
        assumed = self._assumed(facts)
        for denial in denials:
            if asking.tried(assumed + denial) != frozenset():
                return None
            used |= asking.prober.core()
        core = asking.facts_in(frozenset(used))
        return (core.true & facts.true | core.false & facts.false) & ~free
