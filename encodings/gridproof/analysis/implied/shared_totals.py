"""One number for the total of some cells, wherever formulas read it, tied to their set of digits.

`sum(a) != sum(b)` is then a test of two small numbers, and each total knows that three digits which
differ come to at least 6, and to 7 only as 1, 2 and 4. A total over cells that may repeat a digit
is the sum of the totals of groups that may not. This gives a sum another form with the same value.
"""

from functools import cache

from gridproof.analysis.implied.distinct_sums import SMALLEST_GROUP, by_combination, span_of
from gridproof.analysis.implied.equations import Peers
from gridproof.board import Cell
from gridproof.logic import Bool, Int, shared, total
from gridproof.logic.ints import Among, AtLeast, Sum, linear
from gridproof.logic.meanings import Meaning, helper_number
from gridproof.logic.node import Node
from gridproof.logic.rewriting import passes
from gridproof.puzzle.symbolic_grid import SymbolicGrid

MOST_TABLES = 100
"""A rule that has more totals ranges over all choices of cells, and few of those will matter."""


class SharedTotals:
    """Finds the digits that a sum adds with one factor."""

    def __init__(self, grid: SymbolicGrid, peers: Peers) -> None:
        self._grid, self._peers = grid, peers
        self._total = cache(self._total_of)
        self._final: set[Node] = set()
        self._tables_left = MOST_TABLES

    def restate(self, whole: Sum) -> Int | None:
        """The sum with a total in place of each such set of digits, or None if it has none."""
        cell_of, sides = self._peers.cell_of, dict[int, list[Cell]]()
        for term, factor in () if whole in self._final else whole.terms.items():
            if term in cell_of:
                sides.setdefault(factor, []).append(cell_of[term])
        totals = {k: self._total(*sorted(cells)) for k, cells in sides.items() if len(cells) > 1}
        rest = [(k, t) for t, k in whole.terms.items() if t not in cell_of or k not in totals]
        return self._as_it_is(linear([*totals.items(), *rest], whole.offset)) if totals else None

    def tested(self, test: Bool) -> Bool | None:
        """A test of the restated sum. One sum against a known number is cheaper as it stands."""
        if not isinstance(test, Among | AtLeast) or type(whole := test.number) is not Sum:
            return None
        if len(set(whole.terms.values())) == 1 and whole.terms.keys() <= self._peers.cell_of.keys():
            self._final.add(whole)
        return None if (other := self.restate(whole)) is None else passes(test, other)

    def _total_of(self, *cells: Cell) -> Int:
        digits, groups = self._grid.digits(cells), list(self._peers.groups(cells))
        if len(cells) == 1:
            return digits[0]
        if len(groups) > 1:
            return shared(self._as_it_is(total(self._total(*group) for group in groups)))
        if len(cells) < SMALLEST_GROUP or not self._tables_left or not (span := span_of(digits)):
            return shared(self._as_it_is(total(digits)))
        self._tables_left -= 1
        number, fact = by_combination(digits, span[0], span[-1], helpers=True)
        self._final.update(number.parts)  # With very many sets, it is made of the plain sum.
        is_known = number.low == number.high
        return number if is_known else helper_number(number, Meaning(digits, lambda: fact))

    def _as_it_is(self, number: Int) -> Int:
        self._final.add(number)
        return number
