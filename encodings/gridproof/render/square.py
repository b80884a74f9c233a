"""The layout and grid lines of a square board."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, product

from gridproof.board import Cell
from gridproof.render import styles
from gridproof.render.canvas import Canvas, Point
from gridproof.render.layout import Layout

_BLANK, _LIGHT, _HEAVY = range(3)
# By the weights of the arms up, down, left and right.
_JUNCTIONS = dict(
    zip(
        product(range(3), repeat=4),
        " ╶╺╴─╼╸╾━╷┌┍┐┬┮┑┭┯╻┎┏┒┰┲┓┱┳╵└┕┘┴┶┙┵┷│├┝┤┼┾┥┽┿╽┟┢┧╁╆┪╅╈╹┖┗┚┸┺┛┹┻╿┞┡┦╀╄┩╃╇┃┠┣┨╂╊┫╉╋",
    )
)


@dataclass(frozen=True)
class SquareLayout(Layout):
    """Grid lines take room only after `ruled_rows` and `ruled_columns`, where 0 is the frame."""

    ruled_rows: Collection[int]
    ruled_columns: Collection[int]

    @cached_property
    def _tops(self) -> list[int]:
        return _starts([1, *self.heights], self.ruled_rows)

    @cached_property
    def _lefts(self) -> list[int]:
        return _starts([self.cell_width] * (self.board.width + 1), self.ruled_columns)

    def corner(self, cell: Cell) -> Point:
        return Point(self._tops[cell.row], self._lefts[cell.column])

    def centre(self, cell: Cell) -> Point:
        # The rows above and below the board are one line high.
        down = self.digit_line if 1 <= cell.row <= self.board.height else 0
        return self.corner(cell).moved(down, self.cell_width // 2)

    def between(self, cells: Sequence[Cell]) -> Point | None:
        if len(set(cells)) < 2 or not all(
            c in self.board or self.board.is_outside(c) for c in cells
        ):
            return None
        rows, columns = zip(*cells)
        first, last = Cell(min(rows), min(columns)), Cell(max(rows), max(columns))
        down, right = last.row - first.row, last.column - first.column
        if down > 1 or (down and first.row not in self.ruled_rows):
            return None
        if right > 1 or (right and first.column not in self.ruled_columns):
            return None
        corner, centre = self.corner(last), self.centre(last)
        return Point(corner.y - 1 if down else centre.y, corner.x - 1 if right else centre.x)

    def draw_grid(self, canvas: Canvas, region_of: Mapping[Cell, int], ruled: bool) -> None:
        every_row = len(self.ruled_rows) > self.board.height
        every_column = len(self.ruled_columns) > self.board.width

        def weight(a: Cell, b: Cell) -> int:
            if self.is_border(a, b, region_of):
                return _HEAVY
            # Light lines between only some rows or columns would pass for borders.
            is_even = every_column if a.row == b.row else every_row
            return _LIGHT if ruled and is_even and a in self.board else _BLANK

        def paint(at: Point, *arms: int) -> None:
            style = "" if _HEAVY in arms else styles.FAINT
            canvas.paint(at, _JUNCTIONS[arms], style)

        for row, column in product(range(self.board.height + 1), range(self.board.width + 1)):
            cell, beyond = Cell(row, column), Cell(row + 1, column + 1)
            below, beside = cell.moved(1, 0), cell.moved(0, 1)
            up, left = weight(cell, beside), weight(cell, below)
            down, right = weight(below, beyond), weight(beside, beyond)
            junction = self.corner(beyond).moved(-1, -1)
            if row in self.ruled_rows and left:
                for x in range(self._lefts[column], self._lefts[column] + self.cell_width):
                    paint(Point(junction.y, x), _BLANK, _BLANK, left, left)
            if column in self.ruled_columns and up:
                for y in range(self._tops[row], self._tops[row] + self.heights[row - 1]):
                    paint(Point(y, junction.x), up, up, _BLANK, _BLANK)
            if row in self.ruled_rows and column in self.ruled_columns:
                if up or down or left or right:
                    paint(junction, up, down, left, right)
                else:
                    canvas.paint(junction, "·", styles.FAINT)


def _starts(sizes: Sequence[int], ruled: Collection[int]) -> list[int]:
    return [0, *accumulate(size + (index in ruled) for index, size in enumerate(sizes))]
