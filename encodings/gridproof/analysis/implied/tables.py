"""A formula that reads few cells, worked out for every filling of them and stated as one table.

This is tabulation (Akgün and others, 2022). It does not matter how the formula was spelt, and
propagation on a table misses nothing. It pays where the arithmetic is dear, as with products.
If the cells' digits differ and their order makes no difference, it is a table of their sets.
"""

from collections.abc import Sequence
from itertools import combinations
from math import prod

from gridproof.analysis.implied.equations import Peers
from gridproof.analysis.implied.set_tables import has_room
from gridproof.logic import FALSE, TRUE, Bool, Int, any_of
from gridproof.logic.diagrams import follows, levels_of, options_of
from gridproof.logic.ints import LISTED_SPAN, Sum
from gridproof.logic.node import Node
from gridproof.logic.truth_tables import (
    Scopes,
    TooMuchWork,
    TruthTable,
    Unary,
    Unknown,
    operands_of,
)

MOST_UNKNOWNS, MOST_FAILURES = 5, 4
MOST_WORK = 2e9
LEAST_WEIGHT, WEIGHT_OF_AN_EDGE = 400, 2


class Tables:
    """After a few tables that took too long or came out too large, it tries no more."""

    def __init__(self, unary: Unary, peers: Peers) -> None:
        self._scopes, self._peers = Scopes(MOST_UNKNOWNS, unary.whole), peers
        self._failures = 0

    def of(self, formula: Bool) -> Bool | None:
        """Its table, unless it is cheaper as it stands."""
        scope = self._scopes.of(formula) if self._failures < MOST_FAILURES else None
        if not scope or not has_room(scope) or (weight := _weight(formula, scope)) < LEAST_WEIGHT:
            return None
        try:
            table = TruthTable(unknowns := list(scope), MOST_WORK)
            rows = table.rows(formula)
            by_set = self._by_set(unknowns, table, rows)
        except TooMuchWork:
            self._failures += 1
            return None
        options, rows = by_set or ([*map(options_of, unknowns)], rows)
        levels = levels_of(widths := tuple(map(len, options)), rows)
        if WEIGHT_OF_AN_EDGE * sum(map(len, levels)) > weight:
            self._failures += 1
            return None
        return FALSE if not rows else TRUE if rows + 1 >> prod(widths) else follows(options, levels)

    def _by_set(
        self, unknowns: Sequence[Unknown], table: TruthTable, rows: int
    ) -> tuple[list[Sequence[Bool]], int] | None:
        digits = [x for x in unknowns if isinstance(x, Int) and x in self._peers.cell_of]
        cells = [self._peers.cell_of[digit] for digit in digits]
        if not 2 < len(cells) == len(unknowns) or next(self._peers.groups(cells)) != cells:
            return None
        values = sorted({value for digit in digits for value in digit.values})
        present = [any_of(digit == value for digit in digits) for value in values]
        if not has_room(present):
            return None
        sets = 0
        for places in combinations(range(len(values)), len(digits)):
            fillings = table.rows_of_all(present[place] for place in places)
            if rows & fillings not in (0, fillings):
                return None
            sets |= bool(rows & fillings) << sum(1 << len(values) - 1 - place for place in places)
        return list(map(options_of, present)), sets


def _weight(formula: Bool, scope: dict[Unknown, None]) -> int:
    """Roughly the clauses that its numbers take. A plain sum has good forms already."""
    nodes: dict[Node, None] = {}
    waiting: list[Node] = [formula]
    while waiting:
        if (node := waiting.pop()) not in nodes and node not in scope:
            nodes[node] = None
            waiting += operands_of(node) or ()
    numbers = [node for node in nodes if isinstance(node, Int) and node.low < node.high]
    if all(isinstance(number, Sum) for number in numbers) and len(numbers) < 2:
        return 0
    return sum(min(len(n.values), LISTED_SPAN) * len(operands_of(n) or ()) for n in numbers)
