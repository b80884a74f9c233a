"""Lines that only redraw the board, or that rub out the grid where there is no board."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import pairwise

from gridproof.board import Board, Cell, rectangle
from gridproof.formats.drawings.colours import is_paper
from gridproof.formats.drawings.parts import Ink, Polyline, in_painted_order

Edge = tuple[Cell, Cell]
"""The cells on either side of it, the upper or the left one first."""

_GRID_WIDTH, _BORDER_WIDTH, _WIDEST = 0.03, 0.055, 0.11
"""Up to the first two, a line cannot be told from the site's own grid line or border."""


def without_grid_lines(
    board: Board, regions: Mapping[Cell, object], lines: list[Polyline]
) -> list[Polyline]:
    """The lines that show something which the board and its regions do not."""
    along: dict[Ink, dict[Polyline, set[Edge]]] = defaultdict(dict)
    for line in lines:
        is_white = bool(line.ink.colour) and is_paper(line.ink.colour)
        may_pass = (is_white or line.ink.word == "black") and line.ink.width <= _WIDEST
        if may_pass and (edges := _edges_along(board, line)):
            along[line.ink][line] = edges
    if not along:
        return lines
    borders = _Borders(board, regions)
    passed: set[Polyline] = set()
    for ink, strokes in along.items():
        if ink.word == "black":
            allowed = borders.redrawn_by(set().union(*strokes.values()), ink.width)
            passed.update(line for line, edges in strokes.items() if edges <= allowed)
    # White may rub out a line of the board only if black is then painted over it.
    redrawn: set[Edge] = set()
    for line in reversed(in_painted_order(lines)):
        edges = along.get(line.ink, {}).get(line, set())
        if line.ink.word == "black":
            redrawn |= edges if line in passed else set()
        elif edges and edges & borders.every <= redrawn:
            passed.add(line)
    return [line for line in lines if line not in passed]


class _Borders:
    """The edges on which the board has a line of its own."""

    def __init__(self, board: Board, regions: Mapping[Cell, object]) -> None:
        self.every = {edge for cell in board.cells for edge in _sides(cell)}
        self.rim = _outline(board.cells)
        self.of_regions = {
            (a, b) for a, b in self.every - self.rim if regions.get(a) != regions.get(b)
        }
        self.of_margin = _outline(rectangle(Cell(0, 0), Cell(board.height + 1, board.width + 1)))

    def redrawn_by(self, inked: set[Edge], width: float) -> set[Edge]:
        """The edges on which this ink says nothing new.

        A bolder line on only some of the borders stands out, so it may be a wall or the like.
        """
        thick = self.rim | self.of_regions
        if 0 < width <= _GRID_WIDTH and self.every - thick <= inked:
            return inked & self.every
        if 0 < width <= _BORDER_WIDTH and inked <= thick:
            return inked
        wholes = (self.rim, self.of_regions, self.of_margin)
        return {edge for whole in wholes if whole <= inked for edge in whole}


def _sides(cell: Cell) -> list[Edge]:
    before = [(cell.moved(-1, 0), cell), (cell.moved(0, -1), cell)]
    return [*before, (cell, cell.moved(1, 0)), (cell, cell.moved(0, 1))]


def _outline(cells: Iterable[Cell]) -> set[Edge]:
    inside = set(cells)
    return {edge for cell in inside for edge in _sides(cell) if not inside.issuperset(edge)}


def _edges_along(board: Board, line: Polyline) -> set[Edge]:
    """Empty unless it is a plain line that goes from corner to corner along the grid."""
    is_on_corners = all(abs(x - round(x)) < 0.07 for point in line.points for x in point)
    if line.has_head or line.style != "plain" or not is_on_corners:
        return set()
    edges: set[Edge] = set()
    for ends in pairwise((round(y), round(x)) for y, x in line.points):
        (top, left), (bottom, right) = sorted(ends)
        length = bottom - top + right - left
        if (top != bottom and left != right) or length > board.height + board.width:
            return set()
        edges.update((Cell(top, k + 1), Cell(top + 1, k + 1)) for k in range(left, right))
        edges.update((Cell(k + 1, left), Cell(k + 1, left + 1)) for k in range(top, bottom))
    return edges
