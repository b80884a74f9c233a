"""Working an expression out for every setting of the few unknowns that it reads, all at once.

A set of rows is an `int` with a bit for each row, so one `&` works a gate out on the whole table.
"""

from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import reduce
from math import inf, prod
from operator import and_, mul, or_

from gridproof.clock import pulse
from gridproof.logic.bools import (
    TRUE,
    And,
    Bool,
    BoolVar,
    Global,
    Iff,
    Junction,
    Not,
    Or,
    Pick,
    Truth,
)
from gridproof.logic.ints import (
    LISTED_SPAN,
    Among,
    AtLeast,
    Bounded,
    Choice,
    Constant,
    Int,
    IntVar,
    Mapped,
    Product,
    Remainder,
    Sum,
)
from gridproof.logic.meanings import Noted
from gridproof.logic.node import Node
from gridproof.logic.relations import Tabled

Unknown = Bool | Int
Column = dict[int, int]
"""The rows in which a number has each value."""
_UNKNOWNS = BoolVar, IntVar, Noted
DEEPEST = 30


class TooMuchWork(Exception):
    """A number has too many values for a table with so many rows."""


def operands_of(node: Node) -> Sequence[Node] | None:
    """What settles the node's value, or None if it is not plainly built from other nodes."""
    if isinstance(node, Junction):
        return node.operands
    if isinstance(node, (Mapped, Remainder)):
        return (node.argument,)
    if isinstance(node, (Global, Tabled)):
        return None
    return (node.number,) if isinstance(node, Bounded) else node.parts


class Scopes:
    """Finds the unknowns that an expression reads. Those in `whole` count as unknowns too."""

    def __init__(self, most: int, whole: Container[Node] = ()) -> None:
        self._most, self._whole = most, whole
        self._found: dict[Node, dict[Unknown, None] | None] = {}
        self._heights: dict[Node, int] = {}

    def of(self, node: Node, depth: int = 0) -> dict[Unknown, None] | None:
        """They come in the order met. It is None if they are too many, or cannot be told."""
        if node not in self._found:
            if depth > DEEPEST:
                return None
            self._found[node] = self._gathered(node, depth + 1)
        return self._found[node]

    def _gathered(self, node: Node, depth: int) -> dict[Unknown, None] | None:
        if isinstance(node, Int) and (node.denominator > 1 or node.low == node.high):
            return None if node.denominator > 1 else {}
        if isinstance(node, _UNKNOWNS) or (node in self._whole and isinstance(node, Unknown)):
            return {node: None} if len(values_of(node)) <= LISTED_SPAN else None
        scope: dict[Unknown, None] = {}
        if (operands := operands_of(node)) is None:
            return None
        for operand in operands:
            if (inner := self.of(operand, depth)) is None:
                return None
            scope |= inner
            if len(scope) > self._most:
                return None
        # A table is worked out by recursion, however shallow the calls that built this up were.
        self._heights[node] = 1 + max((self._heights.get(each, 0) for each in operands), default=0)
        return scope if self._heights[node] <= DEEPEST else None


def values_of(unknown: Unknown) -> Sequence[int]:
    """A truth value is 0 or 1."""
    return unknown.values if isinstance(unknown, Int) else (0, 1)


class TruthTable:
    """A row for each setting of the unknowns, of which the last changes fastest."""

    def __init__(self, unknowns: Sequence[Unknown], most_work: float = inf) -> None:
        """Its work is its rows, times the sets of rows that it works out."""
        size = run = prod(len(values_of(unknown)) for unknown in unknowns)
        self.every = (1 << size) - 1
        self._columns: dict[Node, Column] = {}
        self._sets_left = most_work / size
        for unknown in unknowns:
            period, run = run, run // len(values := values_of(unknown))
            first = int(("1" * run).zfill(period) * (size // period), 2)
            self._columns[unknown] = {v: first << run * k for k, v in enumerate(values)}

    def rows(self, formula: Bool) -> int:
        """The rows in which the formula holds. It must read no other unknown."""
        return self.column(formula).get(1, 0)

    def rows_of_all(self, formulas: Iterable[Bool]) -> int:
        """The rows in which they all hold."""
        return reduce(and_, map(self.rows, formulas), self.every)

    def column(self, node: Node) -> Column:
        """The rows in which it has each value."""
        if node not in self._columns:
            if isinstance(node, Bool):
                true = self._truth(node)
                self._columns[node] = {1: true, 0: self.every ^ true}
            elif isinstance(node, Int):
                self._columns[node] = self._number(node)
            self._spend(len(self._columns[node]))
        return self._columns[node]

    def _truth(self, formula: Bool) -> int:
        match formula:
            case Truth():
                return self.every if formula is TRUE else 0
            case Not():
                return self.every ^ self.rows(formula.operand)
            case And():
                return self.rows_of_all(formula.operands)
            case Or():
                return reduce(or_, map(self.rows, formula.operands))
            case Iff():
                return self.every ^ self.rows(formula.left) ^ self.rows(formula.right)
            case Pick():
                return reduce(or_, (self.rows(when) & self.rows(x) for when, x in formula.cases))
            case Among():
                return self._where(formula.number, set(formula.values).__contains__)
            case AtLeast():
                return self._where(formula.number, formula.bound.__le__)
        raise TypeError(f"a {type(formula).__name__} has no truth table")

    def _where(self, number: Int, test: Callable[[int], bool]) -> int:
        return reduce(or_, (rows for v, rows in self.column(number).items() if test(v)), 0)

    def _number(self, number: Int) -> Column:
        match number:
            case _ if number.low == number.high:
                return {number.low: self.every}
            case Sum():
                whole = {number.offset: self.every}
                for term, factor in number.terms.items():
                    scaled = {factor * value: rows for value, rows in self.column(term).items()}
                    whole = self._combined(int.__add__, whole, scaled)
                return whole
            case Product():
                return self._combined(mul, self.column(number.left), self.column(number.right))
            case Mapped():
                there = self.column(number.argument)
                return _merged(
                    (value, there.get(source, 0))
                    for value, sources in number.sources.items()
                    for source in sources
                )
            case Choice():
                return _merged(
                    (value, rows & self.rows(when))
                    for when, branch in number.branches
                    for value, rows in self.column(branch).items()
                )
            case Remainder():
                there = self.column(number.argument)
                return _merged((value % number.divisor, rows) for value, rows in there.items())
            case Bounded():
                return self.column(number.number)
        raise TypeError(f"a {type(number).__name__} has no truth table")

    def _combined(
        self, operation: Callable[[int, int], int], these: Column, those: Column
    ) -> Column:
        self._spend(len(these) * len(those))
        return _merged((operation(a, b), p & q) for a, p in these.items() for b, q in those.items())

    def _spend(self, sets: int) -> None:
        self._sets_left -= sets
        if self._sets_left < 0:
            raise TooMuchWork
        pulse()


class Unary:
    """Reads an expression that depends on one number as a table over that number."""

    def __init__(self, whole: Collection[Node] = ()) -> None:
        """The numbers in `whole` are not looked into."""
        self.whole, self._scopes = whole, Scopes(1, whole)
        self._tables: dict[Int, TruthTable] = {}

    def argument_of(self, node: Node) -> Int | None:
        """The one number that it reads, if it reads just one."""
        argument = next(iter(self._scopes.of(node) or ()), None)
        return argument if isinstance(argument, Int) else None

    def results(self, node: Node, argument: Int) -> Sequence[int] | None:
        """Its value for each of the argument's values, unless it reads something else."""
        if node is argument:
            return argument.values
        if isinstance(node, Constant):
            return [node.low] * len(argument.values)
        if (scope := self._scopes.of(node)) is None or scope.keys() - {argument}:
            return None
        if argument not in self._tables:
            self._tables[argument] = TruthTable([argument])
        column = self._tables[argument].column(node).items()
        rows = (1 << place for place in range(len(argument.values)))
        return [next((value for value, among in column if among & row), 0) for row in rows]


def _merged(entries: Iterable[tuple[int, int]]) -> Column:
    column: Column = {}
    for value, rows in entries:
        if rows:
            column[value] = column.get(value, 0) | rows
    return column
