"""One list whose numbers differ, stated over the set of them, and cut to the length it can have.

The tests of its set leave some largest size, and with no test that is the number of values. If the
list is a piece, a cell that lies so many links from its start needs a longer one. So that cell is
in no solution's list, and is left out of all that is built.
"""

from collections.abc import Mapping
from itertools import combinations

from gridproof.analysis.implied.set_tables import SetTable, has_room, open_flags
from gridproof.analysis.implied.set_totals import SetTotals
from gridproof.logic import FALSE, Bool, Int, all_of, any_of, at_most_one, count, if_else, shared
from gridproof.logic.bools import Clauses
from gridproof.logic.ints import Sum, total
from gridproof.logic.pieces import PieceSize, needs_room
from gridproof.logic.plain_graphs import distances_from
from gridproof.logic.selections import Connected, Distinct, Member
from gridproof.logic.subsets import subset_total
from gridproof.logic.truth_tables import Unary, Unknown
from gridproof.puzzle.copies import copies
from gridproof.puzzle.symbolic_grid import SymbolicGrid


class DistinctList:
    """It first takes the tests of its set, and is then `restated` once."""

    def __init__(self, said: Distinct, unary: Unary) -> None:
        self.said, self.flags = said, open_flags(said.present)
        self.present, self.size = said.present, count(said.present.values())
        self.tests: dict[int, Bool] = {}
        """Each under its place among the formulas. They are in the table, if it `has_table`."""
        self.has_table = False
        self.instead: dict[Bool, Bool] = {}
        """Once it is restated: what stands for its old flags, and for the guards of far cells."""
        self._others: dict[Unknown, None] = {}
        self._totals = SetTotals(said.members, unary)
        self._guards = {member.guard for member in said.members}
        self._largest = len(said.present)

    def by_set(self, whole: Sum, with_bounds: bool) -> Int | None:
        """A sum over its items, as a sum over its set. `with_bounds` adds lemmas to a total."""
        if (found := self._totals.of(whole)) is None:
            return None
        if with_bounds and all(found.weights.get(value) == value for value in self.present):
            return subset_total(self.present) + found.rest
        weights = found.weights.items()
        return total(if_else(self.present.get(v, FALSE), k, 0) for v, k in weights) + found.rest

    def take(self, place: int, test: Bool, scope: Mapping[Unknown, None]) -> None:
        """Keep a test for the table, unless it reads one item, or too much besides the set."""
        others = self._others | {unknown: None for unknown in scope if unknown not in self.flags}
        if has_room([*others, *self.flags]) and self._guards.isdisjoint(others):
            self.tests[place], self._others = test, others

    def restated(self, grid: SymbolicGrid) -> Bool:
        """That the numbers differ and, if it then `has_table`, that the tests pass."""
        said, tests = self.said, list(self.tests.values())
        table = SetTable.of(said.present, self._others, tests) if tests else None
        largest = self._largest = table.largest if table else self._largest
        room = said.size.room if isinstance(said.size, PieceSize) else {}
        near = [member for member in said.members if room.get(member.guard, 0) <= largest]
        far = [member.guard for member in said.members if room.get(member.guard, 0) > largest]
        takers = {value: _takers(grid, near, value) for value in said.present}
        self.present = {value: any_of(ways) for value, ways in takers.items()}
        self.instead = {
            old: self.present[v] for v, old in said.present.items() if old in self.flags
        }
        size = self.size = shared(count(member.guard for member in near))
        passes = table.formula(size, self.instead) if table else None
        self.has_table = passes is not None
        self.instead |= dict.fromkeys(far, FALSE)
        facts = [size <= largest, *(~guard for guard in far), *map(at_most_one, takers.values())]
        facts.append(needs_room(size, {m.guard: room[m.guard] for m in near if m.guard in room}))
        return all_of([*facts, size == count(self.present.values()) if passes is None else passes])

    def spans(self, piece: Connected) -> Bool | None:
        """If the piece's cells are in the list, then two that lie n apart make it longer than n."""
        guards = {member.place: member.guard for member in self.said.members}
        if any(guards.get(cell) is not inside for cell, inside in piece.chosen.items()):
            return None
        near = {a: [b for b in piece.neighbours(a) if b in piece.chosen] for a in piece.chosen}
        steps = {cell: distances_from(cell, near) for cell in near}
        out = {cell: ~inside for cell, inside in piece.chosen.items()}
        longer = {n: self.size > n for n in range(self._largest)}
        pairs = ((a, b, steps[a].get(b, self._largest)) for a, b in combinations(near, 2))
        return Clauses([(out[a], out[b], longer.get(n, FALSE)) for a, b, n in pairs if n > 1])


def _takers(grid: SymbolicGrid, members: list[Member], value: int) -> list[Bool]:
    """Flags of which as many are true as there are items with the value."""
    if len(members) > 2 * len(grid.puzzle.digits) and all(member.place for member in members):
        return copies(grid, value, {member.place: member.guard for member in members})
    return [member.guard & (member.number == value) for member in members]
