"""Reading a Model's formulas for linear equations, and for cells whose digits differ."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import NamedTuple

from gridproof.board import Cell
from gridproof.logic import Bool, Int
from gridproof.logic.bools import And, Or
from gridproof.logic.ints import Among, Sum, linear
from gridproof.logic.relations import AllDifferent
from gridproof.puzzle.unknowns import OpenGrid


class Equation(NamedTuple):
    """Each term times its factor adds up to `total`."""

    terms: dict[Int, int]
    total: int

    @property
    def formula(self) -> Bool:
        return linear((factor, term) for term, factor in self.terms.items()) == self.total


def conjuncts(formula: Bool, grid: OpenGrid) -> Iterator[Bool]:
    if isinstance(formula, And) and formula not in grid.distinct_sets:
        for operand in formula.operands:
            yield from conjuncts(operand, grid)
    else:
        yield formula


def equation_in(formula: Bool) -> tuple[Sequence[Bool], Equation | None]:
    """The formula as "one of these holds, or else this equation does", if it has that shape."""
    *unless, last = formula.operands if isinstance(formula, Or) else [formula]
    if isinstance(last, Among) and isinstance(last.number, Sum) and len(last.values) == 1:
        return unless, Equation(last.number.terms, last.values[0] - last.number.offset)
    return (), None


class Peers:
    """Which cells are known to share no digit."""

    def __init__(self, grid: OpenGrid, formulas: Iterable[Bool]) -> None:
        self._grid = grid
        self.cell_of = {grid.digit(cell): cell for cell in grid.board.cells}
        """The cell of each digit's term."""
        self._bit = {cell: 1 << n for n, cell in enumerate(grid.candidates)}
        self._peers = dict.fromkeys(self._bit, 0)
        """Each cell's peers, as bits."""
        self._learn(formulas)

    def including(self, formulas: Iterable[Bool]) -> Peers:
        more = copy(self)
        more._peers = dict(self._peers)
        more._learn(formulas)
        return more

    def _learn(self, formulas: Iterable[Bool]) -> None:
        for formula in formulas:
            cells: Sequence[Cell] = self._grid.distinct_sets.get(formula, ())
            if isinstance(formula, AllDifferent) and not self._grid.puzzle.two_digit_modifier:
                cells = [
                    self.cell_of[n] for n in formula.numbers if n in self.cell_of and n.low < n.high
                ]
            together = sum(map(self._bit.__getitem__, set(cells)))
            for cell in cells:
                self._peers[cell] |= together

    def groups(self, cells: Sequence[Cell]) -> Iterator[list[Cell]]:
        """The cells, split into groups that are peers in pairs, the largest found first."""
        while cells:
            best: list[Cell] = []
            for start in range(len(cells)):
                group = self._grown([*cells[start:], *cells[:start]])
                best = max(best, group, key=len)
                if 2 * len(best) > len(cells) or start >= 20:
                    break
            yield sorted(best, key=cells.index)
            cells = [cell for cell in cells if cell not in best]

    def _grown(self, cells: Sequence[Cell]) -> list[Cell]:
        group, so_far = [], 0
        for cell in cells:
            if self._peers[cell] & so_far == so_far:
                group.append(cell)
                so_far |= self._bit[cell]
        return group
