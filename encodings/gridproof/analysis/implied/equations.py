"""Reading a Model's formulas for linear equations, and for cells whose digits differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from operator import and_
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.logic import Bool, Int
from gridproof.logic.bools import And, Not, Or
from gridproof.logic.ints import Among, Sum, linear
from gridproof.logic.relations import AllDifferent
from gridproof.puzzle.symbolic_grid import SymbolicGrid

MOST_STARTS = 20
Signed = tuple[Bool, bool]


class Equation(NamedTuple):
    """Each term times its factor adds up to `total`."""

    terms: dict[Int, int]
    total: int

    @property
    def formula(self) -> Bool:
        """The equation as a truth value."""
        return linear((factor, term) for term, factor in self.terms.items()) == self.total


def conjuncts(formula: Bool, grid: SymbolicGrid) -> Iterator[Bool]:
    """The operands of nested "and"s. A formula that says some cells differ stays whole."""
    if isinstance(formula, And) and formula not in grid.distinct_sets:
        for operand in formula.operands:
            yield from conjuncts(operand, grid)
    else:
        yield formula


def whole_conjuncts(formula: Bool, grid: SymbolicGrid) -> Iterator[Bool]:
    """As `conjuncts`, but a formula that remembers what it says of a list stays whole too."""
    if type(formula) is And and formula not in grid.distinct_sets:
        for operand in formula.operands:
            yield from whole_conjuncts(operand, grid)
    else:
        yield formula


def signed(formula: Bool) -> Signed:
    """The same for each negation of one formula, though those are different objects."""
    return (formula.operand, False) if type(formula) is Not else (formula, True)


def equation_in(formula: Bool) -> tuple[Sequence[Bool], Equation | None]:
    """The formula as "one of these holds, or else this equation does", if it has that shape."""
    *unless, last = formula.operands if isinstance(formula, Or) else [formula]
    if isinstance(last, Among) and isinstance(last.number, Sum) and len(last.values) == 1:
        return unless, Equation(last.number.terms, last.values[0] - last.number.offset)
    return (), None


class Peers:
    """Which cells are known to share no digit."""

    def __init__(
        self, grid: SymbolicGrid, formulas: Sequence[Bool], known: Peers | None = None
    ) -> None:
        self._grid, self._formulas, self._known = grid, formulas, known

    def including(self, formulas: Sequence[Bool]) -> Peers:
        """What is known if these formulas hold as well."""
        return Peers(self._grid, formulas, self)

    @cached_property
    def cell_of(self) -> dict[Int, Cell]:
        """The cell of each digit's term."""
        cells = self._grid.board.cells
        return self._known.cell_of if self._known else dict(zip(self._grid.digits(cells), cells))

    @cached_property
    def _bit(self) -> dict[Cell, int]:
        cells = self._grid.candidates
        return self._known._bit if self._known else {c: 1 << n for n, c in enumerate(cells)}

    @cached_property
    def _peers(self) -> dict[Cell, int]:
        """Each cell's peers, as bits."""
        peers = dict(self._known._peers) if self._known else dict.fromkeys(self._bit, 0)
        has_pairs = self._grid.puzzle.two_digit_modifier
        for formula in self._formulas:
            cells: Sequence[Cell] = self._grid.distinct_sets.get(formula, ())
            if not cells and isinstance(formula, AllDifferent) and not has_pairs:
                cells = [
                    self.cell_of[n] for n in formula.numbers if n in self.cell_of and n.low < n.high
                ]
            together = sum(map(self._bit.__getitem__, set(cells)))
            for cell in cells:
                peers[cell] |= together
        return peers

    def is_said_by_a_house(self, formula: Bool) -> bool:
        """Whether it only says that some cells of one house differ."""
        cells = self._grid.distinct_sets.get(formula, ())
        is_a_set = cells and len(set(cells)) == len(cells)
        return bool(is_a_set and reduce(and_, map(self._houses.__getitem__, cells)))

    @cached_property
    def _houses(self) -> dict[Cell, int]:
        """Each cell's houses, as bits."""
        bits = dict.fromkeys(self._grid.candidates, 0)
        for number, house in enumerate(self._grid.puzzle.houses):
            for cell in house:
                bits[cell] |= 1 << number
        return bits

    def groups(self, cells: Sequence[Cell]) -> Iterator[list[Cell]]:
        """The cells, split into groups that are peers in pairs, the largest found first."""
        left = [(self._bit[cell], self._peers[cell], cell) for cell in cells]
        while left:
            best = most = 0
            for start in range(min(len(left), MOST_STARTS)):
                group = 0
                for bit, peers, _ in left[start:] + left[:start]:
                    if peers & group == group:
                        group |= bit
                if group.bit_count() > most:
                    best, most = group, group.bit_count()
                if 2 * most > len(left) or most >= len(self._grid.puzzle.digits):
                    break
            yield [cell for bit, _, cell in left if bit & best]
            left = [each for each in left if not each[0] & best]
