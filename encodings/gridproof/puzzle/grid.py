"""The grid that rules see: digits, then marks, then values, each reading only those before it."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property

from gridproof.board import Cell
from gridproof.logic import FALSE, TRUE, Bool, Int, all_different, all_of, at_most_one, truth
from gridproof.puzzle.puzzle import Puzzle


class Grid:
    """Expressions for everything in a solution: unknowns while solving, constants in the check."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.board = puzzle, puzzle.board
        self._has: dict[tuple[Cell, int], Bool] = {}

    def digit(self, cell: Cell) -> Int:
        """The cell's digit; the lower one of an s-cell."""
        raise NotImplementedError

    def second_digit(self, cell: Cell) -> Int:
        """The higher digit of an s-cell. Elsewhere the lowest digit of all, which it cannot be."""
        raise NotImplementedError

    def marked(self, mark: str, cell: Cell) -> Bool:
        raise NotImplementedError

    def preys_on(self, cell: Cell, victim: Cell) -> Bool:
        raise NotImplementedError

    @property
    def all_values(self) -> Mapping[Cell, Int]:
        """The value of each cell, and of each outside position to which a modifier gives one."""
        raise NotImplementedError

    @property
    def regions(self) -> list[Mapping[Cell, Bool]]:
        """For each region, the cells that may lie in it, and whether they do."""
        raise NotImplementedError

    def digits(self, cells: Iterable[Cell]) -> list[Int]:
        return [self.digit(cell) for cell in cells]

    def value(self, cell: Cell) -> Int:
        return self.all_values[cell]

    def values(self, cells: Iterable[Cell]) -> list[Int]:
        return [self.value(cell) for cell in cells]

    def has(self, cell: Cell, digit: int) -> Bool:
        """Whether the cell holds this digit, alone or as one of two."""
        if not self.puzzle.two_digit_modifier or digit == self.puzzle.digits[0]:
            return self.digit(cell) == digit
        if (cell, digit) not in self._has:
            self._has[cell, digit] = (self.digit(cell) == digit) | (
                self.second_digit(cell) == digit
            )
        return self._has[cell, digit]

    def has_two_digits(self, cell: Cell) -> Bool:
        if not self.puzzle.two_digit_modifier:
            return FALSE
        return self.second_digit(cell) != self.puzzle.digits[0]

    def differ(self, cells: Iterable[Cell]) -> Bool:
        """Whether no digit stands twice in these cells."""
        if not self.puzzle.two_digit_modifier:
            return all_different(self.digits(cells))
        listed = list(cells)
        return all_of(
            at_most_one(self.has(cell, digit) for cell in listed) for digit in self.puzzle.digits
        )

    def same_region(self, a: Cell, b: Cell) -> Bool:
        """Whether the cells lie in one region. Those in none count as lying together."""
        return truth(self._region_numbers.get(a) == self._region_numbers.get(b))

    @cached_property
    def _region_numbers(self) -> dict[Cell, int]:
        return {cell: number for number, region in enumerate(self.regions) for cell in region}

    @staticmethod
    def _fixed(regions: Iterable[Iterable[Cell]]) -> list[Mapping[Cell, Bool]]:
        return [dict.fromkeys(region, TRUE) for region in regions]
