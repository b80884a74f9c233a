"""A Model's clauses for a user's own PySAT solver, with every literal that they may ask for."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from numbers import Integral

from pysat.formula import IDPool

from gridproof.backends.cnf.bits import width_for
from gridproof.backends.cnf.circuit import OFF, REQUIRED, Clause, tidied
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.definitions import Definitions
from gridproof.backends.cnf.parts import Cnf
from gridproof.backends.options import Encoding
from gridproof.clock import Clock
from gridproof.errors import PuzzleError, quoted
from gridproof.logic import Bool, Int, Model


class CnfHandover(Cnf):
    """Its first part has the named unknowns, and its second defines the values of `numbers`.

    Each requirement is compiled under a guard, which is taken off again. So no later part leans on
    it, and the clauses with no guard are known to be definitions, which restrict nothing.
    """

    def __init__(
        self,
        model: Model,
        named: Mapping[str, Bool | Int],
        numbers: Iterable[Int],
        encoding: Encoding,
    ) -> None:
        self._places: list[range] = []
        super().__init__(model, named, Compiler(Clock(), encoding))
        self.equals = {
            number: self._each_value(number)
            for number in (*named.values(), *numbers)
            if isinstance(number, Int)
        }
        """For each of those numbers, the literal of each value."""
        self.end_part("cells")
        # Many rules compare a cell. They borrow its ladder, and nothing else, from the first.
        for number in {self.compiler.number(node) for node in self.equals}:
            number.ge.build = self._definitions.scoped(number.ge.build)
        self.require_facts(model, (REQUIRED,))
        self.pool = IDPool(start_from=self.variables + 1)

    @cached_property
    def _definitions(self) -> Definitions:
        return Definitions(self.compiler.circuit)

    def end_part(self, label: str) -> None:
        self._places.append(range(self._written, len(self.compiler.circuit.clauses)))
        self._definitions.end_scope(self.variables, self._written)
        super().end_part(label)

    def whole(self) -> list[list[int]]:
        """Each clause once."""
        return _unguarded(self.clauses)

    def standing_alone(self, parts: Iterable[int], given: int) -> list[list[int]]:
        """These parts, with the definitions that they use from any but the first `given` parts."""
        clauses = self.compiler.circuit.clauses
        own = [place for part in parts for place in self._places[part]]
        used = {abs(literal) for clause in tidied(clauses[at] for at in own) for literal in clause}
        lent = self._definitions.of(used, sum(part.variables for part in self.parts[:given]))
        return _unguarded(tidied(clauses[place] for place in sorted({*own, *lent})))

    def literal(self, unknown: Bool | Int, value: int = 1) -> int:
        """Whether it has this value. Nothing is built, since a solver may have the clauses."""
        if isinstance(unknown, Int):
            return self.equals[unknown].get(value, OFF)
        literal = self.compiler.literals[unknown]
        return literal if value else -literal

    def reader(self, assignment: Iterable[int]) -> Callable[[Bool | Int], int]:
        """The values in a PySAT model. A variable that it lacks was in no clause, and is false."""
        listed = list(assignment) if isinstance(assignment, Iterable) else []
        if not listed or not all(isinstance(literal, Integral) for literal in listed):
            raise PuzzleError(
                f"expected solver.get_model() after a successful solve, not {quoted(assignment)}"
            )
        true = set(listed)

        def is_true(literal: int) -> bool:
            return (abs(literal) in true) == (literal > 0)

        def value(unknown: Bool | Int) -> int:
            if isinstance(unknown, Bool):
                return is_true(self.literal(unknown))
            held = [v for v, literal in self.equals[unknown].items() if is_true(literal)]
            if len(held) != 1:
                raise PuzzleError(
                    'this model leaves a cell undecided; give the solver by_rule["cells"]'
                )
            return held[0]

        return value

    def _each_value(self, node: Int) -> dict[int, int]:
        number, circuit = self.compiler.number(node), self.compiler.circuit
        if not number.wide:
            return {value: number.eq[value] for value in node.values}
        # Values share the tests on their low and high bits, which leaves one small gate for each.
        bits = list(enumerate(number.bits(width_for(node.low, node.high))))
        halves = bits[: len(bits) // 2], bits[len(bits) // 2 :]
        return {
            value: circuit.all_of(
                circuit.all_of(bit if value >> at & 1 else -bit for at, bit in half)
                for half in halves
            )
            for value in node.each_value()
        }


def _unguarded(clauses: Iterable[Clause]) -> list[list[int]]:
    return [[literal for literal in clause if literal != REQUIRED] or [OFF] for clause in clauses]
