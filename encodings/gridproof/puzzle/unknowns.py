"""A grid of unknowns, and the way back from a solver's assignment to a `Solution`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property

from gridproof.board import Cell, regions_joined_by
from gridproof.errors import unknown_name
from gridproof.logic import FALSE, Bool, BoolVar, Int, constant, variable
from gridproof.puzzle.found_regions import FoundRegions
from gridproof.puzzle.grid import Grid
from gridproof.puzzle.puzzle import Puzzle
from gridproof.puzzle.rule import Marker
from gridproof.puzzle.solution import Solution

UNIQUE_ON = ("digits", "marks", "all")


def require_unique_on(unique_on: str) -> None:
    if unique_on not in UNIQUE_ON:
        raise unknown_name("unique-on", unique_on, UNIQUE_ON)


class OpenGrid(Grid):
    """`candidates` must hold every digit that any solution has in each cell."""

    def __init__(self, puzzle: Puzzle, candidates: Mapping[Cell, Sequence[int]]) -> None:
        super().__init__(puzzle)
        self.distinct_sets: dict[Bool, tuple[Cell, ...]] = {}
        """Each formula that `differ` gave, and its cells."""
        self.values_read: dict[Cell, None] = {}
        self._digits = {cell: variable(str(cell), digits) for cell, digits in candidates.items()}
        self._second_digits: dict[Cell, Int] = {}
        self._marks: dict[str, dict[Cell, Bool]] = {}
        self._prey: dict[tuple[Cell, Cell], Bool] = {}
        self.found = FoundRegions(self, puzzle.region_size) if puzzle.region_size else None
        # Regions are connected, so which neighbours lie together tells the whole partition.
        self._joins = {e: self.found.same(*e) for e in puzzle.board.edges} if self.found else {}
        cells = puzzle.board.cells
        for marker in puzzle.rules_of(Marker):
            if marker is puzzle.two_digit_modifier:
                for cell in cells:
                    options = (puzzle.digits[0], *candidates[cell][1:])
                    self._second_digits[cell] = variable(f"{cell}.second", options)
                self._marks[marker.mark] = {cell: self.has_two_digits(cell) for cell in cells}
            else:
                self._marks[marker.mark] = {c: BoolVar(f"{c}.{marker.mark}") for c in cells}
            for cell in cells:
                for victim in marker.victims(puzzle, cell):
                    self._prey[cell, victim] = BoolVar(f"{cell}.preys.{victim}")

    def digit(self, cell: Cell) -> Int:
        return self._digits[cell]

    def second_digit(self, cell: Cell) -> Int:
        return self._second_digits.get(cell, constant(self.puzzle.digits[0]))

    def marked(self, mark: str, cell: Cell) -> Bool:
        return self._marks[mark].get(cell, FALSE)

    def preys_on(self, cell: Cell, victim: Cell) -> Bool:
        return self._prey.get((cell, victim), FALSE)

    @cached_property
    def all_values(self) -> Mapping[Cell, Int]:
        values: Mapping[Cell, Int] = {cell: self._digits[cell] for cell in self.board.cells}
        for modifier in self.puzzle.modifiers:
            values = modifier.revalue(self, values)
        return {**values, **{cell: self._digits[cell] for cell in self.board.extra_cells}}

    def value(self, cell: Cell) -> Int:
        self.values_read[cell] = None
        return self.all_values[cell]

    @cached_property
    def regions(self) -> list[Mapping[Cell, Bool]]:
        return self.found.members if self.found else self._fixed(self.puzzle.regions)

    def same_region(self, a: Cell, b: Cell) -> Bool:
        return self.found.same(a, b) if self.found else super().same_region(a, b)

    def differ(self, cells: Iterable[Cell]) -> Bool:
        listed = tuple(cells)
        formula = super().differ(listed)
        if formula.has_global:
            self.distinct_sets[formula] = listed
        return formula

    def under(self, reading: Puzzle) -> "OpenGrid":
        """The same unknowns, as another reading of the same puzzle sees them."""
        view = copy(self)
        Grid.__init__(view, reading)
        view.distinct_sets, view.values_read = {}, {}
        vars(view).pop("all_values", None)
        return view

    @property
    def unknowns(self) -> list[Bool | Int]:
        """All that a `Solution` is read from."""
        return self.answer("all") + [f for layer in self._marks.values() for f in layer.values()]

    def answer(self, unique_on: str) -> list[Bool | Int]:
        """The unknowns that tell two solutions apart. Helper variables are never among them."""
        require_unique_on(unique_on)
        unknowns: list[Bool | Int] = [*self._digits.values(), *self._second_digits.values()]
        if unique_on != "digits":
            for marker in self.puzzle.rules_of(Marker):
                unknowns += self._marks[marker.mark].values() if marker.is_answer else ()
            unknowns += self._joins.values()
        if unique_on == "all":
            unknowns += self._prey.values()
        return unknowns

    def read(self, value: Callable[[Bool | Int], int]) -> Solution:
        """The solution that an assignment spells, without its values."""
        digits = {cell: (value(digit),) for cell, digit in self._digits.items()}
        pairs = {
            cell: (*digits[cell], higher)
            for cell, second in self._second_digits.items()
            if (higher := value(second)) != self.puzzle.digits[0]
        }
        joined = [edge for edge, together in self._joins.items() if value(together)]
        return Solution(
            regions=regions_joined_by(self.board, joined) if self.found else None,
            digits={**digits, **pairs},
            marks={
                mark: frozenset(cell for cell, marked in layer.items() if value(marked))
                for mark, layer in self._marks.items()
            },
            prey={cell: victim for (cell, victim), preys in self._prey.items() if value(preys)},
        )
