"""A literal for each `Bool` and a `Number` for each `Int`, with the clauses that define them."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from gridproof.backends.cnf import bits
from gridproof.backends.cnf.cardinality import AT_MOST_ONE
from gridproof.backends.cnf.choices import Image, Rising, Selected, choose
from gridproof.backends.cnf.circuit import OFF, ON, Circuit, Clause
from gridproof.backends.cnf.domains import DOMAINS
from gridproof.backends.cnf.numbers import Binary, Direct, Narrowed, Number, OnDemand, Scaled
from gridproof.backends.cnf.sums import SUMS
from gridproof.backends.cnf.tables import CountTable, SumTable, Table
from gridproof.backends.options import TUNED, Encoding
from gridproof.clock import Clock
from gridproof.errors import TooLarge
from gridproof.logic.bools import FALSE, TRUE, And, Bool, BoolVar, Global, Iff, Not, Or, Pick
from gridproof.logic.ints import (
    Among,
    AtLeast,
    Bounded,
    Choice,
    Constant,
    Int,
    IntVar,
    Mapped,
    Product,
    Sum,
)
from gridproof.logic.meanings import Helper, Meaning, Noted
from gridproof.logic.model import Model, Restate
from gridproof.logic.node import Node, leaves_first

DEEPEST_RECURSION = 40
"""Recursion is quicker than a stack of our own, which takes over below this depth."""
LAZY_DEPTH = 24
MOST_FLAGS_IN_A_TABLE = 5
SUPPORT_LIMIT = 2000
"""The most entries in the table for a test on the sum of two numbers."""


class TseitinEncoder(ABC):
    """The Tseitin transformation: each expression is named once, and clauses define the name.

    For `a & (b | c)`, a gate gives `b | c` the variable `t1`, and another gives `a & t1` the
    variable `t2`. This is full reification, so `t2` may be negated or counted.
    """

    def __init__(self, clock: Clock, encoding: Encoding = TUNED) -> None:
        self.encoding = encoding
        self.circuit = Circuit(AT_MOST_ONE[encoding.at_most_one])
        self.circuit.watch = self.watch
        self.most_clauses: int | None = None
        self.restate: Restate | None = None
        self.better_form: Callable[[Bool], Bool] | None = None
        self.literals: OnDemand[Any] = OnDemand({TRUE: ON, FALSE: OFF})
        self.literals.build = self.literal
        self.numbers: dict[Node, Number] = {}
        self.clock = clock
        self._tables: dict[Table, int] = {}
        self._flags: dict[tuple[int, int, int], Number] = {}
        self._met: set[Node] = set()
        self._owed: list[Meaning] = []
        self._depths: dict[Node, int] = {}
        self.sums: dict[tuple[Number, Number], Number] = {}
        self._multiples: dict[tuple[Number, int], Number] = {}

    def __contains__(self, node: object) -> bool:
        return node in self.literals or node in self.numbers or node in self._met

    @contextmanager
    def loading(self, model: Model) -> Iterator[None]:
        """The formula is whole only after this."""
        self.most_clauses, self.restate = model.most_clauses, model.restate
        self.better_form = model.better_form
        with self.circuit.postponing():
            yield
        self.most_clauses = None  # Blocking solutions is no expansion.

    @abstractmethod
    def require(self, formula: Bool, unless: Clause = ()) -> None:
        """Add clauses that say: the formula holds, or one of the literals in `unless` does."""

    def literal(self, formula: Bool, depth: int = 0) -> int:
        """A literal that is equivalent to the formula."""
        literal = self.literals.get(formula)
        if literal is None:
            if type(formula) is Not and (literal := self.literals.get(formula.operand)):
                self.literals[formula] = -literal
                return -literal
            if depth > DEEPEST_RECURSION:
                self._define_parts(formula)
            literal = self.literals[formula] = _DEFINE[type(formula)](self, formula, depth + 1)
            if self._owed and not depth:
                self._pay()
        return literal

    def literals_of(self, formulas: Sequence[Bool], depth: int = 0) -> list[int]:
        """The `literal` of each formula."""
        known = self.literals.get
        return [known(formula) or self.literal(formula, depth) for formula in formulas]

    def number(self, node: Int, depth: int = 0) -> Number:
        """The literals of a number, in whichever encoding suits it."""
        number = self.numbers.get(node)
        if number is None:
            if depth > DEEPEST_RECURSION:
                self._define_parts(node)
            number = _DEFINE[type(node)](self, node, depth + 1)
            number = self.numbers[node] = self._held(node, number)
            if self._owed and not depth:
                self._pay()
        return number

    def watch(self) -> None:
        """Raise if time is up, or if the formula has grown past its limit."""
        self.clock.check()
        if self.most_clauses and len(self.circuit.clauses) > self.most_clauses:
            raise TooLarge(f"the formulas expand past the limit of {self.most_clauses:,} clauses")

    def _define_parts(self, root: Node) -> None:
        for part in root.parts:
            for node in leaves_first(part, self):
                if isinstance(node, Meaning):
                    self._meet(node)
                elif isinstance(node, Int):
                    self.number(node, 1)
                elif isinstance(node, Bool):
                    self.literal(node, 1)

    def _meet(self, meaning: Meaning) -> None:
        if meaning not in self._met:
            self._met.add(meaning)
            self._owed.append(meaning)

    def _pay(self) -> None:
        owed, self._owed = self._owed, []
        for meaning in owed:
            self._define(meaning)

    def _define(self, meaning: Meaning) -> None:
        self.require(meaning.facts())

    def _held(self, node: Int, number: Number) -> Number:
        """Lazy numbers recurse into their parts, so a long chain is cut by building it now."""
        if type(number) is Direct:
            return number
        depth = 1 + max(filter(None, map(self._depths.get, node.parts)), default=0)
        if depth > LAZY_DEPTH:
            depth = 0
            if isinstance(number, Selected):
                number.build_all()
            elif isinstance(number, Image):
                number.build_each_bound()
            else:
                number = self._widened(number)
        self._depths[node] = depth
        return number

    def _widened(self, number: Number) -> Number:
        number.bits(0)
        return Binary(self.circuit, number.values, number.bits)

    def _as_table(self, test: Among, depth: int = 0) -> Table | None:
        """A test on a small sum as a table, which sees more than bounds."""
        if not isinstance(test.number, Sum) or len(test.number.terms) > MOST_FLAGS_IN_A_TABLE:
            return None
        if self.encoding.sums != "auto":
            return None
        totals = frozenset([value - test.number.offset for value in test.values])
        terms = test.number.terms.items()
        if all((term.low, term.high, factor) == (0, 1, 1) for term, factor in terms):
            flags = [self.number(term, depth).eq[1] for term, _ in terms]
            return CountTable(self.circuit, tuple(flags), totals)
        if len(terms) != 2:
            return None
        a, b = (self._multiple(self.number(t, depth), k) for t, k in terms)
        if a.wide or b.wide or len(test.values) * (len(a.values) + len(b.values)) > SUPPORT_LIMIT:
            return None
        self.watch()
        return SumTable(a, b, totals)

    def _bettered(self, formula: Bool) -> Bool:
        return self.better_form(formula) if self.better_form else formula

    def _at_least(self, node: AtLeast, depth: int) -> int:
        if (better := self._bettered(node)) is not node:
            return self.literal(better, depth)
        return self.number(node.number, depth).ge[node.bound]

    def _among(self, node: Among, depth: int) -> int:
        if (better := self._bettered(node)) is not node:
            return self.literal(better, depth)
        if table := self._as_table(node, depth):
            if table not in self._tables:
                output = self.circuit.fresh()
                table.require(True, (-output,))
                table.require(False, (output,))
                self._tables[table] = output
            return self._tables[table]
        number = self.number(node.number, depth)
        return number.eq[node.values[0]] if len(node.values) == 1 else number.among(node.values)

    def _helper(self, node: Helper, depth: int) -> int:
        self._meet(node.meaning)
        return self.circuit.fresh()

    def _iff(self, node: Iff, depth: int) -> int:
        return -self.circuit.xor(self.literal(node.left, depth), self.literal(node.right, depth))

    def _pick(self, node: Pick, depth: int) -> int:
        conditions, options = (self.literals_of(each, depth) for each in zip(*node.cases))
        return self.circuit.select(list(zip(conditions, options)))

    def _variable(self, node: IntVar, depth: int) -> Number:
        values = node.values
        if not node.binary:
            number = DOMAINS[self.encoding.cells](self.circuit, values)
            if isinstance(number, Direct):
                tests = node.tests
                self.literals.update(zip(tests.values(), map(number.eq.__getitem__, tests)))
            return number
        width = bits.width_for(values[0], values[-1])
        least = -(1 << (width - 1)) if values[0] < 0 else 0
        free = [self.circuit.fresh() for _ in range(width)]
        anything = Binary(self.circuit, range(least, least + (1 << width)), lambda _: free)
        if len(values) <= values[-1] - values[0]:
            self.circuit.add(anything.among(values))
        return Narrowed(anything, values)

    def _choice(self, node: Choice, depth: int) -> Number:
        if len(node.branches) == 2:
            (when, first), (_, second) = node.branches
            if type(first) is type(second) is Constant:
                return self._two_valued(self.literal(when, depth), first.low, second.low)
        branches = [(self.literal(when, depth), self.number(n, depth)) for when, n in node.branches]
        return choose(self.circuit, node.values, branches)

    def _or(self, node: Or, depth: int) -> int:
        if len(node.operands) > 2:
            return self.circuit.any_of(self.literals_of(node.operands, depth))
        (a, b), known = node.operands, self.literals.get
        return -self.circuit.both(
            -(known(a) or self.literal(a, depth)), -(known(b) or self.literal(b, depth))
        )

    def _two_valued(self, literal: int, then: int, otherwise: int) -> Number:
        """Built once, so that counts of the same flags share their trees."""
        key = literal, then, otherwise
        if key not in self._flags:
            self._flags[key] = Direct.flag(self.circuit, literal, then, otherwise)
        return self._flags[key]

    def _and(self, node: And, depth: int) -> int:
        if len(node.operands) > 2:
            return self.circuit.all_of(self.literals_of(node.operands, depth))
        (a, b), known = node.operands, self.literals.get
        return self.circuit.both(
            known(a) or self.literal(a, depth), known(b) or self.literal(b, depth)
        )

    def _mapped(self, node: Mapped, depth: int) -> Number:
        argument = node.argument
        # A test on two terms is better made by a table, which `_choice` leads to.
        is_long_sum = isinstance(argument, Sum) and len(argument.terms) > 2
        kind = Rising if node.is_rising else Image if is_long_sum else None
        if kind and argument.denominator == 1 and not self.number(argument, depth).wide:
            return kind(self.number(argument, depth), node.sources)
        return self._choice(node, depth)

    def _product(self, node: Product, depth: int) -> Number:
        circuit, a, b = self.circuit, self.number(node.left, depth), self.number(node.right, depth)
        return Binary(circuit, node.values, lambda w: bits.multiply(circuit, a.bits(w), b.bits(w)))

    def _bounded(self, node: Bounded, depth: int) -> Number:
        if isinstance(node, Noted):
            self._meet(node.meaning)
        return Narrowed(self.number(node.number, depth), node.values, node.binary)

    def _sum(self, node: Sum, depth: int) -> Number:
        """What is added and what is taken away each form a tree that other sums can share."""
        if self.restate and (better := self.restate(node)) is not None:
            return self.number(better, depth)
        terms = [(self.number(term, depth), k) for term, k in node.terms.items()]
        added = [self._multiple(number, k) for number, k in terms if k > 0]
        taken = [self._multiple(number, -k) for number, k in terms if k < 0]
        sides = [self._tree(added)] if added else []
        if taken:
            sides.append(self._multiple(self._tree(taken), -1))
        result = self._tree(sides)
        return Scaled(result, 1, node.offset) if node.offset else result

    def _multiple(self, number: Number, factor: int) -> Number:
        if factor == 1:
            return number
        if (number, factor) not in self._multiples:
            self._multiples[number, factor] = Scaled(number, factor, 0)
        return self._multiples[number, factor]

    def _tree(self, terms: Sequence[Number]) -> Number:
        if len(terms) == 1:
            return terms[0]
        half = (len(terms) + 1) // 2
        sides = self._tree(terms[:half]), self._tree(terms[half:])
        if sides not in self.sums:
            self.sums[sides] = SUMS[self.encoding.sums](*sides)
        return self.sums[sides]


class _ByClass(dict[type, Callable[[TseitinEncoder, Any, int], Any]]):
    def __missing__(self, kind: type) -> Callable[[TseitinEncoder, Any, int], Any]:
        if not (bases := [base for base in kind.__mro__ if base in self]):
            raise TypeError(f"a {kind.__name__} is neither a formula nor a number")
        self[kind] = self[bases[0]]
        return self[kind]


_DEFINE = _ByClass(
    {
        BoolVar: lambda to, node, depth: to.circuit.fresh(),
        Not: lambda to, node, depth: -to.literal(node.operand, depth),
        Or: TseitinEncoder._or,
        AtLeast: TseitinEncoder._at_least,
        Global: lambda to, node, depth: to.literal(node.decomposition, depth),
        Constant: lambda to, node, depth: Direct(to.circuit, node.values, (ON,)),
        And: TseitinEncoder._and,
        Pick: TseitinEncoder._pick,
        Helper: TseitinEncoder._helper,
        Iff: TseitinEncoder._iff,
        Among: TseitinEncoder._among,
        IntVar: TseitinEncoder._variable,
        Sum: TseitinEncoder._sum,
        Choice: TseitinEncoder._choice,
        Mapped: TseitinEncoder._mapped,
        Product: TseitinEncoder._product,
        Bounded: TseitinEncoder._bounded,
    }
)
