"""What one clue forces, whatever its rule. Each has a small solver of its own."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import cached_property

from gridproof.backends import Solver, open_solver
from gridproof.backends.base import Prober
from gridproof.clock import Clock
from gridproof.explaining.effort import Effort
from gridproof.explaining.knowledge import bits_of
from gridproof.explaining.reasoner import Facts, Reasoner
from gridproof.explaining.reasons import Reason, Reasons
from gridproof.logic import Bool

MOST_CONFLICTS = 200
"""What takes a solver longer is not obvious to a person either."""
MOST_FILLINGS = 500
MOST_GROUPS_THINNED = 12
MOST_GIVEN_UP = 3


class AtomProber:
    """A prober that takes and gives masks of atoms."""

    def __init__(self, prober: Prober, atoms: Iterable[int], clauses: int, effort: Effort) -> None:
        self.prober, self.clauses, self._effort = prober, clauses, effort
        self.literal = dict(zip(atoms, prober.literals))
        self._true: dict[int, int] = {}
        for atom, literal in self.literal.items():
            self._true[literal] = self._true.get(literal, 0) | 1 << atom
        self._false = {-literal: atoms for literal, atoms in self._true.items()}

    def implied(self, assumed: Sequence[int]) -> frozenset[int] | None:
        """As the prober's."""
        self._effort.call(self.clauses)
        return self.prober.implied(assumed)

    def tried(self, assumed: Sequence[int]) -> frozenset[int] | None:
        """As the prober's, within `MOST_CONFLICTS`."""
        outcome = self.prober.tried(assumed, MOST_CONFLICTS)
        self._effort.call(self.clauses, MOST_CONFLICTS if outcome is None else 5 if outcome else 2)
        return outcome

    def literals(self, facts: Facts) -> list[int]:
        """The solver's words for the facts."""
        literal = self.literal
        return [literal[n] for n in bits_of(facts.true)] + [
            -literal[n] for n in bits_of(facts.false)
        ]

    def true_in(self, literals: Iterable[int]) -> int:
        """The atoms that these literals make true."""
        return sum(map(self._true.__getitem__, self._true.keys() & literals))

    def facts_in(self, literals: frozenset[int]) -> Facts:
        """All that these literals say."""
        false = sum(map(self._false.__getitem__, self._false.keys() & literals))
        return Facts(self.true_in(literals), false)


class ClueReasoner(Reasoner):
    """A glance is unit propagation, and `forced` is the backbone.

    A filling that the clue allows stays good until a fact rules it out, so the latest are kept.
    """

    is_searched = True

    def __init__(self, reasons: Reasons, reason: Reason, clock: Clock) -> None:
        scope = reason.scope | reasons.quantities_within(reason)
        super().__init__(reasons.known, reason.sources, reason.cells, scope)
        self.reason, self._reasons, self._clock = reason, reasons, clock
        self._fillings: deque[int] = deque(maxlen=MOST_FILLINGS)
        self._told: tuple[Facts, list[int]] = Facts(), []
        self._solver: Solver | None = None

    def close(self) -> None:
        """Give back the solver's memory."""
        if self._solver:
            self._solver.close()

    @cached_property
    def _asking(self) -> AtomProber:
        atoms = list(bits_of(self.scope))
        formulas: list[Bool] = [self._reasons.formulas[n] for n in atoms]
        self._solver = solver = open_solver("cnf", self._clock)
        solver.load(self._reasons.model([self.reason], self.scope))
        # Behind a selector, what the clue forces at once is seen to be propagated too.
        prober = solver.prober([*formulas, self.reason.selector])
        self._on = prober.literals[-1]
        return AtomProber(prober, atoms, solver.size, self.known.effort)

    def _assumed(self, facts: Facts) -> list[int]:
        """What the steps have told comes first, so that a proof leans on that where it can."""
        asking, known = self._asking, self.known
        told = facts.among(self.scope & ~known.open & ~known.quantities)
        if told != self._told[0] or not self._told[1]:
            self._told = told, [self._on, *asking.literals(told)]
        return self._told[1] + asking.literals(facts.among(self.scope & ~told.decided))

    def glance(self, facts: Facts) -> Facts | None:
        found = self._asking.implied(self._assumed(facts))
        asked = ~facts.decided & ~self.known.quantities
        return None if found is None else self._asking.facts_in(found).among(asked)

    def _forced(self, facts: Facts, asked: int) -> Facts | None:
        asking, assumed = self._asking, self._assumed(facts)
        if (implied := asking.implied(assumed)) is None:
            return None
        found, decided = asking.facts_in(implied), facts.decided
        fillings = [f for f in self._fillings if f & decided == facts.true]
        if not fillings:
            outcome = asking.tried(assumed)
            if not outcome:
                return found if outcome is None else None
            fillings.append(self._kept(outcome))
        asked &= ~found.decided & ~decided
        never, always, given_up = asked, asked & ~self.known.exclusive, 0
        for filling in fillings:
            always, never = always & filling, never & ~filling
        while (doubtful := never | always) and given_up < MOST_GIVEN_UP:
            atom = doubtful & -doubtful
            literal = asking.literal[atom.bit_length() - 1] * (1 if never & atom else -1)
            outcome = asking.tried([*assumed, literal])
            if outcome:
                filling = self._kept(outcome)
                always, never = always & filling, never & ~filling
                continue
            if outcome is None:
                given_up += 1
            else:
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
