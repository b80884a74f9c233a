"""The shape of a board: which cells it has, which of them touch, and what is seen from outside."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile
from typing import NamedTuple

from gridproof.board.cell import Cell, Corner, Direction, rectangle
from gridproof.errors import PuzzleError

MAX_SIZE = 25
MAX_SIZE_OF_GRIDS = 45

Lines = tuple[tuple[Cell, ...], ...]


class Sudoku(NamedTuple):
    """One sudoku of a board: one of its grids or, if it has none, the whole."""

    cells: tuple[Cell, ...]
    rows: Lines
    columns: Lines


@dataclass(frozen=True)
class Board:
    """A set of cells, cut from a frame: rows of squares, or centred rows of hexagons."""

    row_lengths: tuple[int, ...]
    is_hex: bool = False
    extra: int = 0
    """How many cells lie off the grid. They are not `in` the board, nor among its `cells`."""
    holes: frozenset[Cell] = frozenset()
    """The places of the frame that have no cell."""
    grids: tuple[tuple[Cell, Cell], ...] = ()
    """The top left and bottom right of each sudoku, where several overlap."""

    @classmethod
    def rectangle(cls, height: int, width: int) -> Board:
        """A board of squares with no holes."""
        _check_size(height, width)
        return cls((width,) * height)

    @classmethod
    def of_grids(cls, height: int, width: int, grids: Iterable[tuple[Cell, Cell]]) -> Board:
        """A board of square sudokus that may overlap. What none of them covers is a hole."""
        _check_size(height, width, most=MAX_SIZE_OF_GRIDS)
        frame = cls((width,) * height, grids=tuple(grids))
        sides = set()
        for first, last in frame.grids:
            tall, wide = last.row - first.row + 1, last.column - first.column + 1
            if first not in frame or last not in frame:
                raise PuzzleError(f"{first}-{last} does not fit on the {frame}")
            if tall != wide:
                raise PuzzleError(f"{first}-{last} is {tall}x{wide}, and a grid must be square")
            sides.add(tall)
            if len(sides) > 1:
                raise PuzzleError(f"{first}-{last} is {tall}x{wide}, unlike the grids before it")
        _check_size(*sides)
        covered = {cell for ends in frame.grids for cell in rectangle(*ends)}
        return frame.without(set(frame.cells) - covered)

    def without(self, holes: Iterable[Cell]) -> Board:
        """The same board with these cells cut out."""
        board = replace(self, holes=self.holes.union(holes))
        if not board.cells:
            raise PuzzleError("no cell is left")
        return board

    @classmethod
    def hexagons(cls, row_lengths: Iterable[int]) -> Board:
        """A board of centred rows of hexagons."""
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
        """The number of rows."""
        return len(self.row_lengths)

    @cached_property
    def width(self) -> int:
        """The length of the longest row."""
        return max(self.row_lengths)

    @property
    def side(self) -> int:
        """The length of a sudoku's longest line, holes counted."""
        if not self.grids:
            return max(self.height, self.width)
        first, last = self.grids[0]
        return last.row - first.row + 1

    @property
    def is_ordinary(self) -> bool:
        """Whether it is one sudoku that fills its frame."""
        return not self.holes and len(self.grids) < 2

    @cached_property
    def frame(self) -> Lines:
        """Row by row, every place that a picture of the board has: cells and holes."""
        return tuple(
            tuple(Cell(row, column) for column in range(1, length + 1))
            for row, length in enumerate(self.row_lengths, 1)
        )

    @cached_property
    def rows(self) -> Lines:
        """The cells of each row of the frame, of which there may be none."""
        return self._cells_of(self.frame)

    @cached_property
    def columns(self) -> Lines:
        """As `rows`. A hex board has no columns."""
        return () if self.is_hex else self._cells_of(zip(*self.frame))

    def _cells_of(self, lines: Iterable[Iterable[Cell]]) -> Lines:
        return tuple(tuple(cell for cell in line if cell not in self.holes) for line in lines)

    @cached_property
    def parts(self) -> tuple[Sudoku, ...]:
        """Each sudoku on the board, with its own rows and columns."""
        parts = []
        for inside in [set(rectangle(*ends)) for ends in self.grids] or [set(self.cells)]:
            rows, columns = (
                tuple(cut for line in lines if (cut := tuple(c for c in line if c in inside)))
                for lines in (self.rows, self.columns)
            )
            parts.append(Sudoku(sum(rows, ()), rows, columns))
        return tuple(parts)

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        """All its cells, in reading order."""
        return tuple(cell for row in self.rows for cell in row)

    @cached_property
    def extra_cells(self) -> tuple[Cell, ...]:
        """The cells x1, x2 and so on, which lie off the grid."""
        return tuple(map(Cell.extra, range(1, self.extra + 1)))

    def __contains__(self, cell: Cell) -> bool:
        row, column = cell
        lengths = self.row_lengths
        return (
            1 <= row <= len(lengths) and 1 <= column <= lengths[row - 1] and cell not in self.holes
        )

    def require(self, cell: Cell) -> Cell:
        """The cell, if it is one of the board's or an extra one."""
        if cell in self.holes:
            raise PuzzleError(f"{cell} is a hole in the {self}")
        if cell not in self and not (cell.is_extra and 1 <= cell.column <= self.extra):
            raise PuzzleError(f"{cell} is off the {self}")
        return cell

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

    @cached_property
    def squares(self) -> Lines:
        """Each 2x2 square of cells, in reading order. A hex board has none."""
        found = (self.reached(cell, [(0, 0), (0, 1), (1, 0), (1, 1)]) for cell in self.cells)
        return () if self.is_hex else tuple(square for square in found if len(square) == 4)

    @cached_property
    def rim(self) -> tuple[Cell, ...]:
        """The cells that have a side on the outside, or on a hole."""
        return tuple(c for c in self.cells if len(self.neighbours(c)) < (6 if self.is_hex else 4))

    @property
    def round_the_rim(self) -> tuple[Cell, ...]:
        """The rim of a rectangle with no holes, clockwise from its top left."""
        (top, *_, bottom), (left, *_, right) = self.rows, self.columns
        return *top, *right[1:], *bottom[-2::-1], *left[-2:0:-1]

    def corners_of(self, cell: Cell) -> tuple[Corner, ...]:
        """A square cell's corners, clockwise from its top left."""
        return tuple(Corner(*cell.moved(*step)) for step in ((-1, -1), (-1, 0), (0, 0), (0, -1)))

    def borders_of(self, cell: Cell) -> tuple[tuple[Corner, Corner], ...]:
        """A square cell's top, right, bottom and left sides, each by its two corners."""
        a, b, c, d = self.corners_of(cell)
        return (a, b), (b, c), (d, c), (a, d)

    @cached_property
    def corners(self) -> tuple[Corner, ...]:
        """Each corner of a square cell, once."""
        return tuple(sorted({corner for cell in self.cells for corner in self.corners_of(cell)}))

    @cached_property
    def borders(self) -> tuple[tuple[Corner, Corner], ...]:
        """Each side of a square cell, once."""
        return tuple(sorted({side for cell in self.cells for side in self.borders_of(cell)}))

    def reached(self, cell: Cell, steps: Iterable[tuple[int, int]]) -> tuple[Cell, ...]:
        """The cells of the board that lie one of these steps away."""
        return tuple(other for step in steps if (other := cell.moved(*step)) in self)

    def around(self, cell: Cell) -> tuple[Cell, ...]:
        """The cells that touch this one, at an edge or a corner."""
        if self.is_hex:
            return self.neighbours(cell)
        return self.reached(cell, sorted(direction.value for direction in Direction))

    def straight_lines(self, corners: bool) -> Lines:
        """The lines of cell centres that run through edges and, if asked, through corners."""
        return self.lines_through_edges + (self.lines_through_corners if corners else ())

    @cached_property
    def lines_through_edges(self) -> Lines:
        """Each whole line of two or more cell centres that runs through edges."""
        return self._along((0, 2), (1, 1), (1, -1)) if self.is_hex else self._along((0, 2), (1, 0))

    @cached_property
    def lines_through_corners(self) -> Lines:
        """Each whole line of two or more cell centres that runs through corners."""
        return self._along((2, 0), (1, 3), (1, -3)) if self.is_hex else self._along((1, 2), (1, -2))

    def _along(self, *steps: tuple[int, int]) -> Lines:
        lines: dict[tuple[int, int, int], list[Cell]] = {}
        for down, right in steps:
            for cell in self.cells:
                offset = down * self.half_column(cell) - right * cell.row
                lines.setdefault((down, right, offset), []).append(cell)
        return tuple(tuple(line) for line in lines.values() if len(line) > 1)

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
        return in_frame and at not in self and at not in self.holes and not self.is_hex

    def inward(self, at: Cell) -> Direction:
        """The direction straight into the board from an outside position."""
        down = (at.row == 0) - (at.row == self.height + 1)
        right = (at.column == 0) - (at.column == self.width + 1)
        return Direction((down, right))

    def ray(self, at: Cell, direction: Direction) -> tuple[Cell, ...]:
        """The cells from one step beyond `at` to the edge of the frame, passing over holes."""
        seen = []
        while (at := at.moved(*direction.value)) in self or at in self.holes:
            seen.append(at)
        return tuple(cell for cell in seen if cell in self)

    def sightline(self, at: Cell, direction: Direction | None = None) -> tuple[Cell, ...]:
        """A clue's `ray`, straight in by default. It ends with the first grid that it meets."""
        seen = self.ray(at, direction or self.inward(at))
        if not self.grids or not seen:
            return seen
        views = (tuple(takewhile(set(part.cells).__contains__, seen)) for part in self.parts)
        return max(views, key=len)


def _check_size(*lengths: int, most: int = MAX_SIZE) -> None:
    for length in lengths:
        if not 1 <= length <= most:
            kind = "board" if most == MAX_SIZE else "board of grids"
            raise PuzzleError(f"a {kind} has 1 to {most} rows and columns, not {length}")
