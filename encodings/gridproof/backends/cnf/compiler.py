"""From formulas that are required to clauses. `tseitin` gives literals to their parts."""

from collections.abc import Iterable, Sequence
from itertools import repeat
from operator import neg

from gridproof.backends.cnf.circuit import ON, REQUIRED, Clause
from gridproof.backends.cnf.tseitin import TseitinEncoder
from gridproof.backends.options import TUNED, Encoding
from gridproof.clock import Clock
from gridproof.logic.blocks import OneBlockEach, Place
from gridproof.logic.bools import And, AtMostOne, Bool, Clauses, Global, Iff, Not, Or
from gridproof.logic.ints import Among, AtLeast, Int
from gridproof.logic.native import Native
from gridproof.logic.relations import AllDifferent, Related, Supports
from gridproof.logic.written import FlagMaker, Written

MOST_GUARDS = 2
"""Up to so many literals are copied into each clause of what they guard. More get a selector."""


class Compiler(TseitinEncoder):
    """Writes clauses for a formula that need only be true, which spares its gates.

    This is the one-sided translation of Plaisted and Greenbaum (1986), or half reification.
    Requiring `s | (a & b)` gives `s | a` and `s | b`, and no variable for `a & b`.
    """

    def __init__(self, clock: Clock, encoding: Encoding = TUNED) -> None:
        super().__init__(clock, encoding)
        self._selectors: dict[Bool, int] = {}
        self._guarded: set[Bool] = set()
        self._supports: dict[object, tuple[Supports, Supports]] = {}

    def require(self, formula: Bool, unless: Clause = ()) -> None:
        if (better := self._bettered(formula)) is not formula:
            self.require(better, unless)
        elif isinstance(formula, And):
            self.watch()
            for operand in formula.operands:
                self.require(operand, unless)
        elif isinstance(formula, Or):
            self._require_any(formula.operands, unless)
        elif isinstance(formula, Global):
            self._require_global(formula, unless)
        elif isinstance(formula, Not) and formula.operand not in self.literals:
            self._forbid(formula.operand, unless)
        elif isinstance(formula, Iff):
            left, right = self.literal(formula.left), self.literal(formula.right)
            self.circuit.add(-left, right, *unless)
            self.circuit.add(left, -right, *unless)
        elif isinstance(formula, Among) and (table := self._as_table(formula)):
            table.require(True, unless)
        elif isinstance(formula, AtLeast):
            self._require_side(formula, True, unless)
        else:
            self.circuit.add(self.literal(formula), *unless)

    def _forbid(self, formula: Bool, unless: Clause) -> None:
        if isinstance(formula, Or):
            for operand in formula.operands:
                self.require(~operand, unless)
        elif (better := self._bettered(formula)) is not formula:
            self.require(~better, unless)
        elif isinstance(formula, AtLeast):
            self._require_side(formula, False, unless)
        elif isinstance(formula, And):
            self.circuit.add(*[-self.literal(operand) for operand in formula.operands], *unless)
        elif isinstance(formula, Among) and (table := self._as_table(formula)):
            table.require(False, unless)
        else:
            self.circuit.add(-self.literal(formula), *unless)

    def _require_side(self, test: AtLeast, reaches: bool, unless: Clause) -> None:
        if self.encoding.sums == "auto":
            self.number(test.number).require_side(test.bound, reaches, unless)
        else:  # As in a textbook, the comparison has a literal of its own.
            self.circuit.add(self.literal(test if reaches else ~test), *unless)

    def _require_global(self, formula: Global, unless: Clause) -> None:
        self.watch()
        if isinstance(formula, AtMostOne):
            self.circuit.at_most_one(self.literals_of(formula.operands), unless)
        elif isinstance(formula, Clauses):
            self._require_rows(formula.rows, unless)
        elif isinstance(formula, AllDifferent):
            self._require_different(formula, unless)
        elif isinstance(formula, OneBlockEach):
            self._require_one_block_each(formula, unless)
        elif isinstance(formula, Related):
            self._require_supports(formula, unless)
        elif isinstance(formula, Written):
            self._require_written(formula, unless)
        elif isinstance(formula, Native) and formula.backend == "cnf":
            for clause in list(formula.build(self.literal, self.circuit.fresh)):
                self.circuit.add(*clause, *unless)
        else:
            self.require(formula.enforce(), unless)

    def _require_any(self, options: Sequence[Bool], unless: Clause) -> None:
        # These are only ever required, so each gets a selector in place of a full definition.
        selected = [option for option in options if option.has_global]
        defined = [option for option in options if not option.has_global] if selected else options
        if not selected and self._is_cheaper_required(options[-1]):
            *defined, last = options
            selected = [last]
        others = self.literals_of(defined)
        if ON in others:
            return
        is_new = len(selected) == 1 and selected[0] not in self._guarded
        if is_new and len(others) + len(unless) - (REQUIRED in unless) <= MOST_GUARDS:
            self._guarded.add(selected[0])
            self.require(selected[0], (*others, *unless))
        else:
            self.circuit.add(*others, *map(self._selector, selected), *unless)

    def _is_cheaper_required(self, formula: Bool) -> bool:
        """Whether its definition would have clauses that a requirement does without."""
        inner = formula.operand if isinstance(formula, Not) else formula
        if inner in self.literals:
            return False
        if isinstance(inner := self._bettered(inner), Among):
            return self._as_table(inner) is not None
        return isinstance(inner, And | Or | Iff | AtLeast | Global)

    def _require_rows(self, rows: Iterable[Sequence[Bool]], unless: Clause) -> None:
        literal = self.literals.__getitem__
        self.circuit.clauses += [(*map(literal, row), *unless) for row in rows]

    def _require_different(self, formula: AllDifferent, unless: Clause) -> None:
        """`AllDifferent.enforce`, straight from the literals."""
        numbers = formula.numbers
        if any(number.denominator > 1 for number in numbers):
            return self.require(formula.enforce(), unless)
        values = tuple(sorted(set().union(*[number.values for number in numbers])))
        rows = [self.number(number).each_eq(values) for number in numbers]
        if len(values) < len(numbers):
            self.circuit.add(*unless)
        return self._require_apart(rows, len(values) == len(numbers), unless)

    def _require_one_block_each(self, formula: OneBlockEach, unless: Clause) -> None:
        def row_of(place: Place) -> Sequence[int]:
            if isinstance(place, Int):
                return self.number(place).each_eq(formula.values)
            return self.literals_of(place)

        holds = [self.circuit.any_of_each([*map(row_of, block)]) for block in formula.blocks]
        for cut in formula.cuts:
            self.watch()
            self._require_apart([holds[block] for block in cut.blocks], cut.takes_all, unless)

    def _require_apart(
        self, rows: Sequence[Sequence[int]], takes_all: bool, unless: Clause
    ) -> None:
        """Each column is a value, which one row at most takes."""
        self.circuit.at_most_one_of_each(rows, unless)
        if takes_all:
            self.circuit.clauses += zip(*rows, *map(repeat, unless))

    def _require_written(self, formula: Written, unless: Clause) -> None:
        for batch in formula.write(FlagMaker(self.literals.__getitem__, neg, self.circuit.fresh)):
            self.watch()
            self.circuit.clauses += [row + unless for row in batch] if unless else list(batch)

    def _selector(self, formula: Bool) -> int:
        """A literal that implies the formula."""
        if formula not in self._selectors:
            selector = self._selectors[formula] = self.circuit.fresh()
            self.require(formula, (-selector,))
        return self._selectors[formula]

    def _require_supports(self, relation: Related, unless: Clause) -> None:
        left, right = self.number(relation.left).eq, self.number(relation.right).eq
        key = relation.test, tuple(relation.left.values), tuple(relation.right.values)
        if key not in self._supports:
            self._supports[key] = relation.supports()
        for here, there, supports in zip((left, right), (right, left), self._supports[key]):
            self.circuit.clauses += [
                (-here[value], *map(there.__getitem__, partners), *unless)
                for value, partners in supports.items()
            ]
