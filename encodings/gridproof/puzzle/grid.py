"""The expressions that rules read: digits, the marks on them, and the values that follow."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, TypeVar

from gridproof.board import Board, Cell
from gridproof.logic import (
    FALSE,
    TRUE,
    Bool,
    Int,
    Pieces,
    all_different,
    all_of,
    at_most_one,
    constant,
    first_of,
    if_else,
    one_of,
    total,
    truth,
)
from gridproof.logic.bools import And
from gridproof.logic.relations import NoRepeats
from gridproof.logic.subsets import subset_total
from gridproof.puzzle.labels import Label, Labels
from gridproof.puzzle.origins import Origins
from gridproof.puzzle.pieces_read import PiecesRead
from gridproof.puzzle.solution import DIGITS, NO_DIGIT, SECOND_DIGITS, mark_id

Built = TypeVar("Built")


class GridExpressions:
    """All of a `Grid` that follows from its layers, whatever the puzzle's rules are."""

    def __init__(
        self, board: Board, digits: range, has_pairs: bool, has_empties: bool, assumes_houses: bool
    ) -> None:
        self.board, self._alphabet = board, digits
        self._has_pairs, self._has_empties = has_pairs, has_empties
        self.assumes_houses = assumes_houses
        """Whether a rule's encoding may take the houses, and the placing of marks, for granted.

        It may not where those can be switched off or left out, as in `steps` and `to_cnf`.
        """
        self._built: dict[tuple[Hashable, ...], Any] = {}
        self.most_clauses: int | None = None
        """Set by a rule that may expand without end, as a limit on the whole formula."""
        self.labels: Labels | None = None
        """Set by whoever wants to know what the parts of a rule are about."""
        self.has_products = self.has_distinct_lists = False
        """Set by formulas, so that the passes over them need not look for what is not there."""
        self.origins = Origins()
        self.pieces_read: dict[Pieces[Cell], PiecesRead] = defaultdict(PiecesRead)

    @property
    def has_formulas(self) -> bool:
        """Whether a formula has been compiled for it."""
        return self.most_clauses is not None

    def labelled(self, formula: Bool, label: Label) -> Bool:
        """The same formula. `steps` takes it as one part of its rule, and words it by the label."""
        if self.labels:
            self.labels.note(formula, label)
        return formula

    def once(self, build: Callable[..., Built], *arguments: Hashable) -> Built:
        """`build(grid, *arguments)`, built once, so that rules share it and it is encoded once."""
        key = (build, *arguments)
        if key not in self._built:
            self._built[key] = build(self, *arguments)
        result: Built = self._built[key]
        return result

    def layer(self, name: str) -> Mapping[Any, Any]:
        """The `Bool` or `Int` at each key of a layer. A single number's key is `()`."""
        raise NotImplementedError

    def digit(self, cell: Cell) -> Int:
        """The cell's digit; the lower one of an s-cell, and 0 in an empty cell."""
        return self._digits[cell]

    @cached_property
    def _digits(self) -> Mapping[Cell, Int]:
        return self.layer(DIGITS)

    def second_digit(self, cell: Cell) -> Int:
        """The higher digit of an s-cell. Elsewhere the lowest digit of all, which it cannot be."""
        seconds = self.layer(SECOND_DIGITS) if self._has_pairs else {}
        digit: Int = seconds.get(cell, constant(self._alphabet[0]))
        return digit

    def marked(self, mark: str, cell: Cell) -> Bool:
        """Whether the cell carries the mark of this name."""
        flag: Bool = self.layer(mark_id(mark)).get(cell, FALSE)
        return flag

    @property
    def all_values(self) -> Mapping[Cell, Int]:
        """The value of each cell, and of each outside position to which a modifier gives one."""
        raise NotImplementedError

    @property
    def regions(self) -> list[Mapping[Cell, Bool]]:
        """For each region, the cells that may lie in it, and whether they do."""
        raise NotImplementedError

    def each_region(self) -> list[tuple[Bool, Mapping[Cell, Bool]]]:
        """For a rule that does not number them: what may be a region, and whether it is."""
        return [(TRUE, region) for region in self.regions]

    def digits(self, cells: Iterable[Cell]) -> list[Int]:
        """The `digit` of each cell."""
        return [self.digit(cell) for cell in cells]

    def value(self, cell: Cell) -> Int:
        """What the cell is worth once every modifier has acted on its digit."""
        return self.all_values[cell]

    def values(self, cells: Iterable[Cell]) -> list[Int]:
        """The `value` of each cell."""
        return [self.value(cell) for cell in cells]

    def has(self, cell: Cell, digit: int) -> Bool:
        """Whether the cell holds this digit, alone or as one of two."""
        if digit == NO_DIGIT and self._has_empties:
            return FALSE
        if not self._has_pairs or digit == self._alphabet[0]:
            return self.digit(cell) == digit
        return self.once(_is_either_digit, cell, digit)

    def one_of(self, cases: Iterable[tuple[Bool, Int | int]], otherwise: Int | int) -> Int:
        """The number whose condition holds, where the houses and marks allow one at most."""
        return (one_of if self.assumes_houses else first_of)(cases, otherwise)

    def whichever(self, cases: Iterable[tuple[Bool, Bool]]) -> Bool:
        """As `one_of`, for formulas. It is false if no condition holds."""
        return self.one_of(((when, if_else(formula, 1, 0)) for when, formula in cases), 0) == 1

    def subset_total(self, members: Mapping[int, Bool], size: Int | None = None) -> Int:
        """The total of a set of numbers, of which the houses make `size` the size."""
        if self.assumes_houses:
            return subset_total(members, size)
        return total(if_else(flag, number, 0) for number, flag in sorted(members.items()))

    def has_two_digits(self, cell: Cell) -> Bool:
        """Whether the cell is an s-cell."""
        if not self._has_pairs:
            return FALSE
        return self.second_digit(cell) != self._alphabet[0]

    def is_empty(self, cell: Cell) -> Bool:
        """Whether the cell has no digit."""
        return self.digit(cell) == NO_DIGIT if self._has_empties else FALSE

    def differ(self, cells: Iterable[Cell]) -> Bool:
        """Whether no digit stands twice in these cells."""
        if not (self._has_pairs or self._has_empties):
            return all_different(self.digits(cells))
        listed = list(cells)
        by_digit = all_of(map(at_most_one, zip(*(digit_flags(self, cell) for cell in listed))))
        if not isinstance(by_digit, And):
            return by_digit
        return NoRepeats(by_digit, lambda: all_different(self._digits_or_blanks(listed)))

    def _digits_or_blanks(self, cells: list[Cell]) -> Iterator[Int]:
        """Where a cell has no digit, or no second one, a number that nothing else is."""
        for blank, cell in enumerate(cells, self._alphabet[-1] + 1):
            first, second = self.digit(cell), self.second_digit(cell)
            yield if_else(self.is_empty(cell), blank, first)
            if self._has_pairs:
                is_another = self.has_two_digits(cell) & (second != first)
                yield if_else(is_another, second, blank + len(cells))

    def same_region(self, a: Cell, b: Cell) -> Bool:
        """Whether the cells lie in one region. Those in none count as lying together."""
        ours, theirs = (self._regions_of.get(cell, {None}) for cell in (a, b))
        return truth(ours & theirs)

    @cached_property
    def _regions_of(self) -> dict[Cell, set[int | None]]:
        """A cell lies in several where the boxes of overlapping grids do not line up."""
        found: dict[Cell, set[int | None]] = {}
        for number, region in enumerate(self.regions):
            for cell in region:
                found.setdefault(cell, set()).add(number)
        return found

    @staticmethod
    def _fixed(regions: Iterable[Iterable[Cell]]) -> list[Mapping[Cell, Bool]]:
        return [dict.fromkeys(region, TRUE) for region in regions]


def digit_flags(grid: GridExpressions, cell: Cell) -> list[Bool]:
    """Whether the cell has each digit."""
    return grid.once(_digit_flags, cell)


def _digit_flags(grid: GridExpressions, cell: Cell) -> list[Bool]:
    return [grid.has(cell, digit) for digit in grid._alphabet]


def _is_either_digit(grid: GridExpressions, cell: Cell, digit: int) -> Bool:
    return (grid.digit(cell) == digit) | (grid.second_digit(cell) == digit)
