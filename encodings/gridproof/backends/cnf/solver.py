"""Clauses solved by CaDiCaL, through PySAT."""

import time
from collections.abc import Sequence
from functools import partial

import pysat.solvers

from gridproof.backends.base import Solver, in_worker
from gridproof.backends.cnf.circuit import ON
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.numbers import Direct
from gridproof.clock import Clock
from gridproof.logic import TRUE, Bool, Int

FIRST_SLICE = 2000
"""Conflicts. CaDiCaL cannot be interrupted, so it runs in slices."""
SLICE_SECONDS = 0.3
"""Slices grow until they take about this long, since each one restarts the search."""


class CnfSolver(Solver):
    def __init__(self, clock: Clock) -> None:
        super().__init__(clock)
        self._compiler = Compiler(clock)
        self._sat = pysat.solvers.Cadical195()
        self._assignment: list[int] = []
        self.clauses = 0

    def declare(self, unknown: Bool | Int) -> None:
        if isinstance(unknown, Bool):
            self._compiler.literal(unknown)
        elif not isinstance(number := self._compiler.number(unknown), Direct):
            number.bits(0)

    def add(self, formula: Bool, when: Bool = TRUE) -> None:
        self.clock.check()
        self._compiler.require(formula, () if when is TRUE else (-self._compiler.literal(when),))
        self._hand_over()

    def solve(self, assumptions: Sequence[Bool] = ()) -> bool:
        literals = list(map(self._compiler.literal, assumptions))
        self._hand_over()
        outcome = self._search(literals)
        if outcome:
            # Read now: CaDiCaL aborts the process if asked after another clause is added.
            self._assignment = self._sat.get_model()
        return outcome

    def value(self, unknown: Bool | Int) -> int:
        if isinstance(unknown, Bool):
            return self._is_true(self._compiler.literals[unknown])
        number = self._compiler.numbers[unknown]
        if isinstance(number, Direct):
            return next(value for value in number.values if self._is_true(number.eq[value]))
        bits = number.bits(max(-number.low, number.high).bit_length() + 1)
        unsigned = sum(self._is_true(bit) << index for index, bit in enumerate(bits))
        return unsigned - (self._is_true(bits[-1]) << len(bits))

    def close(self) -> None:
        self._sat.delete()

    def _is_true(self, literal: int) -> bool:
        return (self._assignment[abs(literal) - 1] > 0) == (literal > 0)

    def _hand_over(self) -> None:
        circuit = self._compiler.circuit
        self._sat.append_formula(circuit.clauses)
        self.clauses += len(circuit.clauses)
        circuit.clauses.clear()
        # A variable in no clause would otherwise be missing from the assignment.
        self._sat.add_clause((ON, circuit.variables))

    def _search(self, assumptions: list[int]) -> bool:
        conflicts = FIRST_SLICE
        while True:
            started = time.monotonic()
            self._sat.conf_budget(conflicts)
            # Never `solve()`: it reports a spent budget as False, which reads as "no solution".
            # And never in the main thread, where PySAT answers Ctrl-C by jumping out of CaDiCaL.
            outcome: bool | None = in_worker(
                partial(self._sat.solve_limited, assumptions), self.clock
            )
            if outcome is not None:
                return outcome
            quick = time.monotonic() - started < SLICE_SECONDS
            conflicts = conflicts * 3 // 2 if quick else max(FIRST_SLICE // 4, conflicts * 2 // 3)
