"""SMT-LIB solved by Z3."""

from collections.abc import Sequence
from typing import Any

import z3

from gridproof.backends.base import Solver, in_worker
from gridproof.backends.smt.theories import BitVectors, Integers
from gridproof.backends.smt.writer import Writer
from gridproof.clock import Clock
from gridproof.errors import OutOfTime, PuzzleError
from gridproof.logic import TRUE, Bool, Int
from gridproof.logic.ints import Quotient
from gridproof.logic.node import Node


class Z3Solver(Solver):
    def __init__(self, clock: Clock, bit_vectors: bool) -> None:
        super().__init__(clock)
        self._bit_vectors = bit_vectors
        self._writer = Writer(
            BitVectors() if bit_vectors else Integers(), clock, "" if bit_vectors else "z3-int"
        )
        self._context = z3.Context()
        if bit_vectors:
            self._z3 = z3.SolverFor("QF_FD", ctx=self._context)
        else:
            self._z3 = z3.SimpleSolver(ctx=self._context)
            self._z3.set(relevancy=0)  # Every atom of a puzzle matters, so filtering only costs.
        self._z3.set(ctrl_c=False)
        self._variables: dict[Node, Any] = {}
        self._assignment: Any = None

    def declare(self, unknown: Bool | Int) -> None:
        if unknown in self._variables:
            return
        name = self._writer.variable(unknown)
        if isinstance(unknown, Bool):
            self._variables[unknown] = z3.Bool(name, self._context)
        elif self._bit_vectors:
            width = BitVectors.width(unknown.low, unknown.high)
            self._variables[unknown] = z3.BitVec(name, width, self._context)
        else:
            self._variables[unknown] = z3.Int(name, self._context)

    def add(self, formula: Bool, when: Bool = TRUE) -> None:
        self._writer.require(when.implies(formula))
        while self._writer.natives:
            switch, native = self._writer.natives.pop()
            self._z3.add(z3.Implies(self._term(switch), native.build(self._term)))

    def _term(self, expression: Bool | Int) -> Any:
        if isinstance(expression, Quotient):
            raise PuzzleError("a rule written in Z3 terms cannot read values that are fractions")
        self.declare(expression)
        return self._variables[expression]

    def core(self, assumptions: Sequence[Bool]) -> list[Bool]:
        used = {term.get_id() for term in self._z3.unsat_core()}
        return [each for each in assumptions if self._variables[each].get_id() in used]

    def solve(self, assumptions: Sequence[Bool] = ()) -> bool:
        for assumption in assumptions:
            self.declare(assumption)
        script = "\n".join(self._writer.commands)
        self._writer.commands.clear()

        def check() -> Any:
            self._z3.from_string(script)
            return self._z3.check(*(self._variables[assumption] for assumption in assumptions))

        outcome = in_worker(check, self.clock, self._context.interrupt)
        if outcome == z3.unknown:
            raise OutOfTime
        if outcome == z3.unsat:
            return False
        self._assignment = self._z3.model()
        return True

    def value(self, unknown: Bool | Int) -> int:
        value = self._assignment.eval(self._variables[unknown], model_completion=True)
        if isinstance(unknown, Bool):
            return int(z3.is_true(value))
        signed = self._bit_vectors and unknown.low < 0
        return int(value.as_signed_long() if signed else value.as_long())

    def close(self) -> None:
        self._variables.clear()
        self._z3 = self._assignment = None
