"""A formula that reads few cells, worked out for every filling of them and stated as one table.

This is tabulation (Akgün and others, 2022). It does not matter how the formula was spelt, and
propagation on a table misses nothing. It pays where formulas multiply or divide unknowns.
If the cells' digits differ and their order makes no difference, it is a table of their sets.
"""

from collections.abc import Sequence
from itertools import combinations
from math import prod

from gridproof.analysis.implied.equations import Peers
from gridproof.analysis.implied.set_tables import has_room
from gridproof.logic import FALSE, TRUE, Bool, Int, any_of
from gridproof.logic.bools import Junction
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
    values_of,
)

MOST_UNKNOWNS, MOST_WASTED_ROWS, LEAST_WASTE = 5, 200_000, 5000
MOST_WORK = 2e9
LEAST_WEIGHT, WEIGHT_OF_AN_EDGE = 250, 2


class Tables:
    """After a few large tables that took too long or came out too wide, it tries no more."""

    def __init__(self, unary: Unary, peers: Peers) -> None:
        self._scopes, self._peers = Scopes(MOST_UNKNOWNS, unary.whole), peers
        self._rows_to_waste = MOST_WASTED_ROWS
        self._cheap: set[Node] = set()

    def of(self, formula: Bool) -> Bool | None:
        """Its table, unless it is cheaper as it stands."""
        if formula in self._cheap or self._rows_to_waste <= 0:
            return None
        if not (scope := self._scopes.of(formula)) or not has_room(scope):
            return None
        nodes = _nodes_of(formula, scope)
        if (weight := _weight(nodes)) < LEAST_WEIGHT:
            self._cheap.update(nodes)
            return None
        table = self._table(formula, list(scope), weight / WEIGHT_OF_AN_EDGE)
        if table is None:
            self._rows_to_waste -= max(prod(len(values_of(x)) for x in scope), LEAST_WASTE)
        return table

    def _table(self, formula: Bool, unknowns: list[Unknown], most_edges: float) -> Bool | None:
        try:
            table = TruthTable(unknowns, MOST_WORK)
            rows = table.rows(formula)
            by_set = self._by_set(unknowns, table, rows)
        except TooMuchWork:
            return None
        options, rows = by_set or ([*map(options_of, unknowns)], rows)
        levels = levels_of(widths := tuple(map(len, options)), rows)
        if sum(map(len, levels)) > most_edges:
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


def _nodes_of(formula: Bool, scope: dict[Unknown, None]) -> dict[Node, Sequence[Node]]:
    """All that it is built of, each with its operands."""
    nodes: dict[Node, Sequence[Node]] = {}
    waiting: list[Node] = [formula]
    while waiting:
        if (node := waiting.pop()) not in nodes and node not in scope:
            nodes[node] = operands_of(node) or ()
            waiting += nodes[node]
    return nodes


def _weight(nodes: dict[Node, Sequence[Node]]) -> int:
    """Roughly the clauses that they take. One plain sum has good forms already."""
    numbers = [node for node in nodes if isinstance(node, Int) and node.low < node.high]
    gates = sum(len(operands) + 1 for node, operands in nodes.items() if isinstance(node, Junction))
    if len(numbers) == 1 and isinstance(numbers[0], Sum):
        return gates
    return gates + sum(min(len(n.values), LISTED_SPAN) * len(nodes[n]) for n in numbers)
