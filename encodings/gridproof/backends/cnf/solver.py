"""The CNF back end."""

from collections.abc import Sequence
from operator import itemgetter, neg

from gridproof.backends.base import Prober, Solver
from gridproof.backends.cnf.circuit import tidied
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.search import SatSearch
from gridproof.backends.options import TUNED, Encoding
from gridproof.backends.shares import Shares
from gridproof.clock import Clock
from gridproof.logic import TRUE, Bool, Int, Model

CONFLICTS_WITHOUT_RESERVE = 300
"""These take about as long as a model's reserve of implied facts takes to build."""


class CnfSolver(Solver):
    """Compiles expressions to clauses as they come, and has PySAT search them."""

    def __init__(self, clock: Clock, jobs: int = 1, encoding: Encoding = TUNED) -> None:
        super().__init__(clock)
        self._compiler = Compiler(clock, encoding)
        self._sat = SatSearch(self._compiler.circuit.clauses, clock, jobs)
        self._variables = 0
        self._model = Model()
        self._assignment: list[int] = []

    @property
    def size(self) -> int:
        """How many clauses it has compiled."""
        return len(self._compiler.circuit.clauses)

    def load(self, model: Model) -> None:
        shares = Shares(lambda: self.size)
        with shares, self._compiler.loading(model), self.clock.watching():
            for unknown in model.unknowns:
                self.declare(unknown)
            for fact in model.facts:
                shares.start(fact.label)
                self.add(fact.formula, fact.when)
        self._sat.catch_up()
        self._model = model

    def declare(self, unknown: Bool | Int) -> None:
        if isinstance(unknown, Bool):
            self._compiler.literal(unknown)
        else:
            self._compiler.number(unknown).make_readable()

    def add(self, formula: Bool, when: Bool = TRUE) -> None:
        self.clock.check()
        self._compiler.require(formula, () if when is TRUE else (-self._compiler.literal(when),))
        self._sat.catch_up()

    def solve(self, assumptions: Sequence[Bool] = ()) -> bool:
        if self._model.in_reserve:
            spare = CONFLICTS_WITHOUT_RESERVE - self._sat.conflicts
            if spare > 0 and (outcome := self.solve_briefly(assumptions, spare)) is not None:
                return outcome
            with self.clock.watching():
                for fact in self._model.call_up_reserve():
                    self.add(fact.formula, fact.when)
        return self._noted(self._sat.solve(self._literals(assumptions)))

    def solve_briefly(self, assumptions: Sequence[Bool], conflicts: int) -> bool | None:
        outcome = self._sat.solve_briefly(self._literals(assumptions), conflicts)
        return None if outcome is None else self._noted(outcome or None)

    def _literals(self, assumptions: Sequence[Bool]) -> list[int]:
        literals, circuit = self._compiler.literals_of(assumptions), self._compiler.circuit
        if circuit.variables > self._variables:
            # A variable in no clause would otherwise be missing from the assignment.
            circuit.clauses.append((circuit.variables, -circuit.variables))
            self._variables = circuit.variables
        return literals

    def _noted(self, assignment: list[int] | None) -> bool:
        if assignment is not None:
            self._assignment = assignment
        return assignment is not None

    def core(self, assumptions: Sequence[Bool]) -> list[Bool]:
        return [each for each in assumptions if self._compiler.literal(each) in self._sat.core]

    def value(self, unknown: Bool | Int) -> int:
        if isinstance(unknown, Bool):
            return self._is_true(self._compiler.literals[unknown])
        return self._compiler.numbers[unknown].read(self._is_true)

    def prober(self, atoms: Sequence[Bool]) -> Prober:
        return CnfProber(self._sat, self._literals(atoms))

    def stats(self) -> dict[str, int]:
        """The clauses are those that it was given, blocking clauses too, and no learned one."""
        circuit = self._compiler.circuit
        size = {"variables": circuit.variables, "clauses": len(tidied(circuit.clauses))}
        return size | self._sat.stats()

    def close(self) -> None:
        self._sat.close()

    def _is_true(self, literal: int) -> bool:
        return (self._assignment[abs(literal) - 1] > 0) == (literal > 0)


class CnfProber(Prober):
    """It asks in the SAT solver's own literals, and finds what is implied by unit propagation."""

    def __init__(self, sat: SatSearch, literals: list[int]) -> None:
        self.literals, self._sat = literals, sat
        self._signed = frozenset([*literals, *map(neg, literals)])
        # With the first variable twice, the getter gives a tuple however few atoms there are.
        self._read = itemgetter(0, 0, *[abs(literal) - 1 for literal in literals])

    def implied(self, assumed: Sequence[int]) -> frozenset[int] | None:
        found = self._sat.propagated(list(assumed))
        return None if found is None else self._signed.intersection([*found, *assumed])

    def witness(self, assumed: Sequence[int]) -> frozenset[int] | None:
        assignment = self._sat.solve(list(assumed))
        return None if assignment is None else frozenset(self._read(assignment))

    def tried(self, assumed: Sequence[int], conflicts: int) -> frozenset[int] | None:
        assignment = self._sat.solve_briefly(list(assumed), conflicts)
        return None if assignment is None else frozenset(assignment and self._read(assignment))

    def core(self) -> set[int]:
        return self._sat.core

    def new_work(self) -> tuple[int, int]:
        return self._sat.new_work()

    def fix(self, literals: Sequence[int]) -> None:
        self._sat.fix(literals)

    def apart(self) -> Prober:
        return CnfProber(self._sat.afresh(), self.literals)

    def close(self) -> None:
        self._sat.close()
