"""The grid that rules see: digits, then marks, then values, each reading only those before it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from gridproof.board import Cell
from gridproof.logic import (
    FALSE,
    TRUE,
    Bool,
    Int,
    all_different,
    all_of,
    any_of,
    at_most_one,
    truth,
)
from gridproof.puzzle.puzzle import Puzzle

Built = TypeVar("Built")


class Grid:
    """Expressions for everything in a solution: unknowns while solving, constants in the check."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.board = puzzle, puzzle.board
        self._built: dict[tuple[Hashable, ...], Any] = {}

    def once(self, build: Callable[..., Built], *arguments: Hashable) -> Built:
        """`build(grid, *arguments)`, built once, so that rules share it and it is encoded once."""
        key = (build, *arguments)
        if key not in self._built:
            self._built[key] = build(self, *arguments)
        result: Built = self._built[key]
        return result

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
        return self.once(_is_either_digit, cell, digit)

    def is_prey(self, cell: Cell) -> Bool:
        return self.once(_is_prey, cell)

    def region_holds(self, region: Mapping[Cell, Bool], digit: int) -> Bool:
        return any_of(inside & self.has(cell, digit) for cell, inside in region.items())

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


def _is_either_digit(grid: Grid, cell: Cell, digit: int) -> Bool:
    return (grid.digit(cell) == digit) | (grid.second_digit(cell) == digit)


def _is_prey(grid: Grid, cell: Cell) -> Bool:
    return any_of(grid.preys_on(hunter, cell) for hunter in grid.board.around(cell))
