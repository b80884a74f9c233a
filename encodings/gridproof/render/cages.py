"""Cages: a dashed outline just inside the cells, with the label in its top edge."""

from itertools import product

from gridproof.board import Cell, is_connected
from gridproof.puzzle.shapes import Cage
from gridproof.render import styles
from gridproof.render.canvas import Canvas, Point, is_narrow
from gridproof.render.layout import Layout

_STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}
_OUTLINE = {"ud": "╎", "lr": "╌", "dr": "╭", "dl": "╮", "ur": "╰", "ul": "╯"}
_AROUND = list(product((-1, 0, 1), repeat=2))


def draw_cage(canvas: Canvas, layout: Layout, cage: Cage, caged: set[Cell]) -> bool:
    """Draw the cage if it fits and keeps clear of the cells already `caged`."""
    board, cells = layout.board, set(cage.cells)
    if board.is_hex or not layout.digit_line or not cells or cells & caged:
        return False
    if not all(cell in board for cell in cells) or not is_connected(board, cells):
        return False
    if len(cage.label) >= layout.cell_width or not is_narrow(cage.label):
        return False
    caged |= cells
    style = styles.inked(cage.colour, styles.CAGE)
    area = {point for cell in cells for point in _area(layout, cell, cells)}
    outline = {point for point in area if any(point.moved(*by) not in area for by in _AROUND)}
    for point in outline:
        arms = "".join(arm for arm, step in _STEPS.items() if point.moved(*step) in outline)
        canvas.paint(point, _OUTLINE.get(arms, "+"), style)
    canvas.write(layout.corner(min(cells)).moved(0, 1), cage.label, style)
    return True


def _area(layout: Layout, cell: Cell, cells: set[Cell]) -> list[Point]:
    """The cell's points, with those of the grid lines below and to its right inside the cage."""
    height, width = layout.heights[cell.row - 1], layout.cell_width
    return [
        layout.corner(cell).moved(y, x)
        for y, x in product(range(height + 1), range(width + 1))
        if all(cell.moved(*by) in cells for by in product({0, y // height}, {0, x // width}))
    ]
