"""Regions that the solver finds: connected, of one size, with no digit twice in any."""

from collections.abc import Iterator, Mapping
from functools import cache

from gridproof.board import Cell
from gridproof.logic import (
    FALSE,
    Bool,
    all_of,
    at_most_one,
    connected,
    count,
    exactly_one,
    variable,
)
from gridproof.puzzle.grid import Grid


class FoundRegions:
    """Regions are numbered in reading order of their first cells, one way for each partition."""

    def __init__(self, grid: Grid, size: int) -> None:
        self._grid, self._size = grid, size
        cells = grid.board.cells
        many = len(cells) // size
        # Before a cell of region k come the first cells of k other regions.
        self.labels = {
            cell: variable(f"{cell}.region", range(min(index + 1, many)))
            for index, cell in enumerate(cells)
        }
        self.members: list[Mapping[Cell, Bool]] = [
            {cell: label == k for cell, label in self.labels.items() if k in label.values}
            for k in range(many)
        ]
        self._same = cache(lambda a, b: self.labels[a] == self.labels[b])

    def same(self, a: Cell, b: Cell) -> Bool:
        return self._same(*sorted((a, b)))

    def facts(self) -> Iterator[Bool]:
        grid = self._grid
        digits = grid.puzzle.digits
        is_full = len(digits) == self._size
        previous: Mapping[Cell, Bool] | None = None
        for region in self.members:
            yield count(region.values()) == self._size
            for digit in digits:
                holders = [inside & grid.has(cell, digit) for cell, inside in region.items()]
                yield exactly_one(holders) if is_full else at_most_one(holders)
            if previous:
                yield all_of(inside.implies(previous[cell]) for cell, inside in region.items())
            previous = self._begun_before(region)
            yield connected(region, grid.board.neighbours, self._size)
        for a, b in grid.board.edges:
            yield self.same(a, b).implies(grid.differ((a, b)))

    def _begun_before(self, region: Mapping[Cell, Bool]) -> dict[Cell, Bool]:
        begun: Bool = FALSE
        result = {}
        for cell in self.labels:
            result[cell] = begun
            begun = begun | region.get(cell, FALSE)
        return result
