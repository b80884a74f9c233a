"""Sums over some cells of a house, where the solver may choose which: X-sums, segments and such.

No digit stands twice in a house, so such a sum is the total of the *set* of digits that count, and
that set has as many members as there are cells that count. This gives a sum another form with the
same value, so it serves under "or" and "not" alike.

This is channelling to the dual viewpoint, from cells to digits. If x, y and z count only under a, b
and c, then the 2 counts if `a & x=2 | b & y=2 | c & z=2`, and the sum is `1*[1 counts] +
2*[2 counts] + ...`, where `a + b + c` digits count.
"""

from gridproof.analysis.implied.equations import Peers
from gridproof.analysis.implied.set_totals import ungated
from gridproof.board import Cell
from gridproof.logic import FALSE, TRUE, Bool, Int, any_of, count, shared
from gridproof.logic.arithmetic import one_flag
from gridproof.logic.ints import Sum, linear
from gridproof.logic.subsets import subset_total
from gridproof.puzzle.symbolic_grid import SymbolicGrid

SMALLEST_SET = 3
Counted = dict[Cell, Bool]


class HouseSums:
    """Finds, within sums, the cells of a house that count only under a condition."""

    def __init__(self, grid: SymbolicGrid, peers: Peers) -> None:
        self._grid, self._peers = grid, peers
        self._cell_of = peers.cell_of
        size = len(grid.puzzle.digits)
        self._full_houses = [house for house in grid.puzzle.houses if len(house) == size]
        self._totals: dict[frozenset[tuple[Cell, Bool]], Int] = {}
        self._final: set[Int] = set()

    def restate(self, whole: Sum) -> Int | None:
        """The sum with such cells replaced by their set's total, or None if it has none."""
        if len(whole.terms) < SMALLEST_SET or whole in self._final:
            return None
        terms: dict[int, dict[Cell, tuple[Bool, Int]]] = {}
        for term, factor in whole.terms.items():
            counts, digit = ungated(term) or (TRUE, term)
            if digit in self._cell_of and digit.low < digit.high:
                terms.setdefault(factor, {})[self._cell_of[digit]] = counts, term
        rest, sets = dict(whole.terms), []
        for factor, by_cell in terms.items():
            # Where the cells are fixed, this form was no quicker than their ordinary sum.
            is_fixed = all(counts is TRUE for counts, _ in by_cell.values())
            for group in () if is_fixed else self._peers.groups(list(by_cell)):
                if len(group) >= SMALLEST_SET:
                    counted = {cell: by_cell[cell][0] for cell in group}
                    sets.append((factor, self._total(counted)))
                    for cell in group:
                        del rest[by_cell[cell][1]]
        if not sets:
            return None
        result = linear([*sets, *((factor, term) for term, factor in rest.items())], whole.offset)
        self._final.add(result)
        return result

    def _total(self, counted: Counted) -> Int:
        key = frozenset(counted.items())
        if key not in self._totals:
            size = shared(count(counted.values()))
            self._totals[key] = subset_total(self._members(counted), size)
        return self._totals[key]

    def _members(self, counted: Counted) -> dict[int, Bool]:
        grid, digits = self._grid, self._grid.puzzle.digits
        house = next((h for h in self._full_houses if counted.keys() <= set(h)), None)
        if house is None:
            return {d: any_of(on & grid.has(c, d) for c, on in counted.items()) for d in digits}
        # Each digit stands exactly once, which also tells when it has to count.
        return {d: one_flag((grid.has(c, d), counted.get(c, FALSE)) for c in house) for d in digits}
