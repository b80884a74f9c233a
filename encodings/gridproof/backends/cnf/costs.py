"""Counting the clauses that are written for each named part of a model."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from gridproof.backends.cnf.circuit import Clause, tidied
from gridproof.backends.cnf.compiler import Compiler
from gridproof.backends.cnf.numbers import Number
from gridproof.backends.options import Encoding
from gridproof.clock import Clock
from gridproof.logic import Bool, Int
from gridproof.logic.meanings import Meaning
from gridproof.logic.node import Node


class CostingCompiler(Compiler):
    """A clause counts for the innermost named expression that is being compiled.

    A sum's literals are built on demand, so they count for the test that asks for them.
    """

    def __init__(self, clock: Clock, encoding: Encoding, names: Mapping[Node, str]) -> None:
        super().__init__(clock, encoding)
        self.costs: Counter[str] = Counter()
        self._names, self._open, self._counted = names, list[str](), 0

    def require(self, formula: Bool, unless: Clause = ()) -> None:
        with self._charging(formula):
            super().require(formula, unless)

    def literal(self, formula: Bool, depth: int = 0) -> int:
        with self._charging(formula):
            return super().literal(formula, depth)

    def number(self, node: Int, depth: int = 0) -> Number:
        with self._charging(node):
            return super().number(node, depth)

    def _define(self, meaning: Meaning) -> None:
        with self._charging(meaning):
            super()._define(meaning)

    @contextmanager
    def _charging(self, node: Node) -> Iterator[None]:
        if node not in self._names:
            yield
            return
        self._settle()
        self._open.append(self._names[node])
        yield
        self._settle()
        self._open.pop()

    def _settle(self) -> None:
        new, self._counted = self.circuit.clauses[self._counted :], len(self.circuit.clauses)
        if new and self._open:
            self.costs[self._open[-1]] += len(tidied(new))
