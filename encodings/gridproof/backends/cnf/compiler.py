"""From expressions to clauses."""

from collections.abc import Sequence

from gridproof.backends.cnf import bits
from gridproof.backends.cnf.choices import choose
from gridproof.backends.cnf.circuit import OFF, ON, Circuit, Clause
from gridproof.backends.cnf.numbers import Binary, Direct, Narrowed, Number, Scaled, plus
from gridproof.backends.cnf.tables import SumTable
from gridproof.clock import Clock
from gridproof.errors import TooLarge
from gridproof.logic.bools import (
    FALSE,
    TRUE,
    And,
    AtMostOne,
    Bool,
    BoolVar,
    Clauses,
    Global,
    Iff,
    Not,
    Or,
)
from gridproof.logic.ints import (
    Among,
    AtLeast,
    Bounded,
    Choice,
    Constant,
    Int,
    IntVar,
    Product,
    Sum,
)
from gridproof.logic.meanings import Meaning
from gridproof.logic.native import Native
from gridproof.logic.node import Node, leaves_first
from gridproof.logic.relations import AllDifferent, Related

LAZY_DEPTH = 24
SUPPORT_LIMIT = 2000
"""The most entries in the table for a test on the sum of two numbers."""


class Compiler:
    """Gives each `Bool` a literal and each `Int` a `Number`, writing clauses to `circuit`."""

    def __init__(self, clock: Clock, circuit: Circuit | None = None) -> None:
        self.circuit = circuit or Circuit()
        self.circuit.watch = self._watch
        self.most_clauses: int | None = None
        self.clauses_taken = 0
        """How many have left `circuit` for a solver."""
        self.literals: dict[Node, int] = {TRUE: ON, FALSE: OFF}
        self.numbers: dict[Node, Number] = {}
        self._clock = clock
        self._done: set[Node] = {TRUE, FALSE}
        self._tables: dict[SumTable, int] = {}
        self._switches: dict[Bool, int] = {}
        self._depths: dict[Node, int] = {}
        self._sums: dict[tuple[Number, Number], Number] = {}
        self._multiples: dict[tuple[Number, int], Number] = {}

    def require(self, formula: Bool, unless: Clause = ()) -> None:
        """Add clauses that say: the formula holds, or one of the literals in `unless` does."""
        if isinstance(formula, And):
            self._watch()
            for operand in formula.operands:
                self.require(operand, unless)
        elif isinstance(formula, Or):
            self._require_any(formula.operands, unless)
        elif isinstance(formula, AtMostOne):
            self.circuit.at_most_one(list(map(self.literal, formula.operands)), unless)
        elif isinstance(formula, Clauses):
            self._require_rows(formula.rows, unless)
        elif isinstance(formula, AllDifferent):
            self._require_different(formula, unless)
        elif isinstance(formula, Related):
            self._require_supports(formula, unless)
        elif isinstance(formula, Native) and formula.backend == "cnf":
            for clause in list(formula.build(self.literal, self.circuit.fresh)):
                self.circuit.add(*clause, *unless)
        elif isinstance(formula, Global):
            self.require(formula.enforce(), unless)
        elif isinstance(formula, Iff):
            left, right = self.literal(formula.left), self.literal(formula.right)
            self.circuit.add(-left, right, *unless)
            self.circuit.add(left, -right, *unless)
        elif table := self._as_table(formula.operand if isinstance(formula, Not) else formula):
            self._watch()
            table.require(not isinstance(formula, Not), unless)
        else:
            self.circuit.add(self.literal(formula), *unless)

    def literal(self, formula: Bool) -> int:
        """A literal that is equivalent to the formula."""
        literal = self.literals.get(formula)
        if literal is None:
            if isinstance(formula, Not):
                return self.literals.setdefault(formula, -self.literal(formula.operand))
            if type(formula) is BoolVar:
                self._done.add(formula)
                return self.literals.setdefault(formula, self.circuit.fresh())
            self._compile(formula)
            return self.literals[formula]
        return literal

    def number(self, number: Int) -> Number:
        if number not in self.numbers:
            self._compile(number)
        return self.numbers[number]

    def _watch(self) -> None:
        self._clock.check()
        if self.most_clauses and self.clauses_taken + len(self.circuit.clauses) > self.most_clauses:
            raise TooLarge(f"the formulas expand past the limit of {self.most_clauses:,} clauses")

    def _require_any(self, options: Sequence[Bool], unless: Clause) -> None:
        others = [self.literal(option) for option in options if not option.has_global]
        if len(others) == len(options):
            self.circuit.add(*others, *unless)
            return
        # These are only ever required, so each gets a switch in place of a full definition.
        switched = [option for option in options if option.has_global]
        if len(switched) == 1 and len(others) <= 2 and not unless:
            self.require(switched[0], (*others, *unless))
            return
        self.circuit.add(*others, *map(self._switch, switched), *unless)

    def _require_rows(self, rows: Sequence[Sequence[Bool]], unless: Clause) -> None:
        self._watch()
        known, add = self.literals.get, self.circuit.add
        for row in rows:
            add(*[known(formula) or self.literal(formula) for formula in row], *unless)

    def _require_different(self, formula: AllDifferent, unless: Clause) -> None:
        """`AllDifferent.enforce`, straight from the literals: houses are most of most formulas."""
        self._watch()
        takers: dict[int, list[int]] = {}
        for number in formula.numbers:
            eq = self.number(number.numerator).eq
            for value, whole in zip(number.values, number.numerator.values):
                takers.setdefault(value, []).append(eq[whole])
        if len(takers) < len(formula.numbers):
            self.circuit.add(OFF, *unless)
        for literals in takers.values():
            self.circuit.at_most_one(literals, unless)
            if len(takers) == len(formula.numbers):
                self.circuit.add(*literals, *unless)

    def _switch(self, formula: Bool) -> int:
        """A literal that implies the formula."""
        if formula not in self._switches:
            switch = self._switches[formula] = self.circuit.fresh()
            self.require(formula, (-switch,))
        return self._switches[formula]

    def _as_table(self, test: Bool) -> SumTable | None:
        """A test on the sum of two small numbers as a table, which sees more than bounds."""
        if not (isinstance(test, Among) and isinstance(test.number, Sum)):
            return None
        if len(test.number.terms) != 2:
            return None
        a, b = (self._times(term, factor) for term, factor in test.number.terms.items())
        if a.wide or b.wide or len(test.values) * (len(a.values) + len(b.values)) > SUPPORT_LIMIT:
            return None
        return SumTable(a, b, frozenset(value - test.number.offset for value in test.values))

    def _require_supports(self, relation: Related, unless: Clause) -> None:
        self._clock.check()
        for number, value, other, partners in relation.supports():
            if len(partners) < len(other.values):
                eq = self.number(other).eq
                self.circuit.add(
                    -self.number(number).eq[value], *(eq[v] for v in partners), *unless
                )

    def _compile(self, root: Node) -> None:
        owed = []
        for node in leaves_first(root, self._done):
            if isinstance(node, Meaning):
                owed.append(node)
            elif isinstance(node, Int):
                self._clock.check()
                number = self.numbers[node] = self._build_number(node)
                self._limit_depth(node, number)
            else:
                self.literals[node] = self._build_literal(node)
            self._done.add(node)
        for meaning in owed:
            self.require(meaning.facts())

    def _limit_depth(self, node: Int, number: Number) -> None:
        """Lazy numbers recurse into their parts, so a long chain is cut by building it now."""
        depth = 1 + max((self._depths.get(part, 0) for part in node.parts), default=0)
        if depth > LAZY_DEPTH:
            depth = 0
            if isinstance(number, Direct):
                number.build_ladder()
            else:
                number.bits(0)
                self.numbers[node] = Binary(self.circuit, number.values, number.bits)
        self._depths[node] = depth

    def _build_literal(self, node: Node) -> int:
        literals = self.literals
        if isinstance(node, Among):
            if table := self._as_table(node):
                if table not in self._tables:
                    self._tables[table] = table.literal()
                return self._tables[table]
            number = self.numbers[node.number]
            return number.eq[node.values[0]] if len(node.values) == 1 else number.among(node.values)
        if isinstance(node, Not):
            return -literals[node.operand]
        if isinstance(node, And):
            return self.circuit.all_of([literals[operand] for operand in node.operands])
        if isinstance(node, Or):
            return self.circuit.any_of([literals[operand] for operand in node.operands])
        if isinstance(node, AtLeast):
            return self.numbers[node.number].ge[node.bound]
        if isinstance(node, BoolVar):
            return self.circuit.fresh()
        if isinstance(node, Iff):
            return -self.circuit.xor(literals[node.left], literals[node.right])
        if isinstance(node, Global):
            return literals[node.definition]
        raise TypeError(f"{node!r} is not a formula")

    def _build_number(self, node: Int) -> Number:
        circuit, numbers = self.circuit, self.numbers
        if isinstance(node, Constant):
            return Direct(circuit, {node.low: ON})
        if isinstance(node, IntVar):
            return self._bits(node.values) if node.binary else Direct.unknown(circuit, node.values)
        if isinstance(node, Sum):
            return self._sum(node)
        if isinstance(node, Choice):
            branches = [(self.literals[when], numbers[number]) for when, number in node.branches]
            return choose(circuit, node.values, branches)
        if isinstance(node, Product):
            a, b = numbers[node.left], numbers[node.right]
            return Binary(
                circuit, node.values, lambda w: bits.multiply(circuit, a.bits(w), b.bits(w))
            )
        if isinstance(node, Bounded):
            return Narrowed(numbers[node.number], node.values, node.binary)
        raise TypeError(f"{node!r} is not a number")

    def _bits(self, values: Sequence[int]) -> Number:
        width = bits.width_for(values[0], values[-1])
        least = -(1 << (width - 1)) if values[0] < 0 else 0
        free = [self.circuit.fresh() for _ in range(width)]
        anything = Binary(self.circuit, range(least, least + (1 << width)), lambda _: free)
        if len(values) <= values[-1] - values[0]:
            self.circuit.add(anything.among(values))
        return Narrowed(anything, values)

    def _sum(self, node: Sum) -> Number:
        """What is added and what is taken away each form a tree that other sums can share."""
        added = [self._times(term, k) for term, k in node.terms.items() if k > 0]
        taken = [self._times(term, -k) for term, k in node.terms.items() if k < 0]
        sides = [self._tree(added)] if added else []
        if taken:
            sides.append(self._multiple(self._tree(taken), -1))
        result = self._tree(sides)
        return Scaled(result, 1, node.offset) if node.offset else result

    def _times(self, term: Int, factor: int) -> Number:
        return self._multiple(self.number(term), factor)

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
        if sides not in self._sums:
            self._sums[sides] = self._plus(*sides)
        return self._sums[sides]

    def _plus(self, left: Number, right: Number) -> Number:
        return plus(left, right)
