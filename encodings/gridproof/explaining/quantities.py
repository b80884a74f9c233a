"""What people reason about besides the answer: values, sums, and what a few cells must hold."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from gridproof.board import Cell
from gridproof.logic import Bool, Int, any_of, at_most_one, total
from gridproof.puzzle import Puzzle
from gridproof.puzzle.symbolic_grid import SymbolicGrid

QUANTITY = "a quantity"
"""Stands for the layer in an atom whose key is a `Quantity`."""
LONGEST_SUM, MOST_VALUES = 6, 80


class Quantity(NamedTuple):
    """Something about some cells that no layer has."""

    kind: Literal["value", "sum", "digit", "mark", "two marks"]
    """A cell's value, the sum of the digits, or whether the cells have a digit, a mark or two."""
    cells: tuple[Cell, ...]
    which: int | str = 0
    """The digit, or the name of the mark."""

    @property
    def is_flag(self) -> bool:
        """Whether it is true or false, and not a number."""
        return self.kind not in ("value", "sum")

    def expression(self, grid: SymbolicGrid) -> Bool | Int:
        """It, in terms of the grid's unknowns."""
        if self.kind == "value":
            return grid.all_values[self.cells[0]]
        if self.kind == "sum":
            return total(grid.digits(self.cells))
        if self.kind == "digit":
            return any_of(grid.has(cell, int(self.which)) for cell in self.cells)
        marked = [grid.marked(str(self.which), cell) for cell in self.cells]
        return any_of(marked) if self.kind == "mark" else ~at_most_one(marked)


def shares(puzzle: Puzzle, cells: Iterable[Cell]) -> list[tuple[Cell, ...]]:
    """What each house has of the cells, where that is several and not the whole house."""
    own = set(cells)
    found = ((tuple(sorted(own.intersection(house))), house) for house in puzzle.houses)
    return list(dict.fromkeys(part for part, house in found if 1 < len(part) < len(house)))


def of_a_clue(
    puzzle: Puzzle,
    cells: Sequence[Cell],
    summed: Iterable[Sequence[Cell]],
    marks: Sequence[str],
) -> Iterator[Quantity]:
    """Those through which a clue bears on its houses, and they on it.

    It reads the digits of `cells`, sums over some, and some marks.
    """
    parts = shares(puzzle, cells)
    yield from (Quantity("mark", part, mark) for mark in marks for part in parts)
    yield from (Quantity("two marks", part, mark) for mark in marks for part in parts)
    if puzzle.one_digit_each:
        short = (part for part in parts if len(part) <= LONGEST_SUM)
        yield from (Quantity("digit", part, digit) for part in short for digit in puzzle.digits)
        for group in summed:
            yield Quantity("sum", tuple(sorted(group)))
            yield from (Quantity("sum", part) for part in shares(puzzle, group))
