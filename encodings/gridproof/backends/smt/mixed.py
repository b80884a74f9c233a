"""What Z3 is given to solve: Booleans for small numbers, and its own arithmetic for large ones.

Z3 searches far better over a Boolean for each digit than over bounds on an integer, so small
numbers get the clauses of the CNF back end, with long at-most-ones as cardinality terms. Every
declared unknown is an integer or a bit-vector that is tied to its Booleans.
"""

from collections.abc import Sequence

from gridproof.backends.cnf.circuit import OFF, ON, PAIRWISE_LIMIT, Circuit, Clause
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.numbers import Number
from gridproof.backends.smt.theories import Term, Theory
from gridproof.backends.smt.writer import Writer
from gridproof.clock import Clock
from gridproof.logic import Bool, Int
from gridproof.logic.bools import Global
from gridproof.logic.ints import Bounded
from gridproof.logic.native import Native


class _Spellings(dict[int, str]):
    def __missing__(self, literal: int) -> str:
        text = self[literal] = f"b{literal}" if literal > 0 else f"(not b{-literal})"
        return text


class Script(Circuit):
    """A circuit with SMT-LIB commands beside its clauses."""

    def __init__(self, theory: Theory, clock: Clock) -> None:
        super().__init__()
        self.writer = Writer(theory, clock)
        self.spelt = _Spellings()
        self._variables_written = self._clauses_written = 0

    def at_most_one(self, literals: Sequence[int], unless: Clause = ()) -> None:
        if unless or len(literals) <= PAIRWISE_LIMIT:
            super().at_most_one(literals, unless)
        else:
            self.writer.insist(f"((_ at-most 1) {' '.join(map(self.spelt.__getitem__, literals))})")

    def atom(self, text: str) -> int:
        literal = self.fresh()
        self.writer.insist(f"(= {self.spelt[literal]} {text})")
        return literal

    def news(self) -> str:
        """The commands for all that has been added since the last call."""
        spelt = self.spelt.__getitem__
        fresh = range(self._variables_written + 1, self.variables + 1)
        lines = [f"(declare-const b{variable} Bool)" for variable in fresh]
        lines += self.writer.commands
        lines += [
            f"(assert (or {' '.join(map(spelt, clause or (OFF,)))}))"
            for clause in self.clauses[self._clauses_written :]
        ]
        self._variables_written, self._clauses_written = self.variables, len(self.clauses)
        self.writer.commands.clear()
        return "\n".join(lines)


class _InTheory(Number):
    wide = True

    def __init__(self, script: Script, values: Sequence[int], name: str) -> None:
        super().__init__(script, values)
        self._script, self._theory = script, script.writer.theory
        self.term = Term(name, self.low, self.high)

    def _build_eq(self, value: int) -> int:
        return self._script.atom(self._theory.equals(self.term, value))

    def _build_ge(self, bound: int) -> int:
        return self._script.atom(self._theory.at_least(self.term, bound))


class MixedCompiler(Compiler):
    def __init__(self, theory: Theory, clock: Clock, native_backend: str) -> None:
        self.script = Script(theory, clock)
        super().__init__(clock, self.script)
        self.native_backend = ""
        self._z3_backend = native_backend
        self.natives: list[tuple[Clause, Native]] = []
        """Formulas in Z3's own terms, to be required unless one of the literals holds."""

    def variable(self, node: Int) -> str:
        """A declared integer or bit-vector that equals the number."""
        number, writer = self.number(node), self.script.writer
        name = writer.unknown("v", node.low, node.high)
        if isinstance(number, _InTheory):
            writer.insist(f"(= {name} {number.term.text})")
        for value in () if number.wide else node.values:
            is_it = writer.theory.equals(Term(name, node.low, node.high), value)
            writer.insist(f"(= {self.script.spelt[number.eq[value]]} {is_it})")
        return name

    def _require_global(self, formula: Global, unless: Clause) -> None:
        if isinstance(formula, Native) and formula.backend == self._z3_backend:
            self.natives.append((unless, formula))
        else:
            super()._require_global(formula, unless)

    def _held(self, node: Int, number: Number) -> Number:
        if not number.wide:
            return super()._held(node, number)
        return self._widened(node, number)

    def _widened(self, node: Int, number: Number) -> Number:
        if isinstance(number, _InTheory):
            return number
        writer = self.script.writer
        for part in node.parts:
            if isinstance(part, Bool):
                writer.names[part] = self.script.spelt[self.literal(part, 1)]
            elif isinstance(part, Int) and part not in writer.names:
                writer.names[part] = self._as_term(part)
        writer.names[node] = writer.number(node)
        if isinstance(node, Bounded):
            # Z3 sizes an integer by its declared bounds, and a term by its parts.
            name = writer.unknown("t", node.low, node.high)
            writer.insist(f"(= {name} {writer.names[node]})")
            writer.names[node] = name
        return _InTheory(self.script, node.values, writer.names[node])

    def _as_term(self, node: Int) -> str:
        number, writer = self.number(node, 1), self.script.writer
        if isinstance(number, _InTheory):
            return number.term.text
        width = max(-node.low, node.high).bit_length() + 1
        bits = [
            {ON: "true", OFF: "false"}.get(b) or self.script.spelt[b] for b in number.bits(width)
        ]
        text = writer.theory.from_bits(bits, node.low, node.high)
        return writer.define(writer.theory.sort(node.low, node.high), text)
