"""The shape of a board: which cells it has, which of them touch, and what is seen from outside."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from gridproof.board.cell import Cell, Direction
from gridproof.errors import PuzzleError

MAX_SIZE = 25


@dataclass(frozen=True)
class Board:
    """Rows of squares, or centred rows of hexagons."""

    row_lengths: tuple[int, ...]
    is_hex: bool = False
    extra: int = 0
    """How many cells lie off the grid. They are not `in` the board, nor among its `cells`."""

    @classmethod
    def rectangle(cls, height: int, width: int) -> Board:
        _check_size(height, width)
        return cls((width,) * height)

    @classmethod
    def hexagons(cls, row_lengths: Iterable[int]) -> Board:
        lengths = tuple(row_lengths)
        _check_size(len(lengths), *lengths)
        for number, (above, below) in enumerate(pairwise(lengths), 1):
            if (above - below) % 2 == 0:
                raise PuzzleError(
                    f"centred rows of hexagons mesh only if their lengths differ by an odd number;"
                    f" rows {number} and {number + 1} have {above} and {below}"
                )
        return cls(lengths, is_hex=True)

    @property
    def height(self) -> int:
        return len(self.row_lengths)

    @cached_property
    def width(self) -> int:
        return max(self.row_lengths)

    @cached_property
    def rows(self) -> tuple[tuple[Cell, ...], ...]:
        return tuple(
            tuple(Cell(row, column) for column in range(1, length + 1))
            for row, length in enumerate(self.row_lengths, 1)
        )

    @cached_property
    def columns(self) -> tuple[tuple[Cell, ...], ...]:
        """The columns of a square board. A hex board has none."""
        return () if self.is_hex else tuple(zip(*self.rows))

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(cell for row in self.rows for cell in row)

    @cached_property
    def extra_cells(self) -> tuple[Cell, ...]:
        return tuple(map(Cell.extra, range(1, self.extra + 1)))

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        return 1 <= row <= len(self.row_lengths) and 1 <= column <= self.row_lengths[row - 1]

    def __str__(self) -> str:
        return "hex board" if self.is_hex else f"{self.height}x{self.width} board"

    def half_column(self, cell: Cell) -> int:
        """How far the cell's centre lies from the board's left edge, in half cells."""
        return self.width - self.row_lengths[cell.row - 1] + 2 * cell.column - 1

    def neighbours(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells that share an edge with this one."""
        return self._neighbours.get(cell, ())

    @cached_property
    def _neighbours(self) -> dict[Cell, tuple[Cell, ...]]:
        if not self.is_hex:
            steps = [(-1, 0), (0, -1), (0, 1), (1, 0)]
            return {cell: self.reached(cell, steps) for cell in self.cells}
        steps = [(-1, -1), (-1, 1), (0, -2), (0, 2), (1, -1), (1, 1)]
        at = {(cell.row, self.half_column(cell)): cell for cell in self.cells}
        return {
            cell: tuple(at[y + dy, x + dx] for dy, dx in steps if (y + dy, x + dx) in at)
            for (y, x), cell in at.items()
        }

    @cached_property
    def edges(self) -> tuple[tuple[Cell, Cell], ...]:
        """Each pair of cells that share an edge, once."""
        return tuple((a, b) for a in self.cells for b in self.neighbours(a) if a < b)

    def reached(self, cell: Cell, steps: Iterable[tuple[int, int]]) -> tuple[Cell, ...]:
        """The cells of the board that lie one of these steps away."""
        return tuple(other for step in steps if (other := cell.moved(*step)) in self)

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells that touch this one, at an edge or a corner."""
        if self.is_hex:
            return self.neighbours(cell)
        return self.reached(cell, sorted(direction.value for direction in Direction))

    def straight_lines(self, corners: bool) -> list[tuple[Cell, ...]]:
        """The lines of cell centres that run through edges and, if asked, through corners."""
        steps = [(0, 2), (1, 1), (1, -1)] if self.is_hex else [(0, 2), (1, 0)]
        if corners:
            steps += [(2, 0), (1, 3), (1, -3)] if self.is_hex else [(1, 2), (1, -2)]
        lines: dict[tuple[int, int, int], list[Cell]] = {}
        for down, right in steps:
            for cell in self.cells:
                offset = down * self.half_column(cell) - right * cell.row
                lines.setdefault((down, right, offset), []).append(cell)
        return [tuple(line) for line in lines.values() if len(line) > 1]

    @cached_property
    def sides(self) -> tuple[Cell, ...]:
        """The positions outside a square board that face a row or a column."""
        rows, columns = range(1, self.height + 1), range(1, self.width + 1)
        return (
            *(Cell(row, column) for row in (0, self.height + 1) for column in columns),
            *(Cell(row, column) for row in rows for column in (0, self.width + 1)),
        )

    def is_outside(self, at: Cell) -> bool:
        """Whether `at` lies in the ring just outside a square board, corners included."""
        in_frame = 0 <= at.row <= self.height + 1 and 0 <= at.column <= self.width + 1
        return in_frame and at not in self and not self.is_hex

    def inward(self, at: Cell) -> Direction:
        """The direction straight into the board from an outside position."""
        down = (at.row == 0) - (at.row == self.height + 1)
        right = (at.column == 0) - (at.column == self.width + 1)
        return Direction((down, right))

    def sightline(self, at: Cell, direction: Direction | None = None) -> tuple[Cell, ...]:
        """The cells from one step beyond `at` to the board's edge; straight in by default."""
        step = (direction or self.inward(at)).value
        seen = []
        while (at := at.moved(*step)) in self:
            seen.append(at)
        return tuple(seen)


def _check_size(*lengths: int) -> None:
    for length in lengths:
        if not 1 <= length <= MAX_SIZE:
            raise PuzzleError(f"a board has 1 to {MAX_SIZE} rows and columns, not {length}")
