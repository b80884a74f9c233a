"""Where the cells of a board fall on a canvas."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from gridproof.board import Board, Cell
from gridproof.render.canvas import Canvas, Point


@dataclass(frozen=True)
class Layout(ABC):
    """`heights` has the lines of text in each row's cells; digits stand on `digit_line`."""

    board: Board
    cell_width: int
    heights: Sequence[int]
    digit_line: int

    @abstractmethod
    def corner(self, cell: Cell) -> Point:
        """The top left of the cell's room for text."""

    @abstractmethod
    def between(self, cells: Sequence[Cell]) -> Point | None:
        """The place on the edge or corner that these cells share, if there is one."""

    @abstractmethod
    def draw_grid(self, canvas: Canvas, region_of: Mapping[Cell, int], ruled: bool) -> None:
        """Draw the frame and region borders; the cells' other edges too if `ruled`."""

    def centre(self, cell: Cell) -> Point:
        return self.corner(cell).moved(self.digit_line, self.cell_width // 2)

    def is_border(self, a: Cell, b: Cell, region_of: Mapping[Cell, int]) -> bool:
        return (a in self.board, region_of.get(a)) != (b in self.board, region_of.get(b))
