"""From expressions to clauses: what is required of them. `Definer` gives them their literals."""

from collections.abc import Callable, Iterable, Sequence
from operator import neg

from gridproof.backends.cnf.circuit import OFF, ON, Clause
from gridproof.backends.cnf.definer import Definer
from gridproof.logic.automata import Diagram
from gridproof.logic.bools import And, AtMostOne, Bool, Clauses, Global, Iff, Not, Or
from gridproof.logic.ints import Among, Int
from gridproof.logic.native import Native
from gridproof.logic.relations import AllDifferent, Related

MOST_GUARDS = 2
"""Up to so many literals are copied into each clause of what they guard. More get a switch."""


class Compiler(Definer):
    native_backend = "cnf"

    def require(self, formula: Bool, unless: Clause = ()) -> None:
        """Add clauses that say: the formula holds, or one of the literals in `unless` does."""
        if isinstance(formula, And):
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
        else:
            self.circuit.add(self.literal(formula), *unless)

    def _forbid(self, formula: Bool, unless: Clause) -> None:
        if isinstance(formula, Or):
            for operand in formula.operands:
                self.require(~operand, unless)
        elif isinstance(formula, And):
            self.circuit.add(*[-self.literal(operand) for operand in formula.operands], *unless)
        elif isinstance(formula, Among) and (table := self._as_table(formula)):
            table.require(False, unless)
        else:
            self.circuit.add(-self.literal(formula), *unless)

    def _require_global(self, formula: Global, unless: Clause) -> None:
        self.watch()
        if isinstance(formula, AtMostOne):
            self.circuit.at_most_one(self.literals_of(formula.operands), unless)
        elif isinstance(formula, Clauses):
            self._require_rows(formula.rows, unless)
        elif isinstance(formula, AllDifferent):
            self._require_different(formula, unless)
        elif isinstance(formula, Related):
            self._require_supports(formula, unless)
        elif isinstance(formula, Diagram):
            rows = formula.rows(self.circuit.fresh, neg, self._equalities, ON)
            self.circuit.clauses += [(*row, *unless) for row in rows]
        elif isinstance(formula, Native) and formula.backend == self.native_backend:
            for clause in list(formula.build(self.literal, self.circuit.fresh)):
                self.circuit.add(*clause, *unless)
        else:
            self.require(formula.enforce(), unless)

    def _require_any(self, options: Sequence[Bool], unless: Clause) -> None:
        # These are only ever required, so each gets a switch in place of a full definition.
        switched = [option for option in options if option.has_global]
        plain = [option for option in options if not option.has_global] if switched else options
        if not switched and self._is_cheaper_required(options[-1]):
            *plain, last = options
            switched = [last]
        others = self.literals_of(plain)
        if ON in others:
            return
        is_new = len(switched) == 1 and switched[0] not in self._guarded
        if is_new and len(others) + len(unless) <= MOST_GUARDS:
            self._guarded.add(switched[0])
            self.require(switched[0], (*others, *unless))
        else:
            self.circuit.add(*others, *map(self._switch, switched), *unless)

    def _is_cheaper_required(self, formula: Bool) -> bool:
        """Whether its definition would have clauses that a requirement does without."""
        inner = formula.operand if isinstance(formula, Not) else formula
        if inner in self.literals:
            return False
        if isinstance(inner, Among):
            return self._as_table(inner) is not None
        return isinstance(inner, And | Or | Iff)

    def _require_rows(self, rows: Iterable[Sequence[Bool]], unless: Clause) -> None:
        known, literal, append = self.literals.get, self.literal, self.circuit.clauses.append
        for row in rows:
            clause = (*map(known, row), *unless)
            if None in clause:
                clause = (*map(literal, row), *unless)
            append(clause)  # type: ignore[arg-type]

    def _require_different(self, formula: AllDifferent, unless: Clause) -> None:
        """`AllDifferent.enforce`, straight from the literals: houses are most of most formulas."""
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

    def _equalities(self, number: Int) -> Callable[[int], int]:
        return lambda value: self.literal(number == value)

    def _switch(self, formula: Bool) -> int:
        """A literal that implies the formula."""
        if formula not in self._switches:
            switch = self._switches[formula] = self.circuit.fresh()
            self.require(formula, (-switch,))
        return self._switches[formula]

    def _require_supports(self, relation: Related, unless: Clause) -> None:
        append = self.circuit.clauses.append
        for number, value, other, partners in relation.supports():
            if len(partners) < len(other.values):
                there = map(self.number(other).eq.__getitem__, partners)
                append((-self.number(number).eq[value], *there, *unless))
